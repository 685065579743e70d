import _thread
import pickle
import threading
from pathlib import Path

import numpy as np
import pytest
import sudoku_hint as sh
from boards import PUZZLE, SOLUTION, rows
from checker import Position, check_step

LINES = (Path(__file__).parents[1] / "rate" / "scores.txt").read_text().splitlines()
KNOWN = [line.split() for line in LINES if not line.startswith("#")]
X_WING = next(puzzle for puzzle, _, technique in KNOWN if technique == "x_wing")
#: The finders that the scale needs beyond the usual ones, and that hints use on request.
FINDERS = (
    *("two_strong_links", "three_strong_links", "four_strong_links", "aligned_pair", "aligned_triple"),
    *("wxyz_wing", "vwxyz_wing", "uvwxyz_wing", "tuvwxyz_wing", "nishio", "forcing_chain"),
)
JIGSAW = [list(row) for row in ("aaabbb", "aacbbd", "acccbd", "eeccdd", "efffdd", "eeefff")]


def test_a_rating_has_a_score_a_level_and_its_steps():
    rating = sh.rate(X_WING)
    assert (rating.score, rating.level, rating.technique) == (3.2, "hard", "x_wing")
    assert list(rating.counts)[-1] == "x_wing"
    assert all(count > 0 for count in rating.counts.values())


def test_ids_are_those_of_the_catalogue_or_their_direct_forms():
    used = {technique for puzzle, *_ in KNOWN for technique in sh.rate(puzzle).counts}
    others = used - {technique.id for technique in sh.techniques()}
    assert others == {"direct_pointing", "direct_hidden_pair", "direct_hidden_triple"}


def test_any_board_like_is_rated():
    forms = (rows(X_WING), np.array(rows(X_WING)), sh.Board(X_WING))
    assert {sh.rate(form) for form in forms} == {sh.rate(X_WING), sh.Board(X_WING).rate()}
    assert sh.rate(X_WING) != sh.rate(PUZZLE)


def test_the_players_work_is_ignored():
    board = sh.Board(PUZZLE)
    assert sh.Board(PUZZLE, entries=SOLUTION).rate() == board.rate()
    assert board.place(0, 1, 3).eliminate(0, 2, 5).rate() == board.rate()


def test_pencil_marks_of_the_puzzle_count():
    allowed = np.array(rows(sh.solve(X_WING)))[..., None] == np.arange(1, 10)
    assert sh.Board(X_WING, allowed=allowed).rate().level == "easy"


def test_a_puzzle_without_one_solution_raises():
    with pytest.raises(sh.MultipleSolutionsError):
        sh.rate("0" * 81)
    with pytest.raises(sh.ConflictError):
        sh.rate("33" + PUZZLE[2:])
    with pytest.raises(sh.NoSolutionError) as caught:
        sh.rate("34" + PUZZLE[2:])
    assert (0, 1) in caught.value.suspects


def test_a_full_grid_needs_no_technique():
    assert repr(sh.rate(SOLUTION)) == "Rating(score=0.0, level='easy', technique=None)"


def test_display():
    rating = sh.rate(X_WING)
    assert repr(rating) == "Rating(score=3.2, level='hard', technique='x_wing')"
    assert all(text in rating._repr_html_() for text in ("3.2", "hard", *rating.counts))


@pytest.mark.parametrize("puzzle", [X_WING, SOLUTION])
def test_a_rating_survives_pickling(puzzle):
    rating = sh.rate(puzzle)
    assert pickle.loads(pickle.dumps(rating)) == rating


def test_the_layout_is_heeded():
    layout = sh.Layout(diagonals=True)
    line = sh.generate(layout=layout, seed=1).to_line()
    assert sh.rate(line, layout=layout) == sh.Board(line, layout=layout).rate()
    with pytest.raises(sh.MultipleSolutionsError):
        sh.rate(line)


def test_ctrl_c_stops_a_long_rating():
    board, ratings = sh.generate(layout=sh.Layout(box=(4, 4)), seed=3), []
    timer = threading.Timer(0.05, _thread.interrupt_main)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        # One call into C, so the interrupt reaches Python before the list grows only if the rater stops.
        ratings.extend(map(sh.rate, [board] * 3))
    timer.join()
    assert not ratings


def checked_steps(puzzles, technique):
    """Checks a few steps in each puzzle where the basic techniques run out, and returns how many."""
    count = 0
    for puzzle in puzzles:
        board, solution = puzzle, puzzle.solve()
        for step in sh.walkthrough(puzzle, techniques=["singles", "intersections", "subsets"]):
            board = board.apply(step)
        steps = sh.find_steps(board, technique)
        for step in steps:
            assert all(solution[row, column] == digit for row, column, digit in step.placements)
            assert all(solution[row, column] != digit for row, column, digit in step.eliminations)
        for step in steps[:2] + steps[2:][-1:]:
            check_step(Position(board), step)
            count += 1
    return count


@pytest.fixture(scope="module")
def other_grids():
    layouts = (sh.Layout(diagonals=True), sh.Layout(windows=True), sh.Layout(regions=JIGSAW), sh.Layout(box=(2, 4)))
    return [sh.generate(layout=layout, seed=seed) for layout in layouts for seed in range(8)]


@pytest.mark.parametrize("technique", FINDERS)
def test_steps_follow_from_their_evidence(technique, other_grids):
    classic = [sh.Board(puzzle) for puzzle, score, _ in KNOWN if float(score) > 4]
    assert checked_steps(classic + other_grids, technique) > 0
