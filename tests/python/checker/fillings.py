"""Whether any digits can meet some clues: one cell after another, with a memory of dead ends."""

from functools import lru_cache
from itertools import product

from .clues import ways_of
from .meanings import Sum
from .position import options


class Puzzle:
    """Some clues, with what a few facts say of their cells and of any others."""

    def __init__(self, rules, clues, facts, other_cells=()):
        self.rules, alternatives = rules, [ways_of(rules, clue) for clue in clues]
        named = [cell for ways in alternatives for way in ways for claim in way for cell in claim.cells]
        named += [tuple(cell) for fact in facts for cell in fact.get("cells", [fact.get("cell")])]
        self.digits = dict.fromkeys([*named, *other_cells], frozenset(rules.digits))
        self.needs = frozenset(options(fact) for fact in facts if "unit" in fact)
        for fact in facts:
            if "cell" in fact:
                self.digits[tuple(fact["cell"])] &= set(fact["digits"])
        likely = ([way for way in ways if all(is_in_reach(it, self.digits) for it in way)] for ways in alternatives)
        self.searches = [Search(rules, [claim for way in ways for claim in way]) for ways in product(*likely)]

    def refutes(self, mark):
        cell, digit = mark
        digits = {cell: frozenset(self.rules.digits)} | self.digits
        return digit not in digits[cell] or not any(it.can_take(mark, digits, self.needs, {}) for it in self.searches)

    def forces(self, mark):
        return all(self.refutes((mark[0], other)) for other in self.rules.digits - {mark[1]})


def is_in_reach(claim, digits):
    if not isinstance(claim, Sum):
        return True
    terms = [[weight * digit for digit in digits[cell]] for cell, weight in claim.weights.items()]
    return all(terms) and sum(map(min, terms)) <= claim.total <= sum(map(max, terms))


@lru_cache(maxsize=100_000)
def passing(test, digits):
    """For each of these sets of digits, those that pass the test with some of the others."""
    rows = [row for row in product(*digits) if test(*row)]
    return [frozenset(row[index] for row in rows) for index in range(len(digits))]


@lru_cache(maxsize=100_000)
def totals_of_differing(terms):
    """What some `(weight, digits)` can total if no digit is taken twice."""
    ways = {(frozenset(), 0)}
    for weight, digits in terms:
        ways = {(taken | {digit}, total + weight * digit) for taken, total in ways for digit in digits - taken}
    return {total for _, total in ways}


def can_total(stated, units, digits):
    totals = {0}
    for unit in units:
        terms = tuple((weight, digits[cell]) for cell, weight in stated.weights.items() if cell in unit)
        totals = {total + more for more in totals_of_differing(terms) for total in totals}
    return stated.total in totals


class Search:
    def __init__(self, rules, claims):
        self.peers, self.dead_ends = rules.peers, set()
        self.sums = [claim for claim in claims if isinstance(claim, Sum)]
        self.conditions = [claim for claim in claims if not isinstance(claim, Sum)]
        self.size, self.cuts = len(rules.digits), rules.partitions

    def can_take(self, mark, digits, needs, chosen):
        """`digits` has the options of the cells that are not yet `chosen`, which have one each."""
        cell, digit = mark
        peers, chosen = self.peers[cell], chosen | {cell: frozenset([digit])}
        digits = {other: left - {digit} if other in peers else left for other, left in digits.items() if other != cell}
        needs = frozenset(need for need in needs if mark not in need)
        known = digits | chosen
        for cells, test in self.conditions:
            known.update(zip(cells, passing(test, tuple(known[other] for other in cells)), strict=True))
        if not all(known.values()) or not all(is_in_reach(each, known) for each in self.sums):
            return False
        if not all(any(digit in digits.get(cell, ()) for cell, digit in need) for need in needs):
            return False
        if not digits:
            return True
        digits = {other: known[other] for other in digits}
        if (state := (frozenset(digits.items()), needs, self._what_lingers(chosen))) in self.dead_ends:
            return False
        # A long sum mostly fails even if only its units of one kind differ, which the search would find out very late.
        is_long = len(digits) > self.size
        if is_long and not all(can_total(each, cut, known) for each in self.sums for cut in self.cuts):
            return False
        cell = next((cell for cell, left in digits.items() if len(left) == 1), next(iter(digits)))
        if any(self.can_take((cell, digit), digits, needs, chosen) for digit in digits[cell]):
            return True
        self.dead_ends.add(state)
        return False

    def _what_lingers(self, chosen):
        """All of the chosen digits that still matters. A condition with one cell to go is in that cell's options."""
        totals = [
            sum(each.weights[cell] * min(chosen[cell]) for cell in chosen.keys() & each.weights) for each in self.sums
        ]
        unfinished = [cells for cells, _ in self.conditions if len(cells) > 2 and len(cells - chosen.keys()) > 1]
        return *totals, *(chosen.get(cell) for cells in unfinished for cell in cells)
