"""The commands that explain: a hint, every step to the end, and a verdict on a move."""

import json
import re
from argparse import Namespace
from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any

from .. import _core
from .._core import Board, _Chunk, _Rows
from .._errors import NoSolutionError, ParseError, SudokuError, TimeLimitError
from .._files.writing import open_bytes
from ._printing import is_for_picture, write_picture
from ._reasons import board_or_error, cell_name, explained
from ._streams import format_of, is_for_terminal, open_input, target_of, write_lines
from ._terminal import complain, draw, has_colour, note, pink, rules_of

if TYPE_CHECKING:
    from ._batches import Outcome

_HELPFUL = ("placement", "mistake", "solved")
_ONLY_IN_WORDS = ("region", "digit", "pattern")
_REVEALED = {
    "region": [],
    "digit": [],
    "cell": ["cell"],
    "technique": ["cell", "technique"],
    "pattern": ["cell", "technique"],
    "answer": ["cell", "technique", "digit"],
}


def _request(options: Namespace) -> dict[str, Any]:
    return {"techniques": options.techniques, "prefer": options.prefer, "notes": options.notes}


def _after(options: Namespace) -> tuple[int, int] | None:
    if options.after is None:
        return None
    from .._batch.cells import cell_named

    return cell_named(options.after)


def hint(options: Namespace) -> bool:
    """Sentences for one puzzle. For many, a short line or a few columns each."""
    with open_input(options) as source:
        if is_for_picture(options) and (options.format or not source.only):
            raise SudokuError("a picture shows one hint: give a single puzzle, and no --format")
        if source.only and (is_for_picture(options) or format_of(options) == "text"):
            return _hint_one(source.only, options)
        if options.step:
            raise SudokuError("--step tells part of one hint in words: give a single puzzle, and no other --format")
        from ._batches import stream

        return stream("Finding hints", source, options, lambda rows: _hint_rows(rows, options))


def _hint_one(chunk: _Chunk, options: Namespace) -> bool:
    try:
        board = chunk[0]
        found = _core.hint(board, **_request(options), after=_after(options), timeout=options.timeout)
    except (ParseError, NoSolutionError, TimeLimitError) as error:
        complain(explained(error))
        if is_for_picture(options):
            return False
        is_late = isinstance(error, TimeLimitError)
        status = "timeout" if is_late else _hint_rows(chunk.rows(), options)[0]["status"][0]
        lines, is_helpful = [] if is_for_terminal(options) else [status], False
    else:
        if is_for_picture(options):
            write_picture(
                found.svg(options.reveal, step=_step_index(found, options), lang=options.lang or "en"), options
            )
            return found.kind in _HELPFUL
        lines, is_helpful = _told_hint(found, options), found.kind in _HELPFUL
    write_lines(lines, options)
    return is_helpful


def _step_index(found: "_core.Hint", options: Namespace) -> int | None:
    count = len(found.steps) if options.step else 0
    if count and options.step > count:
        raise SudokuError(f"this hint has no step {options.step}: its last is step {count}")
    return options.step - 1 if count else None


def _told_hint(found: "_core.Hint", options: Namespace) -> list[str]:
    reveal, lang, steps = options.reveal, options.lang or "en", found.steps
    index = _step_index(found, options)
    text = found.explain(reveal, step=index, lang=lang)
    if not is_for_terminal(options):
        return [text]
    is_placed = reveal == "answer" and steps and (index is None or index + 1 >= found._told())
    cells = [found.cell] if found.cell and "cell" in _REVEALED[reveal] else []
    grid = draw(found.board.apply(found) if is_placed else found.board, cells, colour=has_colour())
    rules = rules_of(found.board, lang)
    return [grid, *rules, "", text] if rules else [grid, text]


def judge(options: Namespace) -> bool:
    """A verdict in words. Only a right move counts as a result."""
    format_of(options)  # It refuses an output file of another kind.
    with open_input(options) as source:
        if not source.only:
            raise SudokuError("a move belongs to one position: give a single puzzle")
        board = source.only[0]
    try:
        verdict = _core.judge(board, options.move, techniques=options.techniques, notes=options.notes)
    except NoSolutionError as error:
        complain(explained(error))
        return False
    write_lines([verdict.explain(lang=options.lang or "en")], options)
    return verdict.right


def _hint_rows(rows: _Rows, options: Namespace) -> "Outcome":
    from .._batch.columns import columns_of
    from .._batch.labels import Labels
    from ._batches import run_job

    is_worded = options.lang or options.reveal in _ONLY_IN_WORDS
    wording = (options.reveal, options.lang or "en") if is_worded else None
    table = run_job("hint", rows, options, **_request(options), after=_after(options), wording=wording)
    kind, names = table["kind"], ["kind", *_REVEALED[options.reveal], *(["hint"] if wording else [])]
    if format_of(options) == "text":
        table["kind"] = Labels(kind._codes, ["" if name == "placement" else name for name in kind._names])
        names = ["hint"] if wording else names
    return columns_of(table, rows, *names, "status"), reduce(or_, [kind == name for name in _HELPFUL])


def walkthrough(options: Namespace) -> bool:
    """Numbered steps, or a JSON object for each."""
    is_complete, is_text = True, format_of(options) == "text"
    with open_input(options) as source, open_bytes(target_of(options)) as file:
        records = ((chunk, index) for chunk in source.chunks() for index in range(len(chunk)))
        for number, (chunk, index) in enumerate(records, 1):
            place = "" if source.only else f"{chunk.place(index)}: "
            if isinstance(board := board_or_error(chunk, index), ParseError):
                complain(explained(board))
                is_complete = False
                continue
            try:
                steps = _core.walkthrough(board, **_request(options), timeout=options.timeout)
            except (NoSolutionError, TimeLimitError) as error:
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
                ending = _core.hint(steps.board(len(steps)), **_request(options), timeout=options.timeout)
                note(place + ending.explain(lang=options.lang or "en"))
                is_complete = False
    return is_complete


def _told(board: Board, steps: "_core.Walkthrough", options: Namespace) -> Iterator[str]:
    is_watched = is_for_terminal(options)
    colour = is_watched and has_colour()
    if is_watched or options.grids:
        yield draw(board)
        yield from rules_of(board, options.lang)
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
