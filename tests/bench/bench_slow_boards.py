"""Hill-climbs towards the classic boards that take our solver longest. An argument sets the seconds to spend."""

import random
import sys
import time
from collections.abc import Callable

import numpy as np
import sudoku_hint as sh
from harness import best_times, corpus, print_table
from solver_sets import Puzzles, as_text, outside_sets, own_sets, parse

CALLS: dict[str, Callable[[Puzzles], object]] = {
    "status": lambda boards: sh.count_many(boards, limit=2, threads=1, progress=False),
    "smallest solution": lambda boards: sh.solve_many(boards, threads=1, progress=False),
}

ROWS, COLUMNS = np.divmod(np.arange(81), 9)
SEES = np.any([units[:, None] == units for units in (ROWS, COLUMNS, ROWS // 3 * 3 + COLUMNS // 3)], axis=0)


def mutated(board: Puzzles, chance: random.Random) -> Puzzles:
    """The board with a few clues removed or added, none of which clash."""
    board = board.copy()
    for _ in range(chance.randint(1, 3)):
        if board.any() and chance.random() < 0.5:
            board[chance.choice(np.flatnonzero(board).tolist())] = 0
        cell, digit = chance.randrange(81), chance.randint(1, 9)
        if chance.random() < 0.5 and digit not in board[SEES[cell]]:
            board[cell] = digit
    return board


def seconds_for(call: Callable[[Puzzles], object], board: Puzzles, rounds: int) -> float:
    return best_times({"": lambda: call(board[None])}, rounds=rounds)[""]


def climb(call: Callable[[Puzzles], object], board: Puzzles, seconds: float, chance: random.Random) -> Puzzles:
    """Accepts slightly faster boards too, to cross plateaus. A board that seems slow is timed again, against noise."""
    deadline = time.process_time() + seconds
    slowest = board
    current = record = seconds_for(call, board, 3)
    while time.process_time() < deadline:
        trial, bar = mutated(board, chance), max(0.9 * current, 0.7 * record)
        if seconds_for(call, trial, 1) > bar and (took := seconds_for(call, trial, 2)) > bar:
            board, current = trial, took
            if took > record:
                slowest, record = board, took
    return slowest


def main(seconds: float = 20) -> None:
    sets = outside_sets() or own_sets()
    yardstick = "hardest-1106" if "hardest-1106" in sets else "own, minimal"
    starts = [np.zeros(81, np.uint8), sets[yardstick][0]]
    if path := corpus("solve/awkward.tsv"):
        starts.extend(parse([line.split("\t")[1] for line in path.read_text().splitlines() if "long-ref" in line]))
    chance, rows = random.Random(1), []
    for name, call in CALLS.items():
        # Half of the time goes on climbing from every start, and half on going further from the best.
        found = [climb(call, start, seconds / 4 / len(starts), chance) for start in starts]
        board = climb(call, max(found, key=lambda board, call=call: seconds_for(call, board, 5)), seconds / 4, chance)
        times = best_times({"board": lambda c=call, b=board: c(b[None]), "set": lambda c=call: c(sets[yardstick])})
        rows.append(
            [name, as_text(board), round(times["board"] * 1e6), times["board"] / times["set"] * len(sets[yardstick])]
        )
    header = ["Question", "Board", "µs", f"In average puzzles of {yardstick}"]
    print_table(f"The slowest boards that {seconds:g} s of hill-climbing found", header, rows)


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
