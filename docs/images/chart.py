"""Draws speed.svg from the table of batches in performance.md."""

import re
from pathlib import Path

HERE = Path(__file__).parent
LEFT, TOP, ROW, PER_TIME = 130, 44, 28, 40


def chart(ratios: list[tuple[str, float]]) -> str:
    bottom, width = TOP + ROW * len(ratios), round(LEFT + PER_TIME * max(ratio for _, ratio in ratios) + 60)
    shapes = ['<text x="12" y="26" font-weight="bold">Times as fast as the faster of tdoku and the sudoku crate</text>']
    for index, (name, ratio) in enumerate(ratios):
        top, length = TOP + ROW * index, round(PER_TIME * ratio)
        shapes += [
            f'<text x="{LEFT - 8}" y="{top + 16}" text-anchor="end">{name}</text>',
            f'<rect x="{LEFT}" y="{top}" width="{length}" height="22" fill="#e0558c"/>',
            f'<text x="{LEFT + length + 6}" y="{top + 16}">{ratio:g}×</text>',
        ]
    shapes += [
        f'<path d="M{LEFT + PER_TIME} {TOP - 4}V{bottom}" stroke="#000" stroke-dasharray="3 3"/>',
        f'<text x="{LEFT + PER_TIME}" y="{bottom + 16}" text-anchor="middle">the peer</text>',
    ]
    frame = f'width="{width}" height="{bottom + 28}"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {frame} font-family="sans-serif" font-size="14">'
    return "\n".join([start, f'<rect {frame} fill="#fff"/>', *shapes, "</svg>\n"])


if __name__ == "__main__":
    page = (HERE.parent / "performance.md").read_text(encoding="utf-8")
    table = page.partition("| Set |")[2].partition("\n\n")[0]
    rows = re.findall(r"^\| (\S+) \|.*\| ([\d.]+) \|$", table, re.M)
    (HERE / "speed.svg").write_text(chart([(name, float(ratio)) for name, ratio in rows]), encoding="utf-8")
