"""Many boards at once."""

from .calls import count_many, solve_many
from .labels import Labels
from .results import SolveResults

__all__ = ["Labels", "SolveResults", "count_many", "solve_many"]
