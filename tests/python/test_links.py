"""The links of f-puzzles, SudokuPad and SudokuMaker, in and out."""

import io
import json
import pickle
import re
import textwrap
from urllib.parse import quote

import pytest
import sudoku_hint as sh
from boards import PUZZLE, SOLUTION
from games import Player
from links import bomb, fpuzzles, maker, pack, sudokupad, unpack
from released.record import SAVED
from rulings import BEND, COLUMN, EACH_TYPE, PAIR, ROW
from sudoku_hint import rules as r

pytestmark = pytest.mark.filterwarnings("error")

LINE = [{"lines": [[cell.upper() for cell in BEND]]}]
DOT, OTHER_DOT = [{"cells": ["R2C2", "R2C3"]}], [{"cells": ["R5C5", "R6C5"]}]
BOTH = [PAIR, ["r5c5", "r6c5"]]
PATH = {"lines": [[20, 21, 31]]}
PROSE = "Digits <b>rise</b> on thermometers.\n\x1b[2J=1+1 é→\n"
# It agrees with SOLUTION.
THERMO = r.Thermo(["r1c1", "r1c2"])
BOARD = sh.Board(PUZZLE, rules=[THERMO])
LINK = fpuzzles(PUZZLE, thermometer=[{"lines": [["R1C1", "R1C2"]]}], ruleset=PROSE, solution=[*map(int, SOLUTION)])
DOUBTFUL = fpuzzles(PUZZLE, line=LINE)
FOGGY = fpuzzles(PUZZLE, fogofwar=["R5C5"])


def draft(link):
    with pytest.warns(UserWarning, match="as it has more than one solution:"):
        return sh.Board(link)


def around(cell, *neighbours, larger):
    return [r.GreaterThan([cell, other] if larger else [other, cell]) for other in neighbours]


@pytest.mark.parametrize(
    ("keys", "rules"),
    [
        ({"antiknight": True, "antiking": False, "diagonal+": True}, [r.AntiKnight(), r.Diagonal("up")]),
        ({"thermometer": [*LINE, {"lines": [["R1C1"]]}], "skyscraper": []}, [r.Thermo(BEND)]),
        ({"whispers": [LINE[0] | {"value": "4"}, *LINE]}, [r.Whisper(BEND, 4), r.Whisper(BEND)]),
        ({"modularline": LINE, "doublearrow": LINE}, [r.Modular(BEND), r.DoubleArrow(BEND)]),
        ({"lockout": LINE, "line": [LINE[0] | {"isNewConstraint": True}]}, [r.Lockout(BEND, 4)]),
        ({"renban": [{"lines": [["R3C3", "R3C4", "R4C4", "R3C3"]]}]}, [r.Renban(["r3c3", "r3c4", "r4c4"])]),
        (
            {"regionsumline": [{"lines": [["R1C3", "R1C4", "R2C4", "R2C3", "R1C3"]]}]},
            [r.RegionSum(["r1c4", "r2c4", "r2c3", "r1c3"])],
        ),
        ({"extraregion": DOT, "rowindexer": DOT}, [r.Cage(PAIR), r.RowIndex(PAIR)]),
        ({"killercage": [DOT[0] | {"value": "7"}], "cage": [{"value": "msgcorrect: Yes"}]}, [r.Cage(PAIR, 7)]),
        ({"arrow": [{"cells": ["R2C3", "R2C2"], "lines": [["R2C3", *BEND]]}]}, [r.Arrow(PAIR, BEND)]),
        ({"xsum": [{"cell": "R10C3", "value": "20"}]}, [r.XSum(COLUMN, 20)]),
        ({"sandwichsum": [{"cell": "R1C0", "value": "0"}]}, [r.Sandwich(ROW, 0)]),
        (
            {"littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": "5"}]},
            [r.LittleKiller(["r1c2", "r2c1"], 5)],
        ),
        (
            {"minimum": [{"cell": "R1C1"}, {"cell": "R1C2"}]},
            [*around("r1c1", "r2c1", larger=False), *around("r1c2", "r1c3", "r2c2", larger=False)],
        ),
        (
            {"negative": ["ratio"], "ratio": DOT, "difference": OTHER_DOT},
            [r.NoRatio(2, BOTH), r.Ratio(BOTH[0]), r.Difference(BOTH[1])],
        ),
        (
            {"negative": ["xv"], "xv": [DOT[0] | {"value": "V"}]},
            [r.XV(PAIR, 5), r.NoSum(5, [PAIR]), r.NoSum(10, [PAIR])],
        ),
    ],
)
def test_the_keys_of_fpuzzles(keys, rules):
    assert draft(fpuzzles(**keys)) == sh.Board(None, rules=rules)


