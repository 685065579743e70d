"""The command `scan`."""

from argparse import Namespace
from io import StringIO

from .._core import Board
from .._errors import SudokuError
from ._photos import on_layout, scanned
from ._streams import format_of, is_for_terminal, layout_of, open_board, open_results, open_source, write_lines
from ._terminal import draw, has_colour


def scan(options: Namespace) -> bool:
    """The board in a picture. Unlike that of other commands, its text keeps the entries apart."""
    format = format_of(options)
    with open_source(options) as file:
        if file.isatty() or isinstance(file, StringIO):
            raise SudokuError("there is no picture to scan: name its file, or pipe it in")
        found = scanned(file)
    board = on_layout(found.board, layout_of(options))
    if format != "text":
        with open_board(board) as source, open_results(options) as output:
            for chunk in source.chunks():
                output.write_boards(chunk)
    elif is_for_terminal(options):
        print(draw(board, found.doubtful, colour=has_colour()))
    else:
        write_lines([_with_entries_marked(board)], options)
    return True


def _with_entries_marked(board: Board) -> str:
    """As HoDoKu writes them, which every command reads."""
    cells = zip(board.puzzle.to_line(), board.to_line(), strict=True)
    return "".join(digit if digit == given else f"+{digit}" for given, digit in cells)
