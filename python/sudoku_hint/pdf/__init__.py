"""Printable sheets of puzzles."""

import io
import os
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

try:
    from ._sheets import GRIDS, PAPERS, Item, Section, render
except ImportError as error:
    raise ImportError(
        "sudoku_hint.pdf needs reportlab and fonttools: run `pip install reportlab fonttools`, or "
        "`pip install '.[pdf]'` in the source folder of sudoku_hint"
    ) from error

from .. import _core
from .._core import Board, Layout
from .._errors import MultipleSolutionsError, NoSolutionError, SudokuError
from .._interface import words

__all__ = ["write"]


def write(
    path: str | os.PathLike[str] | IO[bytes],
    boards: Iterable[Any] | Board,
    *,
    per_page: int = 4,
    paper: str = "a4",
    title: str | None = None,
    answers: bool = True,
    levels: bool = True,
    lang: str = "en",
    layout: Layout | None = None,
) -> None:
    """Writes numbered puzzles to a PDF file, 1, 2, 4 or 6 to a page of "a4" or "letter" paper.

    `title` heads every page. `levels` labels each puzzle with its level, in `lang`. `answers` adds the solutions at
    the back, and so needs every puzzle to have exactly one. `layout` is for boards given as text or arrays. If anything
    is wrong, nothing is written.
    """
    text = words(lang)
    if per_page not in GRIDS:
        raise SudokuError(f"per_page is {per_page!r}: use 1, 2, 4 or 6")
    if str(paper).lower() not in PAPERS:
        raise SudokuError(f"unknown paper {paper!r}: use a4 or letter")
    if not isinstance(title, str | None):
        raise TypeError(f"title must be text, not {type(title).__name__}")

    puzzles, solutions = [], []
    for number, given in enumerate([boards] if isinstance(boards, Board | str) else boards, 1):
        try:
            board = given if isinstance(given, Board) else Board(given, layout=layout)
            if answers:
                solutions.append(Item(number, _solved(board)))
        except (SudokuError, TypeError) as error:
            has_no_answer = isinstance(error, NoSolutionError | MultipleSolutionsError)
            error.args = (f"puzzle {number}: {error}{' (or print without answers)' if has_no_answer else ''}",)
            raise
        is_rated = levels and (answers or _core.count_solutions(board.puzzle, limit=2) == 1)
        puzzles.append(Item(number, board, text[board.rate().level] if is_rated else ""))
    if not puzzles:
        raise SudokuError("there are no puzzles to print: pass at least one")

    answers_per_page = 6 if max(item.board.layout.size for item in puzzles) <= 16 else 2
    heading = f"{title} – {text['answers']}" if title else text["answers"]
    sections = [Section(title or "", puzzles, per_page), Section(heading, solutions, answers_per_page)]
    document = io.BytesIO()
    render(document, sections, PAPERS[paper.lower()], title or "Sudoku")
    if isinstance(path, str | os.PathLike):
        Path(path).write_bytes(document.getvalue())
    else:
        path.write(document.getvalue())


def _solved(board: Board) -> Board:
    solution: Board = _core.solve(board.puzzle, unique=True)
    return solution
