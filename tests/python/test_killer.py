"""Puzzles with cages: stating them, and what every call makes of them."""

import json
import pickle
from functools import cache

import numpy as np
import pandas as pd
import pytest
import sudoku_hint as sh
import sudoku_hint.pandas
from boards import PUZZLE
from checker import Position, check_argument, check_hint, check_steps, check_verdict
from games import Player
from hinting import assert_true_of, hints_to_the_end, open_cells, sample
from sudoku_hint.rules import Cage, Diagonal
from svgs import sums, texts_in

SMALL = """
a a b b
c d d e
c f f e
g g h h
a=3 b=7 c=5 d=5 e=5 f=5 g=7 h=3
"""
LEVELS = ["easy", "medium", "hard", "diabolical"]


@cache
def killer(level="medium", seed=1, layout=None):
    return sh.generate(rules="killer", level=level, seed=seed, layout=layout)


def with_sum_changed(board, place, change):
    rules = list(board.rules)
    rules[place] = Cage(rules[place].cells, sum=rules[place].sum + change)
    return sh.Board(None, rules=rules)


@pytest.fixture(scope="module")
def published(corpus):
    rows = map(json.loads, (corpus / "rules/killer.jsonl").read_text().splitlines())
    return {row["id"]: (sh.Board(row["givens"], rules=row["rules"]), row["solution"]) for row in rows}


def test_a_rule_is_an_object_or_a_dict_and_counts_in_equality():
    cage = Cage(["r1c2", (0, 0)], sum=3)
    assert cage.to_dict() == {"type": "cage", "cells": ["r1c2", "r1c1"], "sum": 3}
    board = sh.Board(None, rules=[cage, Diagonal("up")])
    same = sh.Board("0" * 81, rules=[{"type": "diagonal", "direction": "up"}, Cage([(0, 0), (0, 1)], 3).to_dict()])
    assert (board, hash(board), board.rules) == (same, hash(same), (cage, Diagonal("up")))
    assert len({board, sh.Board("0" * 81), sh.Board(None, rules=[cage])}) == 3
    assert board.layout == sh.Layout()


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({"type": "cage", "cells": ["r2c2", "r2c10"], "sum": 3}, "cage at r2c2 has r2c10, which is not on the grid"),
        ({"type": "cage", "cells": ["r2c2", (1, 1)], "sum": 3}, "cage at r2c2 names r2c2 twice"),
        ({"type": "cage", "cells": ["r2c2", "r2c3"], "sum": 18}, "cage at r2c2 cannot total 18.* 3 to 17"),
        ({"type": "cage", "cells": [(0, 8), *((1, column) for column in range(9))]}, "cage at r1c9 has 10 cells"),
        ({"type": "cage", "cells": []}, "no cells"),
        ({"type": "cage", "cells": ["r1c1"], "total": 3}, "total"),
        ({"type": "nabner", "cells": ["r1c1", "r1c2"]}, '"nabner", which is not supported'),
    ],
)
def test_a_bad_rule_is_named(rule, message):
    with pytest.raises(sh.ParseError, match=message):
        sh.Board(None, rules=[rule])


def test_a_mistyped_sum_is_suspected():
    board = killer()
    place = next(place for place, cage in enumerate(board.rules) if len(cage.cells) == 3 and cage.sum < 20)
    with pytest.raises(sh.NoSolutionError, match="total 407, which is 2 more than the 405") as raised:
        with_sum_changed(board, place, 2).hint()
    assert raised.value.suspects[0] == min(board.rules[place].cells)


def test_a_broken_cage_says_why():
    board = sh.Board(None, rules=[Cage(["r1c1", "r1c2", "r2c4"], sum=8)])
    with pytest.raises(sh.ConflictError, match="r1c1 and r2c4 are both 1 in the cage at r1c1"):
        board.place(0, 0, 1).place(1, 3, 1).solve()
    with pytest.raises(sh.ConflictError, match="cage at r1c1 must total 8, but its digits total 6"):
        board.place(0, 0, 6).solve()
    hint = board.place(0, 0, 6).hint()
    assert (hint.kind, hint.cell) == ("mistake", (0, 0))
    assert "Its cage must total 8" in hint.explain("answer")


