"""Reading a picture back, as a program that knows only SVG would."""

from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"
CELL = 60
SUM_SIZE = "14.5"


def texts(svg):
    """Those that are not a cage's sum."""
    return [found for found in all_texts(svg) if found[2].get("font-size") != SUM_SIZE]


def sums(svg):
    return {cell: text for cell, text, font in all_texts(svg) if font.get("font-size") == SUM_SIZE}


def all_texts(svg):
    """Each `<text>` inside the grid, as `((row, column), text, attributes of its group)`."""
    groups = ElementTree.fromstring(svg).iterfind(f".//{SVG}g[@font-size]")
    placed = [
        (float(text.get("y")), float(text.get("x")), text.text, group.attrib) for group in groups for text in group
    ]
    return [((int(y // CELL), int(x // CELL)), text, font) for y, x, text, font in placed if min(x, y) > 0]


def texts_in(svg, cell):
    return [text for at, text, _ in texts(svg) if at == cell]


def pink_cells(svg):
    pink = [shape for shape in ElementTree.fromstring(svg).iter() if shape.get("fill") == "pink"]
    return [(int(shape.get("y")) // CELL, int(shape.get("x")) // CELL) for shape in pink]


def ringed(svg, colour):
    """The `(row, column, digit)` in each circle of this colour."""
    picture = ElementTree.fromstring(svg)
    for ring in picture.iterfind(f"{SVG}circle[@stroke='{colour}']"):
        x, y, radius = (float(ring.get(name)) for name in ("cx", "cy", "r"))
        for text in picture.iter(f"{SVG}text"):
            if float(text.get("x")) == x and 0 < float(text.get("y")) - y < radius:
                yield int(y // CELL), int(x // CELL), int(text.text)


def key(svg):
    """The labels of the key."""
    return [text.text for text in ElementTree.fromstring(svg).iterfind(f"{SVG}text[@text-anchor='start']")]


def caption(svg):
    """What is written under the grid and its key, with its lines joined."""
    lines = ElementTree.fromstring(svg).iterfind(f"{SVG}g/{SVG}text[@text-anchor='start']")
    return " ".join(line.text for line in lines)


def sign_texts(svg):
    """The text of each rule's sign, as `(text, x, y)` in cells."""
    found = ElementTree.fromstring(svg).iterfind(f"{SVG}text[@font-weight]")
    return [(text.text, float(text.get("x")) / CELL, float(text.get("y")) / CELL) for text in found]
