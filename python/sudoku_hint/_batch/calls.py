"""The batch calls. numpy allocates their output, since it asks for huge pages and so saves most page faults."""

import numpy as np
from numpy.typing import NDArray

from .._core import Layout, _Rows
from .results import Failures, SolveResults, statuses
from .running import running, whole_number
from .sources import Boards, rows_of


def _grids(rows: _Rows) -> NDArray[np.uint8]:
    return np.empty((len(rows), rows.size, rows.size), np.uint8)


def _codes(rows: _Rows) -> NDArray[np.uint8]:
    return np.empty(len(rows), np.uint8)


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
