"""Whether the exhaustive runs were asked for."""

import os

SLOW = os.environ.get("SUDOKU_HINT_SLOW") == "1"
