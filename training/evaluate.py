"""Measures the installed package on pictures that training never saw."""

import statistics
import warnings
from collections.abc import Callable, Iterable, Iterator

import numpy as np
import scenes
import sources
import sudoku_hint as sh
from cells import Pixels, Random
from glyphs import Glyphs
from photos import photos
from sheet import Puzzle


def report(name: str, pictures: Iterable[tuple[object, str]]) -> None:
    """A picture that is refused counts as wrong in every cell, and as noticed."""
    mistakes, unnoticed, doubts = [], [], []
    for picture, digits in pictures:
        try:
            found = sh.scan(picture)
        except sh.ParseError:
            mistakes.append(81)
            continue
        wrong = {divmod(cell, 9) for cell, digit in enumerate(found.board.to_line()) if digit != digits[cell]}
        mistakes.append(len(wrong))
        unnoticed.append(bool(wrong - set(found.doubtful)))
        doubts.append(len(found.doubtful))
    count = len(mistakes)
    shares = f"{mistakes.count(0) / count:.1%} | {1 - sum(mistakes) / (81 * count):.2%} | {sum(unnoticed) / count:.1%}"
    print(f"| {name} | {count} | {shares} | {statistics.median(doubts):g} |", flush=True)


def rendered(
    scene: Callable[[Puzzle, Glyphs, Random], Pixels], glyphs: Glyphs, count: int, least_filled: float
) -> Iterator[tuple[Pixels, str]]:
    random = np.random.default_rng(3)
    for seed in range(count):
        board = sh.generate(seed=seed)
        puzzle = scenes.part_solved(board.to_line(), sh.solve(board).to_line(), random.uniform(least_filled, 1), random)
        yield scene(puzzle, glyphs, random), "".join(map(str, puzzle.givens + puzzle.entries))


def main() -> None:
    parser = sources.parser(__doc__)
    parser.add_argument("--count", type=int, default=200, help="how many of each kind to render")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    print("| Pictures | Count | Every cell right | Cells right | With a wrong cell not doubted | Median doubtful |")
    print("|---|--:|--:|--:|--:|--:|")
    held_out = [photo for photo in photos(sources.corpus()) if photo.held_out]
    for group in ("printed", "kubiesa", "handwritten"):
        report(group, [(photo.path, photo.digits) for photo in held_out if photo.group == group])
    glyphs = Glyphs.load(arguments.fonts, arguments.handwriting, held_out=True)
    report("screenshots", rendered(scenes.screenshot, glyphs, arguments.count, 0))
    report("new writers", rendered(scenes.photograph, glyphs, arguments.count, 0.2))


if __name__ == "__main__":
    main()
