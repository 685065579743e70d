"""Steps confirmed from their pattern alone, and hints that hold nothing spare."""

import sudoku_hint as sh

from .entailment import forces, refutes
from .evidence import Evidence
from .families import DEFINITIONS
from .fillings import Puzzle
from .position import marks, options, require
from .proofs import check_proof

NEEDS_UNIQUENESS = {technique.id for technique in sh.techniques() if technique.family == "uniqueness"}


def check_step(position, step):
    """The step shows what its technique's definition asks for, and its facts hold and force its result."""
    evidence = Evidence(position, step)
    results = evidence.placements + evidence.eliminations
    require(results, "the step does nothing")
    for cell, digit in results:
        require(digit in position.candidates.get(cell, ()), f"{digit} is no candidate at {cell}")
    require(
        evidence.rules.has_only_units or step.technique not in NEEDS_UNIQUENESS, "a rule can tell two solutions apart"
    )
    shape = DEFINITIONS[step.technique](evidence)
    check_shape(evidence, shape)
    for fact in evidence.facts:
        require(position.holds(fact), f"{fact} does not hold")
    # A proof has been followed line by line, which leaves nothing to search for.
    if shape.clues:
        check_clues(evidence.rules, step)
    elif shape.proof is None:
        check_entailment(evidence.rules, evidence.facts, step, shape.escape)


def check_shape(evidence, shape):
    require(evidence.variant == shape.variant, f"the variant is {shape.variant!r}, not {evidence.variant!r}")
    require(evidence.parts == list(shape.parts), f"the parts are {shape.parts}, not {evidence.parts}")
    require(evidence.links == list(shape.links), "the pattern does not have these links")
    require(evidence.proof == shape.proof, "the pattern has no proof")
    require(len(evidence.clues) == len(shape.clues), "the technique uses no clue")
    require(all(evidence.clues.count(clue) == 1 for clue in evidence.clues), "a clue is shown twice")
    unmatched = evidence.subjects ^ set(shape.subjects)
    require(not unmatched, f"the facts and the pattern differ on {unmatched}")
    strays = (set(evidence.eliminations) - set(shape.victims)) | (set(evidence.placements) - set(shape.placed))
    require(not strays, f"the technique says nothing of {strays}")


def check_entailment(rules, facts, step, escape=None):
    claims = [options(fact) for fact in facts] + ([escape] if escape else [])
    for mark in marks(step.eliminations):
        require(refutes(rules, claims, mark), f"the facts do not rule out {mark}")
    for mark in marks(step.placements):
        require(forces(rules, claims, mark), f"the facts do not force {mark}")


def check_clues(rules, step):
    filled = [tuple(cell) for part in step.pattern["parts"] if part["role"] == "cover" for cell in part["cells"]]
    puzzle = Puzzle(rules, step.pattern["clues"], step.pattern["facts"], filled)
    for mark in marks(step.eliminations):
        require(puzzle.refutes(mark), f"the clues do not rule out {mark}")
    for mark in marks(step.placements):
        require(puzzle.forces(mark), f"the clues do not force {mark}")


def check_argument(position, step):
    """Only that the facts hold and force the result. An easiest way that cannot be replayed keeps its steps as they
    were found, so their parts may name a candidate that is gone. A deadly pattern is then left to the solution."""
    facts = step.pattern["facts"]
    for fact in facts:
        require(position.holds(fact), f"{fact} does not hold")
    if proof := step.pattern["proof"]:
        check_proof(position, proof)
        require(not step.placements and marks(step.eliminations) == marks([proof["assumed"]]), "that is not proved")
    elif "clues" in step.pattern:
        check_clues(position.rules, step)
    elif step.technique not in NEEDS_UNIQUENESS:
        check_entailment(position.rules, facts, step)


def check_steps(position, steps):
    """Each step follows from those before it. Returns the position after the last."""
    for step in steps:
        check_step(position, step)
        position = position.after(step)
    return position


def check_hint(position, hint, check=check_step):
    """Each step follows from those before it, the last places the digit, and none can be left out."""
    steps = list(hint.steps)
    require(marks(steps[-1].placements) == [(hint.cell, hint.digit)], "the last step is not the placement")
    for index, step in enumerate(steps):
        check(position, step)
        is_last = index == len(steps) - 1
        require(is_last or not patterns_hold(position, steps[index + 1 :]), f"step {index} is not needed")
        position = position.after(step)


def check_verdict(position, mark, steps, *, is_true):
    """The steps settle a `(cell, digit)` mark: they place it if it is true, and otherwise rule it out."""
    cell, digit = mark
    after = check_steps(position, steps)
    is_settled = after.filled.get(cell) == digit if is_true else digit not in after.possible(cell)
    require(is_settled, f"the steps do not settle {mark}")


def patterns_hold(position, steps):
    for step in steps:
        facts, shown = step.pattern["facts"], {cell for part in step.pattern["parts"] for cell in part["cells"]}
        # A sum is told without its filled cells, and one candidate left is not the same.
        unshown = {fact.get("cell") for fact in facts if "clues" in step.pattern} - shown
        if not all(map(position.holds, facts)) or unshown & position.candidates.keys():
            return False
        position = position.after(step)
    return True
