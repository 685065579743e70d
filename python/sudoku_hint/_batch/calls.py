"""The batch calls. numpy allocates their output, since it asks for huge pages and so saves most page faults."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypedDict, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._core import Layout, _Rows
from .._errors import SudokuError
from .labels import Labels
from .results import (
    CanonicalResults,
    CheckResults,
    Failures,
    HintResults,
    RateResults,
    SolveResults,
    is_board,
    statuses,
)
from .running import Watch, running, warn, whole_number
from .sources import Boards, rows_of


def _grids(rows: _Rows) -> NDArray[np.uint8]:
    return np.empty((len(rows), rows.size, rows.size), np.uint8)


def _codes(rows: _Rows) -> NDArray[np.uint8]:
    return np.empty(len(rows), np.uint8)


def _no_labels(rows: _Rows) -> NDArray[np.uint8]:
    return np.full(len(rows), 255, np.uint8)


def solve_many(
    boards: Boards, *, layout: Layout | None = None, threads: int | None = None, progress: bool | None = None
) -> SolveResults:
    """Solves each board and proves whether its solution is the only one. A bad row gets a status, and never raises.

    `boards` is an `(N, 9, 9)` or `(N, 81)` array, a pandas, polars or Arrow column, or any iterable of board-likes.
    They are classic 9×9 unless `layout` says otherwise. `threads` is by default the number of CPUs available.
    `progress` forces a bar on or off; by default it shows when the work is long and someone is watching.
    """
    rows = rows_of(boards, layout)
    solutions, codes = _grids(rows), _codes(rows)
    with running("Solving", len(rows), threads, progress, rows) as watch:
        rows.solve(solutions, codes, watch)
    return SolveResults(statuses(codes), solutions, _failures=Failures(rows, codes))


def count_many(
    boards: Boards,
    *,
    limit: int | None = 2,
    layout: Layout | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> NDArray[np.int64]:
    """Each board's number of solutions, counting no further than `limit`; -1 for a malformed or missing row.

    `limit=None` counts them all, however long it takes. The other arguments are those of `solve_many`.
    """
    limit = None if limit is None else whole_number("limit", limit, 0)
    rows = rows_of(boards, layout)
    counts = np.empty(len(rows), np.int64)
    with running("Counting", len(rows), threads, progress, rows) as watch:
        rows.count(limit, counts, watch)
    return counts


def hint_many(
    boards: Boards,
    *,
    techniques: Iterable[str] | None = None,
    layout: Layout | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> HintResults:
    """Each board's next hint, as `hint` gives it. The other arguments are those of `solve_many`."""
    rows = rows_of(boards, layout)
    codes, kinds, hardest = _codes(rows), _no_labels(rows), _no_labels(rows)
    cells, digits = np.full((len(rows), 2), -1, np.int64), np.zeros(len(rows), np.uint8)
    with running("Hinting", len(rows), threads, progress, rows) as watch:
        rows.hint(techniques, (codes, kinds, cells, digits, hardest), watch)
    kind, technique = Labels(kinds, _core._HINT_KINDS), Labels(hardest, _core._HINT_TECHNIQUES)
    return HintResults(statuses(codes), kind, cells, digits, technique, _failures=Failures(rows, codes))


def rate_many(
    boards: Boards, *, layout: Layout | None = None, threads: int | None = None, progress: bool | None = None
) -> RateResults:
    """Each puzzle's rating, as `rate` gives it. The arguments are those of `solve_many`."""
    rows, ids = rows_of(boards, layout), _core._RATING_TECHNIQUES
    codes, levels, hardest = _codes(rows), _no_labels(rows), _no_labels(rows)
    scores, table = np.full(len(rows), np.nan), np.zeros((len(rows), len(ids)), np.int32)
    with running("Rating", len(rows), threads, progress, rows) as watch:
        rows.rate((codes, scores, levels, hardest, table), watch)
    level, technique, counts = Labels(levels, _core._LEVELS), Labels(hardest, ids), dict(zip(ids, table.T, strict=True))
    return RateResults(statuses(codes), scores, level, technique, counts, _failures=Failures(rows, codes))


