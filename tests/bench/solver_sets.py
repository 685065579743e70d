"""The puzzles that the solver's benchmarks run on."""

import numpy as np
import sudoku_hint as sh
from harness import corpus
from numpy.typing import NDArray

Puzzles = NDArray[np.uint8]

FILES = {
    "kaggle-9m": "kaggle-9m.csv",
    "qqwing": "qqwing.txt",
    "17-clue": "17-clue.txt",
    "top1465": "top1465.txt",
    "hardest-11plus": "hardest-11plus.txt",
    "hardest-1106": "hardest-1106.txt",
    "many-solutions": "many-solutions.txt",
}


def parse(lines: list[str]) -> Puzzles:
    text = "".join(line[:81] for line in lines if len(line) >= 81).replace(".", "0")
    return np.frombuffer(text.encode(), np.uint8).reshape(-1, 81) - np.uint8(ord("0"))


def as_text(puzzle: Puzzles) -> str:
    return "".join(map(str, puzzle))


def outside_sets() -> dict[str, Puzzles]:
    """The public sets by name, or none without the outside data."""
    paths = {name: corpus(f"solve/{file}") for name, file in FILES.items()}
    return {name: parse(path.read_text().splitlines()) for name, path in paths.items() if path}


def own_sets() -> dict[str, Puzzles]:
    minimal = sh.generate_many(10_000, seed=1).reshape(-1, 81)
    more_clues = np.random.default_rng(1).random(minimal.shape) < 0.25
    easy = np.where(more_clues, sh.solve_many(minimal).solutions.reshape(-1, 81), minimal)
    return {"own, easy": easy, "own, minimal": minimal, "own, many-solutions": without_first_clue(minimal)}


def without_first_clue(puzzles: Puzzles) -> Puzzles:
    loosened = puzzles.copy()
    loosened[np.arange(len(puzzles)), (puzzles != 0).argmax(axis=1)] = 0
    return loosened
