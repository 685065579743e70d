"""Runs the benchmarks named on the command line, or all of them."""

import subprocess
import sys
from pathlib import Path

import sudoku_hint as sh
from harness import cpu_name


def main() -> None:
    known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    names = sys.argv[1:] or known
    if unknown := set(names) - set(known):
        sys.exit(f"no benchmark is called {', '.join(sorted(unknown))}: choose from {', '.join(known)}")
    print(f"sudoku_hint {sh.__version__} on {cpu_name()}, back end {sh.backend()}", flush=True)
    for name in names:
        # A process each, or one benchmark's peak memory would count towards the next one's.
        subprocess.run([sys.executable, Path(__file__).with_name(f"bench_{name}.py")], check=True)


if __name__ == "__main__":
    main()
