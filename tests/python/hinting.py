"""What the tests of hints share: puzzles of our own, and following hints to the end."""

import random
from functools import cache

import numpy as np
import sudoku_hint as sh
from slow import SLOW


@cache
def hard_puzzles(count=12):
    """Proper puzzles that singles do not solve."""
    puzzles = (sh.Board(givens) for givens in sh.generate_many(10 * count, seed=7))
    return [puzzle for puzzle in puzzles if not puzzle.walkthrough(techniques=["singles"]).solved][:count]


@cache
def pencil_mark_puzzle(seed, layout=None):
    """A proper puzzle with no givens, in which no further mark could be allowed. These are very hard."""
    layout = layout or sh.Layout()
    solution = np.asarray(sh.generate(seed=seed, layout=layout).solve())
    allowed = solution[:, :, None] == np.arange(1, layout.size + 1)
    marks = list(map(tuple, np.argwhere(~allowed)))
    random.Random(seed).shuffle(marks)
    for mark in marks:
        allowed[mark] = True
        allowed[mark] = sh.count_solutions(sh.Board(0 * solution, allowed=allowed, layout=layout), limit=2) == 1
    return sh.Board(0 * solution, allowed=allowed, layout=layout)


def hints_to_the_end(board, **options):
    """Each hint on the way, held against the solution. The hints must finish the puzzle."""
    solution = board.solve()
    while hint := board.hint(**options):
        assert (hint.kind, hint.digit) == ("placement", solution[hint.cell])
        for step in hint.steps:
            assert all(solution[row, column] == digit for row, column, digit in step.placements)
            assert all(solution[row, column] != digit for row, column, digit in step.eliminations)
        yield hint
        board = board.apply(hint)
    assert (hint.kind, board.is_solved) == ("solved", True), repr(board)


def open_cells(board):
    return [(int(row), int(column)) for row, column in np.argwhere(np.asarray(board) == 0)]


def sample(items, count):
    """All of them in a slow run, and otherwise about `count`, evenly spread."""
    return items if SLOW else items[:: max(1, len(items) // count)]
