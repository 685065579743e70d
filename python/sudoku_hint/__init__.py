"""Sudoku hints that teach, and a solver for millions of boards."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from ._core import (
    Board,
    Hint,
    Layout,
    Rating,
    Scan,
    Step,
    Technique,
    Verdict,
    Walkthrough,
    __version__,
    backend,
    canonical,
    count_solutions,
    find_steps,
    generate,
    hint,
    judge,
    rate,
    repair,
    solutions,
    solve,
    techniques,
    walkthrough,
)
from ._errors import (
    ConflictError,
    GenerationError,
    MultipleSolutionsError,
    NoSolutionError,
    ParseError,
    SudokuError,
    TimeLimitError,
)
from ._files import read, write
from ._scanning import scan

if TYPE_CHECKING:
    from . import rules as rules
    from ._batch.calls import (
        canonical_many,
        check_many,
        count_many,
        generate_many,
        hint_many,
        rate_many,
        shuffle_many,
        solve_many,
        to_lines,
    )
    from ._batch.labels import Labels
    from ._batch.results import CanonicalResults, CheckResults, HintResults, RateResults, SolveResults
else:

    def __getattr__(name: str) -> object:
        """The batch calls and their results load on first use, since numpy is most of the time of an import."""
        if name == "rules":
            return _import_module(".rules", __name__)
        for part in ("calls", "labels") if name in __all__ else ():
            if value := getattr(_import_module(f"._batch.{part}", __name__), name, None):
                return globals().setdefault(name, value)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Board",
    "CanonicalResults",
    "CheckResults",
    "ConflictError",
    "GenerationError",
    "Hint",
    "HintResults",
    "Labels",
    "Layout",
    "MultipleSolutionsError",
    "NoSolutionError",
    "ParseError",
    "RateResults",
    "Rating",
    "Scan",
    "SolveResults",
    "Step",
    "SudokuError",
    "Technique",
    "TimeLimitError",
    "Verdict",
    "Walkthrough",
    "__version__",
    "backend",
    "canonical",
    "canonical_many",
    "check_many",
    "count_many",
    "count_solutions",
    "find_steps",
    "generate",
    "generate_many",
    "hint",
    "hint_many",
    "judge",
    "rate",
    "rate_many",
    "read",
    "repair",
    "scan",
    "shuffle_many",
    "solutions",
    "solve",
    "solve_many",
    "techniques",
    "to_lines",
    "walkthrough",
    "write",
]
