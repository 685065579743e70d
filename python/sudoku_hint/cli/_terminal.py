"""Messages, and grids with a cell picked out."""

import os
import re
import sys
from collections.abc import Collection

from .._core import Board

_PINK, _PLAIN = "\x1b[1;30;48;5;218m", "\x1b[0m"

# The library's messages name its keyword arguments.
_OPTIONS = {
    r'symbols="(\w+)"': r"--symbols \1",
    r"\b(symbols|column|format|timeout|techniques|seed|level|technique|clues|score|symmetry)=": r"--\1 ",
    r"\blayout=": "--box or --regions ",
    r"(?<=\S) (?=[ ,.)]|$)": "",
}


def note(message: str) -> None:
    """Writes a line to stderr."""
    print(message, file=sys.stderr)


def complain(message: str) -> None:
    """Writes an error to stderr, in the terms of the command line."""
    for pattern, option in _OPTIONS.items():
        message = re.sub(pattern, option, message)
    note(f"sudoku-hint: {message}")


def has_colour() -> bool:
    """Whether a terminal may be sent escape codes."""
    return not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def pink(text: str) -> str:
    """The text in the colour of a hinted cell."""
    return f"{_PINK}{text}{_PLAIN}"


def draw(board: Board, cells: Collection[tuple[int, int]] = (), *, colour: bool = False) -> str:
    """The grid with these cells in pink, or else in brackets."""
    lines = str(board).splitlines()
    rows = [index for index, line in enumerate(lines) if line.startswith("|")]
    for row, column in sorted(cells, reverse=True):
        line = lines[rows[row]]
        start, end = list(re.finditer(r"[\w.]+", line))[column].span()
        cell = line[start:end]
        lines[rows[row]] = line[: start - 1] + (pink(f" {cell} ") if colour else f"[{cell}]") + line[end + 1 :]
    return "\n".join(lines)
