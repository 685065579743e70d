"""What each type of rule asks of the digits, from its plain form.

A meaning is a list of ways to meet the rule, most often one. A way is a list of sums and conditions that must all hold.
"""

from collections import Counter
from collections.abc import Callable
from itertools import combinations, groupby, pairwise, permutations, product
from operator import eq, gt, le, lt, ne
from typing import NamedTuple


class Sum(NamedTuple):
    #: How many times each cell counts, which may be negative.
    weights: dict
    total: int

    cells = property(lambda self: tuple(self.weights))

    def test(self, *digits):
        return sum(weight * digit for weight, digit in zip(self.weights.values(), digits, strict=True)) == self.total


class Condition(NamedTuple):
    cells: tuple
    #: It takes the cells' digits.
    test: Callable


def cell_of(name):
    row, column = name[1:].split("c")
    return int(row) - 1, int(column) - 1


class Rule:
    """A rule's fields, with cells as `(row, column)`, on the grid whose `regions` give each cell's box."""

    def __init__(self, plain, regions):
        self.plain, self.regions, self.size = plain, regions, len(regions)
        self.type, self.sum = plain["type"], plain.get("sum")
        self.cells, self.circle, self.other = (
            list(map(cell_of, plain.get(key, []))) for key in ("cells", "circle", "other")
        )
        self.grid = list(product(range(self.size), repeat=2))
        self.ways = MEANINGS[self.type](self)

    def holds(self, grid):
        return any(all(claim.test(*(grid[cell] for cell in claim.cells)) for claim in way) for way in self.ways)

    def pairs_apart(self, near, far):
        return [
            (a, b) for a, b in combinations(self.grid, 2) if sorted((abs(a[0] - b[0]), abs(a[1] - b[1]))) == [near, far]
        ]

    def groups(self):
        """For each position in a box, the cells that have it."""
        boxes = {}
        for row, column in self.grid:
            boxes.setdefault(self.regions[row][column], []).append((row, column))
        return list(zip(*boxes.values(), strict=True))

    def differing(self):
        """The pairs of cells that it makes see each other."""
        return [claim.cells for claim in self.ways[0] if claim.test is ne]


def each(tuples, test):
    return [Condition(tuple(cells), test) for cells in tuples]


def total(cells, number):
    return Sum(dict.fromkeys(cells, 1), number)


def balance(weights, cells):
    return Sum({cell: -weight for cell, weight in weights} | dict.fromkeys(cells, 1), 0)


def all_differ(cells):
    return each(combinations(cells, 2), ne)


