"""The rules of the game and a position under them, worked out afresh from a board's plain data."""

import copy
from functools import cache
from itertools import product


class Rejected(AssertionError):
    pass


def require(condition, why):
    if not condition:
        raise Rejected(why)


class Rules:
    def __init__(self, layout):
        size, regions = layout.size, layout.regions
        self.digits = set(range(1, size + 1))
        self.cells = list(product(range(size), repeat=2))
        self.units = {}
        for row, column in self.cells:
            names = [("row", row), ("column", column), ("box", regions[row][column])]
            if layout.diagonals:
                names += [("diagonal", n) for n, on in enumerate([row == column, row + column == size - 1]) if on]
            if layout.windows and {row, column} <= {1, 2, 3, 5, 6, 7}:
                names.append(("window", 2 * (row > 4) + (column > 4)))
            for name in names:
                self.units.setdefault(name, set()).add((row, column))
        self.peers = {cell: set().union(*(u for u in self.units.values() if cell in u)) - {cell} for cell in self.cells}

    def clash(self, first, second):
        """Whether two `(cell, digit)` marks cannot both be true."""
        if first[0] == second[0]:
            return first[1] != second[1]
        return first[1] == second[1] and first[0] in self.peers[second[0]]


rules_of = cache(Rules)


def options(fact):
    """The marks of which a fact says that one is true."""
    if "cell" in fact:
        return frozenset((tuple(fact["cell"]), digit) for digit in fact["digits"])
    return frozenset((tuple(cell), fact["digit"]) for cell in fact["cells"])


def marks(triples):
    return [((row, column), digit) for row, column, digit in triples]


class Position:
    def __init__(self, board):
        self.rules = rules = rules_of(board.layout)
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
