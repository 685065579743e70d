"""Output to look at: sheets for paper, and pictures."""

import os
from argparse import Namespace

from .. import _core
from .._core import Board, Step, Technique
from .._errors import SudokuError
from .._files.places import extension_of
from .._files.writing import open_bytes
from .._pictures import png
from ._streams import check_sheet_name, is_for_terminal, layout_of, open_input, target_of
from ._terminal import note

BOOKLET = "sudoku.pdf"
PRACTICE_PUZZLES = 6
PRACTICE_RULES = {"cages": "killer", "rules": "kropki"}
_PIXELS = 720


def is_for_picture(options: Namespace) -> bool:
    return extension_of(target_of(options)) in ("png", "svg")


def write_picture(svg: str, options: Namespace) -> None:
    """As the output's extension says."""
    target = target_of(options)
    with open_bytes(target) as file:
        file.write(png(svg, _PIXELS) if extension_of(target) == "png" else svg.encode())


def print_sheets(options: Namespace) -> bool:
    """A PDF, which never goes to a terminal, or a picture."""
    check_sheet_name(options)
    is_default = is_for_terminal(options)
    if is_default:
        if os.path.lexists(BOOKLET) and not options.force:
            raise SudokuError(f"{BOOKLET} exists: name a file with --output, or add --force to replace it")
        options.output = BOOKLET
    boards = _puzzles(options)
    if len(boards) == 1 and is_for_picture(options) and not (options.technique or options.caption):
        write_picture(boards[0]._svg_in(options.lang, options.title, options.candidates), options)
    else:
        _write_sheets(boards, options)
    if is_default:
        note(f"wrote {BOOKLET}")
    return True


def _puzzles(options: Namespace) -> list[Board]:
    """Those of the input. A technique without one gets new puzzles."""
    if options.technique and options.input is None:
        from .._batch.calls import generate_many

        layout, count = layout_of(options), PRACTICE_PUZZLES if options.count is None else options.count
        if rules := PRACTICE_RULES.get(Technique(options.technique).family):
            return generate_many(count, technique=options.technique, seed=options.seed, layout=layout, rules=rules)
        made = generate_many(count, technique=options.technique, seed=options.seed, layout=layout)
        return [Board(givens, layout=layout) for givens in made]
    if options.count is not None or options.seed is not None:
        raise SudokuError("--count and --seed are for new puzzles: give --technique, and no input")
    with open_input(options) as source:
        return list(source.boards())


def _write_sheets(boards: list[Board], options: Namespace) -> None:
    from .. import pdf

    title, captions = options.title, options.caption or []
    if len(captions) > len(boards):
        raise SudokuError(f"there are {len(captions)} captions for {len(boards)} puzzles: leave some out")
    items: list[Board | Step] = [*boards]
    captions += [None] * (len(boards) - len(captions))
    if options.technique:
        technique = Technique(options.technique)
        items.insert(0, _core.find_steps(technique.example, technique.id)[0])
        captions.insert(0, technique.describe(options.lang))
        title = technique.name(options.lang) if title is None else title
    pdf.write(
        target_of(options),
        items,
        per_page=options.per_page,
        paper=options.paper,
        title=title,
        answers=not options.no_answers,
        levels=not options.no_levels,
        lang=options.lang,
        captions=captions,
        candidates=options.candidates,
    )
