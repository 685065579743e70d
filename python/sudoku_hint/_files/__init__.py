"""Files of puzzles, in and out."""

import io
import itertools
import os
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from .._core import Board, Layout, _Chunk, _is_code
from .places import File
from .reading import open_records
from .writing import open_output

__all__ = ["chunks_of", "read", "write"]

_CHUNK_ROWS = 4096


def read(
    path_or_file: File,
    *,
    layout: Layout | None = None,
    symbols: str | None = None,
    column: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
) -> list[Board]:
    """Every puzzle in a file, with the entries and pencil marks saved in it. The content tells the format.

    It takes a path, an open file or a pasted link. `column` names the puzzles' column or key where that is not
    plain; `"2"` is the second column. `encoding` overrides the one that is detected. A record that is not a puzzle
    raises a `ParseError` that names its line.
    """
    if isinstance(path_or_file, str) and _is_code(path_or_file) and not os.path.lexists(path_or_file):
        path_or_file = io.StringIO(path_or_file)
    boards: list[Board] = []
    with open_records(
        path_or_file, layout=layout, symbols=symbols, column=column, format=format, encoding=encoding
    ) as records:
        while chunk := records.read(_CHUNK_ROWS):
            boards.extend(chunk[index] for index in range(len(chunk)))
    return boards


def write(
    path: File, boards: Iterable[Any] | Board | str, *, format: str | None = None, layout: Layout | None = None
) -> None:
    """Writes board-likes to a path or an open file. A path is written whole or not at all.

    The extension tells the format, unless `format` does, and `.gz` after it compresses. If the format cannot hold a
    board's entries, notes, pencil marks or layout, this raises; JSON holds them all. With `layout`, the boards have
    that layout and the file need not record it, so `read` must be given it too.
    """
    with open_output(path, format=format, layout=layout) as output:
        for chunk in chunks_of([boards] if isinstance(boards, Board | str) else boards, layout):
            output.write_boards(chunk)
    if warning := output.warning():
        warnings.warn(warning, stacklevel=2)
    for part in output.left_out():
        warnings.warn(f"left out {part}: JSON keeps everything", stacklevel=2)


def chunks_of(boards: Iterable[Any], layout: Layout | None) -> Iterator[_Chunk]:
    """Board-likes as the records of a file."""
    if hasattr(boards, "columns"):
        raise TypeError('expected boards, not a table: pass its column of puzzles, such as df["puzzle"]')
    rest = iter(boards)
    for first in itertools.count(1, _CHUNK_ROWS):
        if not (some := list(itertools.islice(rest, _CHUNK_ROWS))):
            return
        yield _Chunk(some, layout, first)
