"""A command's input and output."""

import io
import itertools
import json
import os
import re
import stat
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from .._core import Board, Layout, _Chunk, _is_code, _Reader
from .._errors import SudokuError
from .._files.places import File, extension_of, format_named
from .._files.reading import open_records
from .._files.writing import Output, format_for, open_bytes, open_output
from .._progress import progress_bar
from ._photos import holds_picture, on_layout, scanned
from ._terminal import complain, note

_FIRST_ROWS, _MOST_ROWS = 1024, 16384
_BRIEF_SECONDS = 0.1

# Extensions that promise a type which no format has. Any other unknown one, such as `.out`, gets text.
_OTHER_TYPES = (
    "xlsx xlsm xlsb xls ods numbers doc docx odt rtf pdf html zip 7z rar tar tgz bz2 xz lzma lz4 zst zstd br "
    "png jpg jpeg gif bmp webp tif tiff svg npy npz pkl pickle h5 hdf5 feather arrow orc avro sqlite db"
)


def layout_of(options: Namespace) -> Layout | None:
    """The layout that the options ask for, if they do."""
    box, regions = options.box, text_or_file(options.regions)
    if options.size:
        box = Board([0] * options.size**2).layout.box
    if not (box or regions or options.diagonals or options.windows):
        return None
    return Layout(box=box, regions=regions, diagonals=options.diagonals, windows=options.windows)


def text_or_file(argument: str | None) -> str | None:
    """The text of the file of this name if there is one, or else the argument itself."""
    if argument and os.path.isfile(argument):
        return Path(argument).read_text(encoding="utf-8-sig", errors="replace")
    return argument


class Input:
    """The records of a puzzle, a file or standard input."""

    def __init__(self, reader: _Reader, file: IO[Any], close: Callable[[], None]) -> None:
        self._reader, self._file, self._close = reader, file, close
        self._start = [self._read(_FIRST_ROWS)]
        if len(self._start[0]) == 1:
            self._start.append(self._read(_FIRST_ROWS))
        self.only = self._start[0] if [len(chunk) for chunk in self._start] == [1, 0] else None
        """The one record, if there is exactly one."""

    def _read(self, rows: int) -> _Chunk:
        chunk = self._reader.read(rows)
        if not chunk:
            # The output may be about to replace the file, which Windows refuses while it is open.
            self._close()
        return chunk

    def chunks(self) -> Iterator[_Chunk]:
        """Every record, in chunks that grow while the work on each is brief. There is one even without records."""
        yield from self._start[:1]
        yield from filter(None, self._start[1:])
        rows = _FIRST_ROWS
        while chunk := self._read(rows):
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
        with progress_bar(label, total, show=show, unit="KiB" if status else "rows") as report:
            rows = 0
            for chunk in self.chunks():
                yield chunk
                rows += len(chunk)
                if report:
                    report(self._file.tell() >> 10 if status else rows)


@contextmanager
def open_source(options: Namespace) -> Iterator[IO[Any]]:
    """The input as a file. Also refuses an output that is the input."""
    with ExitStack() as opened:
        if options.input in (None, "-"):
            file: IO[Any] = getattr(sys.stdin, "buffer", sys.stdin or io.BytesIO())
        elif _is_puzzle(options.input):
            file = io.StringIO(options.input)
        else:
            file = opened.enter_context(open(options.input, "rb"))
        _check_output(file, options)
        yield file


@contextmanager
def open_input(options: Namespace) -> Iterator[Input]:
    """The records of the input, or the board in it if it is a picture."""
    with ExitStack() as stack:
        opened = stack.enter_context(ExitStack())
        file = opened.enter_context(open_source(options))
        if file.isatty():
            note(f"Type or paste puzzles, then press {'Ctrl-Z and Enter' if os.name == 'nt' else 'Ctrl-D'}.")
        if holds_picture(file):
            board = on_layout(scanned(file).board, layout_of(options))
            opened.close()
            yield stack.enter_context(open_board(board))
            return
        settings = {
            "symbols": options.symbols,
            "column": options.column,
            "format": options.input_format,
            "encoding": options.encoding,
        }
        reader = stack.enter_context(open_records(file, layout=layout_of(options), **settings))
        yield Input(reader, file, opened.close)
        if not getattr(options, "quiet", False) and (title := reader.skipped()):
            note(f"taken for a title: {title}")


@contextmanager
def open_board(board: Board) -> Iterator[Input]:
    """One board as an input."""
    file = io.StringIO(json.dumps(board.to_dict()))
    with open_records(file, layout=None, symbols=None, column=None, format=None, encoding=None) as reader:
        yield Input(reader, file, lambda: None)


def _is_puzzle(argument: str) -> bool:
    """Whether it is meant as one, sound or not, and not as the name of a file."""
    if os.path.lexists(argument):
        return False
    if _is_code(argument):
        return True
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


def check_sheet_name(options: Namespace) -> None:
    """Refuses a name that promises another type."""
    extension = extension_of(target_of(options))
    if extension not in ("pdf", "png", "svg") and (extension in _OTHER_TYPES.split() or format_named(extension)):
        raise SudokuError(f"this command cannot write .{extension}: end the name with .pdf, .png or .svg")


def format_of(options: Namespace) -> str:
    """The format asked for, or else that of the output's extension, or else text."""
    if (extension := extension_of(target_of(options))) in _OTHER_TYPES.split():
        raise SudokuError(
            f"this command cannot write .{extension}: end the name with .txt or .jsonl, or with .gz after that"
        )
    if options.format:
        return str(options.format)
    try:
        format = format_for(target_of(options), None)
    except SudokuError:
        return "text"
    if format not in options.formats:
        raise SudokuError(f"this command cannot write {format}: choose --format from {', '.join(options.formats)}")
    return format


@contextmanager
def open_results(options: Namespace, format: str | None = None) -> Iterator[Output]:
    """Entries and notes may be left out, with a message, since the input still has them."""
    target = target_of(options)
    # A pipe often ends at a terminal too.
    is_file = _status(sys.stdout) if is_for_stdout(options) else not Path(options.output).is_char_device()
    with open_output(
        target,
        format=format or format_of(options),
        layout=layout_of(options),
        may_drop_progress=not options.force,
        escapes_controls=not is_file,
    ) as output:
        yield output
    if warning := output.warning():
        complain(warning)


def write_lines(lines: list[str], options: Namespace) -> None:
    """The whole output."""
    with open_bytes(target_of(options)) as file:
        file.write("".join(f"{line}\n" for line in lines).encode())
