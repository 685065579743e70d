"""Many boards at once."""

from .calls import (
    canonical_many,
    check_many,
    count_many,
    generate_many,
    hint_many,
    rate_many,
    shuffle_many,
    solve_many,
)
from .labels import Labels
from .results import CanonicalResults, CheckResults, HintResults, RateResults, SolveResults

__all__ = [
    "CanonicalResults",
    "CheckResults",
    "HintResults",
    "Labels",
    "RateResults",
    "SolveResults",
    "canonical_many",
    "check_many",
    "count_many",
    "generate_many",
    "hint_many",
    "rate_many",
    "shuffle_many",
    "solve_many",
]
