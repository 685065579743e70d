"""Sudoku hints that teach, and a solver for millions of boards."""

from ._batch import Labels, SolveResults, count_many, solve_many
from ._core import (
    Board,
    Layout,
    Rating,
    __version__,
    backend,
    canonical,
    count_solutions,
    generate,
    rate,
    solutions,
    solve,
)
from ._errors import ConflictError, GenerationError, MultipleSolutionsError, NoSolutionError, ParseError, SudokuError

__all__ = [
    "Board",
    "ConflictError",
    "GenerationError",
    "Labels",
    "Layout",
    "MultipleSolutionsError",
    "NoSolutionError",
    "ParseError",
    "Rating",
    "SolveResults",
    "SudokuError",
    "__version__",
    "backend",
    "canonical",
    "count_many",
    "count_solutions",
    "generate",
    "rate",
    "solutions",
    "solve",
    "solve_many",
]
