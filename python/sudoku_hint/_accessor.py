"""The `.sudoku` accessor, written once. `pandas.py`, `polars.py` and `dask.py` only say how to run a job on their data.

A *job* takes boards and gives a `Table` of columns that belong to no library.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, Literal, NamedTuple, TypeAlias, TypedDict, TypeVar, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._batch import Labels, canonical_many, check_many, count_many, hint_many, rate_many, solve_many
from ._batch.calls import digits_of
from ._batch.results import is_board
from ._batch.running import running
from ._batch.sources import Boards, rows_of
from ._core import Layout, _Rows, _Text


class Options(TypedDict, total=False):
    """The options of every batch call: see `solve_many`."""

    layout: Layout | None
    threads: int | None
    progress: bool | None


class Categories(NamedTuple):
    """Each row's place among `names`, or -1 where it is missing."""

    codes: NDArray[np.int8]
    names: tuple[str, ...]
    ordered: bool = False


class Nullable(NamedTuple):
    """Integers or booleans, some of them missing."""

    values: NDArray[Any]
    present: NDArray[np.bool_]


Column: TypeAlias = _Text | Categories | Nullable | NDArray[Any]


class Table(NamedTuple):
    """`rows` says which input row each output row belongs to, where they are not one to one."""

    columns: dict[str, Column]
    rows: NDArray[np.intp] | None = None


@dataclass(frozen=True)
class Job:
    """A call that waits for its boards. Without `whole`, only the table's first column is wanted."""

    make: Callable[..., Table]
    options: Options
    whole: bool
    keeps_rows: bool = True

    def __call__(self, boards: Boards, *others: Boards) -> Table:
        unknown = self.options.keys() - Options.__optional_keys__
        if unknown:
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}: the options are layout, threads, progress")
        return self.make(rows_of(boards, self.options.get("layout")), *others, **self.options)


def _categories(labels: Labels, *, ordered: bool = False) -> Categories:
    return Categories(labels._codes.view(np.int8), labels._names, ordered)


def _solve(rows: _Rows, **options: Unpack[Options]) -> Table:
    result = solve_many(rows, **options)
    solved = (result.status == "unique") | (result.status == "multiple")
    return Table({"solution": rows.board_lines(result.solutions, solved), "status": _categories(result.status)})


def _status(rows: _Rows, **options: Unpack[Options]) -> Table:
    return Table({"status": _categories(solve_many(rows, **options).status)})


def _explained_status(rows: _Rows, **options: Unpack[Options]) -> Table:
    result = solve_many(rows, **options)
    messages: list[str | None] = [None] * len(rows)
    for index in np.flatnonzero(result.status != "unique").tolist():
        messages[index] = str(result.error(index))
    return Table({"status": _categories(result.status), "error": _Text(messages)})


def _count(rows: _Rows, *, limit: int | None, with_status: bool, **options: Unpack[Options]) -> Table:
    counts = count_many(rows, limit=limit, **options)
    return Table({"count": Nullable(counts, counts >= 0), **(_status(rows, **options).columns if with_status else {})})


def _hint(rows: _Rows, *, techniques: Iterable[str] | None, **options: Unpack[Options]) -> Table:
    result = hint_many(rows, techniques=techniques, **options)
    columns: dict[str, Column] = {
        "cell": rows.cell_names(result.cell),
        "digit": Nullable(result.digit.astype(np.int64), result.digit != 0),
        "technique": _categories(result.technique),
        "kind": _categories(result.kind),
        "status": _categories(result.status),
    }
    return Table(columns)


def _rate(rows: _Rows, *, counts: bool, **options: Unpack[Options]) -> Table:
    result = rate_many(rows, **options)
    columns: dict[str, Column] = {
        "score": result.score,
        "level": _categories(result.level, ordered=True),
        "technique": _categories(result.technique),
        "status": _categories(result.status),
    }
    if counts:
        columns |= {name: Nullable(steps.copy(), result.status == "unique") for name, steps in result.counts.items()}
    return Table(columns)


def _check(rows: _Rows, answers: Boards, **options: Unpack[Options]) -> Table:
    result = check_many(rows, answers, **options)
    # An answer that is no board is wrong: were it missing, it would drop out of a mean.
    marked = is_board(result._puzzle_status) & (result.status != "missing")
    columns: dict[str, Column] = {
        "valid": Nullable(result.valid, marked),
        "wrong_cells": Nullable(result.wrong_cells.astype(np.int64), result.wrong_cells >= 0),
        "status": _categories(result.status),
    }
    return Table(columns)


def _canonical(rows: _Rows, **options: Unpack[Options]) -> Table:
    result = canonical_many(rows, **options)
    return Table({"canonical": rows.board_lines(result.boards, result.ok), "ok": result.ok})


def _steps(rows: _Rows, *, techniques: Iterable[str] | None, **options: Unpack[Options]) -> Table:
    with running("Tracing", len(rows), options.get("threads"), options.get("progress"), rows) as watch:
        lengths, codes, difficulties, placements, eliminations = rows.traces(techniques, watch)
    owners = np.repeat(np.arange(len(rows)), lengths)
    columns: dict[str, Column] = {
        "step": np.arange(len(owners), dtype=np.int64) - (np.cumsum(lengths) - lengths)[owners],
        "technique": _categories(Labels(codes, _core._HINT_TECHNIQUES)),
        "difficulty": difficulties,
        "placements": placements,
        "eliminations": eliminations,
    }
    return Table(columns, owners)


