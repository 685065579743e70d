"""Boards that show every type of rule between them. Only `PLAYABLE` is a puzzle."""

import sudoku_hint as sh
from boards import PUZZLE


def cells(short):
    """ "11 12" is r1c1 and r1c2."""
    return [f"r{row}c{column}" for row, column in short.split()]


def rule(kind, on=None, *, spares=None, **fields):
    lists = {name: cells(value) for name, value in fields.items() if name in ("circle", "other")}
    spared = {"except": [cells(pair) for pair in spares]} if spares else {}
    return {"type": kind, **({"cells": cells(on)} if on else {}), **fields, **lists, **spared}


def board(*rules, givens=None, size=9, **options):
    digits = [(givens or {}).get(10 * row + column, 0) for row in range(1, size + 1) for column in range(1, size + 1)]
    return sh.Board(digits, rules=list(rules), **options)


LINES = board(
    rule("thermo", "11 12 13 24"),
    rule("thermo", "11 12 22"),
    rule("slow_thermo", "15 16 17 27"),
    rule("arrow", "29 39 38", circle="19"),
    rule("arrow", "33 34 35", circle="31 32"),
    rule("whisper", "41 42 53 43"),
    rule("whisper", "44 45 46", difference=4),
    rule("renban", "48 47 59 49"),
    rule("palindrome", "51 61 72 73"),
    rule("between", "54 55 56 57"),
    rule("lockout", "64 65 66 67"),
    rule("region_sum", "71 82 83 74 75"),
    rule("zipper", "69 68 78 77 76"),
    rule("double_arrow", "91 92 93 94"),
    rule("entropic", "84 85 86 87"),
    givens={11: 1, 19: 9, 42: 8, 54: 2, 74: 5},
)
MARKS = board(
    rule("difference", "11 12"),
    rule("difference", "12 13", value=3),
    rule("ratio", "21 22"),
    rule("xv", "14 15", sum=10),
    rule("xv", "24 25", sum=5),
    rule("greater_than", "17 18"),
    rule("greater_than", "28 18"),
    rule("quadruple", "32 33 42 43", digits=[1, 2, 3, 4]),
    rule("quadruple", "35 36 45 46", digits=[5, 7]),
    rule("even", "51 52"),
    rule("odd", "53 54"),
    rule("clone", "61 62 71", other="37 38 47"),
    rule("column_index", "85 95"),
    rule("row_index", "58 59"),
    rule("modular", "77 78 88 89"),
    rule("sum", "64 65 75 76", sum=20),
    rule("sum", "82 92", sum=11),
    givens={51: 4, 53: 3, 61: 7},
)
AROUND = board(
    rule("sandwich", "31 32 33 34 35 36 37 38 39", sum=12),
    rule("x_sum", "16 26 36 46 56 66 76 86 96", sum=25),
    rule("little_killer", "13 22 31", sum=14),
    rule("little_killer", "61 72 83 94", sum=21),
    rule("sum", "97 87 77", sum=15),
    rule("cage", "45 46 56", sum=15),
    rule("diagonal", direction="down"),
    rule("anti_knight"),
    rule("anti_king"),
    rule("disjoint_groups"),
    rule("difference", "27 28"),
    rule("no_difference", spares=["27 28"]),
    rule("no_ratio", spares=["52 62"]),
    rule("no_sum", sum=10),
    givens={55: 5},
)
SHOWCASE = {"lines": LINES, "marks": MARKS, "around": AROUND}

PLAYABLE = sh.Board(
    PUZZLE,
    rules=[
        rule("thermo", "11 12 22 33"),
        rule("difference", "21 22"),
        rule("sandwich", "11 12 13 14 15 16 17 18 19", sum=13),
        rule("little_killer", "98 89", sum=10),
    ],
)
THERMOMETER = "Thermometer: digits rise from the bulb to the tip."
MARKUP = '</text><img src=x onerror="alert(1)"> #bold[x] $y$'


def with_instructions(puzzle, text):
    return sh.Board.from_dict(puzzle.to_dict() | {"instructions": text})
