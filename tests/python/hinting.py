"""What the tests of hints share: puzzles of our own, and following hints to the end."""

import random
from functools import cache
from pathlib import Path

import numpy as np
import sudoku_hint as sh
from ruled import MIXTURES, stalls
from slow import SLOW


@cache
def hard_puzzles(count=12):
    """Proper puzzles that singles do not solve."""
    puzzles = (sh.Board(givens) for givens in sh.generate_many(10 * count, seed=7))
    return [puzzle for puzzle in puzzles if not puzzle.walkthrough(techniques=["singles"]).solved][:count]


@cache
def pencil_mark_puzzle(seed, layout=None):
    """A proper puzzle with no givens, in which no further mark could be allowed. These are very hard."""
    layout = layout or sh.Layout()
    solution = np.asarray(sh.generate(seed=seed, layout=layout).solve())
    allowed = solution[:, :, None] == np.arange(1, layout.size + 1)
    marks = list(map(tuple, np.argwhere(~allowed)))
    random.Random(seed).shuffle(marks)
    for mark in marks:
        allowed[mark] = True
        allowed[mark] = sh.count_solutions(sh.Board(0 * solution, allowed=allowed, layout=layout), limit=2) == 1
    return sh.Board(0 * solution, allowed=allowed, layout=layout)


def assert_true_of(solution, steps):
    for step in steps:
        assert all(solution[row, column] == digit for row, column, digit in step.placements)
        assert all(solution[row, column] != digit for row, column, digit in step.eliminations)


def hints_to_the_end(board, **options):
    """Each hint on the way, held against the solution. The hints must finish the puzzle."""
    solution = board.solve()
    while hint := board.hint(**options):
        assert (hint.kind, hint.digit) == ("placement", solution[hint.cell])
        assert_true_of(solution, hint.steps)
        yield hint
        board = board.apply(hint)
    assert (hint.kind, board.is_solved) == ("solved", True), repr(board)


def open_cells(board):
    return [(int(row), int(column)) for row, column in np.argwhere(np.asarray(board) == 0)]


def sample(items, count):
    """All of them in a slow run, and otherwise about `count`, evenly spread."""
    return items if SLOW else items[:: max(1, len(items) // count)]


def rare_steps():
    """Variants that no example shows. A line has the id, the variant, givens, entries and struck marks from 1."""
    for line in Path(__file__).with_name("rare_variants.txt").read_text().splitlines():
        id, variant, givens, entries, *struck = line.split()
        board = sh.Board(givens, entries=entries)
        for row, column, digit in (map(int, mark) for mark in struck):
            board = board.eliminate(row - 1, column - 1, digit)
        yield next(step for step in sh.find_steps(board, id) if step.pattern["variant"] == variant)


def sources_of(technique):
    """Positions in which it may have steps."""
    if technique.family == "rules":
        return [board for name in MIXTURES for board in stalls(name)[:24:8]]
    if technique.difficulty >= 7.5 and technique.id not in ("als_xz", "franken_fish", "forcing_chain"):
        return [technique.example]
    others = [other for other in sh.techniques(rules=True) if other.family != "rules"]
    return [other.example for other in others if (other.family == "cages") == (technique.family == "cages")]


@cache
def steps_by_form():
    """A few steps of each technique and variant."""
    forms = {(sh.Technique(step.technique), step.pattern["variant"]): [step] for step in rare_steps()}
    for technique in sh.techniques(rules=True):
        for board in sources_of(technique):
            for step in sh.find_steps(board, technique)[:12]:
                forms.setdefault((technique, step.pattern["variant"]), []).append(step)
    return {form: steps[:: len(steps) // 8 + 1] for form, steps in forms.items()}
