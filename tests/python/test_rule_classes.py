"""The classes of `sudoku_hint.rules`."""

import itertools
import json
import pickle
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import sudoku_hint as sh
from rulings import BEND, EACH_TYPE, PAIR
from sudoku_hint import rules as r

each_type = pytest.mark.parametrize("rule", EACH_TYPE, ids=lambda rule: rule.type)


def test_the_classes_are_those_of_the_table():
    script = runpy.run_path(str(Path(__file__).parents[2] / "docs/make_rules.py"))
    assert Path(r.__file__).read_text(encoding="utf-8") == script["module"](), "run docs/make_rules.py"
    assert sorted(type(rule).__name__ for rule in EACH_TYPE) == sorted(set(r.__all__) - {"Rule"})


@each_type
def test_a_rule_is_a_value(rule):
    copies = [pickle.loads(pickle.dumps(rule)), eval(repr(rule), vars(r))]
    for stated in (rule, json.loads(json.dumps(rule.to_dict()))):
        copies += sh.Board(None, rules=[stated]).rules
    assert {(copy, repr(copy)) for copy in copies} == {(rule, repr(rule))}
    assert EACH_TYPE.count(rule) == 1
    with pytest.raises(AttributeError):
        rule.cells = ()


def test_a_board_gives_rules_before_their_module_is_imported():
    program = "import sudoku_hint as sh; print(sh.Board('variant9x9:anti_king').rules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "(AntiKing(),)\n"


def test_fields_and_the_dict_form():
    arrow = r.Arrow((0, 0), np.array([[0, 1], [1, 2]], np.uint8))
    assert (arrow.circle, arrow.cells) == (((0, 0),), ((0, 1), (1, 2)))
    assert repr(arrow) == repr(r.Arrow("R1C1", iter(["r1c2", "r2c3"]))) == "Arrow(['r1c1'], ['r1c2', 'r2c3'])"
    rule = r.NoSum(np.int64(5), except_=[PAIR])
    assert (rule.sum, rule.except_) == (5, (((1, 1), (1, 2)),))
    rule.to_dict()["except"].clear()
    assert rule.to_dict() == {"type": "no_sum", "sum": 5, "except": [PAIR]}
    assert (r.Difference(PAIR).value, r.Ratio(PAIR).value, r.Whisper(PAIR).difference) == (1, 2, 5)


def test_rules_are_equal_if_they_state_the_same():
    assert r.Whisper(BEND) == r.Whisper(BEND[::-1]) != r.Whisper(BEND, 4)
    assert r.Thermo(BEND) != r.Thermo(BEND[::-1])
    assert len({r.Renban(cells) for cells in itertools.permutations(BEND)}) == 1
    assert len({r.Between(cells) for cells in itertools.permutations(BEND)}) == 3
    assert r.NoRatio(2, [PAIR]) == r.NoRatio(2, [PAIR[::-1]]) != r.NoRatio()
    assert r.Clone(PAIR, BEND[1:]) == r.Clone(BEND[:0:-1], PAIR[::-1]) != r.Clone(PAIR[::-1], BEND[1:])


LOOP = []
LOOP.append(LOOP)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: r.Thermo(["r1c1"]), "thermometer at r1c1 has 1 cell"),
        (lambda: r.Thermo("r1c1"), 'in "cells"'),
        (lambda: r.Thermo([(0, 0), (0, -1)]), r"has \(0, -1\), which is not on the grid"),
        (lambda: r.Thermo(LOOP), "more than a grid has room for"),
        (lambda: r.Thermo(itertools.repeat("r1c1")), "more than a grid has room for"),
        (lambda: r.Ratio(BEND), "give it two"),
        (lambda: r.Ratio(PAIR, float("nan")), 'in "value"'),
        (lambda: r.Sum(PAIR, True), 'in "sum"'),
        (lambda: r.Arrow("r3c3", BEND), "names r3c3 twice"),
        (lambda: sh.Board("0" * 16, rules=[r.Thermo(BEND)]), "r4c5, which is not on the grid"),
    ],
)
def test_a_bad_rule_is_named(build, message):
    with pytest.raises(sh.ParseError, match=message):
        build()