def check_many(
    puzzles: Boards,
    answers: Boards,
    *,
    layout: Layout | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> CheckResults:
    """Marks one answer for each puzzle. Any valid completion is right.

    Where a puzzle has several solutions, wrong cells are counted against one that is near the answer.
    The other arguments are those of `solve_many`.
    """
    rows, answer_rows = rows_of(puzzles, layout), rows_of(answers, layout)
    wrong_cells, codes, answer_codes = np.empty(len(rows), np.int16), _codes(rows), _codes(rows)
    with running("Checking", len(rows), threads, progress, rows, answer_rows) as watch:
        rows.check(answer_rows, (wrong_cells, codes, answer_codes), watch)
    puzzle_status = statuses(codes)
    return CheckResults(
        statuses(np.where((answer_codes != 0) & is_board(puzzle_status), answer_codes, codes)),
        wrong_cells == 0,
        wrong_cells,
        _failures=Failures(rows, codes),
        _puzzle_status=puzzle_status,
        _answer_failures=Failures(answer_rows, answer_codes),
    )


def canonical_many(
    boards: Boards, *, layout: Layout | None = None, threads: int | None = None, progress: bool | None = None
) -> CanonicalResults:
    """Each puzzle's canonical form, as `canonical` gives it. The arguments are those of `solve_many`."""
    rows = rows_of(boards, layout)
    forms, ok = _grids(rows), np.empty(len(rows), bool)
    with running("Canonical forms", len(rows), threads, progress, rows) as watch:
        rows.canonical(forms, ok, watch)
    return CanonicalResults(forms, ok)


class _Shuffling(TypedDict, total=False):
    seed: int | None
    layout: Layout | None
    threads: int | None
    progress: bool | None


@overload
def shuffle_many(boards: Boards, /, **options: Unpack[_Shuffling]) -> NDArray[Any]: ...
@overload
def shuffle_many(
    boards: Boards, others: Boards, /, *more: Boards, **options: Unpack[_Shuffling]
) -> tuple[NDArray[Any], ...]: ...
def shuffle_many(
    *arrays: Boards,
    seed: int | None = None,
    layout: Layout | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> NDArray[Any] | tuple[NDArray[Any], ...]:
    """Each row under a random symmetry, which is the same for that row of every array.

    One array gives one, and several give a tuple: `puzzles, solutions = shuffle_many(puzzles, solutions, seed=1)`.
    An array of numbers keeps its shape and dtype; other boards come back as `(N, 9, 9)` uint8. A malformed row
    becomes zeros, with a warning. The other arguments are those of `solve_many`.
    """
    if not arrays:
        raise TypeError("shuffle_many needs at least one array of boards")
    inputs, drawn = [rows_of(boards, layout) for boards in arrays], _core._seed(seed)
    if len(set(map(len, inputs))) > 1:
        lengths = " and ".join(f"{len(rows):,}" for rows in inputs)
        raise SudokuError(f"the arrays have {lengths} rows: they must be equally long, since their rows go together")
    results = []
    for boards, rows in zip(arrays, inputs, strict=True):
        shuffled = _boards_from(partial(rows.shuffle, drawn), "Shuffling", rows, threads, progress)
        is_numbers = isinstance(boards, np.ndarray) and boards.dtype.kind in "iuf" and boards.size == shuffled.size
        results.append(shuffled.reshape(boards.shape).astype(boards.dtype, copy=False) if is_numbers else shuffled)
    return results[0] if len(results) == 1 else tuple(results)


def digits_of(
    boards: Boards, *, layout: Layout | None = None, threads: int | None = None, progress: bool | None = None
) -> NDArray[np.uint8]:
    """The boards as an `(N, 9, 9)` array, with zeros for a missing or malformed row."""
    rows = rows_of(boards, layout)
    return _boards_from(rows.digits, "Reading", rows, threads, progress)


def _boards_from(
    job: Callable[[NDArray[np.uint8], NDArray[np.uint8], Watch], None],
    label: str,
    rows: _Rows,
    threads: int | None,
    progress: bool | None,
) -> NDArray[np.uint8]:
    """A bare array has no status to tell of malformed rows, so a warning does."""
    boards, codes = _grids(rows), _codes(rows)
    with running(label, len(rows), threads, progress) as watch:
        job(boards, codes, watch)
    if len(malformed := np.flatnonzero(statuses(codes) == "malformed")):
        first = int(malformed[0])
        warn(f"malformed rows became zeros ({len(malformed):,} of {len(rows):,}). In row {first}: {rows.read(first)}")
    return boards


def generate_many(
    n: int,
    *,
    level: str | None = None,
    score: tuple[float, float] | None = None,
    technique: str | None = None,
    symmetry: str | None = None,
    clues: tuple[int, int] | None = None,
    seed: int | None = None,
    timeout: float | None = 30,
    layout: Layout | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> NDArray[np.uint8]:
    """`n` puzzles as `generate` makes them, in an `(n, 9, 9)` array. `timeout` is in seconds per puzzle.

    A row depends on the request, the seed and its number alone, so a larger `n` only adds rows.
    `threads` and `progress` are those of `solve_many`.
    """
    n = whole_number("n", n, 0)
    request = {"level": level, "score": score, "technique": technique, "symmetry": symmetry, "clues": clues}
    with running("Generating", n, threads, progress) as watch:
        return _core._generate_many(n, {**request, "seed": seed, "timeout": timeout, "layout": layout}, watch)
