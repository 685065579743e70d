"""The rules that a puzzle can add to its grid: `Board(None, rules=[Cage(["r1c1", "r1c2"], sum=3), ...])`.

A cell is `(row, column)` from 0, or a name such as `"r1c2"`. Two rules are equal if they state the same.
"""

# Written by docs/make_rules.py.

from ._rules import Cage, Diagonal, Rule, _Cell, _CellLike, _Cells, _Constraint, _Int, _Ints, _Pairs

__all__ = [
    "XV",
    "AntiKing",
    "AntiKnight",
    "Arrow",
    "Between",
    "Cage",
    "Clone",
    "ColumnIndex",
    "Diagonal",
    "Difference",
    "DisjointGroups",
    "DoubleArrow",
    "Entropic",
    "Even",
    "GreaterThan",
    "LittleKiller",
    "Lockout",
    "Modular",
    "NoDifference",
    "NoRatio",
    "NoSum",
    "Odd",
    "Palindrome",
    "Quadruple",
    "Ratio",
    "RegionSum",
    "Renban",
    "RowIndex",
    "Rule",
    "Sandwich",
    "SlowThermo",
    "Sum",
    "Thermo",
    "Whisper",
    "XSum",
    "Zipper",
]


class Sum(_Constraint):
    """The sum. Its `cells` are one or more, in any order."""

    type = "sum"
    cells: tuple[_Cell, ...]
    sum: int

    def __init__(self, cells: _Cells, sum: _Int) -> None:
        self._state(cells=cells, sum=sum)


class LittleKiller(_Constraint):
    """The little killer. Its `cells` are a whole diagonal, from either end."""

    type = "little_killer"
    cells: tuple[_Cell, ...]
    sum: int

    def __init__(self, cells: _Cells, sum: _Int) -> None:
        self._state(cells=cells, sum=sum)


class Arrow(_Constraint):
    """The arrow. Its `cells` are one or more, in any order."""

    type = "arrow"
    circle: tuple[_Cell, ...]
    cells: tuple[_Cell, ...]

    def __init__(self, circle: _CellLike | _Cells, cells: _Cells) -> None:
        self._state(circle=circle, cells=cells)


class Thermo(_Constraint):
    """The thermometer. Its `cells` are two or more, and their order matters."""

    type = "thermo"
    cells: tuple[_Cell, ...]

    def __init__(self, cells: _Cells) -> None:
        self._state(cells=cells)


class SlowThermo(_Constraint):
    """The slow thermometer. Its `cells` are two or more, and their order matters."""

    type = "slow_thermo"
    cells: tuple[_Cell, ...]

    def __init__(self, cells: _Cells) -> None:
        self._state(cells=cells)


class Difference(_Constraint):
    """The white dot. Its `cells` are two, in any order."""

    type = "difference"
    cells: tuple[_Cell, ...]
    value: int

    def __init__(self, cells: _Cells, value: _Int = 1) -> None:
        self._state(cells=cells, value=value)


class Ratio(_Constraint):
    """The black dot. Its `cells` are two, in any order."""

    type = "ratio"
    cells: tuple[_Cell, ...]
    value: int

    def __init__(self, cells: _Cells, value: _Int = 2) -> None:
        self._state(cells=cells, value=value)


class XV(_Constraint):
    """The X or V. Its `cells` are two, in any order."""

    type = "xv"
    cells: tuple[_Cell, ...]
    sum: int

    def __init__(self, cells: _Cells, sum: _Int) -> None:
        self._state(cells=cells, sum=sum)


class GreaterThan(_Constraint):
    """The inequality. Its `cells` are two, and their order matters."""

    type = "greater_than"
    cells: tuple[_Cell, ...]

    def __init__(self, cells: _Cells) -> None:
        self._state(cells=cells)


class NoDifference(_Constraint):
    """The rule against a difference."""

    type = "no_difference"
    value: int
    except_: tuple[tuple[_Cell, _Cell], ...]

    def __init__(self, value: _Int = 1, except_: _Pairs = ()) -> None:
        self._state(value=value, except_=except_)


class NoRatio(_Constraint):
    """The rule against a ratio."""

    type = "no_ratio"
    value: int
    except_: tuple[tuple[_Cell, _Cell], ...]

    def __init__(self, value: _Int = 2, except_: _Pairs = ()) -> None:
        self._state(value=value, except_=except_)


class NoSum(_Constraint):
    """The rule against a sum."""

    type = "no_sum"
    sum: int
    except_: tuple[tuple[_Cell, _Cell], ...]

    def __init__(self, sum: _Int, except_: _Pairs = ()) -> None:
        self._state(sum=sum, except_=except_)


class Whisper(_Constraint):
    """The whisper line. Its `cells` are two or more, from either end."""

    type = "whisper"
    cells: tuple[_Cell, ...]
    difference: int

    def __init__(self, cells: _Cells, difference: _Int = 5) -> None:
        self._state(cells=cells, difference=difference)


