"""A Sudoku to play in a notebook, with a hint button."""

import json
import re
import threading
from pathlib import Path
from typing import Any

try:
    import anywidget
    import traitlets
except ImportError as error:
    raise ImportError(
        "sudoku_hint.widget needs anywidget: run `pip install anywidget`, or `pip install '.[widget]'` in the source "
        "folder of sudoku_hint"
    ) from error

from ._core import Board, _Game, phrases

__all__ = ["Game"]

_STATIC = Path(__file__).parent / "_static"


def _one_module(*names: str) -> str:
    """A widget's code must be a single module, so ours are joined, each after those that it imports."""
    joined = "".join((_STATIC / f"{name}.js").read_text(encoding="utf-8") for name in names)
    return re.sub(r"^import [^;]*;", "", joined, flags=re.MULTILINE)


class _BoardLike(traitlets.TraitType[Board, Any]):
    def validate(self, obj: object, value: Any) -> Board:
        return value if isinstance(value, Board) else Board(value)


class Game(anywidget.AnyWidget):
    """An editable grid with pencil marks, undo, and a hint button that reveals one level more at each press.

    `board` is any board-like; without one the game opens on a sample puzzle. `lang` is "en", "ja" or "ko".
    """

    _esm = _one_module("dom", "banner", "cages", "grid", "keys", "menu", "panel", "photo", "rules", "game", "widget")
    _css = "".join((_STATIC / name).read_text(encoding="utf-8") for name in ("game.css", "photo.css"))
    _view: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)
    # The front end writes this after each move, which is what makes marimo rerun the cells that use the game.
    _seen = traitlets.Unicode().tag(sync=True)

    board = _BoardLike(help="The position on the screen. Read it, assign any board-like to it, or observe it.")
    lang = traitlets.Unicode(help="The language of the buttons and hints.")

    def __init__(self, board: Any = None, *, lang: str = "en") -> None:
        self._state = _Game(board if board is None or isinstance(board, Board) else Board(board), lang)
        # JupyterLab delivers a widget's messages on a thread of their own, even while a cell runs.
        self._lock = threading.RLock()
        self._turn = 0
        super().__init__(board=self._state.board, lang=lang, _view=json.loads(self._state.view()))
        self.observe(self._on_assignment, ["board", "lang"])
        self.on_msg(self._on_action)

    def __repr__(self) -> str:
        return f"Game({self.board!r}, lang={self.lang!r})"

    @traitlets.validate("lang")
    def _check_lang(self, proposal: Any) -> str:
        phrases(proposal.value, "game")
        return str(proposal.value)

    def _on_assignment(self, change: Any) -> None:
        with self._lock:
            if change.name == "lang" and change.new != self._view["lang"]:
                self._on_action(self, {"do": "language", "lang": change.new}, None)
            elif change.name == "board" and change.new != self._state.board:
                self._state.load(change.new)
                self._publish()

    def _on_action(self, _widget: object, action: object, _buffers: object) -> None:
        with self._lock:
            try:
                self._state.perform(json.dumps(action))
            finally:
                self._publish()

    def _publish(self) -> None:
        # The turn makes every view differ, so that the front end hears back even from an action that changed nothing.
        self._turn += 1
        self._view = {**json.loads(self._state.view()), "turn": self._turn}
        self.board = self._state.board
        self.lang = self._view["lang"]
