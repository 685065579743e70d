"""Writes `sudoku_hint/rules.py` from the table of rule types. Run it after changing that table and rebuilding."""

from pathlib import Path
from typing import Any

from sudoku_hint._core import _rule_kinds
from sudoku_hint._rules import _attribute

TARGET = Path(__file__).parents[1] / "python/sudoku_hint/rules.py"

TOP = '''"""The rules that a puzzle can add to its grid: `Board(None, rules=[Cage(["r1c1", "r1c2"], sum=3), ...])`.

A cell is `(row, column)` from 0, or a name such as `"r1c2"`. Two rules are equal if they state the same.
"""

# Written by docs/make_rules.py.

from ._rules import Cage, Diagonal, Rule, _Cell, _CellLike, _Cells, _Constraint, _Int, _Ints, _Pairs
'''

# A field's type as an argument, and as an attribute. Any other field is a number.
TYPES = {
    "cells": ("_Cells", "tuple[_Cell, ...]"),
    "other": ("_Cells", "tuple[_Cell, ...]"),
    "circle": ("_CellLike | _Cells", "tuple[_Cell, ...]"),
    "except": ("_Pairs = ()", "tuple[tuple[_Cell, _Cell], ...]"),
    "digits": ("_Ints", "tuple[int, ...]"),
}


def class_name(kind: dict[str, Any]) -> str:
    return "XV" if kind["type"] == "xv" else kind["type"].title().replace("_", "")


def declaration(kind: dict[str, Any]) -> str:
    number = ("_Int" if kind["default"] is None else f"_Int = {kind['default']}", "int")
    types = {_attribute(field): TYPES.get(field, number) for field in kind["fields"]}
    cells = f" Its `cells` are {kind['cells']}." if kind["cells"] else ""
    parameters = ["self", *(f"{name}: {taken}" for name, (taken, _) in types.items())]
    lines = [
        f"class {class_name(kind)}(_Constraint):",
        f'    """The {kind["noun"]}.{cells}"""',
        "",
        f'    type = "{kind["type"]}"',
        *(f"    {name}: {kept}" for name, (_, kept) in types.items()),
        "",
        f"    def __init__({', '.join(parameters)}) -> None:",
        f"        self._state({', '.join(f'{name}={name}' for name in types)})",
    ]
    return "".join(f"{line}\n" for line in lines)


def module() -> str:
    kinds = _rule_kinds()
    names = sorted(["Cage", "Diagonal", "Rule", *map(class_name, kinds)], key=lambda name: (not name.isupper(), name))
    exports = "".join(f'    "{name}",\n' for name in names)
    return "\n\n".join([f"{TOP}\n__all__ = [\n{exports}]\n", *map(declaration, kinds)])


if __name__ == "__main__":
    TARGET.write_text(module(), encoding="utf-8")
