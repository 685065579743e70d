"""A puzzle with variant rules, on a phone."""

import io

import pytest
from games import Player
from PIL import Image
from screens import expect, phone
from showcase import MARKUP, PLAYABLE, THERMOMETER, with_instructions

FRAGMENT = Player(with_instructions(PLAYABLE, MARKUP)).view["fragment"]


def test_a_variant_is_stated_played_and_kept(visit, address):
    screen = visit(address + FRAGMENT, **phone())
    rules = screen.game.get_by_role("region", name="Rules")
    expect(rules.get_by_role("listitem")).to_have_count(4)
    expect(rules.get_by_text(THERMOMETER)).to_be_in_viewport()
    expect(rules.locator("p")).to_have_text(MARKUP)
    expect(screen.button("Sums")).to_be_hidden()

    # The margin moves the grid, and the cells that take the taps move with it.
    given = screen.game.locator(".sh-board").get_by_text("7", exact=True).last.bounding_box()
    cell = screen.cell(8, 8).bounding_box()
    for start, extent in (("x", "width"), ("y", "height")):
        assert given[start] + given[extent] / 2 == pytest.approx(cell[start] + cell[extent] / 2, abs=3)
    expect(screen.game.locator(".sh-board text", has_text="13")).to_be_in_viewport(ratio=1)

    # No other digit is in its way, but 8 leaves the thermometer too little room.
    screen.enter(0, 1, "8")
    screen.page.reload()
    sandwich = ", ".join(f"r1c{column}" for column in range(1, 10))
    screen.expect_cell(0, 1, f"8, thermometer (r1c1, r1c2, r2c2, r3c3), sandwich 13 ({sandwich}), clashes")
    expect(rules.get_by_role("listitem")).to_have_count(4)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_white_dot_is_white_in_either_theme(visit, play_server, scheme):
    with play_server() as address:
        screen = visit(address + FRAGMENT, color_scheme=scheme, **phone())
        expect(screen.game.get_by_text(THERMOMETER)).to_be_visible()
        cell = screen.cell(1, 1).bounding_box()
        picture = Image.open(io.BytesIO(screen.page.screenshot())).convert("L")
        assert picture.getpixel((int(cell["x"]), int(cell["y"] + cell["height"] / 2))) > 200
