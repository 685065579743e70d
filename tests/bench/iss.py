"""Timing our solver beside Interactive Sudoku Solver (ISS), on puzzles in the form of `rules/killer.jsonl`.

ISS is timed when `SUDOKU_HINT_ISS` holds a command that takes a file of such puzzles, a limit in seconds and a number
of repeats, and prints a line of JSON for each with its `setup_ms` and `search_ms`.
"""

import json
import os
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import sudoku_hint as sh
from harness import corpus

Puzzle = dict[str, Any]
REPEATS = 5


def puzzles_in(name: str) -> list[Puzzle]:
    path = corpus(f"rules/{name}.jsonl")
    return list(map(json.loads, path.read_text().splitlines() if path else []))


def board_of(puzzle: Puzzle) -> sh.Board:
    return sh.Board(puzzle["givens"], rules=puzzle["rules"])


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best_seconds(work: Callable[[sh.Board], object], puzzle: Puzzle) -> float:
    """On a new board each time, so that the tables of its rules are built anew. As for ISS, long work runs once."""
    first = seconds(partial(work, board_of(puzzle)))
    return min([first, *(seconds(partial(work, board_of(puzzle))) for _ in range(REPEATS - 1) if first < 0.04)])


def iss_seconds(puzzles: list[Puzzle]) -> list[float] | None:
    if not (command := os.environ.get("SUDOKU_HINT_ISS")):
        return None
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        print(*map(json.dumps, puzzles), sep="\n", file=file, flush=True)
        lines = subprocess.check_output([*shlex.split(command), file.name, "120", str(REPEATS)], text=True)
    return [(line["setup_ms"] + line["search_ms"]) / 1000 for line in map(json.loads, lines.splitlines())]
