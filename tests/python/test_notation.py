"""One board from text."""

import numpy as np
import pytest
import sudoku_hint as sh
from boards import PUZZLE, SOLUTION

DOTTED = PUZZLE.replace("0", ".")
ROWS = [DOTTED[start : start + 9] for start in range(0, 81, 9)]
HEX = "0123456789ABCDEF"


def drawn(rows=ROWS, *, blank=".", gap=" ", bar=" | ", edge="", rule="------+-------+------", frame=False):
    boxes = [[gap.join(row[start : start + 3]) for start in (0, 3, 6)] for row in rows]
    lines = [(edge + bar.join(row) + edge[::-1]).replace(".", blank) for row in boxes]
    lines = [*lines[:3], rule, *lines[3:6], rule, *lines[6:]]
    return "\n".join([rule, *lines, rule] if frame else lines)


def patterned(height, width, *, keep=lambda index: index % 7 < 4):
    size = height * width
    digits = [
        (width * (row % height) + row // height + column) % size + 1 for row in range(size) for column in range(size)
    ]
    return [digit if keep(index) else 0 for index, digit in enumerate(digits)]


def spelled(digits, symbols, blank="."):
    return "".join(symbols[digit - 1] if digit else blank for digit in digits)


FORMS = {
    **{f"blank {blank}": PUZZLE.replace("0", blank) for blank in ".-_*xX・"},
    "padded": f"\ufeff  {PUZZLE}\r\n",
    "commented": f"{DOTTED} #Easy (120)",
    "full width": PUZZLE.translate({code: code + 0xFEE0 for code in range(48, 58)}),
    "spaces": " ".join(PUZZLE),
    "commas": ",".join(PUZZLE).replace("0", ""),
    "rows on a line": " ".join(ROWS),
    "rows with slashes": "/".join(ROWS),
    "rows with dashes": "-".join(ROWS),
    "folded": "\n".join([DOTTED[:27], DOTTED[27:54], DOTTED[54:]]),
    "rows": "\n".join(ROWS),
    "old mac rows": "\r".join(ROWS),
    "titled": "Monday's puzzle, no. 12\n2024-03-01\n\n" + "\n".join(ROWS),
    "drawn": drawn(),
    "drawn, on one line": drawn().replace("\n", " "),
    "gaps": drawn(bar="   ", rule=""),
    "exclamation marks": drawn(gap="", bar="!", rule="---!---!---"),
    "dashes for both": drawn(blank="-", gap="", bar="|", rule="---|---|---"),
    "spaced dashes for both": drawn(blank="-", rule="- - - - - - - - - - -"),
    "underscores for both": drawn(blank="_", rule="_" * 21, frame=True),
    "stars for borders": drawn(bar=" * ", edge="* ", rule="*" * 25, frame=True),
    "stars for both": drawn(blank="*", gap="", bar="|", edge="|", rule="*-----------*", frame=True),
    "dots in borders": drawn(edge="| ", rule=".-------.-------.-------.", frame=True),
    "rules of 81": drawn(edge="| ", rule="-" * 81, frame=True),
    "box drawing": drawn(bar=" │ ", edge="║ ", rule="╟───────┼───────┼───────╢", frame=True),
    "spaces for blanks": drawn(blank=" ", edge="| ", rule="+-------+-------+-------+", frame=True),
    "markdown": "|---" * 9 + "|\n" + "\n".join("| " + " | ".join(row).replace(".", " ") + " |" for row in ROWS),
    "labelled": "    1 2 3 4 5 6 7 8 9\n" + "\n".join(map("{} | {}".format, "ABCDEFGHJ", map(" ".join, ROWS))),
    "tabs": "\n".join("\t".join(row).replace(".", "") for row in ROWS),
    "python": "[" + ",\n ".join(str(list(row)) for row in ROWS) + "]",
    "numpy floats": str(np.array(list(PUZZLE), float).reshape(9, 9)),
    "forum": "[code]\n" + drawn() + "\n[/code]",
    "sudokuwiki": f"https://www.sudokuwiki.org/sudoku.htm?bd={PUZZLE}",
    "sudoku exchange": f"https://sudokuexchange.com/play/?s={PUZZLE}&d=2",
}  # fmt: skip


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_puzzle(text):
    assert sh.Board(text) == sh.Board([int(digit) for digit in PUZZLE])


@pytest.mark.parametrize("blank", ".0-_*x")
@pytest.mark.parametrize("empty", [0, 4, 8])
def test_a_row_of_blanks_is_not_a_border(blank, empty):
    rows = ["." * 9 if index == empty else row for index, row in enumerate(ROWS)]
    expected = "".join(rows).replace(".", "0")
    assert sh.Board("\n".join(rows).replace(".", blank)).to_line() == expected
    assert sh.Board(drawn(rows, blank=blank)).to_line() == expected


@pytest.mark.parametrize("blank", ".0-_*x")
def test_an_empty_grid(blank):
    assert sh.Board("\n".join([blank * 9] * 9)).to_line() == sh.Board(blank * 81).to_line() == "0" * 81


def test_two_whole_readings_that_differ_are_refused():
    with pytest.raises(sh.ParseError, match="line 1: ambiguous"):
        sh.Board("\n".join(["." * 9, *ROWS[:8], "." * 9]).replace(".", "-"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PUZZLE[:80], "^80 cells, expected 81"),
        (PUZZLE + "1", "^82 cells, expected 81"),
        ("1234" * 4 + "-" * 64, "^80 cells, expected 81"),
        ("1234" * 4 + "." * 64, "^80 cells, expected 81"),
        ("", "^0 cells, expected 81"),
        ("0" * 49, "7×7 grid needs layout="),
        (PUZZLE[:10] + "a" + PUZZLE[11:], "'a' at r2c2 is not a digit"),
        (PUZZLE[:10] + "?" + PUZZLE[11:], "'\\?' at r2c2 is not a digit"),
        (" ".join(["10", *PUZZLE[1:]]), "'10' at r1c1 is too large"),
        (" ".join(["257", *PUZZLE[1:]]), "'257' at r1c1 is too large"),
        (" ".join(["10", *PUZZLE[2:]]), "^80 cells, expected 81"),
        (",".join(["-1", *PUZZLE[1:]]), "'-1' at r1c1"),
        (",".join(["2.5", *SOLUTION[1:]]), "'2.5' at r1c1"),
        ("5" + "0" * 15, "'5' at r1c1 is too large for a 4×4"),
        ("4.3e+78", "lost digits.*dtype=str"),
        ("\n".join([ROWS[0], ROWS[1][1:], ROWS[2] + ".", *ROWS[3:]]), "line 2: 8 cells in this row, expected 9"),
        ("\n".join([*ROWS[:8], ROWS[8][1:]]), "line 9: 8 cells in this row, expected 9"),
        ("\n".join(ROWS[:8]), "8 rows"),
        ("\n".join([*ROWS, ROWS[0]]), "10 rows"),
        ("\n".join([ROWS[0], "o" + ROWS[1][1:], *ROWS[2:]]), "'o' at r2c1"),
        (f"{PUZZLE}\n{PUZZLE}", "2 puzzles"),
        ("https://sudokupad.app/abc123", "holds no puzzle"),
        ("www." + "1" * 90, "cells"),
        ("2" + "123456789" * 80 + "23456789", "character 1 .in r1c1. should be 1"),
        ("0" * (2**20 + 1), "too long"),
    ],
    ids=lambda value: value[:30],
)
def test_errors_say_what_and_where(text, message):
    with pytest.raises(sh.ParseError, match=message):
        sh.Board(text)


