"""The batch calls."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias, TypedDict, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._core import Board, Layout, _Rows
from .._errors import SudokuError, warn
from .cells import Cells
from .results import CanonicalResults, CheckResults, Failures, HintResults, RateResults, SolveResults
from .running import Table, run, watching, whole_number
from .sources import Boards, answers_of, is_one_hot, rows_of

Prefer: TypeAlias = Literal["easiest", "natural"]
Notes: TypeAlias = Literal["complete", "partial"]


def solve_many(
    boards: Boards,
    *,
    timeout: float | None = None,
    layout: Layout | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> SolveResults:
    """Solves each board and proves whether its solution is the only one. A bad row gets a status, and never raises.

    `boards` is an `(N, 9, 9)` or `(N, 81)` array, a pandas, polars or Arrow column, or any iterable of board-likes.
    They are classic 9×9 unless `layout` says otherwise. `threads` is by default the number of CPUs available.
    `progress` forces a bar on or off; by default it shows when the work is long and someone is watching.
    A row that needs more than `timeout` seconds gets the status `"timeout"`.
    """
    rows = rows_of(boards, layout)
    table = run("solve", rows, threads, progress, timeout)
    return SolveResults(table["status"], table["solution"], _failures=Failures(rows, table["status"]._codes))


def count_many(
    boards: Boards,
    *,
    limit: int | None = 2,
    timeout: float | None = None,
    layout: Layout | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> NDArray[np.int64]:
    """Each board's number of solutions, up to `limit`; -1 for a row that is malformed, missing or out of time.

    `limit=None` counts them all. The other arguments are those of `solve_many`.
    """
    counts: NDArray[np.int64] = run("count", rows_of(boards, layout), threads, progress, timeout, limit=limit)["count"]
    return counts


def hint_many(
    boards: Boards,
    *,
    techniques: Iterable[str] | None = None,
    prefer: Prefer = "easiest",
    after: Cells = None,
    notes: Notes = "complete",
    timeout: float | None = None,
    layout: Layout | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> HintResults:
    """Each board's next hint, as `hint` gives it.

    `after` is one `(row, column)` for all boards, or holds for each a `(row, column)`, a name such as `"r4c7"`, or
    None. An earlier result's `.cell` will do. The other arguments are those of `solve_many`.
    """
    rows = rows_of(boards, layout)
    table = run(
        "hint", rows, threads, progress, timeout, techniques=techniques, prefer=prefer, after=after, notes=notes
    )
    return HintResults(**table, _failures=Failures(rows, table["status"]._codes))


def rate_many(
    boards: Boards,
    *,
    seconds: bool = False,
    timeout: float | None = None,
    layout: Layout | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> RateResults:
    """Each puzzle's rating, as `rate` gives it.

    `seconds=True` also works out the time that a player needs, which is slower. The other arguments are those of
    `solve_many`.
    """
    rows = rows_of(boards, layout)
    table = run("rate", rows, threads, progress, timeout, counts=True, seconds=bool(seconds))
    return RateResults(**table, _failures=Failures(rows, table["status"]._codes))


def check_many(
    puzzles: Boards,
    answers: Boards,
    *,
    extract: bool = False,
    timeout: float | None = None,
    layout: Layout | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> CheckResults:
    """Marks one answer for each puzzle. Any valid completion is right.

    With `extract`, an answer may be free text, and its last whole grid is marked. Where a puzzle has several solutions,
    wrong cells are counted against one that is near the answer. The other arguments are those of `solve_many`.
    """
    rows, answer_rows = rows_of(puzzles, layout), answers_of(answers, layout, extract)
    table = run("check", rows, threads, progress, timeout, answers=answer_rows)
    of_puzzles = table.pop("puzzle_status")
    return CheckResults(
        **table,
        _failures=Failures(rows, of_puzzles._codes),
        _puzzle_status=of_puzzles,
        _answer_failures=Failures(answer_rows, table["status"]._codes != of_puzzles._codes),
    )


def canonical_many(
    boards: Boards, *, layout: Layout | None = None, threads: int | None = None, progress: bool | None = None
) -> CanonicalResults:
    """Each puzzle's canonical form, as `canonical` gives it. The arguments are those of `solve_many`."""
    table = run("canonical", rows_of(boards, layout), threads, progress)
    return CanonicalResults(table["canonical"], table["ok"])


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
    becomes zeros, with a warning. An `(N, 9, 9, 9)` or `(N, 729)` array holds marks, which may have any values.
    The other arguments are those of `solve_many`.
    """
    if not arrays:
        raise TypeError("shuffle_many needs at least one array of boards")
    inputs, drawn = [_marks_or_rows(boards, layout) for boards in arrays], _core._seed(seed)
    if len(set(map(len, inputs))) > 1:
        lengths = " and ".join(f"{len(rows):,}" for rows in inputs)
        raise SudokuError(f"the arrays have {lengths} rows: they must be equally long, since their rows go together")
    results = []
    for boards, rows in zip(arrays, inputs, strict=True):
        if isinstance(rows, np.ndarray):
            results.append(_shuffled_marks(rows, drawn, threads, progress))
            continue
        shuffled = _digits(rows, drawn, threads, progress)["boards"]
        is_numbers = isinstance(boards, np.ndarray) and boards.dtype.kind in "iuf" and boards.size == shuffled.size
        results.append(shuffled.reshape(boards.shape).astype(boards.dtype, copy=False) if is_numbers else shuffled)
    return results[0] if len(results) == 1 else tuple(results)


def _marks_or_rows(boards: Boards, layout: Layout | None) -> NDArray[Any] | _Rows:
    is_array = hasattr(boards, "__array__") and hasattr(boards, "dtype") and layout in (None, Layout())
    if is_array and is_one_hot(tuple(boards.shape), 9) and np.asarray(boards).dtype.kind in "biuf":
        return np.ascontiguousarray(np.ma.filled(boards, 0))
    return rows_of(boards, layout)


def _shuffled_marks(marks: NDArray[Any], seed: int, threads: int | None, progress: bool | None) -> NDArray[Any]:
    shuffled = np.empty_like(marks)
    with watching("Shuffling", len(marks), threads, progress) as watch:
        _core._shuffle_marks(watch, marks.ravel().view(np.uint8), marks.itemsize, seed, shuffled.ravel().view(np.uint8))
    return shuffled


def to_lines(
    boards: Boards, *, layout: Layout | None = None, threads: int | None = None, progress: bool | None = None
) -> list[str | None]:
    """Each board as `Board.to_line` writes it. A missing row is None, and so is a malformed one, with a warning.

    The arguments are those of `solve_many`.
    """
    rows = rows_of(boards, layout)
    table = _digits(rows, None, threads, progress, stand_in="None")
    return rows.board_lines(table["boards"], table["status"] == "unique").to_list()


def digits_of(
    boards: Boards, *, layout: Layout | None = None, threads: int | None = None, progress: bool | None = None
) -> NDArray[np.uint8]:
    """The boards as an `(N, 9, 9)` array, with zeros for a missing or malformed row."""
    digits: NDArray[np.uint8] = _digits(rows_of(boards, layout), None, threads, progress)["boards"]
    return digits


def _digits(
    rows: _Rows, seed: int | None, threads: int | None, progress: bool | None, stand_in: str = "zeros"
) -> Table:
    """A seed shuffles them. The caller's result has no status to tell of malformed rows, so a warning does."""
    with watching("Reading" if seed is None else "Shuffling", len(rows), threads, progress) as watch:
        table = rows.digits(watch, seed)
    if len(malformed := np.flatnonzero(table["status"] == "malformed")):
        first = int(malformed[0])
        share = f"{len(malformed):,} of {len(rows):,}"
        warn(f"malformed rows became {stand_in} ({share}). In row {first}: {rows.read(first)}")
    return table