def test_the_rule_of_45_shows_its_arithmetic():
    cages = [Cage([(0, column) for column in range(4)], 20), Cage([(0, column) for column in range(4, 8)], 18)]
    hint = sh.Board(None, rules=cages).hint()
    assert hint.explain("answer").endswith("Row 1 totals 45. Its whole cages total 38, so r1c9 is 7.")
    assert "7" not in hint.explain("pattern")
    assert texts_in(hint.svg("pattern"), (0, 8)) == []
    assert sums(hint.svg("pattern")) == {(0, 0): "20", (0, 4): "18"}


LAYOUTS = [sh.Layout(box=(2, 3)), sh.Layout(diagonals=True), sh.Layout(windows=True), sh.Layout(box=(2, 5))]


@pytest.mark.parametrize("prefer", ["easiest", "natural"])
@pytest.mark.parametrize(("level", "layout"), [*((level, None) for level in LEVELS), *(("hard", x) for x in LAYOUTS)])
def test_every_hint_is_checked(level, layout, prefer):
    for hint in hints_to_the_end(killer(level, 2, layout), prefer=prefer):
        check_hint(Position(hint.board), hint)


def test_a_proof_follows_cages():
    board = sh.generate(rules="killer", technique="contradiction", seed=1)
    steps = list(board.walkthrough())
    assert not check_steps(Position(board), steps).candidates
    assert any(
        "clue" in line for step in steps if step.pattern["proof"] for line in step.pattern["proof"]["inferences"]
    )


@pytest.mark.parametrize("seed", range(4))
def test_verdicts_and_chosen_cells(seed):
    board = killer("hard", seed)
    solution, position = board.solve(), Position(board)
    for cell in sample(open_cells(board), 8):
        for digit in (solution[cell], solution[cell] % 9 + 1):
            verdict = sh.judge(board, f"r{cell[0] + 1}c{cell[1] + 1}={digit}")
            assert verdict.right == (digit == solution[cell])
            check_verdict(position, (cell, digit), verdict.steps, is_true=verdict.right)
        hint = board.hint(cell=cell)
        assert (hint.cell, hint.digit) == (cell, solution[cell])
        for step in hint.steps:
            check_argument(Position(step.board), step)


def test_uniqueness_is_not_used_beside_a_sum():
    board = sh.Technique("unique_rectangle").example
    cell = open_cells(board)[-1]
    caged = sh.Board(board.givens, entries=board.entries, notes=board.notes, rules=[Cage([cell], board.solve()[cell])])
    assert sh.find_steps(board, "uniqueness")
    assert not sh.find_steps(caged, "uniqueness")


def is_connected(cells):
    reached = {cells[0]}
    for _ in cells:
        reached |= {one for one in cells for other in reached if np.abs(np.subtract(one, other)).sum() == 1}
    return len(reached) == len(cells)


@pytest.mark.parametrize("level", LEVELS)
def test_generated_killers(level):
    boards = sh.generate_many(4, rules="killer", level=level, seed=5)
    assert boards == sh.generate_many(4, rules="killer", level=level, seed=5, threads=1)
    assert len(set(boards)) == 4
    for board in boards:
        assert (sh.count_solutions(board, limit=2), board.rate().level, board.givens.any()) == (1, level, False)
        assert sorted(cell for cage in board.rules for cell in cage.cells) == open_cells(board)
        assert all(is_connected(cage.cells) for cage in board.rules)


def test_givens_are_found_for_chosen_rules():
    rules = [Cage(["r1c1", "r1c2", "r2c1"], sum=7), Diagonal("down")]
    board = sh.generate(rules=rules, seed=1)
    assert board.rules == tuple(rules)
    assert sh.count_solutions(board, limit=2) == 1 < sh.count_solutions(board.givens, limit=2)


