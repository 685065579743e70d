"""A game in progress, and every move that a player can make."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

import numpy as np

from .. import _core
from .._core import Board, Layout
from .._errors import NoSolutionError, ParseError, SudokuError
from .._interface import words
from . import marks
from .marks import Cell
from .puzzles import SAMPLES

Reveal = Literal["region", "cell", "technique", "pattern", "answer"]
REVEALS: tuple[Reveal, ...] = get_args(Reveal)
_LADDER = [technique for technique in _core.techniques() if technique.is_default]
FAMILIES = list(dict.fromkeys(technique.family for technique in _LADDER))
_GENERATION_SECONDS = 20


class Position(NamedTuple):
    board: Board
    # While a puzzle is being typed in, digits are givens.
    is_editing: bool = False


@dataclass
class Notice:
    """What the game last said. It is worded only when shown, so that it follows a change of language."""

    key: str
    tone: Literal["plain", "good", "bad"] = "plain"
    values: dict[str, object] = field(default_factory=dict)
    cells: list[Cell] = field(default_factory=list)


@dataclass
class OpenHint:
    hint: _core.Hint
    level: int = 0
    # The one step that is drawn, or None for all.
    step: int | None = None

    @property
    def reveal(self) -> Reveal:
        return REVEALS[self.level]


class GameState:
    notice: Notice
    open_hint: OpenHint | None

    def __init__(self, board: Board | None, lang: str) -> None:
        self.speak(lang)
        self.position = _opening(SAMPLES["easy"] if board is None else board)
        self.past: list[Position] = []
        self.future: list[Position] = []
        self.shows_candidates = False
        self.families = FAMILIES
        self._arrive()

    @property
    def board(self) -> Board:
        return self.position.board

    @property
    def techniques(self) -> list[str]:
        return [technique.id for technique in _LADDER if technique.family in self.families]

    # Writing on the board

    def enter(self, cell: Cell, digit: int) -> None:
        if self.position.is_editing:
            self._set_given(cell, digit)
        elif self._is_free(cell):
            self._move(marks.tidy(self.board.place(*cell, digit)))

    def erase(self, cell: Cell) -> None:
        if self.position.is_editing:
            self._set_given(cell, 0)
        elif self._is_free(cell):
            self._move(self.board.erase(*cell) if self.board[cell] else marks.clear(self.board, cell))

    def mark(self, cell: Cell, digit: int) -> None:
        if self.position.is_editing:
            self.enter(cell, digit)
        elif self.board[cell]:
            self._say(Notice("filled_cell"))
        elif board := marks.toggle(self.board, cell, digit, candidates=self.shows_candidates):
            self._move(board)
        else:
            self._say(Notice("ruled_out"))

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def restart(self) -> None:
        self.load(self.board.puzzle)

    # Help

    def hint(self) -> None:
        """Opens a hint, or reveals one level more of the one that is open."""
        if self.open_hint:
            self.open_hint.level = min(self.open_hint.level + 1, len(REVEALS) - 1)
        elif hint := self._next_hint():
            self.open_hint = OpenHint(hint)

    def show_step(self, step: int | None) -> None:
        if self.open_hint and (step is None or step < len(self.open_hint.hint.steps)):
            self.open_hint.step = step

    def fill(self) -> None:
        """Does what the hint says."""
        if hint := self.open_hint.hint if self.open_hint else self._next_hint():
            applied = self.board.apply(hint)
            self._move(self._with_digits_of(applied) if hint.kind == "placement" else applied)

    def fill_all(self) -> None:
        if not (hint := self._next_hint()):
            return
        if hint.kind == "mistake":
            self._say(Notice("mistake_first", "bad"))
            return
        walkthrough = self.board.walkthrough(techniques=self.techniques)
        before = np.count_nonzero(self.board)
        self._move(self._with_digits_of(walkthrough.board(len(walkthrough))))
        if not walkthrough.solved:
            self._say(Notice("filled_some", values={"count": np.count_nonzero(self.board) - before}))

    def check(self) -> None:
        if not self.start():
            return
        if cells := self.board.mistakes():
            self._say(Notice("mistakes", "bad", {"cells": _names(cells)}, cells))
        else:
            self._say(Notice("solved" if self.board.is_solved else "no_mistakes", "good"))

    def solve(self) -> None:
        if not self.start():
            return
        # Of several solutions, one that keeps the player's entries comes first.
        source = self.board if _core.count_solutions(self.board, limit=1) else self.board.puzzle
        self._move(self._with_digits_of(source.solve(), onto=self.board.puzzle))

    # Choosing a puzzle

    def load(self, board: Board) -> None:
        self._go(_opening(board))

    def paste(self, text: str, layout: Layout) -> None:
        """Takes text as a puzzle on this layout or, failing that, on the one that its size suggests."""
        errors = []
        for choice in (layout, None):
            try:
                self._go(Position(Board(text, layout=choice), is_editing=True))
            except ParseError as error:
                errors.append(error)
            else:
                self.start()
                return
        self._say(Notice("unreadable", "bad", {"why": errors[0]}))

    def blank(self, layout: Layout) -> None:
        self.load(Board([0] * layout.size**2, layout=layout))

    def generate(self, layout: Layout, level: str | None, technique: str | None) -> None:
        try:
            self.load(_core.generate(level=level, technique=technique, layout=layout, timeout=_GENERATION_SECONDS))
        except SudokuError as error:
            self._say(Notice("not_generated", "bad", {"why": error}))

    def start(self) -> bool:
        """Ends editing. If the puzzle has no solution, it stays open to editing with the likely typos flagged."""
        puzzle = self.board.puzzle
        if _opening(self.board).is_editing:
            self.load(self.board)
            return False
        try:
            puzzle.solve()
        except NoSolutionError as error:
            cells = puzzle.conflicts() or error.suspects
            self._go(Position(self.board, is_editing=True))
            self._say(Notice("suspects" if cells else "no_solution", "bad", {"cells": _names(cells)}, cells))
            return False
        if self.position.is_editing:
            self._move(self.board)
            if _core.count_solutions(puzzle, limit=2) > 1:
                self._say(Notice("several_solutions"))
        return True

    # Settings

    def speak(self, lang: str) -> None:
        words(lang)
        self.lang = lang

    def show_candidates(self, on: bool) -> None:
        self.shows_candidates = on

    def use(self, families: list[str]) -> None:
        self.families = families
        self._arrive()

    def _next_hint(self) -> _core.Hint | None:
        """A hint that can be applied. If there is none, the game says why."""
        if not self.start():
            return None
        if not self.families:
            self._say(Notice("no_techniques"))
            return None
        hint = self.board.hint(techniques=self.techniques)
        if not hint:
            self._say(Notice(hint.kind, "good" if hint.kind == "solved" else "plain"))
        return hint or None

    def _with_digits_of(self, later: Board, onto: Board | None = None) -> Board:
        """Takes a later position's digits, and its struck marks only if all candidates are in view anyway."""
        if self.shows_candidates and onto is None:
            return later
        board = self.board if onto is None else onto
        for row, column in np.argwhere(np.asarray(later) != np.asarray(board)).tolist():
            board = board.place(row, column, later[row, column])
        return marks.tidy(board)

    def _is_free(self, cell: Cell) -> bool:
        if is_given := bool(self.board.givens[cell]):
            self._say(Notice("given_cell"))
        return not is_given

    def _set_given(self, cell: Cell, digit: int) -> None:
        saved = self.board.to_dict()
        row, column = cell
        saved["givens"][row][column] = digit
        if "entries" in saved:
            saved["entries"][row][column] = 0
        self._go(Position(Board.from_dict(saved), is_editing=True))

    def _move(self, board: Board) -> None:
        self._go(Position(board))

    def _go(self, position: Position) -> None:
        if position != self.position:
            self.past.append(self.position)
            self.future.clear()
        self.position = position
        self._arrive()

    def _travel(self, source: list[Position], other: list[Position]) -> None:
        if source:
            other.append(self.position)
            self.position = source.pop()
            self._arrive()

    def _arrive(self) -> None:
        if self.position.is_editing:
            self._say(Notice("editing"))
        elif self.board.is_solved:
            self._say(Notice("solved", "good"))
        else:
            self._say(Notice("full_but_wrong", "bad") if np.all(self.board) else Notice("playing"))

    def _say(self, notice: Notice) -> None:
        self.notice = notice
        self.open_hint = None


def _opening(board: Board) -> Position:
    return Position(board, is_editing=not np.any(board) and bool(board.allowed.all()))


def _names(cells: list[Cell]) -> str:
    return ", ".join(f"r{row + 1}c{column + 1}" for row, column in cells)
