"""All that a front end is told, as plain JSON."""

from typing import Any

from .. import _core
from .._interface import languages, words
from . import marks
from .puzzles import LAYOUTS, LEVELS, SAMPLES
from .state import FAMILIES, REVEALS, GameState, OpenHint


def view(game: GameState) -> dict[str, Any]:
    board, text, notice = game.board, words(game.lang), game.notice
    shown = {
        "svg": _core.board_in_play(board, game.shows_candidates),
        "message": text[notice.key].format_map(notice.values),
        "tone": notice.tone,
        "flagged": [list(cell) for cell in notice.cells],
        "hint": None,
    }
    return {
        **(shown | _hint(game, game.open_hint) if game.open_hint else shown),
        "symbols": list(board.symbols or map(str, range(1, board.layout.size + 1))),
        "digits": board.to_list(),
        "givens": (board.givens > 0).tolist(),
        "marks": marks.shown(board, candidates=game.shows_candidates),
        "clashes": [list(cell) for cell in board.conflicts()],
        "layout": next((name for name, layout in LAYOUTS.items() if layout == board.layout), "current"),
        "editing": game.position.is_editing,
        "canUndo": bool(game.past),
        "canRedo": bool(game.future),
        "candidates": game.shows_candidates,
        "families": game.families,
        "lang": game.lang,
        "text": text,
        "menus": _menus(game.lang),
    }


def _hint(game: GameState, opened: OpenHint) -> dict[str, Any]:
    hint, reveal = opened.hint, opened.reveal
    has_steps = opened.level >= REVEALS.index("pattern") and len(hint.steps) > 1
    return {
        "svg": _core.hint_in_play(hint, reveal, opened.step, game.shows_candidates),
        "message": hint.explain(reveal, lang=game.lang),
        "tone": "hint",
        "flagged": [],
        "hint": {
            "level": opened.level + 1,
            "cell": list(hint.cell) if hint.cell and reveal != "region" else None,
            "steps": len(hint.steps) if has_steps else 0,
            "step": opened.step,
        },
    }


def _menus(lang: str) -> dict[str, list[list[str]]]:
    """Each menu as pairs of a value and its label."""
    text = words(lang)
    named = {"levels": [*LEVELS, "any"], "layouts": LAYOUTS, "samples": SAMPLES, "families": FAMILIES}
    return {
        **{menu: [[name, text[name]] for name in names] for menu, names in named.items()},
        "techniques": [[technique.id, technique.name(lang)] for technique in _core.techniques()],
        "languages": [[code, other["language_name"]] for code, other in languages().items()],
    }
