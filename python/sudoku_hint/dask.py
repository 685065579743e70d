"""Importing this adds `.sudoku` to Dask: `ddf["puzzle"].sudoku.solve()` is the pandas call on each partition."""

from dataclasses import replace
from functools import partial
from typing import Any, Unpack

import dask.dataframe as dd
import numpy as np
from dask.dataframe.extensions import register_dataframe_accessor, register_series_accessor
from dask.delayed import delayed
from numpy.typing import NDArray

from ._accessor import Accessor, Job, Options
from ._batch.calls import digits_of
from ._batch.sources import Boards
from .pandas import _run

__all__ = ["SudokuAccessor"]


class SudokuAccessor(Accessor[Any, Any]):
    """`Series.sudoku`, and `DataFrame.sudoku` for one column per cell. Everything but `to_numpy` is lazy."""

    def _run(self, job: Job, *others: Boards) -> Any:
        if not all(isinstance(other, dd.Series | dd.DataFrame) for other in others):
            raise TypeError('the answers must be a Dask column with the same partitions, such as ddf["answer"]')
        run = partial(_run, job=replace(job, options=_for_tasks(job.options)))
        # A run on no rows gives the exact dtypes and categories, and refuses wrong options at once.
        meta = run(self._data._meta, *(other._meta for other in others))
        return self._data.map_partitions(run, *others, meta=meta)

    def to_numpy(self, **options: Unpack[Options]) -> NDArray[np.uint8]:
        """Computes the boards as an `(N, 9, 9)` array, with zeros for a missing or malformed row."""
        read = delayed(partial(digits_of, **_for_tasks(options)))
        return np.concatenate(delayed([read(part) for part in self._data.to_delayed()]).compute())


register_series_accessor("sudoku")(SudokuAccessor)  # type: ignore[no-untyped-call]
register_dataframe_accessor("sudoku")(SudokuAccessor)  # type: ignore[no-untyped-call]


def _for_tasks(options: Options) -> Options:
    """Dask already runs one task per core, so a task that took every core would oversubscribe them."""
    threads = options.get("threads")
    return {**options, "threads": 1 if threads is None else threads, "progress": bool(options.get("progress"))}
