"""Every technique and every hint, confirmed by the independent checker."""

from types import SimpleNamespace

import pytest
import sudoku_hint as sh
from checker import Position, Rejected, check_hint, check_step
from slow import SLOW

JIGSAW = ["aaabbb", "aacbbd", "accbdd", "ecccdd", "eeeffd", "eeffff"]
LAYOUTS = [
    sh.Layout(),
    sh.Layout(diagonals=True),
    sh.Layout(windows=True),
    sh.Layout(box=(2, 4)),
    sh.Layout(regions=JIGSAW),
]
each_technique = pytest.mark.parametrize("technique", sh.techniques(), ids=lambda technique: technique.id)


def follow_hints(board):
    """Checks each hint on the way to the solution, and returns the positions that needed more than a single."""
    stalls = []
    while hint := board.hint():
        check_hint(Position(board), hint)
        if len(hint.steps) > 1:
            stalls.append(board)
        board = board.apply(hint)
    assert board.is_solved
    return stalls


@pytest.fixture(scope="module")
def stalls():
    """Positions of our own on each layout, found by checked hints."""
    seeds = range(20 if SLOW else 2)
    boards = [sh.generate(score=(6.0, 10.0), layout=layout, seed=seed) for layout in LAYOUTS for seed in seeds]
    return [position for board in boards for position in follow_hints(board)[:2]]


@each_technique
def test_each_technique_alone(technique, stalls):
    assert sh.find_steps(technique.example, technique.id)
    for board in [technique.example, *stalls]:
        position = Position(board)
        steps = sh.find_steps(board, technique.id)
        for step in steps[:: len(steps) // 8 + 1]:
            check_step(position, step)


@each_technique
def test_the_checker_rejects_a_true_digit_struck_or_a_false_one_placed(technique):
    board = technique.example
    step, solution = sh.find_steps(board, technique.id)[0], board.solve()
    forged = SimpleNamespace(
        technique=step.technique,
        pattern=step.pattern,
        placements=step.eliminations,
        eliminations=[(row, column, solution[row, column]) for row, column, _ in step.placements],
    )
    with pytest.raises(Rejected):
        check_step(Position(board), forged)


def test_the_checker_rejects_a_spare_step():
    board = next(technique.example for technique in sh.techniques() if technique.id == "hidden_single_box")
    hint = board.hint()
    spare = next(
        step
        for step in sh.find_steps(board, "hidden_single_box") + sh.find_steps(board, "pointing")
        if step.placements != hint.steps[-1].placements
    )
    padded = SimpleNamespace(steps=[spare, *hint.steps], cell=hint.cell, digit=hint.digit)
    with pytest.raises(Rejected, match="not needed"):
        check_hint(Position(board), padded)


def test_walkthroughs():
    for layout in LAYOUTS:
        board = sh.generate(level="diabolical", layout=layout, seed=7)
        position = Position(board)
        for step in board.walkthrough():
            check_step(position, step)
            position = position.after(step)
        assert not position.candidates


def test_the_way_to_a_chosen_cell(stalls):
    for board in stalls[::3]:
        position = Position(board)
        check_hint(position, board.hint(cell=max(position.candidates)))


@pytest.mark.parametrize(
    ("path", "column", "stride"),
    [("rated/bank.txt", 1, 100), ("solve/top1465.txt", 0, 200), ("rated/hardest.txt", 0, 150)],
)
def test_hints_on_outside_puzzles(corpus, path, column, stride):
    for line in (corpus / path).read_text().splitlines()[:: stride // 25 if SLOW else stride]:
        follow_hints(sh.Board(line.split()[column]))
