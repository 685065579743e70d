"""The commands that stream a file: a chunk in, a batch call, a chunk out."""

from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._batch import Labels, rate_many, solve_many
from .._batch.results import Results
from .._core import _STATUSES, Board, _Chunk
from .._errors import NoSolutionError, ParseError, SudokuError
from .._files.writing import Column, Output
from ._streams import Input, format_of, is_for_terminal, open_input, open_results
from ._terminal import complain, note

_MOST_COMPLAINTS = 10
_LONGEST_LABEL = "S32"
_SCORES = np.array([f"{tenths / 10:.1f}" for tenths in range(256)] + [""], "S")


class Outcome(NamedTuple):
    """What a batch call made of a chunk."""

    results: Results
    columns: Sequence[Column]
    has_result: NDArray[np.bool_]


def labels(name: str, values: Labels) -> Column:
    """A column of ids."""
    return Column(name, "texts", np.asarray(values, dtype=_LONGEST_LABEL))


def batch_options(options: Namespace) -> dict[str, Any]:
    """The bar belongs to the whole file, not to a chunk."""
    return {"threads": options.threads, "progress": False}


def solve(options: Namespace) -> bool:
    """One solution per row, or a grid for a single puzzle on a terminal."""

    def work(chunk: _Chunk) -> Outcome:
        results = solve_many(chunk.rows(), **batch_options(options))
        return Outcome(results, [Column("solution", "boards", results.solutions)], results.solutions[:, 0, 0] > 0)

    with open_input(options) as source:
        if source.only and is_for_terminal(options) and format_of(options) == "text":
            return _draw_solution(source.only, work(source.only).results)
        return stream("Solving", source, options, work)


def _draw_solution(chunk: _Chunk, results: Results) -> bool:
    error = results.error(0)
    if results.status[0] in ("unique", "multiple"):
        print(chunk[0].solve())
        if error:
            note(f"{error}; this is one of them")
        return True
    complain(explained(error))
    return False


def rate(options: Namespace) -> bool:
    """The score, level and hardest technique of each row."""

    def work(chunk: _Chunk) -> Outcome:
        results = rate_many(chunk.rows(), **batch_options(options))
        tenths = np.nan_to_num(results.score * 10, nan=-1).round().astype(np.intp)
        score = Column("score", "numbers", _SCORES[tenths])
        columns = [score, labels("level", results.level), labels("technique", results.technique)]
        return Outcome(results, columns, tenths >= 0)

    with open_input(options) as source:
        return stream("Rating", source, options, work)


def stream(label: str, source: Input, options: Namespace, work: Callable[[_Chunk], Outcome]) -> bool:
    """Writes each row with its results and status, and says whether every row had a result."""
    tally = _Tally(source, options)
    with open_results(options) as output:
        for chunk in source.watched(label, options):
            results, columns, has_result = work(chunk)
            output.write_results(chunk, [*columns, labels("status", results.status)])
            tally.counts.update(results.status.value_counts())
            tally.add_failures(chunk, np.flatnonzero(~has_result), results.error)
    return tally.close(output)


def convert(options: Namespace) -> bool:
    """Each puzzle in the output's format."""
    with open_input(options) as source:
        tally = _Tally(source, options)
        with open_results(options) as output:
            for chunk in source.watched("Converting", options):
                output.write_boards(chunk)
                gaps = dict(chunk.gaps())
                tally.counts.update({"converted": len(chunk) - len(gaps)})
                tally.counts.update(gaps.values())
                tally.add_failures(chunk, list(gaps), lambda _: None)
    return tally.close(output)


def explained(error: SudokuError | None) -> str:
    """The message, with the likeliest typos of a puzzle that has no solution."""
    if type(error) is NoSolutionError and error.suspects:
        return f"{error}; check {', '.join(map(cell_name, error.suspects[:3]))}"
    return str(error)


def cell_name(cell: Iterable[int]) -> str:
    """As prose has it: `r4c7`."""
    row, column = cell
    return f"r{row + 1}c{column + 1}"


def board_or_error(chunk: _Chunk, index: int) -> Board | ParseError:
    """The error names the record's line."""
    try:
        return chunk[index]
    except ParseError as error:
        return error


class _Tally:
    """Counts the rows by status, and keeps the reasons for the first few without a result."""

    def __init__(self, source: Input, options: Namespace) -> None:
        self.counts: Counter[str] = Counter()
        self._is_single, self._is_quiet = bool(source.only), options.quiet
        self._failures = 0
        self._complaints: list[str] = []

    def add_failures(self, chunk: _Chunk, rows: Any, error_of: Callable[[int], SudokuError | None]) -> None:
        for index in map(int, rows[: max(_MOST_COMPLAINTS - self._failures, 0)]):
            if isinstance(board := board_or_error(chunk, index), ParseError):
                self._complaints.append(str(board))
            elif error := error_of(index):
                self._complaints.append(explained(error) if self._is_single else f"{chunk.place(index)}: {error}")
        self._failures += len(rows)

    def close(self, output: Output) -> bool:
        for complaint in self._complaints:
            complain(complaint)
        if self._complaints and self._failures > _MOST_COMPLAINTS:
            complain(f"and {self._failures - _MOST_COMPLAINTS:,} more rows without a result")
        for part in output.left_out():
            complain(f"left out {part}: --format jsonl keeps everything")
        is_plain = self._is_single and not self.counts["multiple"]
        if not self._is_quiet and not is_plain:
            total = self.counts.total()
            parts = [f"{self.counts[status]:,} {status}" for status in ("converted", *_STATUSES) if self.counts[status]]
            note(": ".join(filter(None, [f"{total:,} row{'' if total == 1 else 's'}", ", ".join(parts)])))
        return not self._failures
