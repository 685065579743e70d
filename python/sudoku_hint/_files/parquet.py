"""Parquet, through pyarrow. It passes to and from the core as text, a batch at a time."""

import importlib
import io
import json
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any

from .._errors import ParseError, SudokuError

MAGIC = b"PAR1"

_BATCH_ROWS = 4096


def _pyarrow() -> Any:
    try:
        for part in ("csv", "json", "parquet"):
            importlib.import_module(f"pyarrow.{part}")
    except ImportError as error:
        raise ImportError("Parquet needs pyarrow: pip install pyarrow") from error
    return importlib.import_module("pyarrow")


@contextmanager
def seekable(file: IO[Any], blocks: Iterable[bytes]) -> Iterator[IO[bytes]]:
    """The file, or a copy if it is a pipe: Parquet keeps its index at the end."""
    if hasattr(file, "seekable") and file.seekable():
        yield file
        return
    with tempfile.TemporaryFile() as copy:
        copy.writelines(blocks)
        yield copy


def as_text(file: IO[bytes]) -> tuple[Iterator[bytes], list[str]]:
    """The table as CSV, with the names of its columns of numbers, or as JSON Lines if a column is nested."""
    arrow = _pyarrow()
    with _naming_damage(arrow):
        # Without a buffer size, a whole row group is read at once.
        table = arrow.parquet.ParquetFile(file, buffer_size=1 << 18, pre_buffer=False)
    types, schema = arrow.types, table.schema_arrow
    is_nested = any(types.is_nested(field.type) for field in schema)
    checks = (types.is_integer, types.is_floating, types.is_boolean)
    numbers = [field.name for field in schema if any(check(field.type) for check in checks)]

    def blocks() -> Iterator[bytes]:
        with _naming_damage(arrow):
            if not is_nested:
                yield _csv(arrow, arrow.Table.from_batches([], schema), header=True)
            for batch in table.iter_batches(_BATCH_ROWS, use_threads=False):
                yield _json_lines(batch) if is_nested else _csv(arrow, batch, header=False)

    return blocks(), numbers


def _csv(arrow: Any, rows: Any, *, header: bool) -> bytes:
    if rows.num_columns == 1 and rows.column(0).null_count:
        # A lone null would be an empty line, which is no record.
        rows = arrow.table([rows.column(0).cast(arrow.string()).fill_null("")], rows.column_names)
    text = io.BytesIO()
    arrow.csv.write_csv(rows, text, arrow.csv.WriteOptions(include_header=header))
    return text.getvalue()


def _json_lines(rows: Any) -> bytes:
    lines = (json.dumps(_without_nan(row), default=str) + "\n" for row in rows.to_pylist())
    return "".join(lines).encode()


def _without_nan(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nan(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_nan(item) for item in value]
    return None if isinstance(value, float) and value - value != 0 else value


@contextmanager
def _naming_damage(arrow: Any) -> Iterator[None]:
    try:
        yield
    except (arrow.ArrowException, OSError) as error:
        raise ParseError(f"the file cannot be read as Parquet ({error}): copy or export it again") from error


@contextmanager
def from_json_lines(file: IO[bytes], numbers: set[str]) -> Iterator[Callable[[bytes], None]]:
    """Takes JSON Lines, whose first rows settle the columns. Of those still empty there, `numbers` hold numbers."""
    arrow = _pyarrow()
    writer: Any = None

    def parse(lines: bytes, schema: Any = None) -> Any:
        options = arrow.json.ParseOptions(schema, unexpected_field_behavior="error" if schema else "infer")
        try:
            return arrow.json.read_json(io.BytesIO(lines), arrow.json.ReadOptions(False, len(lines)), options)
        except arrow.ArrowInvalid as error:
            raise SudokuError(f"these rows do not fit one Parquet table ({error}): write JSON Lines") from error

    def settled(field: Any) -> Any:
        if arrow.types.is_null(field.type) and field.name in numbers:
            return field.with_type(arrow.float64())
        is_text = arrow.types.is_null(field.type) or arrow.types.is_timestamp(field.type)
        return field.with_type(arrow.string()) if is_text else field

    def write(lines: bytes) -> None:
        nonlocal writer
        if writer is None:
            fields = map(settled, parse(lines).schema) if lines else [("puzzle", arrow.string())]
            writer = stack.enter_context(arrow.parquet.ParquetWriter(file, arrow.schema(fields)))
        if lines:
            writer.write_table(parse(lines, writer.schema))

    with ExitStack() as stack:
        yield write
