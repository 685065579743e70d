"""The rules of the game and a position under them, worked out afresh from a board's plain data."""

import copy
import json
from functools import cache
from itertools import product

from .meanings import Rule


class Rejected(AssertionError):
    pass


def require(condition, why):
    if not condition:
        raise Rejected(why)


def one(items, what):
    items = list(items)
    require(len(items) == 1, f"there must be one {what}, not {len(items)}")
    return items[0]


BOXES, LINES = {"box", "window", "group"}, {"row", "column", "diagonal"}


def kinds(units):
    return {kind for kind, _ in units}


class Rules:
    def __init__(self, layout, added):
        size, regions = layout.size, layout.regions
        self.added = added = [Rule(plain, regions) for plain in added]
        self.has_only_units = all(rule.type in ("diagonal", "disjoint_groups") for rule in added)
        #: By their place among the board's rules.
        self.cages = {place: rule for place, rule in enumerate(added) if rule.type == "cage"}
        directions = {"down", "up"} if layout.diagonals else {rule.plain.get("direction") for rule in added}
        self.digits = set(range(1, size + 1))
        self.cells = list(product(range(size), repeat=2))
        self.units = {}
        for row, column in self.cells:
            names = [("row", row), ("column", column), ("box", regions[row][column])]
            names += [("diagonal", 0)] if "down" in directions and row == column else []
            names += [("diagonal", 1)] if "up" in directions and row + column == size - 1 else []
            if layout.windows and {row, column} <= {1, 2, 3, 5, 6, 7}:
                names.append(("window", 2 * (row > 4) + (column > 4)))
            for name in names:
                self.units.setdefault(name, set()).add((row, column))
        for rule in added:
            if rule.type == "disjoint_groups":
                self.units |= {("group", place): set(cells) for place, cells in enumerate(rule.groups())}
        whole_kinds = kinds(self.units) - {"diagonal", "window"}
        #: For each kind of unit that covers the grid, their cells.
        self.partitions = [[cells for name, cells in self.units.items() if name[0] == kind] for kind in whole_kinds]
        groups = [*self.units.values(), *(pair for rule in added for pair in rule.differing())]
        self.peers = {cell: set().union(*(group for group in groups if cell in group)) - {cell} for cell in self.cells}

    def clash(self, first, second):
        """Whether two `(cell, digit)` marks cannot both be true."""
        if first[0] == second[0]:
            return first[1] != second[1]
        return first[1] == second[1] and first[0] in self.peers[second[0]]

    def cells_of(self, units):
        return set().union(*(self.units[unit] for unit in units))

    def units_holding(self, cells):
        return [name for name, unit in self.units.items() if cells <= unit]


@cache
def rules_of(layout, added_as_json):
    return Rules(layout, json.loads(added_as_json))


def options(fact):
    """The marks of which a fact says that one is true."""
    if "cell" in fact:
        return frozenset((tuple(fact["cell"]), digit) for digit in fact["digits"])
    return frozenset((tuple(cell), fact["digit"]) for cell in fact["cells"])


def marks(triples):
    return [((row, column), digit) for row, column, digit in triples]


class Position:
    def __init__(self, board):
        self.rules = rules = rules_of(board.layout, json.dumps(board.to_dict().get("rules", [])))
        rows, givens, allowed, notes = (
            board.to_list(),
            board.givens.tolist(),
            board.allowed.tolist(),
            board.notes.tolist(),
        )
        self.givens = {(r, c) for r, c in rules.cells if givens[r][c]}
        self.allowed = {(r, c): {d for d in rules.digits if allowed[r][c][d - 1]} for r, c in rules.cells}
        self.filled = {(r, c): rows[r][c] for r, c in rules.cells if rows[r][c]}
        self.candidates = {}
        for r, c in set(rules.cells) - set(self.filled):
            noted = {d for d in rules.digits if notes[r][c][d - 1]} or rules.digits
            seen = {self.filled.get(peer) for peer in rules.peers[r, c]}
            self.candidates[r, c] = (self.allowed[r, c] & noted) - seen

    def possible(self, cell):
        return {self.filled[cell]} if cell in self.filled else self.candidates[cell]

    def digits_in(self, cells):
        """The candidates of these cells, which must be open."""
        require(all(cell in self.candidates for cell in cells), f"not all of {sorted(cells)} are open")
        return set().union(*(self.candidates[cell] for cell in cells))

    def holders(self, cells, digit):
        return {cell for cell in cells if digit in self.candidates.get(cell, ())}

    def places(self, unit, digit):
        return self.holders(self.rules.units[unit], digit)

    def marks_in(self, cells, digits):
        return {(cell, digit) for digit in digits for cell in self.holders(cells, digit)}

    def rivals(self, marks):
        """The candidates that are false whichever of these marks is true."""
        cell, digit = min(marks)
        near = self.marks_in(self.rules.peers[cell], [digit]) | self.marks_in([cell], self.rules.digits)
        return {other for other in near if all(self.rules.clash(other, mark) for mark in marks)}

    def seeing_each(self, cells, digits):
        """For each digit, its candidates that see every place that it has among `cells`."""
        groups = {digit: self.marks_in(cells, [digit]) for digit in digits}
        return {mark for digit, group in groups.items() if group for mark in self.rivals(group) if mark[1] == digit}

    def holds(self, fact):
        if "cell" in fact:
            return self.possible(tuple(fact["cell"])) <= set(fact["digits"])
        unit, cells = self.rules.units[tuple(fact["unit"])], set(map(tuple, fact["cells"]))
        return {cell for cell in unit if fact["digit"] in self.possible(cell)} <= cells <= unit

    def after(self, step):
        later = copy.copy(self)
        later.filled = dict(self.filled)
        later.candidates = {cell: set(digits) for cell, digits in self.candidates.items()}
        for cell, digit in marks(step.eliminations):
            later.candidates.get(cell, set()).discard(digit)
        for cell, digit in marks(step.placements):
            later.filled[cell] = digit
            del later.candidates[cell]
            for peer in self.rules.peers[cell] & later.candidates.keys():
                later.candidates[peer].discard(digit)
        return later
