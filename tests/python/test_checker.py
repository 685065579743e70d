"""The independent checker refuses forged steps."""

import re
from functools import cache
from types import SimpleNamespace

import pytest
import sudoku_hint as sh
from checker import Position, Rejected, check_hint, check_step, check_verdict
from checker.evidence import subject
from checker.families import DEFINITIONS
from checker.proofs import check_proof
from forging import Forger, forged, spread
from hinting import hard_puzzles, hints_to_the_end, pencil_mark_puzzle, steps_by_form
from ruled import BY_PROOF, SHAPING, TYPES, drawn
from slow import SLOW

IDS = [technique.id for technique in sh.techniques(rules=True)]
OF_CLUES = [id for id in IDS if sh.Technique(id).family in ("cages", "rules")]
#: Those whose facts are as few and as weak as their result allows.
RELAXED = [id for id in OF_CLUES if id != "rule_pointing"]
PROVED = ["contradiction", "nishio"]

FISH = {form + size for form in ("", "finned_", "sashimi_") for size in ("x_wing", "swordfish", "jellyfish")}
#: The techniques that each one takes in as special cases. Every step of those is also a step of it.
TAKES_IN = {
    "franken_fish": FISH,
    "mutant_fish": {*FISH, "franken_fish"},
    "turbot_fish": {"skyscraper", "two_string_kite"},
    "two_strong_links": {"skyscraper", "two_string_kite", "turbot_fish", "empty_rectangle"},
    "aic": {"x_chain", "xy_chain", "nice_loop"},
    "grouped_aic": {"x_chain", "xy_chain", "nice_loop", "aic"},
    "als_aic": {"x_chain", "xy_chain", "nice_loop", "aic", "grouped_aic"},
    "als_chain": {"als_xy_wing"},
    "contradiction": {"nishio"},
}
#: Groups of techniques that have some steps in common, such as an X-chain that closes into a loop.
OVERLAP = [
    {"x_chain", "nice_loop"},
    {"xy_chain", "nice_loop"},
    {"turbot_fish", "empty_rectangle"},
    {"remote_pair", "xy_chain"},
    {"remote_pair", "aic"},
    {"remote_pair", "grouped_aic"},
    {"remote_pair", "als_aic"},
]
#: A colour's cells may be false both ways: as a wrap, and because a trap catches them.
#: What the digits on the board show of a clue, its pencil marks show too.
OVERLAPPING_VARIANTS = {
    "multi_colouring": {"trap", "wrap"},
    "cage_combinations": {"plain", "narrowed"},
    "clue_limits": {"cell", "plain", "narrowed"},
}
#: Changes that can leave a true account of the same step, because the order or the choice means nothing.
HARMLESS = {
    "parts": {
        "xy_wing|xyz_wing": "1 and 2 swapped",
        "aligned_.*|template": "[1-9]\\d* and \\d+ swapped",
        "als_xz": "0 and 2 swapped",
    },
    "links": {".*_colouring": ".* swapped|.* reversed"},
}


@cache
def samples(technique):
    """Steps of each of its variants, each with its position."""
    found = [steps for (form, _), steps in steps_by_form().items() if form.id == technique]
    steps = [steps[index] for steps in found for index in spread(steps, 9 if SLOW else 2)]
    if technique == "contradiction":
        steps.append(shortest_nested_proof())
    return [(Position(step.board), step) for step in steps]


def shortest_nested_proof():
    steps = (step for hint in hints_to_the_end(pencil_mark_puzzle(0)) for step in hint.steps)
    return min((step for step in steps if step.pattern["variant"] == "nested"), key=lambda step: len(str(step.pattern)))


def passes(position, step):
    try:
        check_step(position, step)
    except Rejected:
        return False
    return True


def is_harmless(technique, key, what):
    patterns = HARMLESS.get(key, {}).items()
    return any(re.fullmatch(ids, technique) and re.fullmatch(changes, what) for ids, changes in patterns)


