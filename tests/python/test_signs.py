"""The signs and sentences of variant rules, wherever a puzzle is shown. `tests/signs.rs` goes through the kinds."""

import itertools
import json
import re
from xml.etree import ElementTree

import pytest
import sudoku_hint as sh
from boards import PUZZLE
from games import SAMPLES, Player
from showcase import MARKUP, PLAYABLE, SHOWCASE, THERMOMETER, board, rule, with_instructions
from svgs import CELL, SVG, caption, key, pink_cells, ringed, sign_texts, texts, texts_in
from test_cli import needs_posix, on_terminal
from test_pdf import pages


def sentences(puzzle, lang="en"):
    return [sentence for _, sentence in Player(puzzle, lang).view["rules"]]


def frame(svg):
    return [float(number) / CELL for number in ElementTree.fromstring(svg).get("viewBox").split()]


def lines(svg):
    """The cells whose centres each solid line under the digits runs through."""
    paths = ElementTree.fromstring(svg).iterfind(f"{SVG}g[@opacity]/{SVG}path[@stroke-linecap]")
    solid = [path.get("d") for path in paths if not path.get("stroke-dasharray") and "z" not in path.get("d")]
    points = [[tuple(map(float, point.split())) for point in path[1:].split("L")] for path in solid]
    return [
        [f"{y // CELL + 1:.0f}{x // CELL + 1:.0f}" for x, y in line if x % CELL == y % CELL == 30] for line in points
    ]


def strengths(svg):
    return sorted(float(layer.get("opacity")) for layer in ElementTree.fromstring(svg).iterfind(f"{SVG}g[@opacity]"))


@pytest.mark.parametrize("name", SHOWCASE)
@pytest.mark.parametrize("lang", ["en", "ja", "ko"])
def test_the_game_and_the_picture_state_the_same_rules_once_each(name, lang, run):
    puzzle = SHOWCASE[name]
    stated = sentences(puzzle, lang)
    assert len(set(stated)) == len(stated) >= len({rule["type"] for rule in puzzle.to_dict()["rules"]})
    assert not re.search("[{}]", "".join(stated))
    sh.write("puzzle.json", [puzzle])
    assert run("print", "puzzle.json", "--lang", lang, "--output", "puzzle.svg").status == 0
    with open("puzzle.svg", encoding="utf-8") as file:
        assert "".join(caption(file.read()).split()) == "".join("".join(stated).split())


@pytest.mark.parametrize("name", SAMPLES)
def test_a_familiar_grid_has_no_sentences(name):
    assert sentences(SAMPLES[name]) == [] and caption(SAMPLES[name].svg()) == ""


def test_a_sign_is_not_taken_for_a_digit():
    assert [(cell, text) for cell, text, _ in texts(SHOWCASE["around"].svg())] == [((4, 4), "5")]


def test_only_an_unusual_number_is_written():
    usual = board(rule("difference", "11 12"), rule("ratio", "21 22"), rule("whisper", "31 32"))
    other = board(rule("difference", "11 12", value=3), rule("whisper", "31 32", difference=4))
    assert sign_texts(usual.svg()) == []
    assert sorted((text, x, int(y)) for text, x, y in sign_texts(other.svg())) == [("3", 1, 0), ("4", 1, 2)]
    assert [sentence[-2] for sentence in sentences(other)] == ["3", "4"]


@pytest.mark.parametrize(
    ("on", "name", "is_outside"),
    [
        ("92 72 82", "Frame sum", True),
        ("22 13 31", "Little killer", True),
        ("44 45", "Sum of a pair", False),
        ("11 12 13 14", "Sum line", False),
        ("55", "Sum line", False),
    ],
)
def test_a_sum_is_drawn_and_stated_by_where_it_lies(on, name, is_outside):
    puzzle = board(rule("sum", on, sum=9 if len(on) < 9 else 20))
    [(_, x, y)] = sign_texts(puzzle.svg())
    assert sentences(puzzle)[0].startswith(name + ":") and (min(x, y) < 0 or max(x, y) > 9) == is_outside


