"""The game behind the widget and the `play` page, driven as its front end drives it."""

import json
import string
import subprocess
import sys

import numpy as np
import pytest
import sudoku_hint as sh
from boards import PUZZLE, SOLUTION
from sudoku_hint import _game
from sudoku_hint._game.puzzles import LAYOUTS, LEVELS, SAMPLES
from sudoku_hint._game.state import FAMILIES
from sudoku_hint._interface import languages
from svgs import pink_cells, texts_in

BOARD = sh.Board(PUZZLE)
ENGLISH = languages()["en"]


class Player:
    def __init__(self, board=BOARD):
        self.game = _game.GameState(board, "en")

    def __call__(self, name, /, **details):
        _game.perform(self.game, {"do": name, **details})
        return json.loads(json.dumps(_game.view(self.game)))

    @property
    def board(self):
        return self.game.board


@pytest.fixture
def play():
    return Player()


def test_each_press_reveals_one_level_more(play):
    hint = BOARD.hint()
    for reveal in ["region", "cell", "technique", "pattern", "answer", "answer"]:
        view = play("hint")
        assert view["message"] == hint.explain(reveal)
        assert view["hint"]["cell"] == (None if reveal == "region" else list(hint.cell))
        assert texts_in(view["svg"], hint.cell) == ([str(hint.digit)] if reveal == "answer" else [])
    assert play("fill")["hint"] is None
    assert play.board == BOARD.place(*hint.cell, hint.digit)


def test_what_is_sent_does_not_depend_on_the_answer():
    # The puzzles differ only in the one digit that an empty cell allows, which is in view from the start.
    one, other = (Player(sh.Board([0] * 81, allowed={(4, 4): [digit]})) for digit in (2, 7))
    for _ in range(4):
        views = [play("hint") for play in (one, other)]
        assert {key for key in views[0] if views[0][key] != views[1][key]} <= {"svg", "marks"}
    assert views[0]["svg"] == views[1]["svg"]


def test_a_mistake_is_pointed_out_and_taken_back(play):
    play("enter", cell=[0, 1], digit=4)
    assert play("check")["flagged"] == [[0, 1]]
    assert play("fill_all")["message"] == ENGLISH["mistake_first"]
    play("hint")
    assert pink_cells(play("hint")["svg"]) == [(0, 1)]
    play("fill")
    assert play.board == BOARD and play("check")["message"] == ENGLISH["no_mistakes"]


def test_pencil_marks_toggle(play):
    marks = [play("mark", cell=[0, 1], digit=digit)["marks"][0][1] for digit in (4, 6, 4, 6)]
    assert marks == [[4], [4, 6], [6], []] and play.board == BOARD
    assert play("mark", cell=[0, 1], digit=3)["message"] == ENGLISH["ruled_out"]
    everything = play("candidates", on=True)["marks"][0][1]
    assert play("mark", cell=[0, 1], digit=4)["marks"][0][1] == [digit for digit in everything if digit != 4]
    assert play("erase", cell=[0, 1])["marks"][0][1] == everything


def test_notes_that_an_entry_empties_are_not_a_hidden_mistake(play):
    play("mark", cell=[0, 1], digit=5)
    play("enter", cell=[0, 2], digit=5)
    assert play("check")["message"] == ENGLISH["no_mistakes"]


def test_givens_do_not_change(play):
    for name in ("enter", "erase", "mark"):
        assert not play(name, cell=[0, 0], digit=5)["canUndo"]
    assert play.board == BOARD


def test_undo_brings_back_even_a_replaced_game(play):
    play("enter", cell=[0, 1], digit=6)
    play("sample", name="4x4")
    play("undo")
    assert play.board == BOARD.place(0, 1, 6)
    play("undo")
    assert play("undo")["canRedo"] and play.board == BOARD
    play("redo")
    assert not play("enter", cell=[0, 2], digit=5)["canRedo"]


def test_solve_corrects_mistakes_and_keeps_the_givens(play):
    play("enter", cell=[0, 1], digit=4)
    assert play("solve")["message"] == play("hint")["message"] == ENGLISH["solved"]
    assert play.board == sh.Board(PUZZLE, entries=SOLUTION)
    assert play("enter", cell=[0, 1], digit=4)["message"] == ENGLISH["full_but_wrong"]
    play("restart")
    assert play.board == BOARD


def test_the_chosen_techniques_fill_what_they_can():
    play = Player(SAMPLES["diabolical"])
    play("families", families=["singles"])
    play("fill_all")
    assert play.board.hint(techniques=["singles"]).kind == "stuck" and play.board.entries.any()
    assert play("hint")["message"] == ENGLISH["stuck"]
    play("families", families=[])
    assert play("hint")["message"] == ENGLISH["no_techniques"]


