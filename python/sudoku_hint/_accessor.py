"""The `.sudoku` accessor, written once. `pandas.py`, `polars.py` and `dask.py` say how to run a job on their data."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, TypedDict, TypeVar, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from ._batch.calls import Notes, Prefer, digits_of
from ._batch.cells import Cells, is_one_cell
from ._batch.columns import Column, columns_of
from ._batch.running import run
from ._batch.sources import Boards, answers_of, rows_of
from ._core import _STATUSES, Layout
from ._errors import SudokuError, warn


class ReadOptions(TypedDict, total=False):
    """The options of every batch call: see `solve_many`."""

    layout: Layout | None
    threads: int | None
    progress: bool | None


class Options(ReadOptions, total=False):
    """Those of a call that searches."""

    timeout: float | None


class _HintOptions(Options, total=False):
    techniques: Iterable[str] | None
    prefer: Prefer
    after: Cells
    notes: Notes


@dataclass(frozen=True)
class Job:
    """A job of the core that waits for its boards. Without `details`, only the first of its `columns` is wanted.

    It may also wait for a column that goes with them: the answers to check, or the cells that hints follow on from.
    """

    name: str
    columns: list[str]
    details: bool
    options: Mapping[str, Any]
    arguments: dict[str, Any] = field(default_factory=dict)
    is_lazy: bool = False
    """Whether the types of its columns were declared before any row was read."""

    def __call__(self, boards: Boards, *paired: Any, poll: Callable[[int], None] | None = None) -> dict[str, Column]:
        known = sorted((ReadOptions if self.name == "canonical" else Options).__optional_keys__)
        if unknown := self.options.keys() - known:
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}: the options are {', '.join(known)}")
        options = {**self.options, "poll": poll}
        layout, wanted = options.pop("layout", None), self.columns if self.details else self.columns[:1]
        rows, arguments = rows_of(boards, layout), dict(self.arguments)
        if self.name == "check":
            arguments["answers"] = answers_of(paired[0], layout, arguments.pop("extract"))
        elif paired:
            arguments["after"] = paired[0]
        table = run(self.name, rows, **options, **arguments)
        if self.is_lazy and "technique" in wanted and rows.has_rules():
            raise SudokuError(
                "puzzles with rules have more techniques than a lazy query has declared: "
                "call this on a pandas or polars Series, or leave out the details"
            )
        if self.name == "count" and self.details:
            table["status"] = status = run("solve", rows, **options)["status"]
            is_board = (status != "malformed") & (status != "missing")
            status._codes[is_board & (table["count"] < 0)] = _STATUSES.index("timeout")
        if late := np.count_nonzero(table.get("timed_out", 0)):
            warn(f"{late:,} of {len(rows):,} puzzles ran out of time, and have no steps")
        return columns_of(table, rows, *wanted)


def _request(techniques: Iterable[str] | None, prefer: Prefer, notes: Notes) -> dict[str, Any]:
    # A lazy query runs its job many times, and an iterator would last for one.
    listed = techniques if techniques is None or isinstance(techniques, str) else tuple(techniques)
    return {"techniques": listed, "prefer": prefer, "notes": notes}


def _asked_for(**columns: bool) -> list[str]:
    return [name for name, is_wanted in columns.items() if is_wanted]


SeriesT = TypeVar("SeriesT")
FrameT = TypeVar("FrameT")


class Accessor(ABC, Generic[SeriesT, FrameT]):
    """Sudoku calls on a column of boards, or on a frame with one column per cell.

    Each method keeps the rows and their order, and gives a missing value where a row has no result. `details=True`
    gives a frame. The options `timeout`, `layout`, `threads` and `progress` are those of `sudoku_hint.solve_many`.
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
        return self._run(Job("solve", ["solution", "status"], details, options))

    @overload
    def status(self, *, details: Literal[False] = False, **options: Unpack[Options]) -> SeriesT: ...
    @overload
    def status(self, *, details: Literal[True], **options: Unpack[Options]) -> FrameT: ...
    def status(self, *, details: bool = False, **options: Unpack[Options]) -> Any:
        """Each status, as a category. Details: `status`, and `error`, which says why it is not `"unique"`."""
        return self._run(Job("solve", ["status", "error"], details, options))

    @overload
    def count(
        self, *, limit: int | None = 2, details: Literal[False] = False, **options: Unpack[Options]
    ) -> SeriesT: ...
    @overload
    def count(self, *, limit: int | None = 2, details: Literal[True], **options: Unpack[Options]) -> FrameT: ...
    def count(self, *, limit: int | None = 2, details: bool = False, **options: Unpack[Options]) -> Any:
        """Each number of solutions, up to `limit`. Details: `count` and `status`."""
        return self._run(Job("count", ["count", "status"], details, options, {"limit": limit}))

    @overload
    def hint(self, *, details: Literal[False] = False, **options: Unpack[_HintOptions]) -> SeriesT: ...
    @overload
    def hint(self, *, details: Literal[True], **options: Unpack[_HintOptions]) -> FrameT: ...
    def hint(
        self,
        *,
        techniques: Iterable[str] | None = None,
        prefer: Prefer = "easiest",
        after: Cells = None,
        notes: Notes = "complete",
        details: bool = False,
        **options: Unpack[Options],
    ) -> Any:
        """The cell of each next hint, as `r4c7`. Details: `cell`, `digit`, `technique`, `kind` and `status`.

        `after` is one `(row, column)` for all rows, or a column of cells, which pairs with them as answers do.
        """
        job = Job(
            "hint",
            ["cell", "digit", "technique", "kind", "status"],
            details,
            options,
            _request(techniques, prefer, notes),
        )
        if after is None or is_one_cell(after):
            return self._run(replace(job, arguments={**job.arguments, "after": after}))
        return self._run(job, after)

    @overload
    def rate(self, *, details: Literal[False] = False, **options: Unpack[Options]) -> SeriesT: ...
    @overload
    def rate(
        self, *, details: Literal[True], counts: bool = False, seconds: bool = False, **options: Unpack[Options]
    ) -> FrameT: ...
    @overload
    def rate(self, *, counts: Literal[True], seconds: bool = False, **options: Unpack[Options]) -> FrameT: ...
    @overload
    def rate(self, *, seconds: Literal[True], **options: Unpack[Options]) -> FrameT: ...
    def rate(
        self, *, details: bool = False, counts: bool = False, seconds: bool = False, **options: Unpack[Options]
    ) -> Any:
        """Each score. Details: `score`, `level`, `technique` and `status`.

        `seconds=True` gives these and the time that a player needs, and `counts=True` these and the step counts.
        """
        added = _asked_for(seconds=seconds, counts=counts)
        columns = ["score", "level", "technique", "status", *added]
        extras = {"counts": bool(counts), "seconds": bool(seconds)}
        return self._run(Job("rate", columns, details or bool(added), options, extras))

    @overload
    def check(
        self, answers: Boards, *, extract: bool = False, details: Literal[False] = False, **options: Unpack[Options]
    ) -> SeriesT: ...
    @overload
    def check(
        self, answers: Boards, *, extract: bool = False, details: Literal[True], **options: Unpack[Options]
    ) -> FrameT: ...
    def check(
        self, answers: Boards, *, extract: bool = False, details: bool = False, **options: Unpack[Options]
    ) -> Any:
        """Whether each answer completes its puzzle. Details: `valid`, `wrong_cells` and `status`.

        A malformed answer is false. A missing answer, or a malformed or missing puzzle, is missing. With `extract`, an
        answer may be free text, whose last whole grid is marked, and the details also have `blank_cells`.
        """
        columns = ["valid", "wrong_cells", *_asked_for(blank_cells=extract), "status"]
        return self._run(Job("check", columns, details, options, {"extract": extract}), answers)

    @overload
    def canonical(self, *, details: Literal[False] = False, **options: Unpack[ReadOptions]) -> SeriesT: ...
    @overload
    def canonical(self, *, details: Literal[True], **options: Unpack[ReadOptions]) -> FrameT: ...
    def canonical(self, *, details: bool = False, **options: Unpack[ReadOptions]) -> Any:
        """Each canonical form as one line of text, equal for equivalent puzzles. Details: `canonical` and `ok`."""
        return self._run(Job("canonical", ["canonical", "ok"], details, options))

    def steps(
        self,
        *,
        techniques: Iterable[str] | None = None,
        prefer: Prefer = "easiest",
        notes: Notes = "complete",
        text: bool = False,
        candidates: bool = False,
        lang: str = "en",
        **options: Unpack[Options],
    ) -> FrameT:
        """Each walkthrough, with a row per step: `step`, `technique`, `difficulty`, `placements`, `eliminations`.

        A step is labelled with its puzzle's index, or in polars with its number in `row`. `text=True` adds its
        explanation in `lang`, and `candidates=True` the position before it, as nine characters for each cell.
        """
        columns = ["row", "step", "technique", "difficulty", "placements", "eliminations"]
        columns += _asked_for(text=text, candidates=candidates)
        arguments = {**_request(techniques, prefer, notes), "detail": (bool(text), bool(candidates), lang)}
        table: FrameT = self._run(Job("steps", columns, True, options, arguments))
        return table

    def to_numpy(self, **options: Unpack[ReadOptions]) -> NDArray[np.uint8]:
        """The boards as an `(N, 9, 9)` array. A missing row is zeros, and so is a malformed one, with a warning."""
        return digits_of(self._data, **options)
