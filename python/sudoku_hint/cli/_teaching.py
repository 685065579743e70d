"""The commands that explain: a hint, and every step to the end."""

import json
import re
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._batch import hint_many
from .._core import Board, _Chunk
from .._errors import NoSolutionError, ParseError
from .._files.writing import Column, open_bytes
from ._batches import Outcome, batch_options, board_or_error, cell_name, explained, labels, stream
from ._streams import format_of, is_for_terminal, open_input, target_of
from ._terminal import complain, draw, has_colour, note, pink

_HELPFUL = ("placement", "mistake", "solved")
_SIDE = 25
_CELLS = np.array([cell_name(divmod(index, _SIDE)) for index in range(_SIDE**2)] + [""], "S")
_DIGITS = np.array(["", *map(str, range(1, _SIDE + 1))], "S")


def hint(options: Namespace) -> bool:
    """Sentences for one puzzle. For many, a short line or a few columns each."""
    with open_input(options) as source:
        if source.only and format_of(options) == "text":
            return _hint_one(source.only, options)
        return stream("Finding hints", source, options, lambda chunk: _hint_rows(chunk, options))


def _hint_one(chunk: _Chunk, options: Namespace) -> bool:
    try:
        board = chunk[0]
        found = _core.hint(board, techniques=options.techniques)
    except (ParseError, NoSolutionError) as error:
        complain(explained(error))
        lines, is_helpful = [] if is_for_terminal(options) else [hint_many(chunk.rows()).status[0]], False
    else:
        lines, is_helpful = [found.explain(options.reveal, lang=options.lang or "en")], found.kind in _HELPFUL
        if is_for_terminal(options):
            shown = board.apply(found) if options.reveal == "answer" and found.kind == "placement" else board
            cells = [found.cell] if found.cell and options.reveal != "region" else []
            lines.insert(0, draw(shown, cells, colour=has_colour()))
    with open_bytes(target_of(options)) as file:
        file.write("".join(f"{line}\n" for line in lines).encode())
    return is_helpful


def _hint_rows(chunk: _Chunk, options: Namespace) -> Outcome:
    results = hint_many(chunk.rows(), techniques=options.techniques, **batch_options(options))
    reveal, is_text = options.reveal, format_of(options) == "text"
    kind = labels("kind", results.kind)
    row, column = results.cell.T
    columns = [kind._replace(values=np.where(results.kind == "placement", b"", kind.values)) if is_text else kind]
    if reveal != "region":
        columns.append(Column("cell", "texts", _CELLS[np.where(row < 0, -1, row * _SIDE + column)]))
    if reveal not in ("region", "cell"):
        columns.append(labels("technique", results.technique))
    if reveal == "answer":
        columns.append(Column("digit", "numbers", _DIGITS[results.digit]))
    # A region and a pattern exist only in words.
    if options.lang or reveal in ("region", "pattern"):
        words = Column("hint", "texts", _sentences(chunk, results.kind != "", options))
        columns = [words] if is_text else [*columns, words]
    return Outcome(results, columns, np.logical_or.reduce([results.kind == kind for kind in _HELPFUL]))


def _sentences(chunk: _Chunk, has_hint: NDArray[np.bool_], options: Namespace) -> NDArray[Any]:
    def sentence(index: int) -> bytes:
        found = _core.hint(chunk[index], techniques=options.techniques)
        return " ".join(found.explain(options.reveal, lang=options.lang or "en").split()).encode()

    return np.array([sentence(index) if has_hint[index] else b"" for index in range(len(chunk))], "S")


def walkthrough(options: Namespace) -> bool:
    """Numbered steps, or a JSON object for each."""
    is_complete, is_text = True, format_of(options) == "text"
    with open_input(options) as source, open_bytes(target_of(options)) as file:
        records = ((chunk, index) for chunk in source.chunks() for index in range(len(chunk)))
        for number, (chunk, index) in enumerate(records, 1):
            place = "" if source.only else f"{chunk.place(index)}: "
            if isinstance(board := board_or_error(chunk, index), ParseError):
                complain(str(board))
                is_complete = False
                continue
            try:
                steps = _core.walkthrough(board, techniques=options.techniques)
            except NoSolutionError as error:
                complain(place + explained(error))
                is_complete = False
                continue
            if is_text:
                heading = [] if source.only else [f"Puzzle {number}"] if number == 1 else ["", f"Puzzle {number}"]
                lines = [*heading, *_told(board, steps, options)]
            else:
                lines = [
                    json.dumps({"puzzle": number, "step": at, **step.to_dict()}) for at, step in enumerate(steps, 1)
                ]
            file.write("".join(f"{line}\n" for line in lines).encode())
            if not steps.solved:
                file.flush()
                ending = _core.hint(steps.board(len(steps)), techniques=options.techniques)
                note(place + ending.explain(lang=options.lang or "en"))
                is_complete = False
    return is_complete


def _told(board: Board, steps: "_core.Walkthrough", options: Namespace) -> Iterator[str]:
    is_watched = is_for_terminal(options)
    colour = is_watched and has_colour()
    if is_watched or options.grids:
        yield draw(board)
    for number, step in enumerate(steps, 1):
        board = board.apply(step)
        cells = [(row, column) for row, column, _ in step.placements]
        text = step.explain(lang=options.lang or "en").replace("\n", "\n   ")
        for name in map(cell_name, cells if colour else []):
            text = re.sub(rf"{name}(?!\d)", pink(name), text)
        yield f"{number}. {text}"
        if options.grids and cells:
            yield draw(board, cells, colour=colour)
    if is_watched and not options.grids:
        yield draw(board)
