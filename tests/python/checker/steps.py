"""Steps confirmed from their pattern alone, and hints that hold nothing spare."""

import sudoku_hint as sh

from .entailment import forces, refutes
from .position import marks, options, require
from .proofs import check_proof, mark_of
from .shapes import check_shape
from .uniqueness import escape

NEEDS_UNIQUENESS = {technique.id for technique in sh.techniques() if technique.family == "uniqueness"}


def check_step(position, step):
    rules, pattern = position.rules, step.pattern
    placements, eliminations = marks(step.placements), marks(step.eliminations)
    require(placements or eliminations, "the step does nothing")
    for cell, digit in placements + eliminations:
        require(digit in position.candidates.get(cell, ()), f"{digit} is no candidate at {cell}")
    for fact in pattern["facts"]:
        require(position.holds(fact), f"{fact} does not hold")
    check_shape(rules, step.technique, pattern)
    if step.technique == "contradiction":
        check_proof(position, pattern["proof"])
        require((placements, eliminations) == ([], [mark_of(pattern["proof"]["assumed"])]), "not what was proved")
        return
    claims = [options(fact) for fact in pattern["facts"]]
    if step.technique in NEEDS_UNIQUENESS:
        claims.append(escape(position, pattern))
    for mark in eliminations:
        require(refutes(rules, claims, mark), f"the pattern does not rule out {mark}")
    for mark in placements:
        require(forces(rules, claims, mark), f"the pattern does not force {mark}")


def check_hint(position, hint):
    """Each step follows from those before it, the last places the digit, and none can be left out."""
    steps = list(hint.steps)
    require(marks(steps[-1].placements) == [(hint.cell, hint.digit)], "the last step is not the placement")
    for index, step in enumerate(steps):
        check_step(position, step)
        is_last = index == len(steps) - 1
        require(is_last or not patterns_hold(position, steps[index + 1 :]), f"step {index} is not needed")
        position = position.after(step)


def patterns_hold(position, steps):
    for step in steps:
        if not all(map(position.holds, step.pattern["facts"])):
            return False
        position = position.after(step)
    return True
