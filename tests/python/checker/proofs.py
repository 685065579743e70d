"""Proofs by contradiction, followed one inference at a time with no search."""

from .position import options, require


def mark_of(triple):
    row, column, digit = triple
    return (row, column), digit


def check_proof(position, proof, true=(), false=()):
    """Confirms that `proof` refutes its assumption. Returns the earlier conclusions that it could have used."""
    true, false = [*true, mark_of(proof["assumed"])], list(false)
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
        else:
            mark = mark_of(inference["forced"])
            require(survivors(inference["because"]) == {mark}, f"{mark} is not forced")
            true.append(mark)
            concluded.append(("true", mark))
    require(not survivors(proof["impossible"]), "the proof ends in no impossibility")
    require(used >= set(concluded), f"the proof never uses {set(concluded) - used}")
    return used
