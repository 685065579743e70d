"""Proofs by contradiction, followed one inference at a time. The only search is within one clue."""

from .fillings import Puzzle
from .position import options, require


def mark_of(triple):
    row, column, digit = triple
    return (row, column), digit


def check_proof(position, proof, true=(), false=()):
    """Confirms that `proof` refutes its assumption. Returns the earlier conclusions that it could have used."""
    cell, digit = assumed = mark_of(proof["assumed"])
    require(digit in position.candidates.get(cell, ()), f"the assumption {assumed} is no candidate")
    true, false = [*true, assumed], list(false)
    concluded, used = [], set()

    def survivors(fact):
        require(position.holds(fact), f"{fact} does not hold")
        left = set()
        for option in options(fact):
            causes = {("true", mark) for mark in true if position.rules.clash(mark, option)}
            causes |= {("false", option)} if option in false else set()
            used.update(causes)
            if not causes:
                left.add(option)
        return left

    for inference in proof["inferences"]:
        if "refuted" in inference:
            used |= check_proof(position, inference["refuted"], true, false)
            false.append(mark_of(inference["refuted"]["assumed"]))
            concluded.append(("false", false[-1]))
        elif "clue" in inference:
            removed = [mark_of(triple) for triple in inference["removed"]]
            facts = [{"cell": f["cell"], "digits": [d for _, d in survivors(f)]} for f in inference["because"]]
            puzzle = Puzzle(position.rules, [inference["clue"]], facts)
            require(removed and all(map(puzzle.refutes, removed)), f"the clue does not rule out {removed}")
            false += removed
            concluded += [("false", mark) for mark in removed]
        else:
            mark = mark_of(inference["forced"])
            require(survivors(inference["because"]) == {mark}, f"{mark} is not forced")
            require(mark not in true, f"{mark} is known already")
            true.append(mark)
            concluded.append(("true", mark))
    require(not survivors(proof["impossible"]), "the proof ends in no impossibility")
    require(used >= set(concluded), f"the proof never uses {set(concluded) - used}")
    return used


def facts_in(proof):
    for inference in proof["inferences"]:
        if "refuted" in inference:
            yield from facts_in(inference["refuted"])
        else:
            yield from inference["because"] if "clue" in inference else [inference["because"]]
    yield proof["impossible"]
