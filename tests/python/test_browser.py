"""Whole games in Chromium: on the `play` page, and in JupyterLab."""

import json
import os
import re
import sys

import nbformat
import pytest
import sudoku_hint as sh
from boards import PUZZLE, SOLUTION
from browsers import chromium, find_chromium, serving
from svgs import pink_cells, texts_in

expect = pytest.importorskip("playwright.sync_api", reason="needs Playwright: pip install playwright").expect
pytestmark = pytest.mark.skipif(not find_chromium(), reason="needs chromium on PATH")

BOARD = sh.Board(PUZZLE)
PATIENCE = 90_000


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE / 3)
    with chromium() as browser:
        yield browser


@pytest.fixture
def address(tmp_path):
    command = [sys.executable, "-m", "sudoku_hint", "play", PUZZLE, "--port", "0", "--no-browser"]
    with serving(command, tmp_path / "play.log", re.compile(r"http://127\.0\.0\.1:\d+/")) as address:
        yield address


@pytest.fixture
def lab(tmp_path):
    """The address of a JupyterLab that shares no settings with the user's and asks the network for nothing."""
    pytest.importorskip("jupyterlab", reason="needs JupyterLab: pip install jupyterlab")
    sources = [
        f"from sudoku_hint.widget import Game\ngame = Game({PUZZLE!r})\ngame",
        "print('live', game.board.to_line())",
        "game.board.puzzle.walkthrough()",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "game.ipynb")
    settings = tmp_path / "home" / "lab" / "user-settings" / "@jupyterlab" / "apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text(json.dumps({"fetchNews": "false"}))
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = os.environ | dict.fromkeys(folders, str(tmp_path / "home"))
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.news_url=",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    pattern = re.compile(r"http://127\.0\.0\.1:[1-9]\d*/lab\?token=\w+(?=\s)")
    with serving(command, tmp_path / "lab.log", pattern, cwd=tmp_path, env=environment) as address:
        yield address.replace("/lab?", "/lab/tree/game.ipynb?")


class Screen:
    def __init__(self, page):
        self.page = page
        self.game = page.locator(".sh-game")
        self.message = self.game.get_by_role("status")

    def cell(self, row, column):
        return self.game.get_by_role("row").nth(row).get_by_role("gridcell").nth(column)

    def button(self, name):
        return self.game.get_by_role("button", name=name, exact=True)

    def expect_cell(self, row, column, says):
        expect(self.cell(row, column)).to_have_attribute("aria-label", f"Row {row + 1}, column {column + 1}, {says}")

    def svg(self):
        return self.game.locator(".sh-picture").inner_html()


def play_a_whole_game(screen):
    keyboard = screen.page.keyboard
    screen.cell(0, 1).click()
    keyboard.press("Shift+Digit4")
    screen.expect_cell(0, 1, "empty, pencil marks 4")
    keyboard.press("Control+z")
    screen.expect_cell(0, 1, "empty")

    # A wrong digit that clashes with nothing.
    keyboard.press("4")
    screen.expect_cell(0, 1, "4")
    screen.button("Check").click()
    expect(screen.message).to_contain_text("r1c2")
    screen.button("Hint").click(click_count=2)
    expect(screen.message).to_have_text(BOARD.place(0, 1, 4).hint().explain("cell"))
    assert pink_cells(screen.svg()) == [(0, 1)]
    screen.button("Erase").click()
    screen.expect_cell(0, 1, "empty")

    hint = BOARD.hint()
    for reveal in ["region", "cell", "technique", "pattern", "answer"]:
        screen.button("Hint").click()
        expect(screen.message).to_have_text(hint.explain(reveal))
        assert pink_cells(screen.svg()) == ([] if reveal == "region" else [hint.cell])
        assert texts_in(screen.svg(), hint.cell) == ([str(hint.digit)] if reveal == "answer" else [])
    screen.button("Fill it in").click()
    screen.expect_cell(*hint.cell, hint.digit)

    for row in range(9):
        screen.cell(row, 0).click()
        for index in range(9 * row, 9 * row + 9):
            if PUZZLE[index] == "0":
                keyboard.press(SOLUTION[index])
            keyboard.press("ArrowRight")
    expect(screen.message).to_have_text("Solved!")


def test_a_whole_game_on_the_play_page(browser, address):
    with browser.new_page() as page:
        requests, problems = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: problems.append(message.text))
        page.goto(address)
        screen = Screen(page)
        play_a_whole_game(screen)
        page.reload()
        expect(screen.message).to_have_text("Solved!")
        screen.button("Undo").click()
        screen.expect_cell(8, 7, "empty")
    assert not problems and all(url.startswith(address) for url in requests)


def test_the_play_page_on_a_phone(browser, address):
    with browser.new_page(viewport={"width": 340, "height": 700}, has_touch=True, is_mobile=True) as page:
        page.goto(address)
        screen = Screen(page)
        screen.cell(0, 1).tap()
        screen.button("Pencil").tap()
        screen.button("6").tap()
        screen.expect_cell(0, 1, "empty, pencil marks 6")
        screen.button("Pencil").tap()

        page.get_by_text("Another puzzle").tap()
        page.get_by_label("Sample puzzles").select_option("4x4")
        expect(screen.game.get_by_role("row")).to_have_count(4)
        page.get_by_label("Grid", exact=True).select_option("16x16")
        screen.button("Empty grid").tap()
        screen.cell(15, 15).tap()
        page.keyboard.type("12")
        screen.expect_cell(15, 15, "12, given")
        page.keyboard.type("1")
        screen.expect_cell(15, 15, "1, given")

        page.get_by_label("Paste a puzzle here").fill(PUZZLE)
        screen.button("Load").tap()
        screen.expect_cell(0, 0, "3, given")
        page.get_by_label("Grid", exact=True).select_option("6x6")
        screen.button("New puzzle").tap()
        expect(screen.game.get_by_role("row")).to_have_count(6)

        for lang, hint in [("ja", "ヒント"), ("ko", "힌트"), ("en", "Hint")]:
            page.locator("[name=language]").select_option(lang)
            expect(screen.button(hint)).to_be_visible()
            assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_a_whole_game_in_jupyterlab(browser, lab):
    def run_cell(index):
        page.locator(".jp-CodeCell .cm-content").nth(index).click()
        page.keyboard.press("Control+Enter")

    with browser.new_page(viewport={"width": 1400, "height": 1100}) as page:
        page.set_default_timeout(PATIENCE)
        page.goto(lab)
        expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle", timeout=PATIENCE)
        run_cell(0)
        play_a_whole_game(Screen(page))
        run_cell(1)
        expect(page.get_by_text(f"live {SOLUTION}")).to_be_visible()

        run_cell(2)
        for button, number in [("Next", 2), ("Next", 3), ("Previous", 2)]:
            page.locator(".jp-RenderedHTML").get_by_role("button", name=button).click()
            expect(page.locator("figcaption:visible")).to_contain_text(f"Step {number} of")
