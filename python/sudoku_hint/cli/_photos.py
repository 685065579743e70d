"""A picture as a command's input."""

from typing import IO, Any

from .._core import Board, Layout, Scan, _is_picture
from .._errors import SudokuError
from .._scanning import names_of, scan_quietly, several_grids
from ._terminal import note

_SIGNATURE_BYTES = 16


def holds_picture(file: IO[Any]) -> bool:
    """Reads nothing from the file."""
    return hasattr(file, "peek") and not file.isatty() and _is_picture(file.peek(_SIGNATURE_BYTES))


def scanned(file: IO[Any]) -> Scan:
    """Says on stderr what a person should check."""
    found = scan_quietly(file)
    if warning := several_grids(found):
        note(warning)
    if found.doubtful:
        note(f"check against the picture: {names_of(found.doubtful)}")
    return found


def on_layout(board: Board, layout: Layout | None) -> Board:
    """A picture does not tell its rules, so the options may."""
    if layout is None:
        return board
    if layout.size != 9:
        raise SudokuError("only a 9×9 grid can be read from a picture: leave out the options that set another size")
    return Board(board.givens, entries=board.entries, layout=layout)
