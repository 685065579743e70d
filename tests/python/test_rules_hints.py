"""Hints under rules of every type, held against the independent checker and the grid that they were drawn on."""

import contextlib
import json
import pickle
import re
from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest
import sudoku_hint as sh
from checker import Position, check_argument, check_hint, check_step, check_steps, check_verdict
from checker.meanings import MEANINGS
from hinting import assert_true_of, hints_to_the_end, open_cells, sample
from ruled import BY_PROOF, MIXTURES, QUICK, SHAPING, TYPES, drawn, stalls
from slow import SLOW

NAMES = [*TYPES, *MIXTURES]
SEEDS = range(4 if SLOW else 1)
REVEALS = ["region", "cell", "technique", "pattern", "answer"]
# With digits that no wording contains, any mention of one stands out.
GREEK = "αβγδεζηθικλμ"
LANGUAGES = ["en", "ja", "ko"]
#: The words for a broken rule in an error and in a hint, where they are not those of its type.
CALLED = {
    "little_killer": ("little killer", "diagonal"),
    "quadruple": ("quadruple", "circle"),
    "region_sum": ("region sum", "one total in each box"),
    "difference": ("white dot", "white dot"),
    "ratio": ("black dot", "black dot"),
    "xv": ("X or V", "the [XV] makes"),
    "greater_than": ("inequality", "greater than"),
    "no_difference": ("against a difference", "may not be consecutive"),
    "no_ratio": ("against a ratio", "neither may be double"),
    "no_sum": ("against a sum", "may not total 10"),
    "x_sum": ("X-sum", "X-sum"),
    "column_index": ("column indexer", "names the column"),
    "row_index": ("row indexer", "names the row"),
    "anti_knight": ("anti-knight", ""),
    "anti_king": ("anti-king", ""),
    "disjoint_groups": ("group", ""),
}

each_type = pytest.mark.parametrize(("name", "seed"), list(product(TYPES, SEEDS)))
each_puzzle = pytest.mark.parametrize(("name", "seed"), list(product(NAMES, SEEDS)))


def name_of(cell):
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def in_greek(board):
    return sh.Board(board, symbols=GREEK[: board.layout.size])


def is_whole(text):
    """No template shows through, and no value is missing from one."""
    return text and not re.search(r"[][{}]|None|undefined|\S  | [,.:]|\(\)|\w\.(says|method|noun)", text)


def clues_in(proof):
    for inference in proof["inferences"]:
        yield from clues_in(inference["refuted"]) if "refuted" in inference else [inference.get("clue", {})]


def types_cited(board, clues):
    rules = board.to_dict()["rules"]
    return {rules[place]["type"] for clue in clues for place in clue.get("rules", [])}


@cache
def hints(name, seed, prefer="easiest"):
    return list(hints_to_the_end(in_greek(drawn(name, seed)[0]), prefer=prefer))


@cache
def by_proof(name, seed):
    return in_greek(drawn(name, seed)[0]).walkthrough(techniques=BY_PROOF)


def test_the_checker_knows_every_type():
    with pytest.raises(sh.ParseError, match="skyscraper") as raised:
        sh.Board(None, rules=[{"type": "skyscraper", "cells": ["r1c1"], "count": 1}])
    assert set(re.search(r"among ([\w, ]+)", str(raised.value))[1].split(", ")) == set(MEANINGS)


@each_puzzle
def test_the_solution_is_the_grid_and_needs_the_rules(name, seed):
    board, grid = drawn(name, seed)
    assert all(rule.holds(grid) for rule in Position(board).rules.added)
    assert board.solve(unique=True).to_list() == grid.tolist()
    assert sh.count_solutions(sh.Board(board.givens, layout=board.layout), limit=2) == 2


@pytest.mark.parametrize("prefer", ["easiest", "natural"])
@each_puzzle
def test_every_hint_and_walkthrough_is_checked(name, seed, prefer):
    for hint in hints(name, seed, prefer):
        check_hint(Position(hint.board), hint)
    board, grid = drawn(name, seed)
    steps = board.walkthrough(prefer=prefer)
    assert check_steps(Position(board), steps).filled == dict(np.ndenumerate(grid))
    if name in TYPES and name not in SHAPING:
        assert types_cited(board, [clue for step in steps for clue in step.pattern.get("clues", [])]) == {name}


