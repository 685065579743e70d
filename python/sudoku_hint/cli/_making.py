"""The commands that make something: puzzles, a booklet, a game."""

import io
import os
from argparse import Namespace

from .. import _core
from .._batch import generate_many
from .._errors import ParseError, SudokuError
from .._files import chunks_of
from .._files.writing import open_bytes, open_output
from ._streams import format_of, is_for_terminal, layout_of, open_input, target_of
from ._terminal import note

BOOKLET = "sudoku.pdf"


def generate(options: Namespace) -> bool:
    """One puzzle a line, or a grid for a single one on a terminal."""
    layout = layout_of(options)
    is_drawn = options.count == 1 and is_for_terminal(options) and not options.format
    with open_output(target_of(options), format="grid" if is_drawn else format_of(options), layout=layout) as output:
        puzzles = generate_many(
            options.count,
            level=options.level,
            score=options.score,
            technique=options.technique,
            symmetry=None if options.symmetry == "none" else options.symmetry,
            clues=options.clues,
            seed=options.seed,
            timeout=options.timeout,
            layout=layout,
            threads=options.threads,
            progress=False if options.quiet else None,
        )
        for chunk in chunks_of(puzzles, layout):
            output.write_boards(chunk)
    if is_drawn:
        print(_core.Board(puzzles[0], layout=layout).to_line())
    return True


def print_sheets(options: Namespace) -> bool:
    """A PDF, which never goes to a terminal."""
    from .. import pdf

    is_default = is_for_terminal(options)
    if is_default:
        if os.path.lexists(BOOKLET) and not options.force:
            raise SudokuError(f"{BOOKLET} exists: name a file with --output, or add --force to replace it")
        options.output = BOOKLET
    with open_input(options) as source:
        boards = list(source.boards())
    document = io.BytesIO()
    pdf.write(
        document,
        boards,
        per_page=options.per_page,
        paper=options.paper,
        title=options.title,
        answers=not options.no_answers,
        levels=not options.no_levels,
        lang=options.lang,
    )
    with open_bytes(target_of(options)) as file:
        file.write(document.getvalue())
    if is_default:
        note(f"wrote {BOOKLET}")
    return True


def play(options: Namespace) -> bool:
    """Serves the first puzzle of the input, or a new one, until Ctrl-C."""
    from .._play import serve

    if options.input is None:
        layout = layout_of(options)
        board = _core.generate(layout=layout) if layout else None
    else:
        with open_input(options) as source:
            board = next(source.boards(), None)
        if board is None:
            raise ParseError("the input holds no puzzle")
        if not source.only:
            note("playing the first puzzle of the input")
    serve(board, port=options.port, lang=options.lang, open_browser=not options.no_browser)
    return True
