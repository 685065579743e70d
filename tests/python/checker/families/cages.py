"""Arguments from the ways to make one sum, and perhaps from what lies beside it."""

from functools import partial

from ..clues import open_sides, sum_of
from ..evidence import Part, Shape
from ..position import require


def argument(evidence, *, of_units, sizes, variant="narrowed", digits=()):
    """`sizes` says whether so many added and subtracted open cells suit the technique."""
    position, clues = evidence.position, evidence.clues
    require(clues, "there is no sum")
    sums = [sum_of(evidence.rules, clue) for clue in clues]
    for clue in clues:
        require(clue["units"] if of_units else (not clue["units"] and len(clue["rules"]) == 1), "another kind of sum")
    added, subtracted = open_sides(position, sums[0])
    require(sizes(len(added), len(subtracted)), f"{len(added)} cells less {len(subtracted)} is another technique")
    parts = [Part("base", map(tuple, clues[0]["units"]), added, digits)]
    parts += [Part("extra", [], subtracted)] if subtracted else []
    about = {cell for each in sums for cell in each.weights}
    own = position.marks_in(added | subtracted, evidence.rules.digits)
    return Shape(parts, evidence.subjects & about, own, own, variant=variant, clues=sums)


def alone(evidence, **kind):
    require(len(evidence.clues) == 1, "there must be one sum")
    return argument(evidence, **kind)


def one_cell(added, subtracted):
    return (added, subtracted) == (1, 0)


def several_cells(added, subtracted):
    return added > 1 and not subtracted


def last_cell(evidence, of_units):
    shape = alone(evidence, of_units=of_units, sizes=one_cell, variant="")
    shape.victims = ()
    return shape


def combinations(evidence):
    variant = "plain" if evidence.variant == "plain" else "narrowed"
    if variant == "plain":
        evidence.require_no_pencil_marks()
    return alone(evidence, of_units=False, sizes=several_cells, variant=variant)


def pointing(evidence):
    digit = evidence.part("base").digit
    shape = alone(evidence, of_units=False, sizes=several_cells, digits=[digit])
    shape.victims, shape.placed = evidence.position.marks_in(evidence.rules.cells, [digit]) - shape.victims, ()
    return shape


def splitting(evidence):
    require(len(evidence.clues) == 2, "a cage is split in two")
    shape = argument(evidence, of_units=True, sizes=several_cells)
    first, second = (set().union(*open_sides(evidence.position, each)) for each in shape.clues)
    cages = [set(cage.cells) & evidence.position.candidates.keys() for cage in evidence.rules.cages.values()]
    require(not first & second and any(first | second >= cage > cage & first > set() for cage in cages), "no split")
    shape.parts.append(Part("wing", [], second))
    return shape


def neighbours(evidence):
    """Cages, lone cells and units that spoil some of a cage's combinations."""
    position, shape = evidence.position, argument(evidence, of_units=False, sizes=several_cells)
    own, cages = shape.parts[0].cells, [open_sides(position, each)[0] for each in shape.clues[1:]]
    require(len(evidence.parts) > 1, "there is no neighbour")
    for part in evidence.parts[1:]:
        require(part not in shape.parts, f"{part} is shown twice")
        if part.role == "bridge":
            shape.parts.append(Part("bridge", [part.unit], evidence.rules.units[part.unit] & own, [part.digit]))
            shape.subjects.add((part.unit, part.digit))
            continue
        if part.role == "wing" and cages:
            shape.parts.append(Part("wing", [], cages.pop(0)))
        else:
            shape.parts.append(Part("pivot", [], [part.cell]))
            shape.subjects.add(part.cell)
        require(all(own <= evidence.rules.peers[cell] for cell in part.cells), "a neighbour must see the whole cage")
    require(not cages, "a cage is not shown")
    return shape


DEFINITIONS = {
    "cage_last_cell": partial(last_cell, of_units=False),
    "cage_combinations": combinations,
    "rule_of_45": partial(last_cell, of_units=True),
    "innies_and_outies": partial(alone, of_units=True, sizes=several_cells),
    "cage_pointing": pointing,
    "cage_splitting": splitting,
    "cage_neighbours": neighbours,
    "innie_outie_difference": partial(alone, of_units=True, sizes=lambda added, subtracted: added and subtracted),
}
