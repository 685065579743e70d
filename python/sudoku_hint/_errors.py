"""The exceptions. They are written in Python because those with attributes must pickle."""

from collections.abc import Iterable
from functools import cached_property

from . import _core


class SudokuError(ValueError):
    """The base of every error about a board or a request."""


class ParseError(SudokuError):
    """The input is not a board. The message says what was found, where, and the fix."""


class NoSolutionError(SudokuError):
    """The board has no solution."""

    _board: "_core.Board | None" = None

    @cached_property
    def suspects(self) -> list[tuple[int, int]]:
        """The `(row, column)` of each digit whose removal alone restores a solution, likeliest typo first."""
        return [] if self._board is None else _core._suspects(self._board)


class ConflictError(NoSolutionError):
    """Two equal digits share a unit."""

    def __init__(self, message: str, cells: Iterable[tuple[int, int]] = ()) -> None:
        super().__init__(message)
        self.cells = list(cells)
        """The `(row, column)` of every digit that clashes."""


class MultipleSolutionsError(SudokuError):
    """One solution was required, and there are several."""

    def __init__(self, message: str, cells: Iterable[tuple[int, int]] = ()) -> None:
        super().__init__(message)
        self.cells = list(cells)
        """The `(row, column)` of every cell where two of the solutions differ."""


class GenerationError(SudokuError):
    """The puzzle asked for is impossible, or the time ran out."""


# Tracebacks and pickles then use the public names.
for _error in (SudokuError, ParseError, NoSolutionError, ConflictError, MultipleSolutionsError, GenerationError):
    _error.__module__ = "sudoku_hint"
