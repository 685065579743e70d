"""Writes techniques.md from the catalogue. Run it after changing a technique, its example or its wording."""

from pathlib import Path

import numpy as np
import sudoku_hint as sh

INTRODUCTION = """# Techniques

<!-- Written by make_techniques.py. -->

The catalogue that `sudoku_hint.techniques(rules=True)` lists, easiest first. The family `cages` is for
[killers](killer.md), and `rules` for [other rules](rules.md). [Hints](hints.md) use the default techniques unasked, and
the others when `techniques=` names their id or family. A difficulty is that of the easiest form, on the
[rating scale](rating.md). The Japanese and Korean names are model-written.

Each example is the technique's `.example`, with a step that `find_steps` finds there. In the grids, `[5]` is a filled
cell and other digits are candidates. Any rules follow the grid.
"""


def anchor(name: str) -> str:
    return "#" + name.lower().replace(" ", "-")


def overview(technique: sh.Technique) -> str:
    fields = [
        f"[{technique.name()}]({anchor(technique.name())})",
        f"`{technique.id}`",
        f"`{technique.family}`",
        f"{technique.difficulty:.1f}",
        "yes" if technique.is_default else "no",
        technique.name("ja"),
        technique.name("ko"),
    ]
    return f"| {' | '.join(fields)} |"


def grid(board: sh.Board) -> str:
    def text(row: int, column: int) -> str:
        marks = "".join(str(index + 1) for index in np.flatnonzero(board.candidates[row, column]))
        return marks or f"[{board[row, column]}]"

    rows = [["", *(f"c{column + 1}" for column in range(9))]]
    rows += [[f"r{row + 1}", *(text(row, column) for column in range(9))] for row in range(9)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for index, row in enumerate(rows):
        padded = list(map(str.ljust, row, widths))
        line = " | ".join([padded[0], *(" ".join(padded[start : start + 3]) for start in (1, 4, 7))])
        lines.append(line.rstrip())
        if index in (0, 3, 6):
            lines.append("".join("+" if symbol == "|" else "-" for symbol in line))
    cages = str(board).rpartition("+\n")[2] if board.rules else ""
    return "\n".join([*lines, "", cages]).rstrip()


def section(technique: sh.Technique) -> str:
    step = min(sh.find_steps(technique.example, technique), key=lambda step: step.difficulty)
    story = "  \n".join(f"> {line.strip()}" for line in step.explain().splitlines())
    return f"## {technique.name()}\n\n{technique.describe()}\n\n```text\n{grid(step.board)}\n```\n\n{story}\n"


def page() -> str:
    header = ["| Technique | Id | Family | Difficulty | Default | 日本語 | 한국어 |", "|---|---|---|---|---|---|---|"]
    table = "\n".join([*header, *map(overview, sh.techniques(rules=True))])
    return "\n".join([INTRODUCTION, table + "\n", *map(section, sh.techniques(rules=True))])


if __name__ == "__main__":
    Path(__file__).with_name("techniques.md").write_text(page(), encoding="utf-8")