def test_a_hint_of_several_steps_turns_its_pages():
    play = Player(SAMPLES["diabolical"])
    play("families", families=["singles"])
    play("fill_all")
    play("families", families=FAMILIES)
    assert [play("hint")["hint"]["steps"] > 1 for _ in range(4)] == [False, False, False, True]
    assert len({play("step", step=step)["svg"] for step in (0, 1)}) == 2
    assert play("step", step=None)["hint"]["step"] is None


def test_a_newspaper_puzzle_is_typed_in_and_its_typo_found(play):
    assert play("blank", layout="classic")["editing"] and play("hint")["editing"]
    for index, digit in enumerate(PUZZLE):
        if digit != "0":
            play("enter", cell=[*divmod(index, 9)], digit=int(digit))
    play("enter", cell=[0, 1], digit=4)
    view = play("start")
    assert view["editing"] and [0, 1] in view["flagged"]
    play("erase", cell=[0, 1])
    assert not play("start")["editing"] and play.board == BOARD


def test_pasting(play):
    assert "80 cells" in play("paste", text=PUZZLE[1:], layout="classic")["message"] and play.board == BOARD
    assert play("paste", text="1" + "." * 15, layout="classic")["message"] == ENGLISH["several_solutions"]
    assert play("hint")["message"] == ENGLISH["ambiguous"]
    assert play("paste", text=SAMPLES["jigsaw"].to_line(), layout="jigsaw")["layout"] == "jigsaw"
    assert play.board == SAMPLES["jigsaw"]


def test_new_puzzles_by_level_technique_and_layout(play):
    play("new", layout="classic", goal="hard")
    assert play.board.rate().level == "hard"
    play("new", layout="current", goal="x_wing")
    assert "x_wing" in {step.technique for step in play.board.walkthrough()}
    play("new", layout="6x6", goal="any")
    assert play.board.layout == LAYOUTS["6x6"] and sh.count_solutions(play.board, limit=2) == 1


@pytest.mark.parametrize("name", SAMPLES)
def test_samples_are_what_they_say(name):
    play = Player()
    play("sample", name=name)
    assert play.board.rate().level == name if name in LEVELS else play.board.layout == LAYOUTS[name]
    assert play("fill_all")["message"] == ENGLISH["solved"]


@pytest.mark.parametrize(
    "action",
    [
        None,
        [],
        {"do": "load"},
        {"do": ["hint"]},
        {"do": "enter", "cell": [0, 9], "digit": 1},
        {"do": "enter", "cell": [0, 1], "digit": True},
        {"do": "erase", "cell": "r1"},
        {"do": "language", "lang": {}},
        {"do": "new", "layout": "classic", "goal": []},
        {"do": "families", "families": ["guessing"]},
    ],
)
def test_a_bad_action_changes_nothing(play, action):
    before = _game.view(play.game)
    with pytest.raises(_game.BadActionError):
        _game.perform(play.game, action)
    assert _game.view(play.game) == before


@pytest.mark.parametrize("lang", languages())
def test_every_language_has_every_phrase(play, lang):
    def blanks(phrases):
        return {
            key: {name for _, name, _, _ in string.Formatter().parse(text) if name} for key, text in phrases.items()
        }

    assert blanks(languages()[lang]) == blanks(ENGLISH)
    play("hint")
    assert play("language", lang=lang)["message"] == BOARD.hint().explain("region", lang=lang)


def test_the_widget_s_board_is_live_both_ways():
    from sudoku_hint.widget import Game

    game = Game(PUZZLE, lang="ko")
    seen = []
    game.observe(lambda change: seen.append(change.new), "board")
    game._handle_custom_msg({"do": "enter", "cell": [0, 1], "digit": 6}, [])
    assert seen == [game.board] == [BOARD.place(0, 1, 6)]
    game.board = np.array(SAMPLES["6x6"])
    assert game.board == SAMPLES["6x6"] and game._view["digits"] == game.board.to_list()
    game.lang = "ja"
    assert game._view["lang"] == "ja"
    with pytest.raises(sh.SudokuError, match="en, ja, ko"):
        game.lang = "xx"
    with pytest.raises(sh.ParseError):
        game.board = "123"
    assert (game.lang, game.board) == ("ja", SAMPLES["6x6"])


@pytest.mark.parametrize(("module", "needs"), [("widget", "anywidget"), ("pdf", "reportlab"), ("pdf", "fontTools")])
def test_a_missing_extra_gives_the_install_command(module, needs):
    code = f"import sys; sys.modules[{needs!r}] = None; import sudoku_hint._play, sudoku_hint.{module}"
    last_line = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr.splitlines()[-1]
    assert last_line.startswith("ImportError") and f"pip install '.[{module}]'" in last_line