def test_a_batch_has_other_rules_in_each_row():
    boards = [killer("easy"), killer("hard"), with_sum_changed(killer(), 0, 1), sh.Board(PUZZLE)]
    solved = sh.solve_many(boards)
    assert list(solved.status) == ["unique", "unique", "unsolvable", "unique"]
    assert solved.solutions[1].tolist() == boards[1].solve().to_list()
    assert list(sh.rate_many(boards).level)[:2] == ["easy", "hard"]
    assert tuple(sh.hint_many(boards).cell[1]) == boards[1].hint().cell


def test_the_techniques_of_cages_are_listed_only_with_rules():
    assert "cages" not in {technique.family for technique in sh.techniques()}
    assert {"cage_combinations", "rule_of_45"} <= {technique.id for technique in sh.techniques(rules=True)}
    for board, has_rules in [(killer(), True), (PUZZLE, False)]:
        labels = pd.Series([board]).sudoku.hint(details=True)["technique"].cat.categories
        assert ("rule_of_45" in labels) == has_rules


@pytest.mark.parametrize("call", [sh.canonical, lambda b: sh.canonical_many([b]), lambda b: sh.shuffle_many([b])])
def test_symmetries_refuse_rules(call):
    with pytest.raises(sh.SudokuError, match="cage"):
        call(killer())


def test_only_what_has_rules_is_saved_as_version_2():
    board = killer().apply(killer().hint())
    for value in (board, board.hint(), board.hint().steps[0], board.walkthrough()):
        saved = json.loads(json.dumps(value.to_dict()))
        assert saved["version"] == 2
        assert type(value).from_dict(saved).to_dict() == pickle.loads(pickle.dumps(value)).to_dict() == value.to_dict()
    assert sh.Board(PUZZLE).to_dict()["version"] == 1


@pytest.mark.parametrize(("size", "cell"), [(4, "r2c1"), (16, "r16c16")])
def test_saved_regions_of_another_size_are_refused_wherever_they_stand(size, cell):
    def regions(size):
        return {"type": "regions", "map": "".join(chr(ord("a") + row) * size for row in range(size))}

    rules = [regions(size), {"type": "cage", "cells": [cell], "sum": 1}, regions(9)]
    with pytest.raises(sh.ParseError, match="another size"):
        sh.Board.from_dict(killer().to_dict() | {"rules": rules})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"clues": (30, 20)}, "empty range"),
        ({"clues": 100}, "81 cells"),
        ({"clues": 6, "symmetry": "quarter_turn"}, "widen the range"),
        ({"clues": 3}, "timeout"),
    ],
)
def test_clues_that_rules_cannot_have_end_in_an_error(options, cause):
    with pytest.raises(sh.GenerationError, match=cause):
        sh.generate(rules=[Cage(["r1c1", "r1c2"], 9)], seed=1, timeout=0.2, **options)


LARGE = sh.Board("A" + "." * 255, symbols="ABCDEFGHIJKLMNOP", rules=[Cage([(n, 1), (n, 2)], 17) for n in range(16)])
ODD = [Cage(["r1c1", "r9c9"]), Cage(["r1c1", "r1c2"], 9), Diagonal("up")]


@pytest.mark.parametrize(
    "board", [killer(), sh.Board(SMALL), sh.Board(PUZZLE, rules=ODD), killer(layout=LAYOUTS[0]), LARGE]
)
def test_text_and_files_keep_the_cages(board, tmp_path):
    assert sh.Board(str(board)) == eval(repr(board), vars(sh)) == board
    for extension in ("txt", "csv", "jsonl"):
        sh.write(tmp_path / f"killers.{extension}", [board, board])
        assert sh.read(tmp_path / f"killers.{extension}") == [board, board]
    sh.write(tmp_path / "killers.txt", [board, board], format="grid")
    assert sh.read(tmp_path / "killers.txt") == [board, board]


