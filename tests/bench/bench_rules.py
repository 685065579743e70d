"""Rules other than cages: solving beside Interactive Sudoku Solver (ISS), walkthroughs and generation.

`iss.py` says how to include ISS.
"""

import argparse
import contextlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from statistics import geometric_mean, median

import sudoku_hint as sh
from harness import print_table
from iss import Puzzle, best_seconds, board_of, iss_seconds, puzzles_in, seconds

LIMIT = 10
RARE = {"clone", "column_index", "row_index", "x_sum", "slow_thermo", "lockout", "zipper", "double_arrow"}
RARE |= {"entropic", "modular"}


def types_of(puzzle: Puzzle) -> set[str]:
    return {rule["type"] for rule in puzzle["rules"]} - {"regions"}


def sets() -> dict[str, list[Puzzle]]:
    puzzles = [puzzle for puzzle in puzzles_in("variants") if "skyscraper" not in types_of(puzzle)]
    return {
        "Common types only": [puzzle for puzzle in puzzles if not types_of(puzzle) & RARE],
        "With a rarer type": [puzzle for puzzle in puzzles if types_of(puzzle) & RARE],
    }


def solving() -> Iterator[list[object]]:
    for name, puzzles in sets().items():
        ours = [best_seconds(partial(sh.solve, unique=True), puzzle) for puzzle in puzzles]
        whole = [min(seconds(partial(board_of, p)) for _ in range(5)) + t for p, t in zip(puzzles, ours, strict=True)]
        row: list[object] = [name, len(puzzles), 1000 * geometric_mean(ours), 1000 * geometric_mean(whole)]
        if theirs := iss_seconds(puzzles):
            ratios = [their / our for their, our in zip(theirs, ours, strict=True)]
            row += [1000 * geometric_mean(theirs), geometric_mean(ratios), min(ratios)]
        yield row + [""] * (7 - len(row))


def teaching() -> Iterator[list[object]]:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for name, puzzles in sets().items():
        for puzzle in puzzles:
            board, tally = board_of(puzzle), Counter(puzzles=1)
            with contextlib.suppress(TimeoutError):
                tally["finished"] += board.walkthrough(timeout=LIMIT).solved
            tally["proof"] += board.rate().technique == "contradiction"
            for group in (name, *types_of(puzzle)):
                tallies[group].update(tally)
    for group, tally in sorted(tallies.items()):
        yield [group, tally["puzzles"], tally["finished"], tally["proof"]]


def generating() -> Iterator[list[object]]:
    for rules in ("thermo", "arrow", "kropki"):
        make = partial(sh.generate, rules=rules)
        levels = ("easy", "medium", "hard", "diabolical")
        yield [rules, *(1000 * median(seconds(partial(make, level=it, seed=n)) for n in range(21)) for it in levels)]


TABLES = {
    "solving": (
        "Solved and proved unique, geometric mean",
        ["Set", "Puzzles", "ms", "With the Board, ms", "ISS, ms", "Ratio", "Least ratio"],
        solving,
    ),
    "teaching": ("Walkthroughs", ["Type", "Puzzles", f"Finished in {LIMIT} s", "Need a contradiction"], teaching),
    "generating": ("Generating, median ms", ["Rules", "easy", "medium", "hard", "diabolical"], generating),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", choices=TABLES, action="append")
    for table in parser.parse_args().table or (list(TABLES) if puzzles_in("variants") else ["generating"]):
        title, header, rows = TABLES[table]
        print_table(title, header, rows())
