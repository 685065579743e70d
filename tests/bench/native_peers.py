"""The `sudoku` crate and tdoku, built for this CPU and called from native loops."""

import ctypes
import functools
import os
import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

CRATE = Path(__file__).parent / "peers"

Puzzles = NDArray[np.uint8]
Loop = Callable[[], int]


@functools.cache
def _loops() -> ctypes.CDLL | None:
    command = ["cargo", "build", "--quiet", "--release", "--locked", "--target-dir", "target"]
    try:
        subprocess.run(command, cwd=CRATE, env=os.environ | {"RUSTFLAGS": "-C target-cpu=native"}, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"skipped: the sudoku crate and tdoku, since their loops did not build ({error})")
        return None
    built = (CRATE / "target/release").glob("*peers.*")
    return ctypes.CDLL(str(next(path for path in built if path.suffix in (".so", ".dylib", ".dll"))))


@functools.cache
def _tdoku() -> ctypes.CDLL | None:
    if path := os.environ.get("TDOKU_LIB"):
        return ctypes.CDLL(path)
    print("skipped: tdoku, since TDOKU_LIB does not name its shared library")
    return None


def _loop(name: str, *arguments: object) -> Loop | None:
    if (loops := _loops()) is None:
        return None
    function = getattr(loops, name)
    function.restype = ctypes.c_size_t
    return functools.partial(function, *(ctypes.c_size_t(a) if isinstance(a, int) else a for a in arguments))


def crate_count(puzzles: Puzzles, limit: int) -> Loop | None:
    """A call that totals the puzzles' solutions, up to `limit` each. None, here and below, if the peer is absent."""
    return _loop("crate_count", puzzles.tobytes(), len(puzzles), limit)


def crate_canonical(puzzles: Puzzles) -> Loop | None:
    """A call that finds each proper puzzle's canonical form and returns how many it found."""
    return _loop("crate_canonical", puzzles.tobytes(), len(puzzles))


def crate_generate(count: int) -> Loop | None:
    """A call that makes minimal puzzles without symmetry and returns their total of clues."""
    return _loop("crate_generate", count)


def tdoku_count(puzzles: Puzzles, limit: int) -> Loop | None:
    """As `crate_count`."""
    if (tdoku := _tdoku()) is None:
        return None
    lines = np.full((len(puzzles), 82), ord("\n"), np.uint8)
    lines[:, :81] = np.frombuffer(b".123456789", np.uint8)[puzzles.reshape(-1, 81)]
    return _loop("tdoku_count", tdoku.TdokuSolverDpllTriadSimd, lines.tobytes(), len(puzzles), limit)
