"""Every step has words in every language, and nothing below "answer" gives the digit away."""

import re
import runpy
import tomllib
from functools import cache
from pathlib import Path

import pytest
import sudoku_hint as sh
from boards import PUZZLE, SOLUTION
from hinting import hard_puzzles, hints_to_the_end, pencil_mark_puzzle

ROOT = Path(__file__).parents[2]
FILES = {path.stem: path for path in sorted((ROOT / "src/explain/words/locales").glob("*.toml"))}
REVEALS = ["region", "cell", "technique", "pattern", "answer"]
# With digits that no wording contains, any mention of one stands out.
GREEK = "αβγδεζηθι"

languages = pytest.mark.parametrize("lang", FILES)


def flatten(table, prefix=""):
    for key, value in table.items():
        yield from flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]


def templates(lang):
    return dict(flatten(tomllib.loads(FILES[lang].read_text(encoding="utf-8"))))


def rare_steps():
    """Variants that no example shows. A line has the id, the variant, givens, entries and struck marks from 1."""
    for line in Path(__file__).with_name("rare_variants.txt").read_text().splitlines():
        id, variant, givens, entries, *struck = line.split()
        board = sh.Board(givens, entries=entries)
        for row, column, digit in (map(int, mark) for mark in struck):
            board = board.eliminate(row - 1, column - 1, digit)
        yield next(step for step in sh.find_steps(board, id) if step.pattern["variant"] == variant)


@cache
def steps_by_form():
    """A few steps of each technique and variant."""
    forms = {(sh.Technique(step.technique), step.pattern["variant"]): [step] for step in rare_steps()}
    for technique in sh.techniques():
        quick = technique.difficulty < 7.5 or technique.id in ("als_xz", "franken_fish", "forcing_chain")
        for source in sh.techniques() if quick else [technique]:
            for step in sh.find_steps(source.example, technique)[:12]:
                forms.setdefault((technique, step.pattern["variant"]), []).append(step)
    return {form: steps[:: len(steps) // 8 + 1] for form, steps in forms.items()}


@cache
def greek_hints():
    hints = [hint for puzzle in hard_puzzles() for hint in hints_to_the_end(sh.Board(puzzle, symbols=GREEK))]
    hints.append(sh.Board(pencil_mark_puzzle(0), symbols=GREEK).hint())
    for technique in sh.techniques():
        hints.append(sh.Board(technique.example, symbols=GREEK).hint(techniques=["singles", technique]))
    hints.append(sh.Board(hard_puzzles()[0], symbols=GREEK).hint(cell=hints[40].cell))
    board = sh.Board(sh.Board(PUZZLE), symbols=GREEK)
    hints += [board.place(0, 1, 4).hint(), board.place(0, 1, 3).hint(), board.eliminate(0, 1, 6).hint()]
    return [hint for hint in hints if hint]


@languages
def test_each_language_has_every_template(lang):
    def required(keys):
        return {key for key in keys if not re.match(r"sounds\.|list\..*\.(two|last)|unit\.\w+s$", key)}

    assert required(templates(lang)) == required(templates("en"))


@languages
def test_every_technique_and_variant_is_worded(lang):
    for (technique, _), steps in steps_by_form().items():
        assert not re.search("[{}]", technique.name(lang) + technique.describe(lang))
        for step in steps:
            text = step.explain(lang=lang)
            assert technique.name(lang) in text
            assert not re.search(r"[][{}]", text), text
            assert all(f"r{row + 1}c{column + 1}" in text for row, column, _ in step.placements + step.eliminations)


def test_the_samples_reach_every_variant_that_has_words():
    reached = {f"{table}.{variant}" for t, variant in steps_by_form() for table in (t.id, t.family)}
    keys = (key.split(".", 1)[1] for key in templates("en") if key.startswith(("technique.", "family.")))
    assert {key for key in keys if not key.endswith((".name", ".about", ".step", ".ask"))} <= reached


@languages
def test_the_digit_is_named_only_in_the_answer(lang):
    for hint in greek_hints():
        *lower, answer = texts = [hint.explain(reveal, lang=lang) for reveal in REVEALS]
        symbol = GREEK[hint.digit - 1]
        assert symbol in answer
        assert not any(symbol in text for text in [*lower, str(hint), repr(hint), repr(hint.steps)])
        assert not re.search(f"[{GREEK}]", "".join(lower[:3]))
        assert not re.search(r"[][{}]", "".join(texts))
        assert len(set(texts)) == len(REVEALS)


@languages
def test_the_cell_is_named_from_the_second_level_on(lang):
    for hint in greek_hints():
        assert not re.search(r"r\d+c\d+", hint.explain("region", lang=lang))
        assert re.findall(r"r\d+c\d+", hint.explain("cell", lang=lang)) == [f"r{hint.cell[0] + 1}c{hint.cell[1] + 1}"]


@languages
def test_a_hint_without_a_cell_says_why(lang):
    hints = [sh.hint(SOLUTION), sh.hint(PUZZLE, techniques=[]), sh.hint("0" * 81)]
    texts = {hint.explain(reveal, lang=lang) for hint in hints for reveal in REVEALS}
    assert texts == {templates(lang)[f"hint.{kind}"] for kind in ("solved", "stuck", "ambiguous")}


def test_korean_particles_follow_the_sound_before_them():
    texts = "\n".join(step.explain(lang="ko") for steps in steps_by_form().values() for step in steps)
    pairs = set(re.findall(r"(\d)(은|는|이|가|을|를|과|와|으로|로)\b", texts))
    for digit, particle in pairs:
        after_consonant = digit in ("36" if particle.endswith("로") else "13678")
        assert (particle in ("은", "이", "을", "과", "으로")) == after_consonant, (digit, particle)
    assert len(pairs) > 35


def test_a_regional_tag_falls_back_on_its_language():
    assert sh.Technique("naked_pair").name("ja_JP.UTF-8") == sh.Technique("naked_pair").name("ja") == "2国同盟"


def test_the_page_of_techniques_is_current():
    page = runpy.run_path(str(ROOT / "docs/make_techniques.py"))["page"]()
    assert (ROOT / "docs/techniques.md").read_text(encoding="utf-8") == page, "run python docs/make_techniques.py"
