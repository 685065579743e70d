"""Killers: solving beside Interactive Sudoku Solver (ISS), hints beside pencilmark, ratings and generation.

`iss.py` says how to include ISS. pencilmark is timed when it is installed.
"""

import argparse
import contextlib
import importlib.util
from collections.abc import Iterator
from functools import partial
from statistics import geometric_mean, mean, median

import sudoku_hint as sh
from harness import print_table
from iss import Puzzle, best_seconds, board_of, iss_seconds, puzzles_in, seconds

SETS = ["janko", "iss-tarek", "iss-wecoc", "iss-mathemagic"]
SOLO_LEVELS = ["trivial", "basic", "intermediate", "advanced", "unreasonable"]


def named(prefix: str) -> list[Puzzle]:
    return [puzzle for puzzle in puzzles_in("killer") if puzzle["id"].startswith(prefix) and puzzle["size"] == 9]


def solving() -> Iterator[list[object]]:
    for name in SETS:
        puzzles = named(name)
        ours = geometric_mean(best_seconds(partial(sh.solve, unique=True), p) for p in puzzles)
        theirs = geometric_mean(times) if (times := iss_seconds(puzzles)) else None
        yield [name, len(puzzles), 1000 * ours, *([1000 * theirs, theirs / ours] if theirs else ["", ""])]


def pencilmark_seconds(puzzle: Puzzle) -> float:
    rules = [{"type": "box_grid", "origin": "r1c1", "box": [3, 3]}, *puzzle["rules"]]
    head = {"format": "sudoku-puzzle", "format_version": 1, "board": {"rows": 9, "cols": 9}, "digits": 9}
    plain = head | {"givens": list(map(int, puzzle["givens"])), "rules": rules}
    return seconds(partial(importlib.import_module("pencilmark").rate, plain, steps=True, explain="teach"))


def teaching() -> Iterator[list[object]]:
    for name, stride in [("janko", 40), ("krazydad", 10), ("solo", 5)]:
        puzzles = named(name)[::stride]
        ours = geometric_mean(best_seconds(lambda board: board.walkthrough().explain(), p) for p in puzzles)
        theirs = geometric_mean(map(pencilmark_seconds, puzzles)) if importlib.util.find_spec("pencilmark") else None
        yield [name, len(puzzles), 1000 * ours, *([1000 * theirs, theirs / ours] if theirs else ["", ""])]


def scores() -> Iterator[list[object]]:
    groups = {f"Solo, {level}": named(f"solo-{level}") for level in SOLO_LEVELS}
    for first in range(1, 100, 20):
        books = range(first, first + 20)
        groups[f"Krazydad, books {first} to {books[-1]}"] = [p for n in books for p in named(f"krazydad-im1-b{n}-")]
    for name, puzzles in groups.items():
        yield [name, len(puzzles), mean(board_of(puzzle).rate().score for puzzle in puzzles)]


def generating() -> Iterator[list[object]]:
    for level in ("easy", "medium", "hard", "diabolical"):
        times = [seconds(partial(sh.generate, rules="killer", level=level, seed=seed)) for seed in range(51)]
        yield [level, 1000 * median(times), 1000 * max(times)]


def extremes() -> Iterator[list[object]]:
    for name in SETS[1:]:
        puzzles, finished = named(name), 0
        for puzzle in puzzles:
            with contextlib.suppress(TimeoutError):
                finished += board_of(puzzle).walkthrough(timeout=60).solved
        yield [name, len(puzzles), finished]


TABLES = {
    "solving": ("Solved and proved unique, geometric mean", ["Set", "Puzzles", "ms", "ISS, ms", "Ratio"], solving),
    "teaching": ("A walkthrough in words", ["Set", "Puzzles", "ms", "pencilmark, ms", "Ratio"], teaching),
    "scores": ("Scores by the source's level", ["Level", "Puzzles", "Mean score"], scores),
    "generating": ("Generating a killer", ["Level", "Median, ms", "Slowest of 51, ms"], generating),
    "extremes": ("Walkthroughs of the extreme sets", ["Set", "Puzzles", "Finished in a minute"], extremes),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", choices=TABLES, action="append", help="all but extremes, which takes half an hour")
    for table in parser.parse_args().table or (list(TABLES)[:-1] if named("") else ["generating"]):
        title, header, rows = TABLES[table]
        print_table(title, header, rows())
