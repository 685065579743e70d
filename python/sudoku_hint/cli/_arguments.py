"""The commands and their options."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, TypeAlias

from .._core import _FORMATS, _LEVELS, __version__
from . import _printing, _scan, _solving, _teaching

_RESULT_FORMATS = ["text", "csv", "tsv", "json", "jsonl", "parquet"]
_REVEALS = ["region", "cell", "technique", "pattern", "answer", "digit"]

Run: TypeAlias = Callable[[Namespace], bool]
"""A command, which says whether every row had a result."""


def parse_arguments(arguments: Sequence[str]) -> Namespace:
    """Exits with status 2 after a wrong call."""
    # A puzzle may start with a dash for a blank. After a space it cannot pass for an option.
    is_puzzle = re.compile(r"-[-\d._*xX\s|+]{15,}").fullmatch
    return _parser().parse_args([f" {word}" if is_puzzle(word) else word for word in arguments])


def _later(module: str, command: str) -> Run:
    """A command whose module loads numpy, which the others can do without."""
    return lambda options: getattr(import_module(f".{module}", __package__), command)(options)


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="sudoku-hint",
        description="Sudoku hints that teach, and a solver for millions of boards.",
        epilog="Exit status: 0, 1 if some row had no result, 2 for a wrong call or an unreadable file.",
    )
    parser.add_argument("--version", action="version", version=f"sudoku-hint {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, run: Run, summary: str, *parts: Callable[[ArgumentParser], None]) -> ArgumentParser:
        subparser = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        subparser.set_defaults(run=run)
        for part in (*parts, _layout):
            part(subparser)
        return subparser

    results, boards = _output(_RESULT_FORMATS), _output(list(_FORMATS))
    command("solve", _solving.solve, "solve each puzzle", _input, results, _work, _timeout)
    hint = command("hint", _teaching.hint, "give the next hint for each puzzle", _input, results, _work, _way, _logic)
    hint.add_argument("--reveal", choices=_REVEALS, default="cell", help="how much to give away (default: cell)")
    hint.add_argument("--after", metavar="CELL", help="with --prefer natural, the cell filled last, such as r4c7")
    hint.add_argument("--step", type=_at_least(1), metavar="N", help="tell only this step of one puzzle's hint")
    steps = _output(["text", "jsonl"])
    walk = command("walkthrough", _teaching.walkthrough, "explain every step to the end", _input, steps, _way, _logic)
    walk.add_argument("--grids", action="store_true", help="draw the grid after each placement")
    judge = command("judge", _teaching.judge, "say whether a move is right, and why", _input, _output(["text"]), _logic)
    judge.add_argument("move", help="r4c7=5 to place a digit, or r1c2-3 to remove a candidate")
    rate = command(
        "rate", _later("_batches", "rate"), "rate the difficulty of each puzzle", _input, results, _work, _timeout
    )
    rate.add_argument("--seconds", action="store_true", help="add the time that a typical player needs")
    command("generate", _later("_making", "generate"), "make puzzles that have one solution", _request, boards, _work)
    command(
        "repair",
        _later("_making", "repair"),
        "add givens until each puzzle has one solution",
        _input,
        _symmetry,
        boards,
    )
    scan = command("scan", _scan.scan, "read the puzzle in a photograph or a screenshot", boards)
    scan.add_argument("input", nargs="?", metavar="PICTURE", help="a JPEG, PNG or WebP (default: standard input)")
    command("convert", _later("_batches", "convert"), "write puzzles in another format", _input, boards, _progress)
    command("print", _printing.print_sheets, "lay puzzles out as a PDF or a picture", _input, _sheets)
    command("play", _later("_making", "play"), "play in the browser", _game)
    return parser


def _input(parser: ArgumentParser, without: str = "standard input") -> None:
    parser.add_argument("input", nargs="?", help=f"a puzzle, a link, a file, a picture, or - (default: {without})")
    group = parser.add_argument_group("input")
    group.add_argument("--column", metavar="NAME", help="the puzzles' column or key: a name, or a number from 1")
    group.add_argument("--symbols", help="the characters for 1, 2, 3 and so on, such as 0123456789ABCDEF")
    group.add_argument("--encoding", help="such as cp1252 or shift_jis (default: detected)")
    group.add_argument("--input-format", choices=list(_FORMATS), metavar="FORMAT", help="default: by the content")


def _layout(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("other grids")
    shape = group.add_mutually_exclusive_group()
    shape.add_argument("--size", type=int, choices=[4, 6, 8, 9, 12, 16, 25], help="cells on a side")
    shape.add_argument("--box", type=_box, metavar="HxW", help="a box's height and width, such as 2x3")
    shape.add_argument("--regions", metavar="LABELS", help="a jigsaw's regions: a label per cell, or a file of them")
    group.add_argument("--diagonals", action="store_true", help="both diagonals hold each digit once")
    group.add_argument("--windows", action="store_true", help="so do the four windows of a windoku")


def _target(parser: ArgumentParser, without: str = "standard output") -> Any:
    group = parser.add_argument_group("output")
    group.add_argument("-o", "--output", metavar="FILE", help=f"written whole or not at all (default: {without})")
    group.add_argument("--force", action="store_true", help="let the output replace the input")
    return group


def _output(formats: list[str]) -> Callable[[ArgumentParser], None]:
    def add(parser: ArgumentParser) -> None:
        parser.set_defaults(formats=formats)
        summary = f"{', '.join(formats)} (default: by the extension, or text)"
        _target(parser).add_argument("-f", "--format", type=str.lower, choices=formats, metavar="FORMAT", help=summary)

    return add


def _progress(parser: ArgumentParser) -> None:
    parser.add_argument("-q", "--quiet", action="store_true", help="no progress bar and no closing count")


def _work(parser: ArgumentParser) -> None:
    _progress(parser)
    parser.add_argument("--threads", type=_at_least(1), metavar="N", help="default: the CPUs available")


def _timeout(parser: ArgumentParser) -> None:
    parser.add_argument("--timeout", type=float, metavar="SECONDS", help="give up on a puzzle that takes longer")


def _language(parser: ArgumentParser, default: str | None = "en") -> None:
    parser.add_argument("--lang", default=default, help="the language, such as en, ja or ko (default: en)")


def _way(parser: ArgumentParser) -> None:
    _timeout(parser)
    summary = "the easiest techniques, or the least effort for a person (default: easiest)"
    parser.add_argument("--prefer", choices=["easiest", "natural"], default="easiest", help=summary)


def _logic(parser: ArgumentParser) -> None:
    summary = "whether pencil marks list every candidate, or are only reminders (default: complete)"
    parser.add_argument("--notes", choices=["complete", "partial"], default="complete", help=summary)
    _language(parser, None)
    summary = "the only techniques or families to use, with commas between them"
    parser.add_argument("--techniques", type=_names, action="extend", metavar="IDS", help=summary)


def _request(parser: ArgumentParser) -> None:
    parser.add_argument("-n", "--count", type=_at_least(0), default=1, metavar="N", help="how many (default: 1)")
    parser.add_argument("--level", type=str.lower, choices=_LEVELS, help="default: minimal puzzles of any level")
    parser.add_argument("--score", type=_range(float), metavar="LOW-HIGH", help="a range of scores, such as 3.0-4.2")
    parser.add_argument("--clues", type=_range(int), metavar="LOW-HIGH", help="a range of clue counts, such as 24-28")
    parser.add_argument("--technique", metavar="ID", help="a technique to practise, such as x_wing")
    parser.add_argument(
        "--rules",
        choices=["killer", "thermo", "arrow", "kropki"],
        help="make such clues, and the givens that they need",
    )
    parser.add_argument("--pattern", metavar="CELLS", help="x for a clue and . for none, or a file of them")
    _symmetry(parser)
    parser.add_argument("--seed", type=_at_least(0), help="the same seed gives the same puzzles")
    parser.add_argument("--timeout", type=float, default=30, metavar="SECONDS", help="per puzzle (default: 30)")


def _symmetry(parser: ArgumentParser) -> None:
    symmetries = ["half_turn", "quarter_turn", "mirror", "diagonal", "none"]
    parser.add_argument("--symmetry", choices=symmetries, default="none", help="of the clues (default: none)")


def _sheets(parser: ArgumentParser) -> None:
    _target(parser, f"a pipe, or else {_printing.BOOKLET}")
    parser.add_argument("--per-page", type=int, choices=[1, 2, 4, 6], default=4, help="1 and 2 are large (default: 4)")
    parser.add_argument("--paper", type=_paper, default="a4", help="a4, a5, letter, or WxH in mm (default: a4)")
    parser.add_argument("--caption", action="append", metavar="TEXT", help="under the next puzzle; may be repeated")
    parser.add_argument("--candidates", action="store_true", help="fill in the pencil marks")
    parser.add_argument("--title", help="printed at the top of each page")
    parser.add_argument("--no-answers", action="store_true", help="leave out the answers at the back")
    parser.add_argument("--no-levels", action="store_true", help="leave out each puzzle's level")
    _language(parser)
    group = parser.add_argument_group("worksheet")
    group.add_argument("--technique", metavar="ID", help="a worked example, then the input or else new puzzles for it")
    summary = f"how many new puzzles (default: {_printing.PRACTICE_PUZZLES})"
    group.add_argument("-n", "--count", type=_at_least(0), metavar="N", help=summary)
    group.add_argument("--seed", type=_at_least(0), help="the same seed gives the same puzzles")


def _game(parser: ArgumentParser) -> None:
    _input(parser, "the last game, or a sample")
    parser.add_argument("--port", type=int, default=0, help="on 127.0.0.1 (default: any that is free)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    _language(parser)


def _at_least(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} up")
        return int(text)

    return number


def _box(text: str) -> tuple[int, int]:
    if not (sides := re.fullmatch(r"(\d{1,2})[xX×,](\d{1,2})", text)):
        raise ArgumentTypeError(f"{text!r} is not a height and a width: write it like 2x3")
    return int(sides[1]), int(sides[2])


def _paper(text: str) -> str | tuple[float, float]:
    sides = re.fullmatch(r"(\d+\.?\d*) *[xX×,] *(\d+\.?\d*) *(?:mm)?", text)
    return (float(sides[1]), float(sides[2])) if sides else text


def _range(number: Callable[[str], float]) -> Callable[[str], tuple[float, float]]:
    def bounds(text: str) -> tuple[float, float]:
        ends = re.split(r"\.\.|[-,:]", text, maxsplit=1)
        try:
            return number(ends[0]), number(ends[-1])
        except ValueError:
            raise ArgumentTypeError(f"{text!r} is not a number or a range: write it like 4 or 3-5") from None

    return bounds


def _names(text: str) -> list[str]:
    return text.replace(",", " ").split()