def assert_all_refused(technique, key, spoil):
    for position, step in samples(technique):
        genuine = forged(step)
        original = genuine.pattern.get(key, [])
        forgeries = [(what, value) for what, value in spoil(Forger(position), original) if value != original]
        accepted = [what for what, value in forgeries if passes(position, forged(genuine, **{key: value}))]
        assert forgeries
        assert not [what for what in accepted if not is_harmless(technique, key, what)], genuine


def test_every_technique_has_a_definition():
    assert sorted(DEFINITIONS) == sorted(IDS)


@pytest.mark.parametrize("technique", IDS)
def test_a_step_passes_whole_or_with_one_of_its_eliminations(technique):
    assert samples(technique)
    for position, step in samples(technique):
        check_step(position, forged(step))
        check_step(position, forged(step, eliminations=step.eliminations[-1:]))


@pytest.mark.parametrize("technique", IDS)
def test_a_step_passes_only_under_its_own_names(technique):
    forms = {(form.id, variant) for form, variant in steps_by_form()}
    wider = {other for other, cases in TAKES_IN.items() if technique in cases}
    kin = wider.union(TAKES_IN.get(technique, ()), *(group for group in OVERLAP if technique in group))
    for position, step in samples(technique):
        step, variant = forged(step), step.pattern["variant"]
        names = forms | {(other, form) for other in IDS for form in (variant, "plain")} | {(technique, "nonsense")}
        accepted = {(id, form) for id, form in names if passes(position, forged(step, technique=id, variant=form))}
        own = {form for id, form in accepted if id == technique}
        assert variant in own
        assert own <= OVERLAPPING_VARIANTS.get(technique, {variant})
        assert wider <= {id for id, _ in accepted} - {technique} <= kin


@pytest.mark.parametrize("technique", IDS)
def test_forged_parts(technique):
    assert_all_refused(technique, "parts", Forger.parts)


@pytest.mark.parametrize("technique", IDS)
def test_forged_links(technique):
    assert_all_refused(technique, "links", Forger.links)


@pytest.mark.parametrize("technique", PROVED)
def test_forged_proofs(technique):
    assert_all_refused(technique, "proof", Forger.proof)


@pytest.mark.parametrize("technique", [id for id in IDS if id not in PROVED])
def test_a_stray_proof(technique):
    proof = samples("nishio")[0][1].pattern["proof"]
    assert_all_refused(technique, "proof", lambda *_: [("added", proof)])


@pytest.mark.parametrize("technique", OF_CLUES)
def test_forged_clues(technique):
    assert_all_refused(technique, "clues", Forger.clues)


@pytest.mark.parametrize("technique", RELAXED)
def test_a_clue_needs_each_of_its_facts(technique):
    tried = 0
    for position, step in samples(technique):
        facts = step.pattern["facts"]
        for index, fact in enumerate(facts):
            tried += 1
            weaker = [*facts[:index], Forger(position).widened(fact), *facts[index + 1 :]]
            is_filled = fact.get("cell") in position.filled
            assert is_filled or not passes(position, forged(step, facts=weaker)), fact
        # A clue's bridge shows the cells of its fact, so there the parts would object first.
        if facts and (technique != "clue_neighbours" or step.pattern["parts"][1]["role"] != "bridge"):
            with pytest.raises(Rejected, match="the clues do not"):
                check_step(position, forged(step, facts=list(map(Forger(position).widened, facts))))
    assert tried


@pytest.mark.parametrize("technique", [id for id in IDS if id not in RELAXED])
def test_forged_facts(technique):
    def spoil(forger, facts):
        for index in spread(facts):
            rest = [fact for fact in facts if subject(fact) != subject(facts[index])]
            yield f"{index} dropped", rest
            yield from ((what, [*rest, fact]) for what, fact in forger.fact(facts[index]))
        cell = next(cell for cell in forger.rules.cells if cell not in map(subject, facts))
        yield "a true one added", [*facts, {"cell": cell, "digits": sorted(forger.position.possible(cell))}]

    assert_all_refused(technique, "facts", spoil)