def test_the_cells_of_fpuzzles():
    assert draft(fpuzzles(first={"givenPencilMarks": [2, 5]})) == sh.Board("0" * 81, allowed={(0, 0): [2, 5]})
    assert draft(fpuzzles(first={"value": 4, "centerPencilMarks": [1], "c": "#F00"})) == sh.Board("0" * 81)
    assert draft(fpuzzles("0" * 36, whispers=LINE)) == sh.Board("0" * 36, rules=[r.Whisper(BEND, 3)])


@pytest.mark.parametrize(
    ("blocks", "rules"),
    [
        ([{"type": 15}, {"type": 13, "disabled": True}, {"type": 503, "clues": []}], [r.NoDifference()]),
        ([{"type": 102, "cells": [0]}], around("r1c1", "r1c2", "r2c1", larger=True)),
        ([{"type": 300, "slow": True, "thermometers": PATH["lines"]}], [r.SlowThermo(BEND)]),
        ([{"type": 302, "groups": [[10, 40], [11, 41]]}], [r.Clone(PAIR, ["r5c5", "r5c6"])]),
        ([{"type": 303, "clues": [{"corner": 22, "digits": [4]}]}], [r.Quadruple([*PAIR, "r3c2", "r3c3"], [4])]),
        ([{"type": 305, "cells": [10, 11]}, {"type": 400, **PATH}], [r.Cage(PAIR), r.Renban(BEND)]),
        ([{"type": 404, "lines": [[10, 11, 12]]}], [r.RegionSum([*PAIR, "r2c4"])]),
        ([{"type": 407, **PATH}], [r.Lockout(BEND)]),
        ([{"type": 406, "groups": [14, 112, 896], **PATH}], [r.Entropic(BEND)]),
        ([{"type": 406, "groups": [146, 292, 584], **PATH}], [r.Modular(BEND)]),
        ([{"type": 408, "bulbsWithArrows": [{"bulbCells": [11, 10], "arrows": [[11, 20, 21, 31]]}]}], [EACH_TYPE[4]]),
        ([{"type": 502, "clues": [{"outerCell": 113, "value": 20}]}], [r.XSum(COLUMN, 20)]),
        (
            [{"type": 500, "clues": [{"outerCell": 3, "value": 5, "diagonal": 1}]}],
            [r.LittleKiller([(0, 1), (1, 0)], 5)],
        ),
        (
            [
                {"type": 201, "clues": [{"edge": 20, "value": 2}], "negative": [2]},
                {"type": 200, "clues": [{"edge": 85, "value": 1}], "negative": [], "overrideNegativeRatios": True},
            ],
            [r.NoRatio(2, BOTH), r.Ratio(BOTH[0]), r.Difference(BOTH[1])],
        ),
    ],
)
def test_the_types_of_sudokumaker(blocks, rules):
    assert draft(maker(*blocks)) == sh.Board(None, rules=rules)


def test_the_dialect_of_sudokupad():
    cages = "ca:[{v:'rules: It\\'s {a:t,,}'},{unique:t,ce:[[1,1],[1,2]],v:5},{unique:f,sum:4,ce:[[3,0],[2,2]]}]"
    board = draft(sudokupad(cages, "metadata:{t:'Mine',antiking:f}"))
    assert board == sh.Board("01" + "0" * 14, rules=[r.Cage(PAIR, 5), r.Sum(["r4c1", "r3c3"], 4)])
    assert board.instructions == "It's {a:t,,}"
    assert draft(sudokupad("metaData:{antiknight:t}")).rules == (r.AntiKnight(),)