def test_a_format_without_cages_refuses(tmp_path):
    with pytest.raises(sh.SudokuError, match="cannot hold this board's cages"):
        sh.write(tmp_path / "killer.sdk", killer())


@pytest.mark.parametrize(
    "text",
    [
        "Monday\n" + SMALL.replace(" ", "", 12).replace("=", " = "),
        SMALL.replace("\n", "\r\n").replace(" b=", ",\nb=").replace("=", ": "),
        "killer4x4:3=r1c1+r1c2/7=r1c3+r1c4/5=r2c1+r3c1/5=r2c2+r2c3/5=r2c4+r3c4/5=r3c2+r3c3/7=r4c1+r4c2/3=r4c3+r4c4",
    ],
)
def test_ways_to_type_a_killer(text):
    assert sh.Board(text) == sh.Board(SMALL)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (" h=3", "", "cage h at r4c3 has no sum"),
        ("h=3", "h=3 z=4", "z has a sum, but no cell"),
        ("h=3", "g=3", "g has two sums"),
        ("h=3", "h=33", "cage at r4c3 cannot total 33"),
        ("h=3", "h=e", "'h=e' is not a cage's sum"),
        ("c f f e", "c f e", "line 4: 3 letters in this row of cages, expected 4"),
    ],
)
def test_a_slip_in_a_typed_killer(old, new, message):
    with pytest.raises(sh.ParseError, match=message):
        sh.Board(SMALL.replace(old, new))


def test_the_command_line(run):
    line = run("generate", "--rules", "killer", "--level", "medium", "--seed", 1).out
    assert sh.Board(line) == killer()
    assert run("solve", stdin=line).out == killer().solve().to_line() + "\n"
    assert run("hint", stdin=str(killer())).out == killer().hint().explain() + "\n"


def test_cages_are_drawn_in_the_game_and_kept():
    play = Player()
    play("blank", layout="4x4")
    assert play("cage", cells=[[0, 0], [0, 1]], sum=9)["notice"] == "cage_sum"
    play("cage", cells=[[0, 0], [1, 0]], sum=4)
    for cage in sh.Board(SMALL).rules:
        view = play("cage", cells=cage.cells, sum=cage.sum)
    assert play.board == sh.Board(SMALL)
    assert [cage["combinations"] for cage in view["cages"][1:3]] == [["3+4"], ["1+4", "2+3"]]
    assert len(play("uncage", cells=[[3, 3]])["cages"]) == 7
    later = Player()
    later.game.restore(play.game.saved())
    later("undo")
    assert later.board == sh.Board(SMALL)


def test_published_solutions(published):
    assert len(published) == 1043
    for name, (board, solution) in published.items():
        assert sh.solve(board, unique=True).to_line() == solution, name


def test_hints_finish_published_killers(published):
    ordinary = [board for name, (board, _) in published.items() if not name.startswith("iss-")]
    for board in ordinary:
        walkthrough = board.walkthrough()
        assert walkthrough.solved
        assert_true_of(board.solve(), walkthrough)
    for board in sample(ordinary, 40):
        check_steps(Position(board), board.walkthrough())
    proved = [board for board in ordinary if board.layout.size == 9 and board.rate().score >= 8.5]
    assert len(proved) < 10


def test_scores_rise_with_solo_s_levels(published):
    levels = ["trivial", "basic", "intermediate", "advanced", "unreasonable"]
    totals = [sum(b.rate().score for name, (b, _) in published.items() if f"solo-{level}" in name) for level in levels]
    assert totals == sorted(set(totals))


@pytest.mark.parametrize("name", ["jsudoku", "solo", "sudokuwiki", "arrows81"])
def test_other_programs_notations(corpus, name):
    for row in map(json.loads, (corpus / f"rules/links/{name}.jsonl").read_text().splitlines()):
        if row["expect"] == "puzzle":
            assert sh.Board(row["input"]) == sh.Board(row["puzzle"]["givens"], rules=row["puzzle"]["rules"]), row["id"]
        else:
            with pytest.raises(sh.ParseError):
                sh.Board(row["input"])
