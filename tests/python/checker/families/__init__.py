"""Each technique's definition: a function from a step's `Evidence` to the `Shape` that it must have."""

from . import (
    assumption,
    cages,
    chains,
    colouring,
    fish,
    intersections,
    locked_sets,
    rules,
    singles,
    subsets,
    uniqueness,
    wings,
)

FAMILIES = [singles, intersections, subsets, fish, wings, uniqueness, chains, colouring, locked_sets, assumption]
FAMILIES += [cages, rules]
DEFINITIONS = {id: definition for family in FAMILIES for id, definition in family.DEFINITIONS.items()}
