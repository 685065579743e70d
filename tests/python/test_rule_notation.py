"""Rules as a person types them, and in our own files."""

import io
import json

import pytest
import sudoku_hint as sh
from boards import PUZZLE, SOLUTION
from rulings import BEND, EACH_TYPE, PAIR
from sudoku_hint import rules as r

EVERYTHING = sh.Board("5" + "0" * 80, rules=EACH_TYPE)
GRID = str(sh.Board(PUZZLE))


@pytest.mark.parametrize("rule", EACH_TYPE, ids=lambda rule: rule.type)
def test_text_keeps_each_type(rule):
    board = sh.Board(None, rules=[rule])
    assert sh.Board(str(board)).rules == eval(repr(board), vars(sh)).rules == (rule,)


@pytest.mark.parametrize("format", ["text", "grid", "csv", "tsv", "json", "jsonl", "parquet"])
def test_files_keep_the_rules(format, tmp_path):
    boards = [EVERYTHING, sh.Board(PUZZLE, rules=[r.AntiKing()]), sh.Board(PUZZLE), EVERYTHING]
    sh.write(tmp_path / "boards", boards, format=format)
    assert sh.read(tmp_path / "boards") == boards


@pytest.mark.parametrize("format", ["grid-csv", "sdk", "sdx", "ss", "opensudoku"])
def test_other_formats_refuse(format, tmp_path):
    with pytest.raises(sh.SudokuError, match="cannot hold this board's cages or other rules"):
        sh.write(tmp_path / "boards", sh.Board(PUZZLE, rules=[r.AntiKing()]), format=format)


def test_how_rules_are_written():
    rules = [r.Arrow("r2c2", BEND), r.Ratio(PAIR), r.Ratio(PAIR, 3), r.NoSum(5, [PAIR]), r.AntiKing()]
    items = ["arrow=r2c2:r3c3+r3c4+r4c5", "ratio=r2c2+r2c3", "ratio=r2c2+r2c3:3", "no_sum=5:r2c2-r2c3", "anti_king"]
    assert str(sh.Board(PUZZLE, rules=rules)) == "\n".join([GRID, *items])
    assert repr(sh.Board(None, rules=rules)) == f'Board("variant9x9:{"/".join(items)}")'


@pytest.mark.parametrize(
    "typed",
    [
        "Thermo = R3C3 + R3C4 + R4C5\nanti_king",
        "anti_king, thermo: r3c3+r3c4+r4c5",
        "anti_king\nthermo=r3c3+r3c4+r4c5",
    ],
)
def test_ways_to_type_rules(typed):
    assert sh.Board(f"Anti-King\n{GRID}\n{typed}") == sh.Board(PUZZLE, rules=[r.Thermo(BEND), r.AntiKing()])


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("termo=r1c1+r1c2", '"termo", which is not supported'),
        ("thermo: r1c1 r1c2 r1c3", "'r1c2' is not a cage's sum or a rule"),
        ("thermo=11+12", "not on the grid"),
        ("thermo=r1c1+r1c2:4", "further text"),
        ("sum=r1c1+r1c2", 'needs the field "sum"'),
        ("anti_king=no", "further text"),
    ],
)
def test_a_mistyped_rule_is_never_a_title(typed, message):
    with pytest.raises(sh.ParseError, match=message):
        sh.Board(f"{GRID}\n{typed}")


def test_a_listed_cage_may_stand_right_below_a_grid():
    assert sh.Board(f"{GRID}\n9=r1c1+r1c2").rules == (r.Cage(["r1c1", "r1c2"], 9),)


def test_rules_below_one_line_are_no_puzzle_of_their_own():
    with pytest.raises(sh.ParseError, match=r"line 2: .*write its givens as a grid"):
        sh.read(io.StringIO(f"{PUZZLE}\nanti_king\n"))


def test_regions_give_a_size_that_has_no_boxes():
    record = {"givens": "1" + "0" * 24, "rules": [{"type": "regions", "map": "aaaaabbbbbcccccdddddeeeee"}]}
    board = sh.Board(record["givens"], layout=sh.Layout(regions=record["rules"][0]["map"]))
    assert sh.read(io.StringIO(json.dumps(record))) == [sh.Board(record["givens"], rules=record["rules"])] == [board]


def test_batches_and_commands_heed_typed_rules(run):
    fitting, broken = (sh.Board(PUZZLE, rules=[r.Thermo(["r1c1", "r1c2"][::way])]) for way in (1, -1))
    lines = [run("convert", stdin=str(board)).out.strip() for board in (fitting, broken)]
    assert list(sh.solve_many(lines).status) == ["unique", "unsolvable"]
    assert [run("solve", line).out for line in lines] == [SOLUTION + "\n", "unsolvable\n"]


def test_published_variants_survive_text(corpus):
    rows = [json.loads(line) for line in (corpus / "rules/variants.jsonl").read_text().splitlines()]
    for row in rows:
        if all(rule["type"] != "skyscraper" for rule in row["rules"]):
            board = sh.Board(row["givens"], rules=row["rules"])
            assert sh.Board(str(board), layout=board.layout) == eval(repr(board), vars(sh)) == board, row["id"]