class Renban(_Constraint):
    """The renban line. Its `cells` are two or more, in any order."""

    type = "renban"
    cells: tuple[_Cell, ...]

    def __init__(self, cells: _Cells) -> None:
        self._state(cells=cells)


class Palindrome(_Constraint):
    """The palindrome. Its `cells` are two or more, from either end."""

    type = "palindrome"
    cells: tuple[_Cell, ...]

    def __init__(self, cells: _Cells) -> None:
        self._state(cells=cells)


class Between(_Constraint):
    """The between line. Its `cells` are two or more, from either end."""

    type = "between"
    cells: tuple[_Cell, ...]

    def __init__(self, cells: _Cells) -> None:
        self._state(cells=cells)


class Lockout(_Constraint):
    """The lockout line. Its `cells` are two or more, from either end."""

    type = "lockout"
    cells: tuple[_Cell, ...]
    difference: int

    def __init__(self, cells: _Cells, difference: _Int = 4) -> None:
        self._state(cells=cells, difference=difference)


class RegionSum(_Constraint):
    """The region sum line. Its `cells` are two or more, from either end."""

    type = "region_sum"
    cells: tuple[_Cell, ...]

    def __init__(self, cells: _Cells) -> None:
        self._state(cells=cells)


class Zipper(_Constraint):
    """The zipper line. Its `cells` are two or more, from either end."""

    type = "zipper"
    cells: tuple[_Cell, ...]

    def __init__(self, cells: _Cells) -> None:
        self._state(cells=cells)


class DoubleArrow(_Constraint):
    """The double arrow. Its `cells` are two or more, from either end."""

    type = "double_arrow"
    cells: tuple[_Cell, ...]

    def __init__(self, cells: _Cells) -> None:
        self._state(cells=cells)


class Entropic(_Constraint):
    """The entropic line. Its `cells` are two or more, from either end."""

    type = "entropic"
    cells: tuple[_Cell, ...]

    def __init__(self, cells: _Cells) -> None:
        self._state(cells=cells)


class Modular(_Constraint):
    """The modular line. Its `cells` are two or more, from either end."""

    type = "modular"
    cells: tuple[_Cell, ...]

    def __init__(self, cells: _Cells) -> None:
        self._state(cells=cells)


class Quadruple(_Constraint):
    """The quadruple. Its `cells` are the four around a corner, in any order."""

    type = "quadruple"
    cells: tuple[_Cell, ...]
    digits: tuple[int, ...]

    def __init__(self, cells: _Cells, digits: _Ints) -> None:
        self._state(cells=cells, digits=digits)


class Sandwich(_Constraint):
    """The sandwich. Its `cells` are a whole row or column, from either end."""

    type = "sandwich"
    cells: tuple[_Cell, ...]
    sum: int

    def __init__(self, cells: _Cells, sum: _Int) -> None:
        self._state(cells=cells, sum=sum)


class XSum(_Constraint):
    """The X-sum. Its `cells` are a whole row or column, and their order matters."""

    type = "x_sum"
    cells: tuple[_Cell, ...]
    sum: int

    def __init__(self, cells: _Cells, sum: _Int) -> None:
        self._state(cells=cells, sum=sum)


class Clone(_Constraint):
    """The clone. Its `cells` are one or more, and their order matters."""

    type = "clone"
    cells: tuple[_Cell, ...]
    other: tuple[_Cell, ...]

    def __init__(self, cells: _Cells, other: _Cells) -> None:
        self._state(cells=cells, other=other)


class Even(_Constraint):
    """The even cell. Its `cells` are one or more, in any order."""

    type = "even"
    cells: tuple[_Cell, ...]

    def __init__(self, cells: _Cells) -> None:
        self._state(cells=cells)


class Odd(_Constraint):
    """The odd cell. Its `cells` are one or more, in any order."""

    type = "odd"
    cells: tuple[_Cell, ...]

    def __init__(self, cells: _Cells) -> None:
        self._state(cells=cells)


class ColumnIndex(_Constraint):
    """The column indexer. Its `cells` are one or more, in any order."""

    type = "column_index"
    cells: tuple[_Cell, ...]

    def __init__(self, cells: _Cells) -> None:
        self._state(cells=cells)


class RowIndex(_Constraint):
    """The row indexer. Its `cells` are one or more, in any order."""

    type = "row_index"
    cells: tuple[_Cell, ...]

    def __init__(self, cells: _Cells) -> None:
        self._state(cells=cells)


class AntiKnight(_Constraint):
    """The anti-knight rule."""

    type = "anti_knight"

    def __init__(self) -> None:
        self._state()


class AntiKing(_Constraint):
    """The anti-king rule."""

    type = "anti_king"

    def __init__(self) -> None:
        self._state()


class DisjointGroups(_Constraint):
    """The rule of disjoint groups."""

    type = "disjoint_groups"

    def __init__(self) -> None:
        self._state()
