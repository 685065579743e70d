"""A small batch with a row of every status, for the tests of batches and accessors."""

import numpy as np
import sudoku_hint as sh
from boards import PUZZLE, SOLUTION

SPARSE = "0" * 30 + PUZZLE[30:]
CLASHING = "33" + PUZZLE[2:]
# The 4 clashes with no given, but the cell holds a 6.
UNSOLVABLE = "34" + PUZZLE[2:]
SHORT = PUZZLE[:80]

LINES = [PUZZLE, SPARSE, UNSOLVABLE, CLASHING, SHORT, None]
STATUSES = ["unique", "multiple", "unsolvable", "conflict", "malformed", "missing"]
SOLUTIONS = [SOLUTION, sh.solve(SPARSE), None, None, None, None]


def as_array(lines):
    return np.array([[int(digit) for digit in line] for line in lines], np.uint8).reshape(len(lines), -1)


def as_lines(boards):
    """None stands for a board of zeros."""
    return ["".join(map(str, board.ravel())) if board.any() else None for board in boards]
