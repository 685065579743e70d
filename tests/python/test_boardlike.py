"""Everything that stands for one board, and the form in which its solution comes back."""

import copy
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
import sudoku_hint as sh
from boards import PUZZLE, SOLUTION, rows

GRID, SOLVED = np.array(rows(PUZZLE)), np.array(rows(SOLUTION))


def split(line):
    return [line[start : start + 9] for start in range(0, 81, 9)]


@pytest.mark.parametrize(
    "form",
    [
        str,
        rows,
        list,
        tuple,
        split,
        lambda line: tuple(map(tuple, rows(line))),
        lambda line: list(map(tuple, rows(line))),
        lambda line: [int(digit) for digit in line],
        lambda line: [list(row.replace("0", ".")) for row in split(line)],
        lambda line: [[digit or None for digit in row] for row in rows(line)],
        lambda line: [[digit.strip("0") or None for digit in row] for row in split(line)],
    ],
)
def test_plain_forms_come_back_as_they_came(form):
    board = form(PUZZLE)
    before = copy.deepcopy(board)
    assert sh.solve(board) == form(SOLUTION)
    assert board == before


@pytest.mark.parametrize("dtype", ["i1", "u1", ">i2", "u4", "i8", "f2", "f4", ">f8", "U1", "S1", "O"])
@pytest.mark.parametrize("shape", [(9, 9), (81,)])
def test_arrays_keep_shape_and_dtype(dtype, shape):
    board = GRID.reshape(shape).astype(dtype)
    board.flags.writeable = False
    solution = sh.solve(board)
    assert solution.dtype == board.dtype
    np.testing.assert_array_equal(solution, SOLVED.reshape(shape).astype(dtype))


@pytest.mark.parametrize(
    "board",
    [
        np.asfortranarray(GRID),
        np.repeat(GRID, 2, axis=1)[:, ::2],
        GRID[::-1].copy()[::-1],
        np.where(GRID == 0, np.nan, GRID),
        np.ma.masked_array(np.where(GRID == 0, 77, GRID), mask=GRID == 0),
        list(GRID),
        [list(row) for row in GRID],
        pd.DataFrame(GRID).replace(0, np.nan),
        pd.DataFrame(GRID, dtype="Int8").replace(0, pd.NA),
        pd.DataFrame(GRID).astype("category"),
        pd.Series(GRID.ravel()),
        pl.DataFrame(GRID),
    ],
)
def test_memory_order_and_blanks_do_not_matter(board):
    np.testing.assert_array_equal(np.asarray(sh.solve(board)).reshape(9, 9), SOLVED)


@pytest.mark.parametrize("dtype", ["int16", "Int64", "float64", "str"])
def test_a_dataframe_keeps_its_labels(dtype):
    labels = {"index": list("ABCDEFGHI"), "columns": range(1, 10)}
    solution = sh.solve(pd.DataFrame(GRID, **labels).astype(dtype))
    pd.testing.assert_frame_equal(solution, pd.DataFrame(SOLVED, **labels).astype(dtype))


@pytest.mark.parametrize("blank", ".0-_*xX・")
def test_every_blank(blank):
    line = PUZZLE.replace("0", blank)
    assert sh.solve(line) == SOLUTION
    assert sh.solve(list(line)) == list(SOLUTION)
    assert sh.solve(split(line)) == split(SOLUTION)


@pytest.mark.parametrize("value", [10, -1, 257, 2.5, float("inf"), 2**70, "q", "12", np.int64(265)])
def test_a_bad_value_is_named_with_its_cell(value):
    board = rows(PUZZLE)
    board[3][6] = value
    for form in (board, np.array(board)):
        with pytest.raises(sh.ParseError, match="r4c7") as caught:
            sh.solve(form)
        assert str(value) in str(caught.value)


@pytest.mark.parametrize(
    ("board", "message"),
    [
        (PUZZLE[:80], "80 cells, expected 81"),
        (PUZZLE + "0", "82 cells, expected 81"),
        (list(PUZZLE[:80]), "80 cells, expected 81"),
        ([], "0 cells"),
        (GRID[:8], "8 rows of 9"),
        (GRID[:, :8], "row 1 has 8 cells"),
        (GRID.reshape(3, 27), "3"),
        ([*rows(PUZZLE)[:8], [1, 2]], "row 9 has 2 cells"),
        ([*rows(PUZZLE)[:8], 5], "row 9 is 5"),
        ([PUZZLE[:8], PUZZLE[8:18], *split(PUZZLE)[2:]], "8"),
        (np.stack([GRID, GRID]), "solve_many"),
        ([rows(PUZZLE)] * 9, "solve_many"),
        (np.zeros((10**6, 81), "u1"), "solve_many"),
    ],
)
def test_a_wrong_shape_is_named(board, message):
    with pytest.raises(sh.ParseError, match=message):
        sh.solve(board)


@pytest.mark.parametrize("board", [None, 42, int(PUZZLE), 2.5, {}, {1}, object(), Path("a.sdk"), GRID > 0, [{}] * 81])
def test_a_wrong_type_is_a_type_error(board):
    with pytest.raises(TypeError):
        sh.solve(board)


def test_a_list_that_holds_itself_is_refused():
    board = []
    board.extend([board] * 9)
    with pytest.raises(sh.ParseError):
        sh.solve(board)