def test_clues_that_want_one_place_in_the_margin_all_stay_in_view():
    column = "14 24 34 44 54 64 74 84 94"
    clues = [rule("sandwich", column, sum=11), rule("x_sum", column, sum=12), rule("sum", "14 24 34", sum=13)]
    clues += [rule("little_killer", "13 22 31", sum=14), rule("little_killer", "15 26 37 48 59", sum=15)]
    svg = board(*clues).svg()
    written, (left, top, *_) = sign_texts(svg), frame(svg)
    assert sorted(text for text, *_ in written) == ["11", "12", "13", "14", "15"]
    assert all(left < x and top + 0.3 < y < 0 for _, x, y in written)
    assert all(max(abs(a[1] - b[1]), abs(a[2] - b[2])) > 0.4 for a, b in itertools.combinations(written, 2))


@pytest.mark.parametrize("order", list(itertools.permutations(["12", "13", "24"])))
def test_an_arrow_leaves_its_circle_whatever_the_order_of_its_cells(order):
    # Its head stops short of the last centre.
    assert lines(board(rule("arrow", " ".join(order), circle="11")).svg())[0] == ["12", "13"]


def test_a_line_breaks_off_between_cells_that_do_not_touch():
    assert lines(board(rule("thermo", "11 12 15 16")).svg()) == [["11", "12"], ["15", "16"]]


def test_clones_of_clones_share_a_letter():
    puzzle = board(rule("clone", "11 12", other="44 45"), rule("clone", "77", other="44"))
    letters = {(int(y), int(x)): text for text, x, y in sign_texts(puzzle.svg())}
    assert letters == {(0, 0): "a", (3, 3): "a", (6, 6): "a", (0, 1): "b", (3, 4): "b"}


@pytest.mark.parametrize(
    ("spares", "ending", "rings"),
    [
        ([], "never differ by 1.", 0),
        (["11 12"], "unless marked (white dot).", 0),
        (["12 11", "31 32"], "unless marked (white dot, black dot).", 0),
        (["11 12", "55 56"], "unless marked (white dot, a dashed ring with −1).", 1),
    ],
)
def test_a_negative_rule_says_exactly_what_it_spares(spares, ending, rings):
    puzzle = board(rule("no_difference", spares=spares), rule("difference", "11 12"), rule("ratio", "31 32"))
    assert sentences(puzzle)[0].endswith(ending)
    assert [text for text, *_ in sign_texts(puzzle.svg())] == ["−1"] * rings


def test_a_knights_move_is_drawn_and_stated_when_cross_hatching_uses_it():
    # In the first box, only a knight's move keeps the 1 of r2c4 out of r3c2.
    puzzle = board(rule("anti_knight"), rule("thermo", "97 98"), givens={24: 1, 61: 1, 12: 2, 13: 3})
    [step] = [step for step in sh.find_steps(puzzle, "hidden_single_box") if (2, 2, 1) in step.placements]
    svg = step.svg()
    assert "blocks by the rule" in key(svg) and 'd="M210 90L90 150"' in svg
    assert caption(svg) == sentences(puzzle)[0]


def test_a_step_on_a_clue_shows_what_is_left_and_states_only_its_rule():
    puzzle = board(rule("thermo", "11 12 13"), rule("sandwich", "91 92 93 94 95 96 97 98 99", sum=20))
    step = next(step for step in sh.find_steps(puzzle, "clue_limits") if (0, 0, 9) in step.eliminations)
    svg = step.svg()
    assert sorted(ringed(svg, "#c81e1e")) == sorted(step.eliminations)
    assert sorted(texts_in(svg, (0, 1))) == list("123456789") and texts_in(svg, (8, 0)) == []
    assert key(svg) == ["the clue's cells", "remove"] and caption(svg) == THERMOMETER
    assert not list(ringed(step.svg("pattern"), "#c81e1e"))


def test_pointing_by_a_knights_move_has_an_arrow_from_each_place():
    others = {11: 2, 12: 3, 13: 4, 21: 5, 22: 6, 31: 7, 32: 8}
    step = sh.find_steps(board(rule("anti_knight"), givens=others), "rule_pointing")[0]
    assert "rules out" in key(step.svg()) and "rules out" not in key(step.svg("pattern"))
    assert caption(step.svg()).startswith("Anti-knight")


def test_a_hint_on_a_clue_keeps_its_digit_back():
    hint = board(rule("xv", "11 12", sum=10), givens={11: 3}).hint()
    assert (hint.cell, hint.digit, hint.technique) == ((0, 1), 7, "clue_limits")
    for reveal in ("cell", "technique", "pattern"):
        assert pink_cells(hint.svg(reveal)) == [(0, 1)] and texts_in(hint.svg(reveal), (0, 1)) == []
    assert texts_in(hint.svg("answer"), (0, 1)) == ["7"]


