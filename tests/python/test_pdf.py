import io
import re

import numpy as np
import pytest
import sudoku_hint as sh
from boards import PUZZLE, SOLUTION
from pypdf import PdfReader
from sudoku_hint import pdf
from sudoku_hint._game.puzzles import SAMPLES
from sudoku_hint.pdf import _lettering

TITLES = ["今週の数独", "이번 주 스도쿠", "数独 스도쿠 No. 5"]


def written(boards, **options):
    file = io.BytesIO()
    pdf.write(file, boards, **options)
    return file.getvalue()


def pages(boards, **options):
    return PdfReader(io.BytesIO(written(boards, **options))).pages


def digits(page):
    return sorted(re.sub(r"– \d+ –|#\d+|\D", "", page.extract_text()))


@pytest.mark.parametrize(("per_page", "count"), [(1, 7), (2, 4), (4, 2), (6, 2)])
def test_puzzles_fill_pages_and_answers_follow(per_page, count):
    assert len(pages([PUZZLE] * 7, per_page=per_page, answers=False)) == count
    assert len(pages([PUZZLE] * 7, per_page=per_page)) == count + 2


def test_a_page_has_the_givens_and_the_level_and_the_back_has_the_answer():
    front, back = pages(PUZZLE)
    assert digits(front) == sorted(PUZZLE.replace("0", "")) and digits(back) == sorted(SOLUTION)
    level = sh.rate(PUZZLE).level.title()
    assert level in front.extract_text() and "Answers" in back.extract_text()
    assert level not in pages(PUZZLE, levels=False)[0].extract_text()


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_paper(paper, size):
    box = pages(PUZZLE, paper=paper)[0].mediabox
    assert (round(box.width), round(box.height)) == size


def test_every_layout_prints_with_pencil_marks_clashes_and_symbols():
    worked = sh.Board(PUZZLE, notes={(0, 2): [4, 5]}).place(0, 1, 3)
    lettered = sh.Board(SAMPLES["4x4"].to_list(), symbols="WXYZ")
    *front, back = pages([*SAMPLES.values(), worked, lettered], per_page=1)
    assert digits(front[len(SAMPLES)]) == sorted(PUZZLE.replace("0", "") + "345")
    assert back.extract_text().count("Z") == 4
    assert len(pages(np.array([SAMPLES["jigsaw"]]), layout=SAMPLES["jigsaw"].layout)) == 2


@pytest.mark.parametrize("title", [*TITLES, r"<b>Café</b> & (more) \ %s {0}"])
def test_a_title_stays_text(title):
    for page in pages(PUZZLE, title=title):
        assert title in page.extract_text()


@pytest.mark.parametrize("title", TITLES)
def test_japanese_and_korean_glyphs_travel_in_the_file(title):
    if len(_lettering._find_glyphs(set(title))) < len(set(title)):
        pytest.skip("needs a Japanese and Korean font, such as Debian's fonts-noto-cjk")
    document = written(PUZZLE, title=title)
    assert b"/FontFile2" in document and b"CIDFontType0" not in document
    assert document == written(PUZZLE, title=title)


def test_without_fonts_the_reader_s_own_are_named(monkeypatch):
    monkeypatch.setattr(_lettering, "_FONT_FOLDERS", [])
    assert "数独" in pages(PUZZLE, title=TITLES[2])[0].extract_text()
    assert "스도쿠" in pages(PUZZLE, title=TITLES[2])[0].extract_text()
    with pytest.warns(UserWarning, match="no font here has '🧩'"):
        written(PUZZLE, title="Sudoku 🧩")


@pytest.mark.parametrize(
    ("boards", "options", "message"),
    [
        ([PUZZLE], {"per_page": 3}, "1, 2, 4 or 6"),
        ([PUZZLE], {"paper": "a5"}, "a4 or letter"),
        ([PUZZLE], {"lang": "xx"}, "en, ja, ko"),
        ([], {}, "no puzzles"),
        ([PUZZLE, PUZZLE[1:]], {}, "puzzle 2: .*80 cells"),
        ([PUZZLE, "0" * 81], {}, "puzzle 2: .*without answers"),
    ],
)
def test_bad_input_is_named_and_the_old_file_kept(tmp_path, boards, options, message):
    path = tmp_path / "sheets.pdf"
    path.write_text("old")
    with pytest.raises(sh.SudokuError, match=message):
        pdf.write(path, boards, **options)
    assert path.read_text() == "old"


def test_empty_grids_print_without_answers(tmp_path):
    pdf.write(tmp_path / "blank.pdf", ["0" * 81], answers=False)
    assert digits(PdfReader(tmp_path / "blank.pdf").pages[0]) == []
