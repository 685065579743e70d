import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def corpus():
    """The folder of outside puzzles and files."""
    folder = os.environ.get("SUDOKU_HINT_CORPUS")
    if not folder:
        pytest.skip("needs the outside data: set SUDOKU_HINT_CORPUS to its folder")
    return Path(folder)
