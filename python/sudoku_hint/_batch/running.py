"""What every batch call does around its work: options, the progress bar and warnings."""

import operator
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from .._core import _Rows
from .._errors import SudokuError, warn
from .._progress import progress_bar
from .cells import cells_of

Watch: TypeAlias = tuple[int | None, float | None, Callable[[int], None] | None]
Table: TypeAlias = dict[str, Any]
"""A job's columns by name. The jobs in `src/batch/` say which they give."""

_ACTIVITIES = {
    "solve": "Solving",
    "count": "Counting",
    "hint": "Finding hints",
    "rate": "Rating",
    "check": "Checking",
    "canonical": "Canonical forms",
    "steps": "Tracing",
}


def whole_number(name: str, value: int, least: int) -> int:
    """Checks an argument, and caps it at what the core can hold."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    if value < least:
        raise SudokuError(f"{name} is {value}: use {least} or more")
    return min(operator.index(value), sys.maxsize)


def run(
    job: str,
    rows: _Rows,
    threads: int | None = None,
    progress: bool | None = None,
    timeout: float | None = None,
    poll: Callable[[int], None] | None = None,
    **arguments: Any,
) -> Table:
    """Runs the method of `_Rows` that has this name. Unless a bar shows, `poll` is called now and then instead."""
    if arguments.get("limit") is not None:
        arguments["limit"] = whole_number("limit", arguments["limit"], 0)
    if arguments.get("after") is not None:
        arguments["after"] = cells_of(arguments["after"], len(rows))
    with watching(_ACTIVITIES[job], len(rows), threads, progress, timeout) as (threads, timeout, report):
        table: Table = getattr(rows, job)((threads, timeout, report or poll), **arguments)
    for reason in {rows.take_warning(), arguments.get("answers", rows).take_warning()} - {None}:
        warn(f"some rows are malformed: {reason}")
    if doubt := rows.take_doubt():
        warn(doubt)
    return table


@contextmanager
def watching(
    label: str, total: int, threads: int | None, progress: bool | None, timeout: float | None = None
) -> Iterator[Watch]:
    """Gives what a job of the core takes as its first argument."""
    if threads is not None:
        threads = whole_number("threads", threads, 1)
    if progress not in (None, True, False):
        raise TypeError(f"progress must be True, False or None, not {progress!r}")
    if timeout is not None and not hasattr(timeout, "__float__"):
        raise TypeError(f"timeout must be a number of seconds or None, not {type(timeout).__name__}")
    with progress_bar(label, total, show=progress) as report:
        yield threads, timeout, report
