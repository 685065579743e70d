"""Opens a file for the core's reader."""

import itertools
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any

from .._core import Layout, _Reader
from .._errors import ParseError
from . import parquet
from .places import File, check_file, extension_of, format_named, name_of

_BLOCK_BYTES = 1 << 16


@contextmanager
def open_records(
    source: File, *, layout: Layout | None, symbols: str | None, column: str | None, format: str | None
) -> Iterator[_Reader]:
    """A reader of the file's records. A `ParseError` in this context gets the file's name."""
    check_file(source, "read")
    if column is not None and not isinstance(column, str):
        raise TypeError(f'column must be a name, or a number from 1 as a string such as "2", not {column!r}')
    name = name_of(source)
    try:
        with ExitStack() as stack:
            file = stack.enter_context(open(source, "rb")) if isinstance(source, str | os.PathLike) else source
            blocks: Iterator[bytes] = _blocks(file)
            first = next(blocks, b"")
            blocks = itertools.chain([first], blocks)
            json_columns: list[str] = []
            if first.startswith(parquet.MAGIC) or format_named(format or "") == "parquet":
                format = "parquet"
                blocks, json_columns = parquet.as_text(stack.enter_context(parquet.seekable(file, blocks)))
            elif format is None and extension_of(source) == "sdx":
                # Before the first entry, nothing in a SudoCue game tells its marks from a puzzle's own.
                format = "sdx"
            yield _Reader(
                blocks, layout=layout, symbols=symbols, column=column, format=format, json_columns=json_columns
            )
    except ParseError as error:
        if name and not name.startswith("<"):
            error.args = (f"{name}: {error}",)
        raise


def _blocks(file: IO[Any]) -> Iterator[bytes]:
    try:
        while block := file.read(_BLOCK_BYTES):
            yield block.encode(errors="replace") if isinstance(block, str) else block
            # A terminal would wait for a second end of input.
            if len(block) < _BLOCK_BYTES and hasattr(file, "isatty") and file.isatty():
                return
    except UnicodeDecodeError as error:
        raise ParseError(f'the file is not {error.encoding} text: open it with "rb", or pass its path') from error
