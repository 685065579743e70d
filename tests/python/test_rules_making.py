"""Generating puzzles with rules other than cages, finding the clue that was mistyped, and the limits."""

from itertools import pairwise

import pytest
import sudoku_hint as sh
from sudoku_hint.rules import AntiKnight, Between, Sandwich, Thermo

TYPES = {"thermo": {"thermo"}, "arrow": {"arrow"}, "kropki": {"difference", "ratio"}}


def path_of(rule):
    return [*getattr(rule, "circle", ()), *rule.cells]


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "diabolical"])
@pytest.mark.parametrize("rules", TYPES)
def test_a_genre_at_each_level(rules, level):
    boards = sh.generate_many(2, rules=rules, level=level, seed=5)
    assert boards == sh.generate_many(2, rules=rules, level=level, seed=5, threads=1)
    assert boards[0] != boards[1]
    for board in boards:
        assert (sh.count_solutions(board, limit=2), board.rate().level) == (1, level)
        assert {rule.type for rule in board.rules} == TYPES[rules]
        assert sh.count_solutions(board.givens, limit=2) == 2


@pytest.mark.parametrize("rules", ["thermo", "arrow"])
def test_lines_are_unbroken_and_neither_meet_nor_cross(rules):
    for board in sh.generate_many(6, rules=rules, level="easy", seed=2):
        paths = [path_of(rule) for rule in board.rules]
        steps = [step for path in paths for step in pairwise(path)]
        assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in steps)
        middles = [(a[0] + b[0], a[1] + b[1]) for a, b in steps]
        cells = [cell for path in paths for cell in path]
        assert (len(set(cells)), len(set(middles))) == (len(cells), len(middles))
        assert min(map(len, paths)) >= 3


@pytest.mark.parametrize("rules", TYPES)
def test_a_genre_takes_a_layout_a_symmetry_and_a_number_of_givens(rules):
    board = sh.generate(rules=rules, layout=sh.Layout(box=(2, 3)), symmetry="half_turn", clues=(6, 8), seed=1)
    given = board.givens > 0
    assert (given.shape, sh.count_solutions(board, limit=2)) == ((6, 6), 1)
    assert 6 <= given.sum() <= 8
    assert (given == given[::-1, ::-1]).all()


@pytest.mark.parametrize("technique", [it.id for it in sh.techniques(rules=True) if it.family == "rules"])
def test_a_puzzle_for_each_technique(technique):
    board = sh.generate(rules="kropki", technique=technique, seed=1)
    assert board.rate().technique == technique
    with pytest.raises(sh.GenerationError, match="needs rules other than cages"):
        sh.generate(rules="killer", technique=technique)


def test_givens_are_found_for_rules_of_any_type():
    rules = (AntiKnight(), Thermo(["r1c1", "r1c2", "r2c3"]))
    board = sh.generate(rules=list(rules), seed=1)
    assert board.rules == rules
    assert sh.count_solutions(board, limit=2) == 1 < sh.count_solutions(board.givens, limit=2)


def test_a_thermometer_typed_from_its_tip_is_suspected():
    first, *others = (board := sh.generate(rules="thermo", level="hard", seed=1)).rules
    with pytest.raises(sh.NoSolutionError) as caught:
        sh.Board(board.givens, rules=[Thermo(first.cells[::-1]), *others]).solve()
    assert first.cells[-1] in caught.value.suspects


def test_rules_past_the_limits_are_refused():
    layout, cells = sh.Layout(box=(5, 5)), [(row, column) for row in range(25) for column in range(25)]
    with pytest.raises(sh.ParseError, match="past 20000"):
        sh.Board(None, layout=layout, rules=[Between(cells[start:]) for start in range(40)])
    with pytest.raises(sh.ParseError, match="16×16 or less"):
        sh.Board(None, layout=layout, rules=[Sandwich(cells[:25], 150)])
