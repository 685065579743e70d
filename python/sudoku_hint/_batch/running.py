"""What every batch call does around its work: options, the progress bar and warnings."""

import operator
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TypeAlias

from .._core import _Rows
from .._errors import SudokuError
from .._progress import Progress

Watch: TypeAlias = tuple[int | None, Callable[[int], None] | None]

_PACKAGE_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep


def whole_number(name: str, value: int, least: int) -> int:
    """Checks an argument, and caps it at what the core can hold."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    if value < least:
        raise SudokuError(f"{name} is {value}: use {least} or more")
    return min(operator.index(value), sys.maxsize)


@contextmanager
def running(label: str, total: int, threads: int | None, progress: bool | None, *inputs: _Rows) -> Iterator[Watch]:
    """Gives what a job of the core takes as its last argument."""
    if threads is not None:
        threads = whole_number("threads", threads, 1)
    if progress not in (None, True, False):
        raise TypeError(f"progress must be True, False or None, not {progress!r}")
    with Progress(label, total, show=progress) as bar:
        yield threads, bar.update if bar.active else None
    for reason in {rows.take_warning() for rows in inputs} - {None}:
        warn(f"some rows are malformed: {reason}")


def warn(message: str) -> None:
    """Warns at the line that called into the package, however deep this is."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and (
        frame.f_code.co_filename.startswith(_PACKAGE_FOLDER) or frame.f_globals.get("__name__") == "contextlib"
    ):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