def _listed(techniques: Iterable[str] | None) -> Iterable[str] | None:
    """A lazy query runs its job many times, and an iterator would last for one."""
    return techniques if techniques is None or isinstance(techniques, str) else tuple(techniques)


SeriesT = TypeVar("SeriesT")
FrameT = TypeVar("FrameT")


class Accessor(ABC, Generic[SeriesT, FrameT]):
    """Sudoku calls on a column of boards, or on a frame with one column per cell.

    Each method keeps the rows and their order, and gives a missing value where a row has no result. `details=True`
    gives a frame. The options `layout`, `threads` and `progress` are those of `sudoku_hint.solve_many`.
    """

    def __init__(self, data: Any) -> None:
        self._data = data

    @abstractmethod
    def _run(self, job: Job, *others: Boards) -> Any:
        """The job's first column as a series, or its whole table as a frame."""

    @overload
    def solve(self, *, details: Literal[False] = False, **options: Unpack[Options]) -> SeriesT: ...
    @overload
    def solve(self, *, details: Literal[True], **options: Unpack[Options]) -> FrameT: ...
    def solve(self, *, details: bool = False, **options: Unpack[Options]) -> Any:
        """Each solution as one line of text. Details: `solution` and `status`."""
        return self._run(Job(_solve, options, details))

    @overload
    def status(self, *, details: Literal[False] = False, **options: Unpack[Options]) -> SeriesT: ...
    @overload
    def status(self, *, details: Literal[True], **options: Unpack[Options]) -> FrameT: ...
    def status(self, *, details: bool = False, **options: Unpack[Options]) -> Any:
        """Each status, as a category. Details: `status`, and `error`, which says why it is not `"unique"`."""
        return self._run(Job(_explained_status if details else _status, options, details))

    @overload
    def count(
        self, *, limit: int | None = 2, details: Literal[False] = False, **options: Unpack[Options]
    ) -> SeriesT: ...
    @overload
    def count(self, *, limit: int | None = 2, details: Literal[True], **options: Unpack[Options]) -> FrameT: ...
    def count(self, *, limit: int | None = 2, details: bool = False, **options: Unpack[Options]) -> Any:
        """Each number of solutions, up to `limit`. Details: `count` and `status`."""
        return self._run(Job(partial(_count, limit=limit, with_status=details), options, details))

    @overload
    def hint(
        self, *, techniques: Iterable[str] | None = None, details: Literal[False] = False, **options: Unpack[Options]
    ) -> SeriesT: ...
    @overload
    def hint(
        self, *, techniques: Iterable[str] | None = None, details: Literal[True], **options: Unpack[Options]
    ) -> FrameT: ...
    def hint(
        self, *, techniques: Iterable[str] | None = None, details: bool = False, **options: Unpack[Options]
    ) -> Any:
        """The cell of each next hint, as `r4c7`. Details: `cell`, `digit`, `technique`, `kind` and `status`."""
        return self._run(Job(partial(_hint, techniques=_listed(techniques)), options, details))

    @overload
    def rate(self, *, details: Literal[False] = False, **options: Unpack[Options]) -> SeriesT: ...
    @overload
    def rate(self, *, details: Literal[True], counts: bool = False, **options: Unpack[Options]) -> FrameT: ...
    @overload
    def rate(self, *, counts: Literal[True], **options: Unpack[Options]) -> FrameT: ...
    def rate(self, *, details: bool = False, counts: bool = False, **options: Unpack[Options]) -> Any:
        """Each score. Details: `score`, `level`, `technique` and `status`. `counts=True` adds step counts."""
        return self._run(Job(partial(_rate, counts=counts), options, details or counts))

    @overload
    def check(self, answers: Boards, *, details: Literal[False] = False, **options: Unpack[Options]) -> SeriesT: ...
    @overload
    def check(self, answers: Boards, *, details: Literal[True], **options: Unpack[Options]) -> FrameT: ...
    def check(self, answers: Boards, *, details: bool = False, **options: Unpack[Options]) -> Any:
        """Whether each answer completes its puzzle. Details: `valid`, `wrong_cells` and `status`.

        A malformed answer is false. A missing answer, or a malformed or missing puzzle, is missing.
        """
        return self._run(Job(_check, options, details), answers)

    @overload
    def canonical(self, *, details: Literal[False] = False, **options: Unpack[Options]) -> SeriesT: ...
    @overload
    def canonical(self, *, details: Literal[True], **options: Unpack[Options]) -> FrameT: ...
    def canonical(self, *, details: bool = False, **options: Unpack[Options]) -> Any:
        """Each canonical form as one line of text, equal for equivalent puzzles. Details: `canonical` and `ok`."""
        return self._run(Job(_canonical, options, details))

    def steps(self, *, techniques: Iterable[str] | None = None, **options: Unpack[Options]) -> FrameT:
        """Each walkthrough, with a row per step: `step`, `technique`, `difficulty`, `placements`, `eliminations`.

        A step is labelled with its puzzle's index, or in polars with its number in `row`.
        """
        table: FrameT = self._run(Job(partial(_steps, techniques=_listed(techniques)), options, True, keeps_rows=False))
        return table

    def to_numpy(self, **options: Unpack[Options]) -> NDArray[np.uint8]:
        """The boards as an `(N, 9, 9)` array. A missing row is zeros, and so is a malformed one, with a warning."""
        return digits_of(self._data, **options)
