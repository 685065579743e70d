"""Mistakes come first, and a position with several completions gets only what holds in all of them."""

import random

import numpy as np
import pytest
import sudoku_hint as sh
from boards import PUZZLE, SOLUTION
from hinting import hard_puzzles, open_cells

UNIQUENESS = [technique for technique in sh.techniques() if technique.family == "uniqueness"]


def partly_solved(puzzle, solution, rng):
    entries = np.asarray(solution) * (
        np.array([[rng.random() for _ in range(9)] for _ in range(9)]) < rng.random() * 0.8
    )
    return sh.Board(puzzle.givens, entries=entries)


def loosened(puzzle, rng, count):
    givens = np.array(puzzle.givens)
    for cell in rng.sample(list(map(tuple, np.argwhere(givens))), count):
        givens[cell] = 0
    return sh.Board(givens)


def test_one_wrong_entry_or_struck_true_mark_is_always_the_hint():
    rng = random.Random(1)
    puzzles = [(puzzle, puzzle.solve()) for puzzle in map(sh.Board, sh.generate_many(50, seed=1))]
    for _ in range(10_000):
        puzzle, solution = rng.choice(puzzles)
        cell = rng.choice(open_cells(puzzle))
        sound, right = partly_solved(puzzle, solution, rng).erase(*cell), solution[cell]
        wrong = rng.choice([digit for digit in range(1, 10) if digit != right])
        board = sound.place(*cell, wrong) if rng.random() < 0.5 else sound.eliminate(*cell, right)
        hint = board.hint()
        assert (hint.kind, hint.cell, hint.digit, board.mistakes()) == ("mistake", cell, right, [cell])
        assert board.apply(hint) == sound


def test_hints_take_back_every_mistake_and_then_finish():
    board = sh.Board(PUZZLE).place(8, 1, 9).place(0, 1, 4).eliminate(0, 1, 6).eliminate(4, 0, 8)
    assert board.mistakes() == [(0, 1), (4, 0), (8, 1)]
    kinds = []
    while hint := board.hint():
        kinds.append(hint.kind)
        board = board.apply(hint)
    assert kinds[:5] == ["mistake"] * 4 + ["placement"]
    assert board.to_line() == SOLUTION


def test_a_mark_struck_under_a_right_entry_is_no_mistake():
    assert sh.Board(PUZZLE).eliminate(0, 1, 6).place(0, 1, 6).mistakes() == []


def test_an_entry_that_the_puzzle_forbids_is_a_mistake():
    board = sh.Board("0" * 16, allowed={(0, 0): [1, 2]}).place(0, 0, 3)
    assert (board.hint().kind, board.hint().cell, board.hint().digit) == ("mistake", (0, 0), None)


def test_a_mistake_comes_before_the_cell_asked_for():
    assert sh.Board(PUZZLE).place(0, 1, 4).hint(cell=(8, 1)).cell == (0, 1)


@pytest.mark.parametrize(("typo", "error"), [("4", sh.NoSolutionError), ("3", sh.ConflictError)])
def test_a_puzzle_without_a_solution_raises_and_names_suspects(typo, error):
    board = sh.Board(PUZZLE[0] + typo + PUZZLE[2:])
    for call in (board.hint, board.walkthrough, board.mistakes):
        with pytest.raises(error, match="entries=") as caught:
            call()
        assert type(caught.value) is error
    line = board.to_line()
    curing = [divmod(i, 9) for i in range(81) if sh.count_solutions(line[:i] + "0" + line[i + 1 :], limit=1)]
    assert sorted(caught.value.suspects) == curing
    assert caught.value.suspects[0] == (0, 1)


def test_a_walkthrough_refuses_a_position_with_a_mistake():
    with pytest.raises(sh.NoSolutionError, match="mistake at r1c2"):
        sh.Board(PUZZLE).eliminate(0, 1, 6).walkthrough()


def test_with_several_solutions_hints_fill_exactly_the_cells_that_all_share():
    rng = random.Random(2)
    for puzzle in hard_puzzles():
        board = loosened(puzzle, rng, 1)
        solutions = np.array([np.asarray(solution) for solution in sh.solutions(board)])
        shared = solutions[0] * (solutions == solutions[0]).all(axis=0)
        for cell in open_cells(board)[::9]:
            assert board.hint(cell=cell).digit == (shared[cell] or None)
        while hint := board.hint():
            for step in hint.steps:
                assert not any((solutions[:, r, c] == digit).any() for r, c, digit in step.eliminations)
            board = board.apply(hint)
        assert hint.kind == "ambiguous"
        assert (np.asarray(board) == shared).all()


def test_with_several_solutions_a_mistake_is_one_whose_removal_restores_a_completion():
    rng, blamed = random.Random(3), 0
    for puzzle in hard_puzzles() * 20:
        board = partly_solved(loosened(puzzle, rng, 3), puzzle.solve(), rng)
        board = board.place(*rng.choice(open_cells(board)), rng.randint(1, 9))
        hint = board.hint(techniques=["singles"])
        assert (hint.kind == "mistake") == (sh.count_solutions(board, limit=1) == 0)
        if hint.kind == "mistake":
            blamed += 1
            assert sh.count_solutions(board.apply(hint), limit=1) == 1
    assert blamed > 100


@pytest.mark.parametrize("technique", UNIQUENESS, ids=lambda technique: technique.id)
def test_work_that_hides_other_solutions_does_not_turn_uniqueness_on(technique):
    example = technique.example
    assert sh.find_steps(example, technique)
    as_entries = sh.Board(0 * example.givens, entries=np.asarray(example), notes=example.notes)
    as_marks = sh.Board(
        0 * example.givens, notes=example.candidates | (np.asarray(example)[:, :, None] == range(1, 10))
    )
    for board in (as_entries, as_marks):
        assert sh.find_steps(board, technique) == []
        walkthrough = board.walkthrough()
        assert walkthrough.solved
        assert all(sh.Technique(step.technique).family != "uniqueness" for step in walkthrough)


def test_an_empty_grid_is_ambiguous():
    assert sh.hint("0" * 81).kind == "ambiguous"
    assert not sh.walkthrough("0" * 81).solved