def mirrored(cells):
    return [(cells[index], cells[-1 - index]) for index in range(len(cells) // 2)]


def one_total(rule, pieces):
    most = rule.size * min(map(len, pieces))
    return [[total(piece, number) for piece in pieces] for number in range(1, most + 1)]


def plain_sum(rule):
    return [[total(rule.cells, rule.sum)]]


def cage(rule):
    return [all_differ(rule.cells) + ([] if rule.sum is None else [total(rule.cells, rule.sum)])]


def arrow(rule):
    return [[balance(((cell, 10**power) for power, cell in enumerate(reversed(rule.circle))), rule.cells)]]


def double_arrow(rule):
    first, *rest, last = rule.cells
    return [[balance([(first, 1), (last, 1)], rest)]]


def quadruple(rule):
    listed = Counter(rule.plain["digits"]).items()
    return [each([rule.cells], lambda *digits: all(digits.count(digit) >= count for digit, count in listed))]


def renban(rule):
    close = each(combinations(rule.cells, 2), lambda a, b: abs(a - b) < len(rule.cells))
    return [all_differ(rule.cells) + close]


def between(rule):
    first, *rest, last = rule.cells
    return [each(((first, last, cell) for cell in rest), lambda a, b, digit: min(a, b) < digit < max(a, b))]


def lockout(rule):
    first, *rest, last = rule.cells
    ends = each([(first, last)], lambda a, b: abs(a - b) >= rule.plain["difference"])
    return [
        ends + each(((first, last, cell) for cell in rest), lambda a, b, digit: not min(a, b) <= digit <= max(a, b))
    ]


def region_sum(rule):
    return one_total(rule, [list(piece) for _, piece in groupby(rule.cells, lambda at: rule.regions[at[0]][at[1]])])


def zipper(rule):
    middle = [[rule.cells[len(rule.cells) // 2]]] if len(rule.cells) % 2 else []
    return one_total(rule, mirrored(rule.cells) + middle)


def classes_differ(rule, class_of):
    near = [*pairwise(rule.cells), *zip(rule.cells, rule.cells[2:], strict=False)]
    return [each(near, lambda a, b: class_of(a) != class_of(b))]


def has_difference(rule):
    return lambda a, b: abs(a - b) == rule.plain["value"]


def has_ratio(rule):
    return lambda a, b: max(a, b) == min(a, b) * rule.plain["value"]


def nowhere(rule, test):
    spared = [set(map(cell_of, pair)) for pair in rule.plain["except"]]
    return [each((pair for pair in rule.pairs_apart(0, 1) if set(pair) not in spared), lambda a, b: not test(a, b))]


def sandwich(rule):
    return [
        [total([low], 1), total([high], rule.size), total(rule.cells[min(i, j) + 1 : max(i, j)], rule.sum)]
        for (i, low), (j, high) in permutations(enumerate(rule.cells), 2)
    ]


def x_sum(rule):
    return [[total(rule.cells[:1], x), total(rule.cells[:x], rule.sum)] for x in range(1, rule.size + 1)]


def indexing(rule, target):
    """`target` gives the cell that a digit names, and what that must hold."""

    def condition(cell, digit):
        named, held = target(*cell, digit)
        return Condition((cell, named), lambda own, other: own != digit or other == held)

    conditions = (condition(cell, digit) for cell in rule.cells for digit in range(1, rule.size + 1))
    # A cell that names itself holds what it must.
    return [[claim for claim in conditions if len(set(claim.cells)) == 2]]


def diagonal(rule):
    rows = range(rule.size) if rule.plain["direction"] == "down" else reversed(range(rule.size))
    return [all_differ([(row, column) for column, row in enumerate(rows)])]


MEANINGS = {
    "cage": cage,
    "sum": plain_sum,
    "little_killer": plain_sum,
    "arrow": arrow,
    "quadruple": quadruple,
    "clone": lambda rule: [each(zip(rule.cells, rule.other, strict=True), eq)],
    "thermo": lambda rule: [each(pairwise(rule.cells), lt)],
    "slow_thermo": lambda rule: [each(pairwise(rule.cells), le)],
    "whisper": lambda rule: [each(pairwise(rule.cells), lambda a, b: abs(a - b) >= rule.plain["difference"])],
    "renban": renban,
    "palindrome": lambda rule: [each(mirrored(rule.cells), eq)],
    "between": between,
    "lockout": lockout,
    "region_sum": region_sum,
    "zipper": zipper,
    "double_arrow": double_arrow,
    "entropic": lambda rule: classes_differ(rule, lambda digit: (digit - 1) // (rule.size // 3)),
    "modular": lambda rule: classes_differ(rule, lambda digit: digit % 3),
    "difference": lambda rule: [each([rule.cells], has_difference(rule))],
    "ratio": lambda rule: [each([rule.cells], has_ratio(rule))],
    "xv": plain_sum,
    "greater_than": lambda rule: [each([rule.cells], gt)],
    "no_difference": lambda rule: nowhere(rule, has_difference(rule)),
    "no_ratio": lambda rule: nowhere(rule, has_ratio(rule)),
    "no_sum": lambda rule: nowhere(rule, lambda a, b: a + b == rule.sum),
    "sandwich": sandwich,
    "x_sum": x_sum,
    "even": lambda rule: [each(zip(rule.cells), lambda digit: digit % 2 == 0)],
    "odd": lambda rule: [each(zip(rule.cells), lambda digit: digit % 2 == 1)],
    "column_index": lambda rule: indexing(rule, lambda row, column, digit: ((row, digit - 1), column + 1)),
    "row_index": lambda rule: indexing(rule, lambda row, column, digit: ((digit - 1, column), row + 1)),
    "diagonal": diagonal,
    "anti_knight": lambda rule: [each(rule.pairs_apart(1, 2), ne)],
    "anti_king": lambda rule: [each(rule.pairs_apart(1, 1), ne)],
    "disjoint_groups": lambda rule: [[claim for group in rule.groups() for claim in all_differ(group)]],
}