@pytest.mark.parametrize("technique", [id for id in IDS if id not in PROVED + OF_CLUES])
def test_facts_that_are_true_but_prove_nothing(technique):
    """The pattern and its result are right, so only the entailment check can object."""
    for position, step in samples(technique):
        empty = [Forger(position).widened(fact) for fact in step.pattern["facts"]]
        with pytest.raises(Rejected, match="the facts do not"):
            check_step(position, forged(step, facts=empty))


@pytest.mark.parametrize("technique", IDS)
def test_a_true_digit_struck_or_a_false_one_placed(technique):
    for position, step in samples(technique):
        solution = step.board.solve()
        for row, column in position.candidates:
            struck = [*step.eliminations, (row, column, solution[row, column])]
            assert not passes(position, forged(step, eliminations=struck))
        for mark in step.eliminations:
            assert not passes(position, forged(step, placements=[mark], eliminations=[]))
        assert not passes(position, forged(step, placements=[], eliminations=[]))


@pytest.mark.parametrize("type", [type for type in TYPES if type not in SHAPING])
def test_a_step_that_strikes_more_than_its_rule_does(type):
    """The marks are in the clue's own cells, so only the search can object."""
    board, grid = drawn(type)
    steps = [step for step in board.walkthrough() if step.technique == "clue_limits"]
    assert steps
    for step in steps[:3]:
        position = Position(step.board)
        for cell in position.candidates.keys() & step.pattern["clues"][0]["cells"]:
            with pytest.raises(Rejected, match="the clues do not rule out"):
                check_step(position, forged(step, eliminations=[(*cell, grid[cell])]))


@pytest.mark.parametrize("type", ["thermo", "arrow", "between", "sandwich", "no_difference"])
def test_forged_proofs_through_rules(type):
    steps = (step for step in drawn(type)[0].walkthrough(techniques=BY_PROOF) if step.pattern["proof"])
    step = next(step for step in steps if any("clue" in line for line in step.pattern["proof"]["inferences"]))
    position, proof = Position(step.board), step.pattern["proof"]
    check_proof(position, proof)
    index, line = next((index, line) for index, line in enumerate(proof["inferences"]) if "clue" in line)
    for _, spoiled in Forger(position).narrowing(line):
        inferences = [*proof["inferences"][:index], spoiled, *proof["inferences"][index + 1 :]]
        with pytest.raises(Rejected, match=r"the clue does not rule out|does not speak of|there is no rule"):
            check_proof(position, proof | {"inferences": inferences})


def test_a_spare_step():
    board = sh.Technique("hidden_single_box").example
    hint = board.hint()
    spare = next(
        step
        for step in sh.find_steps(board, "hidden_single_box") + sh.find_steps(board, "pointing")
        if step.placements != hint.steps[-1].placements
    )
    padded = SimpleNamespace(steps=[spare, *hint.steps], cell=hint.cell, digit=hint.digit)
    with pytest.raises(Rejected, match="not needed"):
        check_hint(Position(board), padded)


def test_a_verdict_needs_steps_that_settle_its_mark():
    hint = next(hint for hint in hints_to_the_end(hard_puzzles()[0]) if len(hint.steps) > 1)
    position, (row, column, digit) = Position(hint.board), hint.steps[0].eliminations[0]
    true, false = (hint.cell, hint.digit), ((row, column), digit)
    check_verdict(position, true, hint.steps, is_true=True)
    check_verdict(position, false, hint.steps[:1], is_true=False)
    forgeries = [
        (true, hint.steps[:-1], True),
        (true, hint.steps[1:], True),
        (true, hint.steps, False),
        (false, hint.steps, True),
        (false, [], False),
    ]
    for mark, steps, is_true in forgeries:
        with pytest.raises(Rejected):
            check_verdict(position, mark, steps, is_true=is_true)
