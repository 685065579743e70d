"""The `solve` command."""

from argparse import Namespace
from contextlib import suppress

from .._core import _Chunk
from .._errors import MultipleSolutionsError, NoSolutionError, ParseError, SudokuError
from ._reasons import explained
from ._streams import format_of, is_for_stdout, is_for_terminal, open_input, write_lines
from ._terminal import complain, note, rules_of


def solve(options: Namespace) -> bool:
    """One solution per row, or a grid for a single puzzle on a terminal."""
    with open_input(options) as source:
        if source.only and is_for_stdout(options) and format_of(options) == "text":
            if is_for_terminal(options):
                return _draw_solution(source.only, options.timeout)
            if options.timeout is None and (line := _plain_solution(source.only)):
                write_lines([line], options)
                return True
        from . import _batches

        return _batches.solve(source, options)


def _plain_solution(chunk: _Chunk) -> str | None:
    """The only solution of a puzzle in digits. Any other case takes the batch's way, which words it."""
    with suppress(SudokuError):
        return None if chunk[0].symbols else chunk[0].solve(unique=True).to_line()
    return None


def _draw_solution(chunk: _Chunk, timeout: float | None) -> bool:
    try:
        print(chunk[0].solve(unique=True, timeout=timeout), *rules_of(chunk[0]), sep="\n")
    except MultipleSolutionsError as error:
        print(chunk[0].solve(timeout=timeout), *rules_of(chunk[0]), sep="\n")
        note(f"{error}; this is one of them")
    except (ParseError, NoSolutionError) as error:
        complain(explained(error))
        return False
    return True
