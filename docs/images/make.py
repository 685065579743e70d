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
WIDTH, HEIGHT = 470, 500


def strip(pictures: list[str], description: str) -> str:
    """Pictures side by side, with the bottom right corners of their grids evenly spaced."""
    panels = []
    for index, picture in enumerate(pictures, 1):
        size = ElementTree.fromstring(picture).attrib
        x, y = index * WIDTH - int(size["width"]), HEIGHT - int(size["height"])
        panels.append(picture.replace('style="max-width:100%;height:auto"', f'x="{x}" y="{y}"', 1))
    width = WIDTH * len(pictures)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width} {HEIGHT}" width="{width}">'
        f'<title>{description}</title><rect width="100%" height="100%" fill="#fff"/>{"".join(panels)}</svg>'
    )


def lesson(technique: str) -> str:
    walkthrough = sh.generate(technique=technique, seed=1).walkthrough()
    step = next(step for step in walkthrough if step.technique == technique)
    return step.svg(title=sh.Technique(technique).name())


def draw() -> None:
    hint = BOARD.hint()
    levels = [hint.svg(reveal, title=reveal) for reveal in ("region", "cell", "pattern", "answer")]
    steps = [lesson(technique) for technique in ("x_wing", "xy_wing", "aic")]
    pictures = {
        "hint.svg": hint.svg(),
        "reveal.svg": strip(levels, "One hint revealed as region, cell, pattern and answer"),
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
        page.get_by_role("button", name="Hint", exact=True).click(click_count=4)
        page.locator(".sh-picture circle").first.wait_for()
        page.locator("main").screenshot(path=HERE / "game.png")
        server.shutdown()


if __name__ == "__main__":
    draw()
    photograph()
