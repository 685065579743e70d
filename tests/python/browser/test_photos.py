"""From a photograph to a hint, on the `play` page and the static one."""

import base64

import pytest
from boards import PUZZLE
from PIL import Image
from screens import expect, phone
from snapshots import drawn, photographed, saved, written

SEND_FILE = """([kind, picture]) => {
  const data = new DataTransfer();
  data.items.add(new File([Uint8Array.from(atob(picture), (c) => c.charCodeAt(0))], "a.png", { type: "image/png" }));
  const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
  document.body.dispatchEvent(kind === "drop" ? new DragEvent(kind, options) : new ClipboardEvent(kind, options));
}"""


def choose(screen, button, contents, name="page.jpg"):
    with screen.page.expect_file_chooser() as chooser:
        screen.button(button).click()
    chooser.value.set_files({"name": name, "mimeType": "image/jpeg", "buffer": contents})


def test_a_photo_is_checked_and_then_hinted_at(visit, address):
    picture = drawn(PUZZLE)
    written(picture, 1, 4)
    written(picture, 2, 7)
    screen = visit(address, **phone())
    choose(screen, "Take a photo", saved(photographed(picture, angle=100), "jpeg"))
    check = screen.game.get_by_role("dialog")
    expect(check).to_contain_text("Cells to check: 2")
    expect(check.get_by_role("button", name="Play")).to_be_in_viewport(ratio=1)
    check.get_by_role("button", name="Row 1, column 3: 7", exact=True).click()
    check.get_by_role("button", name="5", exact=True).click()
    expect(check).to_contain_text("Row 1, column 2: 4\nCells to check: 1")
    screen.press("That is right", "Play")
    screen.expect_cell(0, 0, "3, given")
    screen.expect_cell(0, 2, "5")
    screen.press("Hint", "Hint")
    expect(screen.message).to_contain_text("r1c2")


@pytest.mark.parametrize("kind", ["paste", "drop"])
def test_a_picture_is_pasted_or_dropped_and_keys_stay_in_its_check(visit, site, kind):
    screen = visit(site)
    screen.cell(4, 4).click()
    before = screen.svg()
    screen.page.evaluate(SEND_FILE, [kind, base64.b64encode(saved(drawn(PUZZLE))).decode()])
    check = screen.game.get_by_role("dialog")
    expect(check).to_be_visible()
    for key in ["ArrowRight", "9"]:
        screen.keyboard.press(key)
    expect(check.get_by_role("button", name="Row 1, column 1: 9, given")).to_be_visible()
    screen.keyboard.press("Escape")
    expect(check).to_be_hidden()
    assert screen.svg() == before


def test_a_bad_picture_gets_advice(visit, site):
    screen = visit(site)
    choose(screen, "From a photo", saved(Image.new("L", (300, 300), 200), "jpeg"))
    expect(screen.message).to_contain_text("No Sudoku grid")
    choose(screen, "From a photo", b"\0\0\0\x18ftypheic", "page.heic")
    expect(screen.banner).to_contain_text("HEIC")
