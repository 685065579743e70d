"""Puzzles of our own under rules of every type, drawn at random on a finished grid."""

import random
from functools import cache
from itertools import product

import numpy as np
import sudoku_hint as sh
from checker.meanings import MEANINGS, Rule, cell_of

#: The grid must be found to suit these.
SHAPING = ["anti_knight", "anti_king", "disjoint_groups"]
NEGATIVE = {"no_difference": {"value": 1}, "no_ratio": {"value": 2}, "no_sum": {"sum": 10}}
PAIRS = {"difference": {"value": 1}, "ratio": {"value": 2}, "greater_than": {}}
TYPES = [type for type in MEANINGS if type not in ("cage", "diagonal")]

QUICK = ["singles", "intersections", "subsets", "cages", "rules"]
BY_PROOF = ["singles", "contradiction"]

JIGSAW = sh.Layout(regions=["aaabbb", "aacbbd", "accbdd", "ecccdd", "eeeffd", "eeffff"])
SIX = sh.Layout(box=(2, 3))
#: The types, and the layout if it is not the classic one.
MIXTURES = {
    "lines": (("thermo", "arrow", "whisper", "renban", "between"), None),
    "dots": (("difference", "ratio", "xv", "greater_than", "even", "quadruple"), None),
    "outside": (("sandwich", "little_killer", "x_sum", "anti_king"), None),
    "caged": (("cage", "cage", "arrow", "thermo", "anti_knight"), None),
    "groups": (("disjoint_groups", "region_sum", "palindrome", "odd"), None),
    "windoku": (("zipper", "lockout", "renban"), sh.Layout(windows=True)),
    "six": (("thermo", "arrow", "sandwich", "entropic", "cage"), SIX),
    "jigsaw": (("region_sum", "renban", "difference", "modular"), JIGSAW),
    "twelve": (("thermo", "arrow", "whisper", "ratio", "sandwich"), sh.Layout(box=(3, 4))),
}


def names(cells):
    return [f"r{row + 1}c{column + 1}" for row, column in cells]


class Setter:
    def __init__(self, layout, shaping, seed):
        self.layout, self.size, self.random = layout, layout.size, random.Random(seed)
        self.cells = list(product(range(self.size), repeat=2))
        start = np.zeros((self.size, self.size), int)
        start[0, :4] = self.random.sample(range(1, self.size + 1), 4)
        plain = sh.Board(start, layout=layout, rules=shaping) if shaping else sh.generate(layout=layout, seed=seed)
        self.grid = np.asarray(plain.solve()).astype(int)

    def holds(self, plain):
        return Rule(plain, self.layout.regions).holds(self.grid)

    def is_idle(self, plain):
        boxes = {self.layout.regions[row][column] for row, column in map(cell_of, plain["cells"])}
        return (plain["type"] == "region_sum" and len(boxes) == 1) or set(plain["cells"]) & set(plain.get("other", []))

    def total(self, cells):
        return sum(int(self.grid[cell]) for cell in cells)

    def walk(self, length, moves=((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1))):
        path = [self.random.choice(self.cells)]
        while len(path) < length:
            down, across = self.random.choice(moves)
            path.append((path[-1][0] + down, path[-1][1] + across))
            if not 0 <= min(path[-1]) <= max(path[-1]) < self.size or path[-1] in path[:-1]:
                path = [self.random.choice(self.cells)]
        return path

    def straight(self, keys):
        key, through = self.random.choice(keys), self.random.choice(self.cells)
        return [cell for cell in self.cells if key(*cell) == key(*through)][:: self.random.choice([1, -1])]

    def guess(self, type, length):
        """The fields of a rule that has a chance to hold."""
        path = self.walk(2, [(0, 1), (1, 0), (0, -1), (-1, 0)]) if type in (*PAIRS, "xv") else self.walk(length)
        match type:
            case "cage" | "sum":
                return {"cells": names(path), "sum": self.total(path)}
            case "little_killer":
                slant = self.straight([int.__add__, int.__sub__])
                return {"cells": names(slant), "sum": self.total(slant)}
            case "sandwich" | "x_sum":
                line = self.straight([lambda row, _: row, lambda _, column: column])
                low, high = (index for index, cell in enumerate(line) if self.grid[cell] in (1, self.size))
                summed = line[low + 1 : high] if type == "sandwich" else line[: self.grid[line[0]]]
                return {"cells": names(line), "sum": self.total(summed)}
            case "arrow":
                circle = 2 if length > 4 else 1
                return {"circle": names(path[:circle]), "cells": names(path[circle:])}
            case "quadruple":
                row, column = (self.random.randrange(self.size - 1) for _ in range(2))
                square = list(product((row, row + 1), (column, column + 1)))
                listed = self.random.sample(square, self.random.randint(2, 4))
                return {"cells": names(square), "digits": [int(self.grid[cell]) for cell in listed]}
            case "clone":
                return {"cells": names(path[:2]), "other": names(self.walk(2))}
            case "xv":
                return {"cells": names(path), "sum": self.random.choice([5, 10])}
            case "whisper" | "lockout":
                return {"cells": names(path), "difference": self.size // 2 + (type == "whisper")}
            case "column_index" | "row_index":
                return {"cells": names(path[:2])}
        return {"cells": names(path), **PAIRS.get(type, {})}

    def rule(self, type):
        length = self.random.randint(3, 5)
        for attempt in range(5000):
            plain = {"type": type, **self.guess(type, max(3, length - attempt // 200))}
            if self.holds(plain) and not self.is_idle(plain):
                return plain
        raise AssertionError(f"no {type} fits this grid")

    def negative(self, type):
        plain = {"type": type, **NEGATIVE[type], "except": []}
        (pairs,) = Rule(plain, self.layout.regions).ways
        return plain | {"except": [names(it.cells) for it in pairs if not it.test(*(self.grid[at] for at in it.cells))]}

    def with_few_givens(self, rules):
        givens = self.grid.copy()
        # The emptiest large grids take long to prove.
        for cell in self.random.sample(self.cells, min(len(self.cells), 90)):
            givens[cell] = 0
            if sh.count_solutions(sh.Board(givens, layout=self.layout, rules=rules), limit=2) > 1:
                givens[cell] = self.grid[cell]
        # The proofs of a minimal puzzle can run to thousands of lines.
        while not (way := sh.walkthrough(sh.Board(givens, layout=self.layout, rules=rules), techniques=QUICK)).solved:
            stuck = way.board(len(way))
            cell = self.random.choice([cell for cell in self.cells if not stuck[cell]])
            givens[cell] = self.grid[cell]
        return way.board(0)


@cache
def drawn(name, seed=0):
    """A proper puzzle of one type or of one of the mixtures, and the grid that it was drawn on."""
    types, layout = MIXTURES.get(name, ((name,), None))
    rules = [{"type": type} for type in types if type in SHAPING]
    setter = Setter(layout or sh.Layout(), rules, seed)
    for type in types:
        if type in NEGATIVE:
            rules.append(setter.negative(type))
        elif type not in SHAPING:
            rules += [setter.rule(type) for _ in range(max(2, setter.size // len(types)))]
    return setter.with_few_givens(rules), setter.grid


def stalls(name, seed=0):
    """The positions on a puzzle's way at which it takes more than a single."""
    steps = drawn(name, seed)[0].walkthrough(techniques=QUICK)
    return [step.board for step in steps if sh.Technique(step.technique).family != "singles"]
