"""One board held in a pandas or polars table."""

from typing import Any


def refill(table: Any, values: list[Any]) -> Any:
    """A frame or series like `table`, with its labels and column types, that holds `values`."""
    is_frame = hasattr(table, "columns")
    if type(table).__module__.startswith("polars"):
        if not is_frame:
            return type(table)(table.name, values)
        filled = type(table)(values, schema=table.columns, orient="row")
        return filled.cast({name: dtype for name, dtype in table.schema.items() if dtype.is_numeric()})
    if not is_frame:
        return _like_column(type(table)(values, index=table.index, name=table.name), table.dtype)
    filled = type(table)(values, index=table.index, columns=table.columns)
    for position, dtype in enumerate(table.dtypes):
        filled.isetitem(position, _like_column(filled.iloc[:, position], dtype))
    return filled


def _like_column(column: Any, dtype: Any) -> Any:
    # The old categories may lack digits of the solution.
    return column.astype("category" if dtype.name == "category" else dtype)
