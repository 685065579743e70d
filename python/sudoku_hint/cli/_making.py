"""The commands that make something: puzzles and a game."""

import json
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from .. import _core
from .._batch.calls import generate_many
from .._errors import NoSolutionError, ParseError
from .._files import chunks_of
from ._reasons import explained
from ._streams import is_for_terminal, layout_of, open_input, open_results, text_or_file
from ._terminal import complain, note, rules_of


def generate(options: Namespace) -> bool:
    """One puzzle a line, or a grid for a single one on a terminal."""
    layout = layout_of(options)
    is_drawn = options.count == 1 and is_for_terminal(options) and not options.format
    with open_results(options, "grid" if is_drawn else None) as output:
        puzzles = _generated(options, layout)
        for chunk in chunks_of(puzzles, layout):
            output.write_boards(chunk)
    if is_drawn:
        board = _core.Board(puzzles[0], layout=layout)
        print(*rules_of(board), board._whole_line(), sep="\n")
    return True


def _generated(options: Namespace, layout: _core.Layout | None) -> Sequence[Any]:
    puzzles: Sequence[Any] = generate_many(
        options.count,
        level=options.level,
        score=options.score,
        technique=options.technique,
        symmetry=_symmetry(options),
        clues=options.clues,
        seed=options.seed,
        timeout=options.timeout,
        layout=layout,
        pattern=text_or_file(options.pattern),
        rules=options.rules,
        threads=options.threads,
        progress=False if options.quiet else None,
    )
    return puzzles


def _symmetry(options: Namespace) -> str | None:
    return None if options.symmetry == "none" else str(options.symmetry)


def repair(options: Namespace) -> bool:
    """The mended puzzles, written as `generate` writes its own. If one has no solution, nothing is written."""
    with open_input(options) as source:
        boards = list(source.boards())
    for index, board in enumerate(boards):
        try:
            boards[index] = _core.repair(board, symmetry=_symmetry(options))
        except NoSolutionError as error:
            complain(f"puzzle {index + 1}: {explained(error)}")
            return False
    layout = layout_of(options)
    with open_results(options) as output:
        for chunk in chunks_of(boards, layout):
            output.write_boards(chunk)
    return True


def play(options: Namespace) -> bool:
    """Serves the first puzzle of the input, or the last game, until Ctrl-C."""
    from .._play import serve

    if options.input is None:
        layout = layout_of(options)
        board = _core.generate(layout=layout) if layout else None
    else:
        try:
            board = _first_board(options)
        except ParseError as error:
            raise _in_language(error, options.input, options.lang) from None
    serve(board, port=options.port, lang=options.lang, open_browser=not options.no_browser)
    return True


def _first_board(options: Namespace) -> _core.Board:
    with open_input(options) as source:
        board = next(source.boards(), None)
    if board is None:
        raise ParseError("the input holds no puzzle")
    if not source.only:
        note(_core.phrases(options.lang, "game")["first_of_input"])
    return board


def _in_language(error: ParseError, argument: str, lang: str) -> ParseError:
    """Errors are in English, but the game can say in a player's language why a text is no puzzle."""
    game = _core._Game(None, lang)
    game.perform(json.dumps({"do": "paste", "text": argument.encode(errors="replace").decode(), "layout": "classic"}))
    view = json.loads(game.view())
    return ParseError(view["message"]) if view["lang"] != "en" and view["notice"] == "unreadable" else error
