"""Redraws the pictures in this folder: `python docs/images/make.py`. The screenshot needs Playwright and Chromium."""

import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import sudoku_hint as sh
from sudoku_hint._play import Server

HERE = Path(__file__).parent
sys.path.append(str(HERE.parents[1] / "tests" / "python"))

BOARD = sh.Board("070000005203040690000700130105009000000104000000200809054002000019080302300000040")
LONGER = "500723800030659210260148530183967452020385090956412783000234075075896020002571008"
WIDTH, HEIGHT, GAP = 470, 590, 20
# Where the grids begin, and the pixels to a unit of a drawing.
LEFT, TOP, SCALE = 30, 60, 0.8


def strip(pictures: list[str], description: str) -> str:
    """Pictures side by side, with their grids evenly spaced."""
    panels = []
    for index, picture in enumerate(pictures):
        left, top, *_ = map(float, ElementTree.fromstring(picture).attrib["viewBox"].split())
        x, y = round(index * WIDTH + LEFT + left * SCALE), round(TOP + top * SCALE)
        panels.append(picture.replace('style="max-width:100%;height:auto"', f'x="{x}" y="{y}"', 1))
    return document(panels, WIDTH * len(pictures), HEIGHT, description)


def document(panels: list[str], width: int, height: int, description: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width} {height}" width="{width}">'
        f'<title>{description}</title><rect width="100%" height="100%" fill="#fff"/>{"".join(panels)}</svg>'
    )


def rules() -> str:
    """Every type of rule with its sentence, on boards side by side."""
    from showcase import SHOWCASE

    panels, width, height = [], 0, 0
    for board in SHOWCASE.values():
        picture = board.svg()
        sizes = ElementTree.fromstring(picture).attrib
        panels.append(picture.replace('style="max-width:100%;height:auto"', f'x="{width}"', 1))
        width, height = width + int(sizes["width"]) + GAP, max(height, int(sizes["height"]))
    return document(panels, width - GAP, height, "The sign and the sentence of each type of rule")


def lesson(technique: str) -> str:
    walkthrough = sh.generate(technique=technique, seed=1).walkthrough()
    step = next(step for step in walkthrough if step.technique == technique)
    return step.svg(title=sh.Technique(technique).name())


def draw() -> None:
    hint = BOARD.hint()
    levels = [hint.svg(reveal, title=reveal) for reveal in ("region", "cell", "pattern", "answer")]
    steps = [lesson(technique) for technique in ("x_wing", "xy_wing", "aic")]
    pages = [sh.hint(LONGER).svg("pattern", step=index, title=f"step={index}") for index in range(3)]
    pictures = {
        "hint.svg": hint.svg(),
        "killer.svg": sh.generate(rules="killer", level="medium", seed=1).hint(prefer="natural").svg("answer"),
        "reveal.svg": strip(levels, "One hint revealed as region, cell, pattern and answer"),
        "rules.svg": rules(),
        "steps.svg": strip(pages, "The three steps of one hint"),
        "techniques.svg": strip(steps, "An X-wing, an XY-wing and a chain"),
    }
    for name, svg in pictures.items():
        (HERE / name).write_text(svg + "\n", encoding="utf-8")


def photograph() -> None:
    from browsers import chromium

    with Server(BOARD) as server, chromium() as browser:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = browser.new_page(viewport={"width": 960, "height": 600})
        page.goto(server.url)
        page.get_by_role("button", name="Hint", exact=True).focus()
        page.keyboard.type("hhhh")
        page.locator(".sh-board circle").first.wait_for()
        page.locator("main").screenshot(path=HERE / "game.png")
        server.shutdown()


if __name__ == "__main__":
    draw()
    photograph()