@each_puzzle
def test_proofs_alone_follow_every_rule(name, seed):
    board, steps = drawn(name, seed)[0], by_proof(name, seed)
    assert not check_steps(Position(board), steps).candidates
    assert {sh.Technique(step.technique).family for step in steps} <= {"singles", "assumption"}
    if name in TYPES and name not in SHAPING:
        proofs = filter(None, (step.pattern["proof"] for step in steps))
        assert types_cited(board, [clue for proof in proofs for clue in clues_in(proof)]) == {name}


@each_puzzle
def test_verdicts_and_chosen_cells(name, seed):
    board, grid = drawn(name, seed)
    position, cells = Position(board), open_cells(board)
    verdicts = []
    for cell in cells[:: len(cells) // 8] if SLOW else cells[:1]:
        for digit in position.candidates[cell] & {grid[cell], max(position.candidates[cell])}:
            verdict = sh.judge(board, (*cell, int(digit)))
            assert verdict.right == (digit == grid[cell])
            assert is_whole(verdict.explain())
            for step in verdict.steps:
                check_argument(Position(step.board), step)
            verdicts.append(((cell, digit), verdict))
        hint = board.hint(cell=cell)
        assert (hint.cell, hint.digit) == (cell, grid[cell])
        for step in hint.steps:
            check_argument(Position(step.board), step)
    for mark, verdict in verdicts:
        check_verdict(position, mark, verdict.steps, is_true=verdict.right)


@pytest.mark.parametrize(("name", "seed"), list(product([*SHAPING, "renban", "no_difference", *MIXTURES], SEEDS)))
def test_every_technique_stays_sound(name, seed):
    grid, boards, found = drawn(name, seed)[1], stalls(name, seed), set()
    for board in boards[:: len(boards) // 3 + 1] if SLOW else boards[len(boards) // 4 :: len(boards) // 2]:
        position = Position(board)
        for technique in sh.techniques(rules=True):
            # Every proof of a stalled position is too many, and they are followed above.
            if technique.id != "contradiction":
                steps = sh.find_steps(board, technique)
                assert_true_of(grid, steps)
                for step in steps[:: len(steps) // 4 + 1]:
                    check_step(position, step)
                found |= {technique.family for _ in steps}
    assert found - {"singles", "rules"}


@pytest.mark.parametrize("lang", LANGUAGES)
@each_puzzle
def test_words_at_every_level_keep_the_digit_for_the_answer(name, seed, lang):
    for hint in hints(name, seed):
        *lower, pattern, answer = told = [hint.explain(reveal, lang=lang) for reveal in REVEALS]
        symbol, cell = GREEK[hint.digit - 1], rf"{name_of(hint.cell)}(?!\d)"
        assert all(map(is_whole, told)), told
        assert symbol in answer and len(set(told)) == len(told)
        assert not re.search(f"[{GREEK}]", "".join(lower))
        # A rule or a list of ways may name the digit, but nothing may conclude that it is the cell's.
        assert not re.search(
            rf"(So|;) (r\w+, | ?r\w+ and )*{cell}(,? r\w+| and)* (is|can only be) {symbol}[.;]", pattern
        )
    for step in sample(list(by_proof(name, seed)), 20):
        assert all(is_whole(step.explain(reveal, lang=lang)) for reveal in ("technique", "pattern", "answer"))


def slips(board, grid):
    """Nearly full boards, each with the cell of one entry that is wrong by the added rules alone."""
    bare, rules = Position(sh.Board(board.givens)), Position(board).rules
    for cell in open_cells(board):
        for digit in bare.candidates[cell]:
            changed = grid.copy()
            changed[cell] = digit
            if not all(rule.holds(changed) for rule in rules.added):
                for peer in bare.rules.peers[cell]:
                    changed[peer] *= changed[peer] != digit
                yield sh.Board(board.givens, entries=changed, rules=board.to_dict()["rules"]), cell


@each_type
def test_a_digit_that_breaks_only_a_rule_is_told_which(name, seed):
    board, grid = drawn(name, seed)
    in_error, in_hint = CALLED.get(name, [name.replace("_", " ")] * 2)
    # A rule may still be met in the cells that were cleared to make room.
    plain = [(wrong, cell) for wrong, cell in slips(board, grid) if wrong.conflicts()]
    assert plain
    for wrong, cell in sample(plain, 3):
        with pytest.raises(sh.ConflictError, match=in_error):
            wrong.solve()
        hint = wrong.hint()
        assert (hint.kind, hint.cell, hint.digit, wrong.mistakes()) == ("mistake", cell, grid[cell], [cell])
        assert cell in wrong.conflicts()
        assert re.search(f"breaks a rule: .*{in_hint}|already in r", hint.explain("pattern"))
        for lang in LANGUAGES:
            *lower, answer = told = [in_greek(wrong).hint().explain(reveal, lang=lang) for reveal in REVEALS]
            assert all(map(is_whole, told)), told
            assert GREEK[hint.digit - 1] in answer
            assert not re.search(f"[{GREEK}]", "".join(lower[:3]))


@each_type
def test_a_full_grid_is_solved_only_if_every_rule_holds(name, seed):
    board, grid = drawn(name, seed)
    rules, verdicts = Position(board).rules.added, set()
    with_digits_swapped = [np.select([grid == digit, grid == 2], [2, digit], grid) for digit in range(1, 10)]
    with_rows_swapped = [grid[np.r_[:top, top + 1, top, top + 2 : 9]] for top in (0, 1, 3, 4, 6, 7)]
    for swapped in with_digits_swapped + with_rows_swapped:
        full = sh.Board(swapped, rules=board.to_dict()["rules"])
        assert full.is_solved == (not full.conflicts()) == all(rule.holds(swapped) for rule in rules)
        verdicts.add(full.is_solved)
    assert verdicts == {True, False}


@each_puzzle
def test_a_rating_is_no_easier_than_its_techniques(name, seed):
    board = drawn(name, seed)[0]
    rating = board.rate()
    assert rating.counts[rating.technique] and 1 <= rating.score < sh.Technique("contradiction").difficulty
    if name in TYPES and name not in SHAPING:
        assert "rules" in {technique.family for technique in sh.techniques(rules=True) if technique.id in rating.counts}


@each_puzzle
def test_saved_forms_come_back(name, seed):
    hardest = max(hints(name, seed), key=lambda hint: len(hint.steps))
    proof = max(by_proof(name, seed), key=lambda step: step.difficulty)
    for value in (hardest, *hardest.steps, proof, drawn(name, seed)[0].walkthrough()):
        opened = type(value).from_dict(json.loads(json.dumps(value.to_dict())))
        assert opened.to_dict() == pickle.loads(pickle.dumps(value)).to_dict() == value.to_dict()
        assert opened.explain() == value.explain()


def test_a_batch_has_other_rules_in_each_row():
    boards, grids = zip(*(drawn(name) for name in NAMES if drawn(name)[0].layout == sh.Layout()), strict=True)
    bare = sh.Board(boards[0].givens)
    solved = sh.solve_many([*boards, bare], threads=2)
    assert list(solved.status) == ["unique"] * len(boards) + ["multiple"]
    assert (solved.solutions[:-1] == grids).all()
    assert sh.rate_many(boards, threads=2).score.tolist() == pytest.approx([board.rate().score for board in boards])
    hinted, alone = sh.hint_many(boards, threads=2), [board.hint() for board in boards]
    assert list(zip(map(tuple, hinted.cell), hinted.digit, strict=True)) == [(hint.cell, hint.digit) for hint in alone]


def board_of(row):
    size, maps = row["size"], [rule["map"] for rule in row["rules"] if rule["type"] == "regions"]
    layout = sh.Layout(regions=re.findall("." * size, maps[0])) if maps else None
    return sh.Board(row["givens"], rules=row["rules"], layout=layout)


@pytest.fixture(scope="module")
def published(corpus):
    rows = list(map(json.loads, (corpus / "rules/variants.jsonl").read_text().splitlines()))
    assert len(rows) == 248
    refused = [row for row in rows if "skyscraper" in {rule["type"] for rule in row["rules"]}]
    return [row for row in rows if row not in refused], refused


def test_published_solutions(published):
    supported, refused = published
    for row in supported:
        solved = board_of(row).solve(unique=True)
        assert solved.to_line() == row["solution"], row["id"]
        assert all(rule.holds(solved) for rule in Position(solved).rules.added), row["id"]
    assert refused
    for row in refused:
        with pytest.raises(sh.ParseError, match='"skyscraper", which is not supported'):
            board_of(row)


def test_hints_on_published_puzzles(published):
    rows, counts = sample(published[0], 20), Counter()
    for row in rows:
        board = board_of(row)
        # A quick run leaves out the long proofs, and so may stall.
        options = {"timeout": 10} if SLOW else {"techniques": QUICK}
        with contextlib.suppress(TimeoutError):
            steps = board.walkthrough(**options)
            assert_true_of(board.solve(), steps)
            counts.update(steps=len(steps), finished=not check_steps(Position(board), steps).candidates)
    print(f"{len(rows)} puzzles: {dict(counts)}")
    assert counts["finished"] > len(rows) / 2