@pytest.mark.parametrize(
    ("link", "message"),
    [
        (FOGGY, "has fog"),
        (fpuzzles(cage=[{"cells": ["R1C1"], "value": "FOW"}]), "has fog"),
        (sudokupad("foglight:[[0,0]]"), "has fog"),
        (maker({"type": 4000, "cells": [0]}), "has fog"),
        (fpuzzles(nabner=LINE), "the rule 'nabner'"),
        (fpuzzles(**{"\x1b[2J": True}), r"the rule '\\u\{1b\}\[2J'"),
        (fpuzzles(negative=["whispers"]), "negative rule 'whispers'"),
        (fpuzzles(killercage=[DOT[0] | {"value": "<9"}]), "label '<9' on a cage"),
        (fpuzzles(killercage=[{"cells": ["R0C1"]}]), "outside the grid"),
        (fpuzzles(first={"region": None}), "a cell in no region"),
        (fpuzzles(first={"region": 1}), "uneven set of regions"),
        (fpuzzles(line=LINE, ruleset="Renban lines are purple."), "a line at r3c3 that is only a drawing.*'renban'"),
        (sudokupad("l:[{c:CFCFCF,wp:[[0.5,0.5],[1.5,1.5]]}]"), "a line at r1c1 that is only a drawing"),
        (sudokupad("metadata:{norowcol:t}"), "the rule 'norowcol'"),
        (maker({"type": 1000, "definition": {"name": "Mine", "backend": {"code": "f()"}}}), "custom constraint 'Mine'"),
        (maker({"type": 777, "name": "New"}), "type 777 named 'New'"),
        (maker({"type": 405, **PATH}), "sequence line"),
        (maker({"type": 406, "groups": [682, 340], **PATH}), "parity line"),
        (maker({"type": 404, "lines": [[2, 3, 11]], "singleRegionTotals": True}), "adds up its visits"),
        (
            maker(constraints=[{"type": 14}, {"type": 1, "regions": [cell // 9 for cell in range(81)]}]),
            "disjoint groups on irregular regions",
        ),
        (maker(type="custom"), "without the usual rows and columns"),
        (maker(minDigit=0, maxDigit=8), "digits 0 to 8"),
        ("https://f-puzzles.com/?id=abcdefgh", "short link '.id=abcdefgh'.*open it in a browser"),
        ("sudokupad.app/setter/ctc-tribute?setting-nogrid=1", "short link"),
        ("https://tinyurl.com/abcdefgh", "short link"),
        (LINK[:-40], "damaged or cut short"),
        ("https://f-puzzles.com/?load=" + pack("[" * 3000), "damaged"),
        ("https://sudokumaker.app/?puzzle=" + bomb(100_000), "limit of 1 MiB"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_read_is_named(link, message):
    for read in (sh.Board, sh.read, lambda link: sh.read(io.StringIO(f"{link}\n{LINK}"))):
        with pytest.raises(sh.ParseError, match=message):
            read(link)


@pytest.mark.parametrize(
    ("link", "message"),
    [
        (DOUBTFUL, "a line at r3c3 that is only a drawing"),
        (fpuzzles(PUZZLE, line=[LINE[0] | {"fromConstraint": "Renban"}]), "a line at r3c3"),
        (fpuzzles(PUZZLE, sandwichsum=[{"cell": "R1C0"}]), "a sandwich with no number"),
        (fpuzzles(PUZZLE, first={"c": 3}, ruleset="Shaded cells are prime."), "a coloured cell at r1c1"),
        (maker({"type": 2002, "name": "Stars", "symbols": [[1, 1]]}, givens=PUZZLE), "a symbol named 'Stars'"),
        (fpuzzles(PUZZLE, ruleset="Cells a Knight's move apart differ."), "speaks of 'knight'"),
        (fpuzzles(PUZZLE, ruleset="All dots are given."), "speaks of 'all dots are given'"),
        (fpuzzles(PUZZLE, solution=list(SOLUTION[::-1])), "the solution stored in it breaks"),
        (fpuzzles(PUZZLE, antiknight=True), "it has no solution"),
    ],
    ids=lambda value: value[:30],
)
def test_signs_of_a_missed_rule_are_warned_of_once(link, message):
    for read in (sh.Board, lambda link: sh.read(link)[0]):
        with pytest.warns(UserWarning, match=message) as caught:
            board = read(link)
        assert [warning.filename for warning in caught] == [__file__]
        assert sh.to_lines([board, sh.Board(board)]) == [PUZZLE] * 2


def test_a_denied_rule_is_no_sign():
    assert sh.Board(fpuzzles(PUZZLE, ruleset="Not all dots are given. No negative constraint.")) == sh.Board(PUZZLE)


MANGLINGS = {
    "escaped": lambda link: link[:32] + quote(link[32:], safe=""),
    "redirected": lambda link: "https://example.com/?q=" + quote(link[:32] + quote(link[32:]), safe="") + "&x=1",
    "spaces": lambda link: link.replace("+", " "),
    "collapsed": lambda link: re.sub("/+", "/", link),
    "sentence": lambda link: f"Try this ({link}), it is good.",
    "markdown": lambda link: f"[{link}]({link}).",
    "wrapped": lambda link: textwrap.fill(link, 76),
    "quoted": lambda link: textwrap.indent(textwrap.fill(link, 60), "> ").replace("\n", "\r\n"),
    "last sign wrapped": lambda link: f"{link[:-1]}\n{link[-1]}",
    "wrapped and collapsed": lambda link: textwrap.fill(re.sub("/+", "/", link), 72),
    "no scheme": lambda link: link[12:],
    "payload": lambda link: link[32:],
    "id": lambda link: "fpuz" + link[32:],
    "settings": lambda link: f"https://sudokupad.app/fpuzzles{link[32:]}?setting-conflictchecker=0",
}


@pytest.fixture(scope="module")
def slashed():
    """A link that has each of the signs which get mangled."""
    link = fpuzzles(PUZZLE, title="Ā\uffffa\uffef b c\ufff7 d\uffbf", thermometer=[{"lines": [["R1C1", "R1C2"]]}])
    assert link.count("//") > 2 and "+" in link
    return link


@pytest.mark.parametrize("mangle", MANGLINGS.values(), ids=MANGLINGS)
def test_mangled_links(mangle, slashed):
    text = mangle(slashed)
    assert sh.Board(text) == BOARD
    assert sh.read(io.StringIO(f"{text}\n{text}\n{PUZZLE}\n")) == [BOARD, BOARD, sh.Board(PUZZLE)]


def test_two_links_are_not_one_board():
    for gap in " \n":
        with pytest.raises(sh.ParseError, match="2 puzzles"):
            sh.Board(LINK + gap + DOUBTFUL)


def test_a_short_link_may_say_where_digits_are_from():
    source = "https://sudokupad.app/abcdefgh"
    assert sh.Board(f"{source}\n{sh.Board(PUZZLE)}") == sh.Board(f"{PUZZLE} # {source}") == sh.Board(PUZZLE)


def test_links_in_a_batch_and_a_table():
    with pytest.warns(UserWarning, match="row 1, and 1 more: .* a line at r3c3") as caught:
        results = sh.solve_many([LINK, DOUBTFUL, FOGGY, DOUBTFUL])
    assert (list(results.status), len(caught)) == (["unique", "unique", "malformed", "unique"], 1)
    assert "fog" in str(results.error(2))
    assert sh.read(io.StringIO(f"name,link\nmine,{LINK}\n")) == sh.read(io.StringIO(json.dumps([LINK]))) == [BOARD]


def test_links_on_the_command_line(run):
    assert vars(run("solve", LINK[12:])) == {"status": 0, "out": SOLUTION + "\n", "err": ""}
    for command in ("solve", "hint", "rate", "convert"):
        err = run(command, DOUBTFUL).err
        assert err.startswith("sudoku-hint: warning: line 1: this link may have a rule")
        assert err.count("warning") == 1
    refused = run("hint", FOGGY)
    assert refused.status != 0 and "has fog" in refused.err


@pytest.mark.parametrize("lang", ["en", "ja", "ko"])
def test_links_in_the_game(lang):
    play = Player(lang=lang)
    assert play("paste", text=DOUBTFUL, layout="classic")["notice"] == "doubtful_link"
    assert "fog" in json.dumps(play("paste", text=FOGGY, layout="classic"))
    assert play("paste", text=LINK, layout="diagonal")["notice"] != "doubtful_link"
    later = Player()
    later.game.restore(play.game.saved())
    assert (later.board.puzzle, later.board.instructions) == (BOARD, PROSE)


@pytest.mark.parametrize("link", [LINK, fpuzzles(PUZZLE, ruleset="Have fun.\n")], ids=["ruled", "classic"])
def test_instructions_stay_with_the_board(link, tmp_path):
    board = sh.read(link)[0]
    sh.write(tmp_path / "one.jsonl", board)
    copies = [
        board.apply(board.hint()).puzzle,
        sh.Board.from_dict(board.to_dict()),
        pickle.loads(pickle.dumps(board)),
        sh.Board(board.to_link()),
        *sh.read(tmp_path / "one.jsonl"),
    ]
    assert {copy.instructions for copy in copies} == {PROSE if board.rules else "Have fun.\n"}
    bare = sh.Board(PUZZLE, rules=board.rules)
    assert (bare.instructions, len({bare, *copies})) == (None, 1)
    assert board.to_dict()["version"] == bare.to_dict()["version"]
    with pytest.warns(UserWarning, match="left out the setter's instructions"):
        sh.write(tmp_path / "one.txt", board)


def test_saved_instructions_keep_opening():
    assert pickle.loads((SAVED / "v2-rules/objects.pickle").read_bytes())["variant"].instructions == "Have fun."


UNWRITTEN = ("sum", "greater_than", "no_ratio", "no_sum")
JIGSAW = sh.Layout(regions=["aaab", "cabb", "ccdb", "cddd"], diagonals=True)


@pytest.mark.parametrize(
    "board",
    [
        *(sh.Board(None, rules=[rule]) for rule in EACH_TYPE if rule.type not in UNWRITTEN),
        sh.Board(None, rules=[r.Even(PAIR), r.Even(BEND), r.Sandwich(COLUMN, 5), r.XSum(COLUMN, 20)]),
        sh.Board(None, rules=[r.XV(PAIR, 5), r.NoSum(10, [PAIR]), r.NoSum(5, [PAIR]), r.NoRatio()]),
        sh.Board(None, rules=[*around("r1c1", "r1c2", "r2c1", larger=True)]),
        sh.Board(
            None, rules=[*around("r9c9", "r9c8", "r8c9", larger=False), *around("r1c1", "r1c2", "r2c1", larger=True)]
        ),
        sh.Board(PUZZLE).place(0, 1, 6).eliminate(0, 2, 4),
        sh.Board("1" + "0" * 15, layout=JIGSAW, allowed={(3, 3): [2, 4]}),
        sh.Board("0" * 81, layout=sh.Layout(windows=True)),
        sh.Board("0" * 36, layout=sh.Layout(box=(3, 2))),
        sh.Board("0" * 16, layout=sh.Layout(regions=["aabb", "aabb", "ccdd", "ccdd"])),
        sh.Board([25] + [0] * 624),
    ],
    ids=lambda board: "+".join(rule.type for rule in board.rules)[:40],
)
def test_a_written_link_reads_back(board):
    link = board.to_link()
    assert link.startswith("https://sudokupad.app/fpuzzles")
    assert (sh.Board(link), sh.Board(link).instructions) == (board, None)
    assert unpack(link)["ruleset"].count("\n") >= len({rule.type for rule in board.rules})


def test_a_written_link_shows_what_sudokupad_has_no_key_for():
    board = sh.Board(sh.Board(LINK), rules=[r.Renban(BEND), r.AntiKing()])
    payload = unpack(board.to_link())
    assert (payload["renban"], payload["antiking"], payload["grid"][0][0]) == (LINE, True, {"value": 3, "given": True})
    assert [(line["lines"], line["fromConstraint"]) for line in payload["line"]] == [(LINE[0]["lines"], "Renban")]
    assert re.fullmatch(re.escape(PROSE) + "\nA purple line .*\nCells that touch .*", payload["ruleset"])
    assert sh.Board(board.to_link()).instructions == PROSE


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        *((rule, f"type {rule.type}") for rule in EACH_TYPE if rule.type in UNWRITTEN),
        (r.Lockout(BEND, 3), "lockout line at r3c3"),
        (r.Arrow(PAIR[::-1], BEND), "arrow at r2c"),
        (r.Ratio(["r1c1", "r1c3"]), "black dot at r1c1, as its cells do not share a side"),
        (r.Thermo(["r1c1", "r1c3"]), "each touches the next"),
    ],
)
def test_what_a_link_cannot_hold_is_named(rule, message):
    with pytest.raises(sh.SudokuError, match=f"a link cannot hold .*{message}"):
        sh.Board(None, rules=[rule]).to_link()


@pytest.mark.parametrize("name", ["fpuzzles", "sudokupad", "sudokumaker"])
def test_published_links(corpus, name):
    for row in map(json.loads, (corpus / f"rules/links/{name}.jsonl").read_text().splitlines()):
        if row["expect"] == "puzzle":
            board = sh.Board(row["input"])
            assert board == sh.Board(row["puzzle"]["givens"], rules=row["puzzle"]["rules"]), row["id"]
            again = sh.Board(board.to_link())
            assert (again, again.instructions) == (board, board.instructions), row["id"]
        else:
            with pytest.raises(sh.ParseError, match=r"not supported|only a drawing|short link"):
                sh.Board(row["input"])
