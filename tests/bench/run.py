"""Runs the benchmarks named on the command line, or all of them."""

import importlib
import sys
from pathlib import Path

import sudoku_hint as sh
from harness import cpu_name


def main() -> None:
    known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    names, sys.argv[1:] = sys.argv[1:] or known, []
    if unknown := set(names) - set(known):
        sys.exit(f"no benchmark is called {', '.join(sorted(unknown))}: choose from {', '.join(known)}")
    print(f"sudoku_hint {sh.__version__} on {cpu_name()}, back end {sh.backend()}")
    for name in names:
        importlib.import_module(f"bench_{name}").main()


if __name__ == "__main__":
    main()