def test_a_broken_rule_stands_out_and_is_the_one_that_is_stated():
    puzzle = sh.Board(PUZZLE, rules=[rule("even", "22"), rule("thermo", "12 22 33")]).place(0, 1, 9)
    svg = puzzle.hint().svg("answer")
    assert "breaks the rule" in key(svg) and caption(svg) == THERMOMETER
    (faint, strong), usual = strengths(svg), strengths(puzzle.svg())
    assert faint < min(usual) and max(usual) < strong


def test_the_viewer_and_the_sheet_state_the_rules_once():
    walkthrough = with_instructions(PLAYABLE, MARKUP).walkthrough()
    html = walkthrough.html()
    assert html.count(f"<span>{THERMOMETER}</span>") == 1 and "<img" not in html and "&lt;img" in html
    assert caption(walkthrough.svg()).count(THERMOMETER) == 1


def test_instructions_stay_text():
    puzzle = with_instructions(sh.Board(PUZZLE), f"{MARKUP}\r\n\n\x1b[2J\x9bend")
    assert caption(puzzle._repr_svg_()) == f"{MARKUP} [2J end"
    assert Player(puzzle).view["instructions"] == f"{MARKUP}\n[2J end"
    assert "#bold[x] $y$" in pages([puzzle])[0].extract_text()


def test_long_instructions_are_cut_and_what_is_shown_is_printed():
    puzzle = with_instructions(PLAYABLE, "word " * 10_000)
    assert caption(puzzle.svg()).count("word") == 800 and caption(puzzle.svg()).endswith("…")
    printed = pages([puzzle], per_page=6, answers=False)
    assert len(printed) > 1 and sum(page.extract_text().count("word") for page in printed) == 800


def test_a_sheet_states_the_rules_under_the_puzzle_and_not_the_answer():
    front, back = (" ".join(page.extract_text().split()) for page in pages([PLAYABLE] * 4, levels=False))
    assert front.count(THERMOMETER) == 4 and "Thermometer" not in back


@needs_posix
@pytest.mark.parametrize("command", ["hint", "walkthrough", "solve"])
def test_a_terminal_states_the_rules_and_a_pipe_does_not(command, run):
    sh.write("puzzle.json", [with_instructions(PLAYABLE, "Mine\x1b[2J")])
    shown = on_terminal(command, "puzzle.json")
    assert shown.count(THERMOMETER) == 1 and "Mine [2J" in shown
    assert THERMOMETER not in run(command, "puzzle.json").out


def test_a_variant_is_no_killer():
    caged = sh.Board(PUZZLE, rules=[rule("thermo", "11 12"), rule("cage", "12 13", sum=11)])
    for puzzle in (PLAYABLE, caged, sh.Board(PUZZLE, rules=[rule("cage", "12 13")])):
        assert Player(puzzle).view["layout"] == "classic"
    play = Player(PLAYABLE)
    play("enter", cell=[0, 1], digit=6)
    assert play("sample", name="killer")["shelf"][0]["start"] == "thermometer, white dot"


def test_editing_and_saving_keep_the_rules_and_the_instructions():
    play = Player(with_instructions(PLAYABLE, "Mine"))
    before = play.view
    play("edit")
    play("enter", cell=[0, 1], digit=6)
    play("cage", cells=[[0, 2], [0, 3]], sum=13)
    play("uncage", cells=[[0, 2]])
    for text in (play("start")["fragment"], play("save")["file"]):
        after = Player()("open", text=text)
        assert [after[part] for part in ("rules", "clues", "instructions")] == [
            before["rules"],
            before["clues"],
            "Mine",
        ]


def test_every_published_puzzle_is_drawn_with_a_sentence_for_each_type(corpus):
    drawn = 0
    for line in (corpus / "rules" / "variants.jsonl").read_text(encoding="utf-8").splitlines():
        puzzle = json.loads(line)
        types = {rule["type"] for rule in puzzle["rules"]}
        if not types & {"skyscraper", "regions"} and types - {"cage", "diagonal"}:
            ruled = sh.Board(puzzle["givens"], rules=puzzle["rules"])
            assert not re.search("NaN|inf|[{}]", ruled.svg()), puzzle["id"]
            assert len(sentences(ruled)) >= len(types - {"sum"}), puzzle["id"]
            drawn += 1
    assert drawn > 100
