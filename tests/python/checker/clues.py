"""What the clues of a step or a proof state."""

from collections import Counter
from functools import cache
from operator import ne

from .meanings import Sum
from .position import require


def ways_of(rules, clue):
    """The ways to meet a clue of either kind, each a list of sums and conditions."""
    if "cells" not in clue:
        return [[sum_of(rules, clue)]]
    return ways_within(rule_of(rules, clue), tuple(map(tuple, clue["cells"])))


def rule_of(rules, clue):
    require(not clue["units"] and len(clue["rules"]) == 1, f"{clue} is not one rule")
    (place,) = clue["rules"]
    require(place in range(len(rules.added)), f"there is no rule {place}")
    return rules.added[place]


@cache
def ways_within(rule, cells):
    """All that a rule says of these cells alone, but for who sees whom."""
    require(len(set(cells)) == len(cells), f"{cells} has a repeat")
    within = set(cells).issuperset
    ways = [[claim for claim in way if claim.test is not ne and within(claim.cells)] for way in rule.ways]
    spoken_of = {cell for way in ways for claim in way for cell in claim.cells}
    require(cells and spoken_of == set(cells), f"the {rule.type} does not speak of all of {cells}")
    return ways


def sum_of(rules, clue):
    """Some whole units less some cages."""
    require("cells" not in clue, f"{clue} is no sum")
    weights, total = Counter(), 0
    for unit in map(tuple, clue["units"]):
        require(unit in rules.units, f"the grid has no {unit}")
        weights.update(rules.units[unit])
        total += sum(rules.digits)
    for place in clue["rules"]:
        require(place in rules.cages and rules.cages[place].sum is not None, f"rule {place} has no sum")
        weights.subtract(rules.cages[place].cells)
        total -= rules.cages[place].sum
    return Sum({cell: weight for cell, weight in sorted(weights.items()) if weight}, total)


def open_sides(position, stated):
    """A sum's open cells that are added and those that are subtracted, with the signs turned if none is added."""
    added, subtracted = (
        {cell for cell, weight in stated.weights.items() if weight == sign and cell in position.candidates}
        for sign in (1, -1)
    )
    return (added, subtracted) if added else (subtracted, added)
