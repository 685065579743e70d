"""A Sudoku to play in a notebook, with a hint button."""

import threading
from typing import Any

try:
    import anywidget
    import traitlets
except ImportError as error:
    raise ImportError(
        "sudoku_hint.widget needs anywidget: run `pip install anywidget`, or `pip install '.[widget]'` in the source "
        "folder of sudoku_hint"
    ) from error

from . import _game
from ._core import Board
from ._interface import STATIC, words

__all__ = ["Game"]


class _BoardLike(traitlets.TraitType[Board, Any]):
    def validate(self, obj: object, value: Any) -> Board:
        return value if isinstance(value, Board) else Board(value)


class Game(anywidget.AnyWidget):
    """An editable grid with pencil marks, undo, and a hint button that reveals one level more at each press.

    `board` is any board-like; without one the game opens on a sample puzzle. `lang` is "en", "ja" or "ko".
    """

    _esm = (STATIC / "game.js").read_text(encoding="utf-8")
    _css = (STATIC / "game.css").read_text(encoding="utf-8")
    _view: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)

    board = _BoardLike(help="The position on the screen. Read it, assign any board-like to it, or observe it.")
    lang = traitlets.Unicode(help="The language of the buttons and hints.")

    def __init__(self, board: Any = None, *, lang: str = "en") -> None:
        self._state = _game.GameState(board if board is None or isinstance(board, Board) else Board(board), lang)
        # JupyterLab delivers a widget's messages on a thread of their own, even while a cell runs.
        self._lock = threading.RLock()
        self._turn = 0
        super().__init__(board=self._state.board, lang=lang, _view=_game.view(self._state))
        self.observe(self._on_assignment, ["board", "lang"])
        self.on_msg(self._on_action)

    def __repr__(self) -> str:
        return f"Game({self.board!r}, lang={self.lang!r})"

    @traitlets.validate("lang")
    def _check_lang(self, proposal: Any) -> str:
        words(proposal.value)
        return str(proposal.value)

    def _on_assignment(self, change: Any) -> None:
        with self._lock:
            if change.new is not getattr(self._state, change.name):
                (self._state.load if change.name == "board" else self._state.speak)(change.new)
                self._publish()

    def _on_action(self, _widget: object, action: object, _buffers: object) -> None:
        with self._lock:
            try:
                _game.perform(self._state, action)
            finally:
                self._publish()

    def _publish(self) -> None:
        # The turn makes every view differ, so that the front end hears back even from an action that changed nothing.
        self._turn += 1
        self._view = {**_game.view(self._state), "turn": self._turn}
        self.board = self._state.board
        self.lang = self._state.lang
