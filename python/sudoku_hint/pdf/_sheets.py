"""Laying boards out on pages."""

from typing import IO, NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from .._core import Board
from ._lettering import Lettering
from ._picture import draw_board

PAPERS = {"a4": A4, "letter": LETTER}
# Columns and rows, by the number of boards on a page.
GRIDS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}

_MARGIN = 16 * mm
_HEADING = 14 * mm
_CAPTION = 7 * mm
_GAP = 9 * mm


class Item(NamedTuple):
    number: int
    board: Board
    level: str = ""


class Section(NamedTuple):
    heading: str
    items: list[Item]
    per_page: int


def render(file: IO[bytes], sections: list[Section], paper: tuple[float, float], title: str) -> None:
    # `invariant` leaves the date out, so that the same puzzles give the same file.
    canvas = Canvas(file, pagesize=paper, invariant=True, pageCompression=True)
    canvas.setTitle(title)
    canvas.setCreator("sudoku_hint")
    texts = {section.heading for section in sections}
    texts.update(
        text for section in sections for item in section.items for text in (item.level, item.board.symbols or "")
    )
    lettering = Lettering(canvas, texts)
    for section in sections:
        for first in range(0, len(section.items), section.per_page):
            page = section._replace(items=section.items[first : first + section.per_page])
            _draw_page(canvas, lettering, page, paper)
            canvas.showPage()
    canvas.save()


def _draw_page(canvas: Canvas, lettering: Lettering, page: Section, paper: tuple[float, float]) -> None:
    width, height = paper
    room, top = width - 2 * _MARGIN, height - _MARGIN
    canvas.setFillGray(0)
    if page.heading:
        size = min(20, room / max(lettering.width(page.heading, 1, bold=True), 1))
        lettering.draw(page.heading, width / 2, top - 6 * mm, size, bold=True)
        top -= _HEADING
    lettering.draw(f"– {canvas.getPageNumber()} –", width / 2, _MARGIN - 6 * mm, 9)

    columns, rows = GRIDS[page.per_page]
    side = min((room + _GAP) / columns - _GAP, (top - _MARGIN) / rows - _CAPTION - _GAP / 2)
    spare_width, spare_height = room - columns * side, top - _MARGIN - rows * (side + _CAPTION)
    gap = min(spare_width, 2 * _GAP) if columns > 1 else 0
    for index, item in enumerate(page.items):
        row, column = divmod(index, columns)
        left = _MARGIN + (spare_width - gap) / 2 + column * (side + gap)
        bottom = top - (row + 1) * (side + _CAPTION) - (row + 0.35) * spare_height / rows
        draw_board(canvas, lettering, item.board, left, bottom, side)
        lettering.draw(f"#{item.number}", left, bottom + side + 2.5 * mm, 12, bold=True, align=0)
        lettering.draw(item.level, left + side, bottom + side + 2.5 * mm, 10, align=1)
