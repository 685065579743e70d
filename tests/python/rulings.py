"""One rule of each type, all of which fit a 9×9 grid."""

from sudoku_hint import rules as r

ROW = [f"r1c{column}" for column in range(1, 10)]
COLUMN = [f"r{row}c3" for row in range(9, 0, -1)]
BEND = ["r3c3", "r3c4", "r4c5"]
PAIR = ["r2c2", "r2c3"]

EACH_TYPE = [
    r.Cage(BEND, 12),
    r.Diagonal("up"),
    r.Sum(BEND, 12),
    r.LittleKiller(["r1c3", "r2c2", "r3c1"], 12),
    r.Arrow(["r2c2", "r2c3"], BEND),
    r.Thermo(BEND),
    r.SlowThermo(BEND),
    r.Difference(PAIR, 3),
    r.Ratio(PAIR),
    r.XV(PAIR, 10),
    r.GreaterThan(PAIR),
    r.NoDifference(),
    r.NoRatio(3, [PAIR, ["r5c5", "r6c5"]]),
    r.NoSum(10, [PAIR]),
    r.Whisper([*BEND, "r4c4", "r3c3"], 4),
    r.Renban(BEND),
    r.Palindrome(["r6c3", "r7c4", "r8c5"]),
    r.Between(BEND),
    r.Lockout(BEND),
    r.RegionSum(BEND),
    r.Zipper(BEND),
    r.DoubleArrow(BEND),
    r.Entropic(BEND),
    r.Modular(BEND),
    r.Quadruple([*PAIR, "r3c2", "r3c3"], [4, 1, 4]),
    r.Sandwich(ROW, 0),
    r.XSum(COLUMN, 20),
    r.Clone(PAIR, ["r5c6", "r5c7"]),
    r.Even(BEND),
    r.Odd(PAIR),
    r.ColumnIndex(BEND),
    r.RowIndex(PAIR),
    r.AntiKnight(),
    r.AntiKing(),
    r.DisjointGroups(),
]
