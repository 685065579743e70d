"""The exceptions, and warnings. The exceptions are written in Python because those with attributes must pickle."""

import os
import sys
import warnings
from collections.abc import Iterable
from functools import cached_property
from types import FrameType

from . import _core

_PACKAGE_FOLDER = os.path.dirname(__file__) + os.sep


class SudokuError(ValueError):
    """The base of every error about a board or a request."""

    _for_terminal: str | None = None
    """The message in the terms of the command line, which has flags and no functions."""

    def _prefix(self, place: str) -> None:
        """Says where the error arose."""
        self._for_terminal = f"{place}: {self._for_terminal or self}"
        self.args = (f"{place}: {self}",)


class ParseError(SudokuError):
    """The input is not a board. The message says what was found, where, and the fix."""


class NoSolutionError(SudokuError):
    """The board has no solution."""

    _board: "_core.Board | None" = None

    @cached_property
    def suspects(self) -> list[tuple[int, int]]:
        """The `(row, column)` of each digit whose removal alone restores a solution, likeliest typo first.

        A cage's sum counts as a digit in the cage's first cell.
        """
        return [] if self._board is None else _core._suspects(self._board)


class ConflictError(NoSolutionError):
    """Two equal digits share a unit or a cage, or the digits in a cage cannot make its sum."""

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


# In the other order `__new__` would be that of ValueError, which tblib, and so Dask, cannot unpickle with.
class TimeLimitError(TimeoutError, SudokuError):
    """The work needed more than its `timeout`."""


def warn(message: str) -> None:
    """Warns at the line that called into the package, however deep this is."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_code.co_filename.startswith(_PACKAGE_FOLDER):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


# Tracebacks and pickles then use the public names.
for _error in (
    SudokuError,
    ParseError,
    NoSolutionError,
    ConflictError,
    MultipleSolutionsError,
    GenerationError,
    TimeLimitError,
):
    _error.__module__ = "sudoku_hint"
