"""A unit with one open cell, a digit with one place, and a cell with one digit."""

from functools import partial

from ..evidence import Part, Shape
from ..position import BOXES, LINES, kinds, one, require


def full_house(evidence):
    position, unit = evidence.position, evidence.part("base").unit
    cells = evidence.rules.units[unit]
    cell = one(cells - position.filled.keys(), "open cell")
    digit = one(position.digits_in([cell]), "candidate")
    return Shape([Part("base", [unit], [cell])], cells - {cell}, placed=[(cell, digit)])


def hidden(allowed_kinds, evidence):
    base = evidence.part("base")
    require(kinds(base.units) <= allowed_kinds, "the unit is of another kind")
    cell = one(evidence.position.places(base.unit, base.digit), "place")
    return Shape(
        [Part("base", base.units, [cell], base.digits)], [(base.unit, base.digit)], placed=[(cell, base.digit)]
    )


def naked(evidence):
    base = evidence.whole_cell("base", evidence.part("base").cell)
    return Shape([base], base.cells, placed=[(base.cell, base.digit)])


DEFINITIONS = {
    "full_house": full_house,
    "hidden_single_box": partial(hidden, BOXES - {"group"}),
    "hidden_single_line": partial(hidden, LINES | {"group"}),
    "naked_single": naked,
}
