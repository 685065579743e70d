"""Sudoku hints that teach, and a solver for millions of boards."""

from ._batch import count_many, solve_many
from ._core import Board, Layout, __version__, backend, count_solutions, solutions, solve
from ._errors import (
    ConflictError,
    GenerationError,
    MultipleSolutionsError,
    NoSolutionError,
    ParseError,
    SudokuError,
)
