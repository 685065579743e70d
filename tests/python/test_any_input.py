"""The API driven with arbitrary input: it answers rightly or raises one of its own errors, and never panics."""

import contextlib
import copy
import io
import warnings

import numpy as np
import pytest
import sudoku_hint as sh
from boards import PUZZLE, SOLUTION
from checker import Position, check_hint
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from slow import SLOW

seeded = settings(
    derandomize=not SLOW,
    database=None,
    max_examples=2000 if SLOW else 80,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

scalars = st.none() | st.booleans() | st.integers(-2, 30) | st.integers() | st.floats() | st.text(max_size=4)
json_values = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=3), inner))
edits = st.lists(st.tuples(st.integers(0, 90), st.integers(0, 3), st.text("0123456789.-|+ \n,;AGx・１", max_size=3)))


@st.composite
def damaged_text(draw):
    text = draw(st.sampled_from([PUZZLE, str(sh.Board(PUZZLE)), ",".join(PUZZLE), "0" * 16, "." * 256]))
    for start, length, insert in draw(edits):
        text = text[:start] + insert + text[start + length :]
    return text


anything = st.one_of(
    damaged_text(),
    st.text(),
    st.binary(),
    json_values,
    st.lists(scalars, min_size=16, max_size=16),
    st.lists(st.lists(scalars, min_size=4, max_size=4), min_size=4, max_size=4),
    arrays.arrays(arrays.scalar_dtypes(), st.sampled_from([(), (0,), (81,), (9, 9), (4, 4), (9, 0), (2, 9, 9)])),
)


def refusals():
    return contextlib.suppress(sh.SudokuError, TypeError)


@seeded
@given(anything)
def test_anything_as_one_board(value):
    with refusals():
        board = sh.Board(value)
        assert eval(repr(board), vars(sh)) == board
        assert board.svg().startswith("<svg")
        assert board.solve().is_solved


@seeded
@given(st.lists(anything, max_size=4))
def test_no_row_fails_a_batch(rows):
    with warnings.catch_warnings(action="ignore"):
        results = sh.solve_many([PUZZLE, *rows, PUZZLE])
    assert results.status[0] == results.status[-1] == "unique"
    for index, status in enumerate(results.status):
        assert (results.error(index) is None) == (status == "unique")


@seeded
@given(st.binary() | st.lists(damaged_text(), max_size=3).map(lambda texts: "\n".join(texts).encode()))
def test_anything_as_a_file(data):
    with contextlib.suppress(sh.ParseError):
        assert all(isinstance(board, sh.Board) for board in sh.read(io.BytesIO(data)))


def slots(value):
    """Every `(container, key)` in a JSON value."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        if key not in ("givens", "entries", "struck"):
            yield from slots(value[key])


@seeded
@given(st.sampled_from(sh.techniques()), st.booleans(), st.data())
def test_a_damaged_dict_opens_or_is_refused(technique, as_hint, data):
    board = technique.example
    original = board.hint() if as_hint else sh.find_steps(board, technique.id)[0]
    saved = copy.deepcopy(original.to_dict())
    container, key = data.draw(st.sampled_from(list(slots(saved))))
    container[key] = data.draw(st.integers(0, 9) | st.just([]) | json_values)
    with refusals():
        opened = type(original).from_dict(saved)
        for reveal in [["pattern"], ["answer"]] if as_hint else [[]]:
            assert opened.explain(*reveal)
            assert opened.svg(*reveal)
        board.apply(opened)


cells = st.tuples(st.integers(0, 8), st.integers(0, 8))
moves = st.lists(st.tuples(st.sampled_from(["place", "eliminate"]), cells, st.integers(1, 9)), max_size=12)


@seeded
@given(st.lists(st.integers(0, 80), max_size=6), moves)
def test_hints_lead_out_of_any_position(dropped, played):
    """Whatever the player did, and however many solutions there are, hints are right and come to an end."""
    board = sh.Board("".join("0" if index in dropped else digit for index, digit in enumerate(PUZZLE)))
    for action, cell, digit in played:
        if not board.givens[cell]:
            board = getattr(board, action)(*cell, digit)
    for _ in range(81 + len(played)):
        if not (hint := board.hint()):
            break
        if hint.kind == "placement":
            check_hint(Position(board), hint)
            rival = sh.Board(board, allowed=board.candidates | (np.asarray(board) > 0)[..., None])
            rival = sh.Board(rival, allowed=rival.allowed & ~one_mark(hint.cell, hint.digit))
            assert sh.count_solutions(rival, limit=1) == 0
        board = board.apply(hint)
    assert hint.kind in ("solved", "ambiguous")
    assert dropped or board.to_line() == SOLUTION


def one_mark(cell, digit):
    mark = np.zeros((9, 9, 9), bool)
    mark[*cell, digit - 1] = True
    return mark


def test_a_saved_mistake_needs_something_to_take_back():
    saved = sh.Board(PUZZLE).place(0, 1, 4).hint().to_dict()
    del saved["digit"], saved["board"]["entries"]
    with pytest.raises(sh.ParseError, match="no entry"):
        sh.Hint.from_dict(saved)
