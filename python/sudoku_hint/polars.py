"""Importing this adds `.sudoku` to polars: `df["puzzle"].sudoku.solve()`, or `pl.col("puzzle").sudoku.solve()`."""

from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

import numpy as np
import polars as pl

from ._accessor import Accessor, Categories, Column, Job, Nullable
from ._batch.sources import Boards
from ._core import _Text

__all__ = ["SudokuAccessor", "SudokuExpressions"]


class SudokuAccessor(Accessor[pl.Series, pl.DataFrame]):
    """`Series.sudoku`, and `DataFrame.sudoku` for one column per cell."""

    def _run(self, job: Job, *others: Boards) -> Any:
        return _run(job, self._data, *others)


class SudokuExpressions(Accessor[pl.Expr, pl.Expr]):
    """`Expr.sudoku`, for lazy queries too. Details come as a struct, and `check` takes an expression or a name."""

    def _run(self, job: Job, *others: Boards) -> pl.Expr:
        if not job.keeps_rows:
            raise TypeError('steps() changes the number of rows, so it needs a Series: df["puzzle"].sudoku.steps()')
        # polars may run many batches at once, and their bars would overwrite each other.
        job = replace(job, options={"progress": False, **job.options})
        columns = [self._data, *(pl.col(other) if isinstance(other, str) else other for other in others)]
        empty = _run_as_series(job, [pl.Series([], dtype=pl.String)] * len(columns))
        if not others:
            expression: pl.Expr = self._data.map_batches(partial(_run_on_one, job), empty.dtype, is_elementwise=True)
            return expression
        paired = pl.struct([column.alias(str(place)) for place, column in enumerate(columns)])
        return paired.map_batches(partial(_run_on_fields, job), empty.dtype, is_elementwise=True).alias(empty.name)

    def to_numpy(self, **options: object) -> NoReturn:
        """An expression holds no data, so this raises `TypeError`."""
        raise TypeError('to_numpy() needs a Series, not an expression: df["puzzle"].sudoku.to_numpy()')


pl.api.register_series_namespace("sudoku")(SudokuAccessor)
pl.api.register_dataframe_namespace("sudoku")(SudokuAccessor)
pl.api.register_expr_namespace("sudoku")(SudokuExpressions)


def _run(job: Job, *inputs: Boards) -> pl.Series | pl.DataFrame:
    table = job(*inputs)
    columns = table.columns if table.rows is None else {"row": table.rows, **table.columns}
    series = (_series(column).alias(name) for name, column in columns.items())
    return pl.DataFrame(list(series)) if job.whole else next(series)


def _run_as_series(job: Job, inputs: list[pl.Series]) -> pl.Series:
    result = _run(job, *inputs)
    return result.to_struct(result.columns[0]) if isinstance(result, pl.DataFrame) else result


def _run_on_one(job: Job, boards: pl.Series) -> pl.Series:
    return _run_as_series(job, [boards])


def _run_on_fields(job: Job, paired: pl.Series) -> pl.Series:
    return _run_as_series(job, paired.struct.unnest().get_columns())


def _series(column: Column) -> pl.Series:
    if isinstance(column, _Text):
        return pl.Series(column)
    if isinstance(column, Categories):
        names = pl.Series([*column.names, None], dtype=pl.Enum(column.names))
        return names.gather(np.where(column.codes < 0, len(column.names), column.codes).astype(np.uint32))
    if isinstance(column, Nullable):
        return pl.select(pl.when(pl.Series(column.present)).then(pl.Series(column.values))).to_series()
    return pl.Series(column, nan_to_null=True)
