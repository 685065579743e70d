"""Importing this adds `.sudoku` to pandas: `df["puzzle"].sudoku.solve()`."""

from typing import Any

import numpy as np
import pandas as pd

from ._accessor import Accessor, Categories, Column, Job, Nullable
from ._batch.sources import Boards
from ._core import _Text
from ._errors import SudokuError

__all__ = ["SudokuAccessor"]


@pd.api.extensions.register_series_accessor("sudoku")
@pd.api.extensions.register_dataframe_accessor("sudoku")
class SudokuAccessor(Accessor["pd.Series[Any]", pd.DataFrame]):
    """`Series.sudoku`, and `DataFrame.sudoku` for one column per cell. Results have the same index."""

    def _run(self, job: Job, *others: Boards) -> Any:
        return _run(self._data, *others, job=job)


def _run(data: Any, *others: Boards, job: Job) -> Any:
    table = job(data, *(_aligned(other, data.index) for other in others))
    index = data.index if table.rows is None else data.index.take(table.rows)
    strings = _string_dtype(data)
    if job.whole:
        columns = {name: _series(column, strings) for name, column in table.columns.items()}
        result: Any = pd.DataFrame(columns, copy=False)
    else:
        name, column = next(iter(table.columns.items()))
        result = _series(column, strings)
        result.name = name
    # Setting it last spares aligning the columns, which fails on repeated labels.
    result.index = index
    return result


def _aligned(other: Boards, index: "pd.Index[Any]") -> Boards:
    """Labelled answers go with the puzzle of the same label, as everywhere in pandas."""
    if not isinstance(other, pd.Series | pd.DataFrame) or other.index.equals(index):
        return other
    if not other.index.is_unique or not index.isin(other.index).all():
        raise SudokuError(
            "the answers' index does not have each puzzle's label once: reindex the answers, "
            "or pass answers.to_numpy() to pair them by position"
        )
    return other.reindex(index)


def _string_dtype(data: Any) -> Any:
    """That of the input if it holds strings, and otherwise whatever pandas gives them by default."""
    dtype = data.dtype if isinstance(data, pd.Series) else None
    is_text = isinstance(dtype, pd.StringDtype) or (isinstance(dtype, pd.ArrowDtype) and dtype.kind == "U")
    return dtype if is_text else pd.Series([""]).dtype


def _series(column: Column, strings: Any) -> "pd.Series[Any]":
    values: Any = column
    if isinstance(column, _Text):
        return _text_series(column, strings)
    if isinstance(column, Categories):
        values = pd.Categorical.from_codes(column.codes, pd.Index(column.names), ordered=column.ordered)
    elif isinstance(column, Nullable):
        masked = pd.arrays.BooleanArray if column.values.dtype == np.bool_ else pd.arrays.IntegerArray
        values = masked(column.values, ~column.present)
    return pd.Series(values, copy=False)


def _text_series(text: _Text, dtype: Any) -> "pd.Series[Any]":
    if not getattr(dtype, "storage", "").startswith("pyarrow"):
        return pd.Series(text.to_list(), dtype=dtype)
    import pyarrow as pa  # type: ignore[import-untyped]

    strings = pa.array(text)
    if isinstance(dtype, pd.ArrowDtype) and strings.nbytes < 2**31:
        strings = strings.cast(dtype.pyarrow_dtype)
    array = (
        pd.arrays.ArrowExtensionArray(strings) if isinstance(dtype, pd.ArrowDtype) else dtype.__from_arrow__(strings)
    )
    return pd.Series(array, copy=False)
