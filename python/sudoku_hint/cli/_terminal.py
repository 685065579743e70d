"""Messages, and grids with a cell picked out."""

import os
import sys
from collections.abc import Collection

from .._core import Board

_PINK, _PLAIN = "\x1b[1;30;48;5;218m", "\x1b[0m"


def note(message: str) -> None:
    """Writes a line to stderr."""
    print(message, file=sys.stderr)


def for_terminal(error: Exception | None) -> str:
    """An error's message, in the terms of the command line."""
    return getattr(error, "_for_terminal", None) or str(error)


def complain(message: str) -> None:
    """Writes an error to stderr."""
    note(f"sudoku-hint: {message}")


def has_colour() -> bool:
    """Whether a terminal may be sent escape codes."""
    return not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def pink(text: str) -> str:
    """The text in the colour of a hinted cell."""
    return f"{_PINK}{text}{_PLAIN}"


def draw(board: Board, cells: Collection[tuple[int, int]] = (), *, colour: bool = False) -> str:
    """The grid with these cells in pink, or else in brackets."""
    before, after = (f"{_PINK} ", f" {_PLAIN}") if colour else ("[", "]")
    return board._drawn(list(cells), before, after)


def rules_of(board: Board, lang: str | None = None) -> list[str]:
    """The lines that state its rules, and then the setter's own."""
    sentences = [sentence for _, sentence in board._statements(lang or "en")]
    return sentences + (board._prose() or "").splitlines()