class _Generating(TypedDict, total=False):
    level: str | None
    score: tuple[float, float] | None
    technique: str | None
    symmetry: str | None
    clues: tuple[int, int] | None
    seed: int | None
    timeout: float | None
    layout: Layout | None
    pattern: ArrayLike | None
    threads: int | None
    progress: bool | None


@overload
def generate_many(n: int, *, rules: None = None, **options: Unpack[_Generating]) -> NDArray[np.uint8]: ...
@overload
def generate_many(n: int, *, rules: str | Iterable[Any], **options: Unpack[_Generating]) -> list[Board]: ...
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
    pattern: ArrayLike | None = None,
    rules: str | Iterable[Any] | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> NDArray[np.uint8] | list[Board]:
    """`n` puzzles as `generate` makes them, in an `(n, 9, 9)` array, or with `rules` in a list of boards.

    `timeout` is in seconds per puzzle. A row depends on the request, the seed and its number alone, so a larger
    `n` only adds rows. `threads` and `progress` are those of `solve_many`.
    """
    n = whole_number("n", n, 0)
    series = _core._series(level, score, technique, symmetry, clues, seed, timeout, layout, pattern, rules)
    with watching("Generating", n, threads, progress) as watch:
        if rules is not None:
            return _core._generate_boards(watch, n, series)
        return _core._generate_many(watch, n, series)["boards"]