def test_pencil_marks_state_a_puzzle():
    marks = [
        given if given != "0" else "".join(sorted({digit, "1", "9"}))
        for given, digit in zip(PUZZLE, SOLUTION, strict=True)
    ]
    grid = "\n".join(
        "| " + " ".join(f"{cell:4}" for cell in marks[start : start + 9]) + "|" for start in range(0, 81, 9)
    )
    slots = ["".join(digit if digit in cell else "." for digit in "123456789") for cell in marks]
    expected = sh.Board(PUZZLE, allowed={divmod(index, 9): map(int, cell) for index, cell in enumerate(marks)})
    spaced_slots = "\n".join(" ".join(slots[start : start + 9]) for start in range(0, 81, 9))
    for text in (grid, grid.replace("19 ", "*19"), " ".join(marks), "".join(slots), spaced_slots):
        assert sh.Board(text) == expected


def test_links_keep_a_position():
    expected = sh.Board("3" + "0" * 80, entries="06" + "0" * 79, notes={(0, 2): [1, 5]})
    assert sh.Board("https://www.sudokuwiki.org/sudoku.htm?bd=S9B030f0z" + "ep" * 78) == expected
    assert sh.Board("https://www.sudokuwiki.org/sudoku.htm?bd=092012" + "vu" * 78) == expected
    shortened = "https://sudokuexchange.com/play/?s=rB" + "o" * 12 + "7"
    assert sh.Board(shortened).to_line() == "300000" + "10" + "0" * 72 + "7"


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (2, 4), (3, 3), (3, 4), (4, 4), (5, 5)])
@pytest.mark.parametrize(
    "keep", [lambda index: index % 7 < 4, lambda index: index < 2, lambda _: False, lambda _: True]
)
def test_every_size_comes_back(box, keep):
    digits, size = patterned(*box, keep=keep), box[0] * box[1]
    for symbols in (None, "ABCDEFGHIJKLMNOPQRSTUVWXY", "0123456789ABCDEFGHIJKLMNO", "QWERTYUIOPASDFGHJKLZXCVBN"):
        board = sh.Board(digits, symbols=symbols and symbols[:size])
        assert sh.Board(board.to_line()) == sh.Board(str(board)) == board


@pytest.mark.parametrize(
    ("symbols", "blank"), [("123456789ABCDEFG", "."), ("123456789ABCDEFG", "0"), (HEX, "."), ("ABCDEFGHIJKLMNOP", "-")]
)
def test_symbols_are_told_from_the_cells(symbols, blank):
    digits = patterned(4, 4)
    line = spelled(digits, symbols, blank)
    for text in (line, line.lower(), "\n".join(line[start : start + 16] for start in range(0, 256, 16))):
        board = sh.Board(text)
        assert (board, board.symbols) == (sh.Board(digits), symbols)
    assert sh.solve(line) == spelled(sh.solve(digits), symbols)


def test_ambiguous_symbols_are_asked_for():
    digits = [digit if digit > 1 else 0 for digit in patterned(4, 4)]
    with pytest.raises(sh.ParseError, match=f'ambiguous.*symbols="{HEX}"'):
        sh.Board(spelled(digits, HEX))
    assert sh.Board(spelled(digits, HEX), symbols=HEX) == sh.Board(digits)


def test_unusual_sizes_need_their_layout():
    board = sh.Board(patterned(2, 5), layout=sh.Layout(box=(2, 5)))
    assert sh.Board(str(board), layout=board.layout) == sh.Board(board.to_line(), layout=board.layout) == board
    with pytest.raises(sh.ParseError, match="10×10 grid needs layout="):
        sh.Board(str(board))
