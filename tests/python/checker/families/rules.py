"""Arguments from the ways to meet a rule other than a cage, and from all that a digit's places clash with."""

from ..clues import rule_of, ways_of
from ..evidence import Part, Shape
from ..fillings import Puzzle
from ..position import one, require


def cells_of(clue):
    require("cells" in clue, f"{clue} is no rule")
    return set(map(tuple, clue["cells"]))


def argument(evidence, count, variant="narrowed", digits=()):
    """So many clues, which narrow their own cells."""
    require(len(evidence.clues) == count, f"there must be {count} clues")
    first, *others = map(cells_of, evidence.clues)
    require(not set(evidence.clues[0]["rules"]) & evidence.rules.cages.keys(), "a cage has techniques of its own")
    parts = [Part("base", [], first, digits), *(Part("wing", [], cells) for cells in others)]
    about = first.union(*others)
    own = evidence.position.marks_in(about, evidence.rules.digits)
    return Shape(parts, evidence.subjects & about, own, own, variant=variant, clues=evidence.clues)


def limits(evidence):
    ways = ways_of(evidence.rules, one(evidence.clues, "clue"))
    is_cell_by_cell = len(ways) == 1 and all(len(claim.cells) == 1 for claim in ways[0])
    is_cell_by_cell &= rule_of(evidence.rules, evidence.clues[0]).sum is None
    variant = "narrowed" if evidence.variant == "narrowed" else "cell" if is_cell_by_cell else "plain"
    if variant != "narrowed":
        evidence.require_no_pencil_marks()
    return argument(evidence, 1, variant)


def pointing(evidence):
    digit = evidence.part("base").digit
    shape = argument(evidence, 1, digits=[digit])
    shape.victims, shape.placed = evidence.position.marks_in(evidence.rules.cells, [digit]) - shape.victims, ()
    return shape


def neighbours(evidence):
    """A lone cell, or a unit's need of a digit, that spoils some of a clue's ways."""
    position, shape = evidence.position, argument(evidence, 1)
    own, part = shape.parts[0].cells, one(evidence.parts[1:], "neighbour")
    if part.role == "bridge":
        stated = one((fact for fact in evidence.facts if "unit" in fact), "fact of a unit")
        require(part.cells & own, "the unit needs nothing of the clue")
        shape.parts.append(Part("bridge", [part.unit], map(tuple, stated["cells"]), [part.digit]))
        shape.subjects |= {(part.unit, part.digit)} | evidence.subjects & part.cells
    else:
        require(part.cell in position.candidates.keys() - own, "the neighbour is no open cell beside the clue")
        require(evidence.rules.peers[part.cell] & own, "the neighbour does not see the clue")
        shape.parts.append(Part("pivot", [], [part.cell]))
        shape.subjects.add(part.cell)
    return shape


def linked(evidence):
    shape = argument(evidence, 2)
    first, second = (part.cells for part in shape.parts)
    require(first & second or any(evidence.rules.peers[cell] & second for cell in first), "the clues are not linked")
    return shape


def in_unit(evidence):
    """A unit that is filled as a whole, with the clues that reach into it."""
    shape, unit = argument(evidence, len(evidence.clues) or 1), evidence.part("cover").unit
    cells = evidence.rules.units[unit]
    for clue in evidence.clues:
        ways = rule_of(evidence.rules, clue).ways
        require(any(cells.intersection(claim.cells) for way in ways for claim in way), "a rule is not in the unit")
    shape.parts.append(Part("cover", [unit], cells))
    shape.subjects |= evidence.subjects & cells
    shape.victims = shape.placed = shape.victims | evidence.position.marks_in(cells, evidence.rules.digits)
    return shape


def rule_pointing(evidence):
    """A candidate that sees each of a unit's places for a digit, or cannot go with it by a rule on the two cells."""
    position, rules, base, clues = evidence.position, evidence.rules, evidence.part("base"), evidence.clues
    places, pairs = position.marks_in(rules.units[base.unit], [base.digit]), list(map(cells_of, clues))
    require(places, "the unit has the digit already")
    require(all(len(pair) == 2 for pair in pairs), "a rule must be on two cells")

    def clashes(mark, place):
        ties = [clue for clue, pair in zip(clues, pairs, strict=True) if pair == {mark[0], place[0]}]
        return Puzzle(rules, ties, [{"cell": place[0], "digits": [place[1]]}]).refutes(mark)

    cells = {cell for cell, _ in places}
    victims = [mark for mark in evidence.eliminations if all(clashes(mark, place) for place in places)]
    parts = [Part("base", [base.unit], cells, [base.digit]), *(Part("wing", [], pair) for pair in pairs)]
    return Shape(parts, [(base.unit, base.digit)], victims, variant="narrowed" if clues else "plain", clues=clues)


DEFINITIONS = {
    "clue_limits": limits,
    "clue_pointing": pointing,
    "rule_pointing": rule_pointing,
    "clue_neighbours": neighbours,
    "linked_clues": linked,
    "clues_in_unit": in_unit,
}
