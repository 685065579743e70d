"""Copying a board's SVG onto a page, so that paper and screen share one renderer."""

import re
from xml.etree import ElementTree

from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from .._core import Board
from ._lettering import Lettering

_SVG = "{http://www.w3.org/2000/svg}"


def draw_board(canvas: Canvas, lettering: Lettering, board: Board, left: float, bottom: float, side: float) -> None:
    """A plain board has only paths and groups of text. Its grid starts at the origin, inside an even margin."""
    picture = ElementTree.fromstring(board.svg())
    start, _, width, _ = map(float, picture.attrib["viewBox"].split())
    scale = side / (width + 2 * start)
    canvas.saveState()
    canvas.translate(left, bottom + side)
    canvas.scale(scale, scale)
    canvas.setLineCap(2)
    for shape in picture.iterfind(f"{_SVG}path"):
        if is_line := "stroke" in shape.attrib:
            canvas.setStrokeColor(HexColor(shape.attrib["stroke"]))
            canvas.setLineWidth(float(shape.attrib["stroke-width"]))
        else:
            canvas.setFillColor(HexColor(shape.attrib["fill"]))
        canvas.drawPath(_path(canvas, shape.attrib["d"]), stroke=is_line, fill=not is_line)
    for group in picture.iterfind(f"{_SVG}g"):
        canvas.setFillColor(HexColor(group.attrib["fill"]))
        size, bold = float(group.attrib["font-size"]), group.attrib["font-weight"] == "700"
        for label in group:
            lettering.draw(label.text or "", float(label.attrib["x"]), -float(label.attrib["y"]), size, bold=bold)
    canvas.restoreState()


def _path(canvas: Canvas, commands: str) -> PDFPathObject:
    path = canvas.beginPath()
    x = y = 0.0
    for command, arguments in re.findall(r"([A-Za-z])([^A-Za-z]*)", commands):
        match command, [float(number) for number in arguments.split()]:
            case "M" | "L", [x, y]:
                pass
            case "l", [right, down]:
                x, y = x + right, y + down
            case "h", [right]:
                x += right
            case "v", [down]:
                y += down
            case "z", []:
                path.close()
                continue
            case _:
                raise NotImplementedError(f"path command {command}{arguments}")
        (path.moveTo if command == "M" else path.lineTo)(x, -y)
    return path
