"""Takes the bytes of the core's writer to a file."""

import gzip
import io
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import IO, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core import _FORMATS, Layout, _Chunk, _Writer
from .._errors import SudokuError
from . import parquet
from .places import File, check_file, extension_of, format_named, name_of, replacing


class Column(NamedTuple):
    """A result for each record: an array of boards, or of byte strings that are empty where there is none."""

    name: str
    kind: Literal["boards", "texts", "numbers"]
    values: NDArray[Any]


class Output:
    """Where records go, in one format."""

    def __init__(self, writer: _Writer, write: Callable[[bytes], object], numbers: set[str]) -> None:
        self._writer, self._write, self._numbers = writer, write, numbers

    def write_boards(self, chunk: _Chunk) -> None:
        """Writes the records with their puzzles in the format's own notation."""
        self._write(self._writer.boards(chunk))

    def write_results(self, chunk: _Chunk, columns: Sequence[Column]) -> None:
        """Writes the records with these columns added. The last is the status."""
        self._numbers.update(column.name for column in columns if column.kind == "numbers")
        flat = [(name, kind, np.ascontiguousarray(values).reshape(-1).view(np.uint8)) for name, kind, values in columns]
        self._write(self._writer.results(chunk, flat))

    def left_out(self) -> list[str]:
        """What the format had no room for."""
        return self._writer.left_out()


def format_for(target: File, asked: str | None) -> str:
    """The format asked for, or else that of the extension. A name without one, and an open file, get text."""
    name = asked if asked is not None else extension_of(target)
    format = format_named(name or "text")
    if format is None and (asked is not None or isinstance(target, str | os.PathLike)):
        cause = f"{asked!r} is not a format" if asked is not None else f"the extension .{name} tells no format"
        raise SudokuError(f"{cause}: pass format= with one of {', '.join(_FORMATS)}")
    return format or "text"


@contextmanager
def open_bytes(target: File) -> Iterator[Any]:
    """A file that takes bytes, for a path, which is replaced at the end, or an open file of either kind."""
    check_file(target, "write")
    if isinstance(target, str | os.PathLike):
        with replacing(target) as file, ExitStack() as stack:
            is_gzip = name_of(target).lower().endswith(".gz")
            yield stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0)) if is_gzip else file
        return
    yield _Decoding(target) if isinstance(target, io.TextIOBase) or hasattr(target, "encoding") else target
    if hasattr(target, "flush"):
        target.flush()


@contextmanager
def open_output(
    target: File, *, format: str | None, layout: Layout | None, may_drop_progress: bool = False
) -> Iterator[Output]:
    """An `Output`, which is completed unless an error ends the context."""
    format = format_for(target, format)
    writer = _Writer(format, layout=layout, may_drop_progress=may_drop_progress)
    numbers: set[str] = set()
    with open_bytes(target) as file, ExitStack() as stack:
        write: Callable[[bytes], object] = file.write
        if format == "parquet":
            write = stack.enter_context(parquet.from_json_lines(file, numbers))
        yield Output(writer, write, numbers)
        write(writer.finish())


class _Decoding:
    """Lets a text file take UTF-8."""

    def __init__(self, file: IO[str]) -> None:
        self._file = file

    def write(self, data: bytes) -> None:
        self._file.write(data.decode())

    def flush(self) -> None:
        self._file.flush()
