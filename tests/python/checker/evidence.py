"""What a step shows, as sets that can be compared, and what its technique's definition says that it should show."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .position import marks, one, require


class Part:
    def __init__(self, role, units=(), cells=(), digits=()):
        self.role, self.units, self.cells, self.digits = role, list(units), set(cells), set(digits)

    unit = property(lambda self: one(self.units, f"unit in the {self.role}"))
    cell = property(lambda self: one(self.cells, f"cell in the {self.role}"))
    digit = property(lambda self: one(self.digits, f"digit in the {self.role}"))

    def __eq__(self, other):
        return vars(self) == vars(other)

    def __repr__(self):
        return f"{self.role}({self.units}, {sorted(self.cells)}, {sorted(self.digits)})"


class Node(NamedTuple):
    """The claim that a digit is in one of some cells."""

    cells: frozenset
    digit: int

    @classmethod
    def of(cls, mark):
        return cls(frozenset([mark[0]]), mark[1])

    @property
    def marks(self):
        return {(cell, self.digit) for cell in self.cells}


class Link(NamedTuple):
    start: Node
    end: Node
    strong: bool

    @property
    def cells(self):
        return self.start.cells | self.end.cells


def subject(fact):
    """What a fact is about: a cell, or a `(unit, digit)`."""
    return tuple(fact["cell"]) if "cell" in fact else (tuple(fact["unit"]), fact["digit"])


class Evidence:
    def __init__(self, position, step):
        pattern = step.pattern
        self.position, self.rules = position, position.rules
        self.placements, self.eliminations = marks(step.placements), marks(step.eliminations)
        self.variant, self.facts, self.proof = pattern["variant"], pattern["facts"], pattern["proof"]
        self.clues = pattern.get("clues", [])
        self.subjects = set(map(subject, self.facts))
        self.parts = [self._part(part) for part in pattern["parts"]]
        self.links = [Link(self._node(x["from"]), self._node(x["to"]), x["strong"]) for x in pattern["links"]]

    def _part(self, part):
        units = _distinct(map(tuple, part["units"]), self.rules.units, may_repeat=part["role"] == "bridge")
        cells = _distinct(map(tuple, part["cells"]), self.rules.peers)
        return Part(part["role"], units, cells, _distinct(part["digits"], self.rules.digits))

    def _node(self, node):
        cells = frozenset(_distinct(map(tuple, node["cells"]), self.rules.peers))
        require(cells and self.position.holders(cells, node["digit"]) == cells, f"{node} is not made of candidates")
        return Node(cells, node["digit"])

    def parts_in(self, role, count=None):
        parts = [part for part in self.parts if part.role == role]
        require(count in (None, len(parts)), f"there must be {count} of {role}, not {len(parts)}")
        return parts

    def part(self, role):
        return self.parts_in(role, 1)[0]

    def require_no_pencil_marks(self):
        for fact in self.facts:
            if (cell := tuple(fact.get("cell", ()))) in self.position.candidates:
                seen = {self.position.filled.get(peer) for peer in self.rules.peers[cell]}
                require(self.rules.digits - seen <= set(fact["digits"]), f"{fact} needs pencil marks")

    def whole_cell(self, role, cell):
        """The part that shows an open cell with all its candidates."""
        return Part(role, [], [cell], self.position.digits_in([cell]))


def _distinct(items, known, may_repeat=False):
    items = list(items)
    require(all(item in known for item in items), f"the grid does not have all of {items}")
    require(may_repeat or len(set(items)) == len(items), f"{items} has a repeat")
    return items


@dataclass
class Shape:
    """All that a step must show, worked out from the position and the few things that pick out its pattern."""

    parts: Sequence[Part]
    #: What its facts are about. Whether they say enough is for the entailment check.
    subjects: Collection
    #: The marks that it may remove, and those that it may place. It need not take them all.
    victims: Collection = ()
    placed: Collection = ()
    variant: str = ""
    links: Sequence[Link] = ()
    proof: dict | None = None
    #: One for each clue that it uses.
    clues: Sequence = ()
    #: In a deadly pattern, the marks of which one must be true for the puzzle to have one solution.
    escape: frozenset | None = None
