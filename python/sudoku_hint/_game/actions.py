"""Checking what a front end sends, and carrying it out."""

import reprlib
from collections.abc import Collection
from typing import Any

from .. import _core
from .._interface import languages
from .puzzles import LAYOUTS, LEVELS, SAMPLES
from .state import FAMILIES, GameState

_PLAIN = ("undo", "redo", "restart", "hint", "fill", "fill_all", "check", "solve", "start")


class BadActionError(ValueError):
    """No front end of ours would have sent this."""


def perform(game: GameState, action: object) -> None:
    """Carries out an action. A bad one raises and changes nothing."""
    size = game.board.layout.size
    match action:
        case {"do": name} if name in _PLAIN:
            getattr(game, name)()
        case {"do": "enter" | "mark" as name, "cell": cell, "digit": digit}:
            getattr(game, name)(_cell(cell, size), _number(digit, range(1, size + 1)))
        case {"do": "erase", "cell": cell}:
            game.erase(_cell(cell, size))
        case {"do": "step", "step": step}:
            game.show_step(None if step is None else _number(step, range(10_000)))
        case {"do": "sample", "name": name}:
            game.load(SAMPLES[_one_of(name, SAMPLES)])
        case {"do": "blank", "layout": layout}:
            game.blank(_layout(game, layout))
        case {"do": "paste", "text": str(text), "layout": layout}:
            game.paste(text.encode(errors="replace").decode(), _layout(game, layout))
        case {"do": "new", "layout": layout, "goal": goal} if goal in LEVELS or goal == "any":
            game.generate(_layout(game, layout), None if goal == "any" else goal, None)
        case {"do": "new", "layout": layout, "goal": goal}:
            game.generate(_layout(game, layout), None, _one_of(goal, [each.id for each in _core.techniques()]))
        case {"do": "language", "lang": lang}:
            game.speak(_one_of(lang, languages()))
        case {"do": "candidates", "on": bool(on)}:
            game.show_candidates(on)
        case {"do": "families", "families": list(names)}:
            game.use([_one_of(name, FAMILIES) for name in names])
        case _:
            raise BadActionError(f'{reprlib.repr(action)} is not an action: send one such as {{"do": "hint"}}')


def _layout(game: GameState, name: object) -> _core.Layout:
    return LAYOUTS.get(_one_of(name, ["current", *LAYOUTS]), game.board.layout)


def _cell(cell: Any, size: int) -> tuple[int, int]:
    if not isinstance(cell, list) or len(cell) != 2:
        raise BadActionError(f"{reprlib.repr(cell)} is not a cell: send [row, column]")
    return _number(cell[0], range(size)), _number(cell[1], range(size))


def _number(value: object, span: range) -> int:
    if type(value) is not int or value not in span:
        raise BadActionError(f"{reprlib.repr(value)} is not a whole number from {span[0]} to {span[-1]}")
    return value


def _one_of(value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise BadActionError(f"{reprlib.repr(value)} is not one of {', '.join(choices)}")
    return value
