"""What the batch calls return: one array per field, with a row for each board."""

import html
import operator
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core import _STATUSES, Board, _Rows, solve
from .._errors import ParseError, SudokuError
from .labels import Labels

_FEW_FAILURES = 256


class Failures:
    """The rows that are not `"unique"`, kept so that their errors need to be worded only when asked for.

    A few are copied, which lets go of the input. Copies of many could be as large as the input, so that is kept.
    """

    def __init__(self, rows: _Rows, codes: NDArray[np.uint8]) -> None:
        self._codes = codes
        self._rows: _Rows | None = rows
        self._copies: dict[int, Board | str | None] = {}
        count = np.count_nonzero(codes)
        if count <= _FEW_FAILURES:
            self._rows, self._copies = None, self._copy() if count else {}

    def _copy(self) -> dict[int, Board | str | None]:
        return {index: self[index] for index in np.flatnonzero(self._codes).tolist()}

    def __getitem__(self, index: int) -> Board | str | None:
        return self._copies[index] if self._rows is None else self._rows.read(index)

    def __getstate__(self) -> dict[str, Any]:
        return {"_codes": self._codes, "_rows": None, "_copies": self._copy()}


def statuses(codes: NDArray[np.uint8]) -> Labels:
    """The core's status codes as strings."""
    return Labels(codes, _STATUSES)


class Summary:
    """Shows a result as its size and a few tallies, however many rows it has."""

    def __len__(self) -> int:
        raise NotImplementedError

    def _tallies(self) -> Iterator[tuple[str, dict[str, int]]]:
        raise NotImplementedError

    def _title(self) -> str:
        return f"{type(self).__name__}: {len(self):,} row{'' if len(self) == 1 else 's'}"

    def __repr__(self) -> str:
        tallies = (", ".join(f"{count:,} {name}" for name, count in tally.items()) for _, tally in self._tallies())
        return f"<{'; '.join(filter(None, [self._title(), *tallies]))}>"

    def _repr_html_(self) -> str:
        rows = "".join(
            f"<tr><th>{'' if place else heading}</th><td>{html.escape(name)}</td>"
            f"<td>{count:,}</td><td>{count / len(self):.1%}</td></tr>"
            for heading, tally in self._tallies()
            for place, (name, count) in enumerate(tally.items())
        )
        return f'<table><caption style="white-space: nowrap">{self._title()}</caption>{rows}</table>'


@dataclass(frozen=True, eq=False, repr=False)
class Results(Summary):
    """A result with a status for each row."""

    status: Labels
    """`"unique"`, `"multiple"`, `"unsolvable"`, `"conflict"`, `"malformed"` or `"missing"`."""
    _failures: Failures = field(kw_only=True)

    def __len__(self) -> int:
        return len(self.status)

    def _tallies(self) -> Iterator[tuple[str, dict[str, int]]]:
        yield "status", self.status.value_counts()

    def error(self, index: int) -> SudokuError | None:
        """Why this row is not `"unique"`, as the exception that one board would raise, or None if it is."""
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"there is no row {index} among {len(self):,}")
        index = operator.index(index) % len(self)
        status = self.status[index]
        if status == "unique":
            return None
        row = self._row(index)
        if not isinstance(row, Board):
            return ParseError(row or "the row is missing: it holds no board")
        try:
            solve(row, unique=True)
        except SudokuError as error:
            return error.with_traceback(None)
        return SudokuError(f"the row was {status}, but the input has changed since")

    def _row(self, index: int) -> Board | str | None:
        return self._failures[index]


@dataclass(frozen=True, eq=False, repr=False)
class SolveResults(Results):
    """What `solve_many` found."""

    solutions: NDArray[np.uint8]
    """Shape `(N, 9, 9)`: the smallest solution, or zeros where there is none."""
