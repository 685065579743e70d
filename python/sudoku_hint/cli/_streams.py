"""A command's input and output."""

import io
import itertools
import os
import re
import stat
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from .._core import Board, Layout, _Chunk, _Reader
from .._errors import SudokuError
from .._files.places import File
from .._files.reading import open_records
from .._files.writing import Output, format_for, open_output
from .._progress import Progress
from ._terminal import note

_FIRST_ROWS, _MOST_ROWS = 1024, 16384
_BRIEF_SECONDS = 0.1


def layout_of(options: Namespace) -> Layout | None:
    """The layout that the options ask for, if they do."""
    box, regions = options.box, options.regions
    if options.size:
        box = Board([0] * options.size**2).layout.box
    if regions and os.path.isfile(regions):
        regions = Path(regions).read_text(encoding="utf-8-sig", errors="replace")
    if not (box or regions or options.diagonals or options.windows):
        return None
    return Layout(box=box, regions=regions, diagonals=options.diagonals, windows=options.windows)


class Input:
    """The records of a puzzle, a file or standard input."""

    def __init__(self, reader: _Reader, file: IO[Any]) -> None:
        self._reader, self._file = reader, file
        self._start = [reader.read(_FIRST_ROWS)]
        if len(self._start[0]) == 1:
            self._start.append(reader.read(_FIRST_ROWS))
        self.only = self._start[0] if [len(chunk) for chunk in self._start] == [1, 0] else None
        """The one record, if there is exactly one."""

    def chunks(self) -> Iterator[_Chunk]:
        """Every record, in chunks that grow while the work on each is brief. There is one even without records."""
        yield from self._start[:1]
        yield from filter(None, self._start[1:])
        rows = _FIRST_ROWS
        while chunk := self._reader.read(rows):
            start = time.monotonic()
            yield chunk
            rows = min(rows * 2, _MOST_ROWS) if time.monotonic() - start < _BRIEF_SECONDS else max(rows // 2, 64)

    def boards(self) -> Iterator[Board]:
        """Every board. A record without one raises."""
        return itertools.chain.from_iterable(map(chunk.__getitem__, range(len(chunk))) for chunk in self.chunks())

    def watched(self, label: str, options: Namespace) -> Iterator[_Chunk]:
        """The chunks under a progress bar, unless the results go to the same terminal."""
        status = _status(self._file)
        total = status.st_size >> 10 if status else None
        show = False if options.quiet or is_for_terminal(options) else None
        with Progress(label, total, show=show, unit="KiB" if status else "rows") as bar:
            rows = 0
            for chunk in self.chunks():
                yield chunk
                rows += len(chunk)
                bar.update(self._file.tell() >> 10 if status else rows)
        if not options.quiet and (title := self._reader.skipped()):
            note(f"taken for a title: {title}")


@contextmanager
def open_input(options: Namespace) -> Iterator[Input]:
    """Also refuses an output that is the input."""
    with ExitStack() as stack:
        if options.input in (None, "-"):
            file: IO[Any] = getattr(sys.stdin, "buffer", sys.stdin or io.BytesIO())
            if file.isatty():
                note(f"Type or paste puzzles, then press {'Ctrl-Z and Enter' if os.name == 'nt' else 'Ctrl-D'}.")
        elif _is_puzzle(options.input):
            file = io.StringIO(options.input)
        else:
            file = stack.enter_context(open(options.input, "rb"))
        _check_output(file, options)
        settings = {"symbols": options.symbols, "column": options.column, "format": options.input_format}
        yield Input(stack.enter_context(open_records(file, layout=layout_of(options), **settings)), file)


def _is_puzzle(argument: str) -> bool:
    """Whether it is meant as one, sound or not, and not as the name of a file."""
    if os.path.lexists(argument):
        return False
    cells = len(re.findall(r"[\d.・]", argument))
    is_mostly_cells = cells > len(re.findall(r"[^\W\dxX]", argument)) * 4 and not re.search(
        r"\.x?[a-wyzA-WYZ]\w*$", argument
    )
    return is_mostly_cells or "://" in argument or "\n" in argument or (len(argument) > 80 and os.sep not in argument)


def _status(file: IO[Any]) -> os.stat_result | None:
    """That of a regular file."""
    with suppress(OSError, ValueError):
        status = os.fstat(file.fileno())
        return status if stat.S_ISREG(status.st_mode) else None
    return None


def _check_output(file: IO[Any], options: Namespace) -> None:
    if "output" not in options or not (source := _status(file)):
        return
    if is_for_stdout(options):
        if (stdout := _status(sys.stdout)) and os.path.samestat(source, stdout):
            raise SudokuError("the output is redirected into the input: choose another file")
    elif os.path.exists(options.output) and os.path.samestat(source, os.stat(options.output)) and not options.force:
        raise SudokuError(f"{options.output} is also the input: choose another file, or add --force to replace it")


def is_for_stdout(options: Namespace) -> bool:
    """Whether no file is named."""
    return options.output in (None, "-", "/dev/stdout")


def is_for_terminal(options: Namespace) -> bool:
    """Whether a person reads the results as they come."""
    return is_for_stdout(options) and sys.stdout.isatty()


def target_of(options: Namespace) -> File:
    """The output file. Standard output takes UTF-8, whatever the locale."""
    target: File = getattr(sys.stdout, "buffer", sys.stdout) if is_for_stdout(options) else options.output
    return target


def format_of(options: Namespace) -> str:
    """The format asked for, or else that of the output's extension, or else text."""
    if options.format:
        return str(options.format)
    try:
        format = format_for(target_of(options), None)
    except SudokuError:
        return "text"
    if format not in options.formats:
        raise SudokuError(f"this command cannot write {format}: choose format= from {', '.join(options.formats)}")
    return format


def open_results(options: Namespace) -> AbstractContextManager[Output]:
    """Entries and notes may be left out, with a message, since the input still has them."""
    return open_output(
        target_of(options), format=format_of(options), layout=layout_of(options), may_drop_progress=not options.force
    )
