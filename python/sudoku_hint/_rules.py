"""What the classes of `rules.py` stand on."""

import json
import keyword
import operator
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import FrozenInstanceError, dataclass
from typing import Any, ClassVar, Literal, SupportsIndex, TypeAlias, dataclass_transform

from . import _core
from ._errors import ParseError

_Cell: TypeAlias = tuple[int, int]
_Int: TypeAlias = SupportsIndex
_Ints: TypeAlias = Iterable[_Int]
_CellLike: TypeAlias = str | _Ints
_Cells: TypeAlias = Iterable[_CellLike]
_Pairs: TypeAlias = Iterable[_Cells]


class Rule(ABC):
    """The base of all rules. They are immutable and hashable."""

    type: ClassVar[str]
    """Its name in the dict form."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The rule as plain JSON, which `rules=` takes too."""


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Cage(Rule):
    """Cells whose digits all differ, and add up to `sum` if there is one.

    A cell is `(row, column)` from 0, or a name such as `"r1c2"`. Their order makes no difference.
    """

    type: ClassVar[str] = "cage"
    cells: tuple[_Cell, ...]
    sum: int | None

    def __init__(self, cells: _Cells, sum: _Int | None = None) -> None:
        if isinstance(cells, str):
            raise TypeError(f'cells must be a list, not one string: for example ["r1c1", "r1c2"], not {cells!r}')
        listed = tuple(map(_cell, cells))
        if not listed:
            raise ParseError("a cage has no cells: give it some, or leave it out")
        if len(set(listed)) < len(listed):
            twice = next(cell for place, cell in enumerate(listed) if cell in listed[:place])
            raise ParseError(f"the cage at {_name(min(listed))} names {_name(twice)} twice: list each cell once")
        if isinstance(sum, bool) or not (sum is None or hasattr(sum, "__index__")):
            raise TypeError(f"the cage at {_name(min(listed))} has the sum {sum!r}: give an int, or None for no sum")
        object.__setattr__(self, "cells", listed)
        object.__setattr__(self, "sum", None if sum is None else operator.index(sum))

    def to_dict(self) -> dict[str, Any]:
        plain: dict[str, Any] = {"type": self.type, "cells": [_name(cell) for cell in self.cells]}
        return plain if self.sum is None else plain | {"sum": self.sum}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cage) and (set(self.cells), self.sum) == (set(other.cells), other.sum)

    def __hash__(self) -> int:
        return hash((frozenset(self.cells), self.sum))

    def __repr__(self) -> str:
        return f"Cage({[_name(cell) for cell in self.cells]}{'' if self.sum is None else f', sum={self.sum}'})"


@dataclass(frozen=True)
class Diagonal(Rule):
    """One long diagonal holds each digit once: `"down"` from the top left, or `"up"` from the bottom left."""

    type: ClassVar[str] = "diagonal"
    direction: Literal["down", "up"]

    def __post_init__(self) -> None:
        if self.direction not in ("down", "up"):
            raise ParseError(f'a diagonal has the direction {self.direction!r}: use "down" or "up"')

    def to_dict(self) -> dict[str, Any]:
        return {"type": self.type, "direction": self.direction}


# Type checkers then know that the fields are read-only. Real dataclasses would slow down the import.
@dataclass_transform(frozen_default=True, eq_default=False)
class _Constraint(Rule):
    """A rule of a type in the core's table. The core checks it, and says which rules are the same."""

    def _state(self, **fields: object) -> None:
        plain, values, normal = _core._check_rule({"type": self.type} | {k.rstrip("_"): v for k, v in fields.items()})
        vars(self).update({_attribute(key): _frozen(value) for key, value in values.items()})
        vars(self).update(_plain=plain, _normal=normal)

    def to_dict(self) -> dict[str, Any]:
        plain: dict[str, Any] = json.loads(vars(self)["_plain"])
        return plain

    def _arguments(self) -> dict[str, Any]:
        return {_attribute(key): value for key, value in self.to_dict().items() if key != "type"}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Constraint) and vars(self)["_normal"] == vars(other)["_normal"]

    def __hash__(self) -> int:
        return hash(vars(self)["_normal"])

    def __reduce__(self) -> tuple[Any, ...]:
        return self.__class__, tuple(self._arguments().values())

    def __repr__(self) -> str:
        shown = [
            repr(value) if name in ("circle", "cells") else f"{name}={value!r}"
            for name, value in self._arguments().items()
            if value != []
        ]
        return f"{self.__class__.__name__}({', '.join(shown)})"

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def __delattr__(self, name: str) -> None:
        raise FrozenInstanceError(f"cannot delete field {name!r}")


def _cell(cell: Any) -> _Cell:
    if isinstance(cell, str) and (match := re.fullmatch(r"r([1-9]\d?)c([1-9]\d?)", cell.strip().lower())):
        return int(match[1]) - 1, int(match[2]) - 1
    try:
        row, column = map(operator.index, cell)
    except (TypeError, ValueError):
        row = column = -1
    if min(row, column) < 0:
        raise ParseError(f'a cage has {cell!r}, which is not on the grid: use "r1c1" and on, or (0, 0) and on')
    return row, column


def _name(cell: _Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _attribute(field: str) -> str:
    """The name in Python of a field of the dict form."""
    return f"{field}_" if keyword.iskeyword(field) else field


def _from_dicts(rules: list[dict[str, Any]]) -> tuple[Rule, ...]:
    classes: list[Any] = [Cage, Diagonal, *_Constraint.__subclasses__()]
    kinds = {kind.type: kind for kind in classes}
    return tuple(kinds[rule.pop("type")](**{_attribute(key): rule[key] for key in rule}) for rule in rules)


# Pickles then use the public names.
for _class in (Rule, Cage, Diagonal):
    _class.__module__ = "sudoku_hint.rules"
