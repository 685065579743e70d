"""Every kind of input gives the same rows."""

import array as stdlib_array
import warnings
from pathlib import Path

import numpy as np
import pytest
import sudoku_hint as sh
from batches import LINES, SOLUTIONS, SPARSE, STATUSES, as_array, as_lines
from boards import PUZZLE, SOLUTION, rows

DIGITS = as_array(LINES[:4])
GRIDS = DIGITS.reshape(4, 9, 9)


def assert_rows(boards, count=6):
    result = sh.solve_many(boards)
    assert result.status.tolist() == STATUSES[:count]
    assert as_lines(result.solutions) == SOLUTIONS[:count]


def unaligned(array):
    if array.dtype == object:
        return array
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


ARRANGEMENTS = {
    "flat": lambda digits: digits,
    "grids": lambda digits: digits.reshape(4, 9, 9),
    "fortran": np.asfortranarray,
    "fortran grids": lambda digits: np.asfortranarray(digits.reshape(4, 9, 9)),
    "every other row": lambda digits: digits.repeat(2, 0)[::2],
    "every other cell": lambda digits: digits.repeat(2, 1)[:, ::2],
    "beside other columns": lambda digits: np.hstack([digits, digits])[:, :81].astype(digits.dtype, copy=False),
    "backwards": lambda digits: digits[::-1, ::-1].copy()[::-1, ::-1],
    "unaligned and read-only": unaligned,
    "masked": lambda digits: np.ma.masked_array(np.where(digits == 0, 99, digits).astype(digits.dtype), digits == 0),
}


@pytest.mark.parametrize("arrange", ARRANGEMENTS.values(), ids=ARRANGEMENTS)
@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", ">i2", "i4", ">u4", "i8", "u8", "f2", "f4", "f8", ">f8", "g", "O"])
def test_arrays_of_any_dtype_and_arrangement(dtype, arrange):
    boards = arrange(DIGITS.astype(dtype))
    before = boards.copy()
    assert_rows(boards, 4)
    assert sh.count_many(boards).tolist() == [1, 2, 0, 0]
    assert (boards == before).all()


def test_a_memoryview():
    assert_rows(memoryview(DIGITS), 4)


def test_a_broadcast_row():
    assert as_lines(sh.solve_many(np.broadcast_to(DIGITS[0], (5, 81))).solutions) == [SOLUTION] * 5


@pytest.mark.parametrize(
    ("value", "dtype"),
    [(10, "u1"), (255, "u1"), (-1, "i1"), (257, "i2"), (2**32 + 1, "i8"), (2.5, "f8"), (np.inf, "f4"), (-1, "f8")],
)
def test_a_number_that_is_no_digit_spoils_only_its_row(value, dtype):
    boards = DIGITS[[0, 0, 0]].astype(dtype)
    boards[1, 11] = value
    result = sh.solve_many(boards)
    assert result.status.tolist() == ["unique", "malformed", "unique"]
    assert as_lines(result.solutions) == [SOLUTION, None, SOLUTION]
    assert f"{value} at r2c3" in str(result.error(1))
    assert sh.count_many(boards).tolist() == [1, -1, 1]


def test_nan_is_a_blank():
    assert_rows(np.where(DIGITS == 0, np.nan, DIGITS), 4)


@pytest.mark.parametrize(
    "boards", [[], (), iter([]), np.empty((0, 81)), np.empty((0, 9, 9), "u1"), np.array([], "U81")]
)
def test_no_rows(boards):
    result = sh.solve_many(boards)
    assert result.solutions.shape == (0, 9, 9)
    assert result.status.tolist() == []


@pytest.mark.parametrize("dtype", ["U81", "U100", ">U81", "S81", "S90", "O"])
def test_arrays_of_lines(dtype):
    lines = np.array([*LINES[:5], ""], dtype)
    assert_rows(lines)
    assert_rows(lines.repeat(2)[::2])
    assert_rows(lines[:, None])


def test_text_after_a_line_is_not_cut_off():
    assert sh.solve_many(np.array([PUZZLE + "1", PUZZLE[:80] + "ı"])).status.tolist() == ["malformed"] * 2


def test_masked_lines_are_missing():
    assert_rows(np.ma.masked_array([*LINES[:5], PUZZLE], [0, 0, 0, 0, 0, 1]))


def test_arrays_of_characters_and_of_row_strings():
    assert_rows(GRIDS.astype("U1"), 4)
    assert_rows(np.array([[line[start : start + 9] for start in range(0, 81, 9)] for line in LINES[:4]]), 4)


def test_each_row_may_be_another_board_like():
    board = sh.Board(PUZZLE)
    wide = PUZZLE.translate({ord("0") + digit: 0xFF10 + digit for digit in range(10)})
    likes = [PUZZLE + "\r\n", PUZZLE.replace("0", "."), PUZZLE.encode(), str(board), wide, board, rows(PUZZLE)]
    likes += [GRIDS[0], tuple(PUZZLE), stdlib_array.array("b", DIGITS[0].tolist())]
    assert as_lines(sh.solve_many(like for like in likes).solutions) == [SOLUTION] * len(likes)


def test_rows_that_are_no_boards():
    junk = [PUZZLE + "1", "q" + PUZZLE[1:], rows(PUZZLE)[:8], [[1]], {}, object(), True, 42, np.int8(3), -int(PUZZLE)]
    junk += [10**5000, b"\xff" * 81, "\ud800" * 81, 1j]
    result = sh.solve_many([*junk, PUZZLE])
    assert result.status.tolist() == ["malformed"] * len(junk) + ["unique"]
    assert all(isinstance(result.error(index), sh.ParseError) for index in range(len(junk)))


@pytest.mark.parametrize("count", [1, 9, 81])
@pytest.mark.parametrize("nothing", [None, np.nan, np.float32("nan"), "", " ", np.ma.masked])
def test_missing_rows(nothing, count):
    assert sh.solve_many([nothing] * count).status.tolist() == ["missing"] * count


def test_entries_and_allowed_marks_count():
    allowed = np.ones((9, 9, 9), bool)
    allowed[0, 1, 5] = False
    boards = [sh.Board(SPARSE, entries=PUZZLE), sh.Board(PUZZLE).place(0, 1, 4), sh.Board(PUZZLE, allowed=allowed)]
    boards.append(sh.Board(PUZZLE).eliminate(0, 1, 6))
    assert sh.solve_many(boards).status.tolist() == ["unique", "unsolvable", "unsolvable", "unique"]
    assert sh.count_many(boards).tolist() == [1, 0, 0, 1]


def test_integers_get_their_leading_zeros_back():
    assert_rows([int(line) for line in LINES[:4]], 4)


@pytest.mark.parametrize("rounded", [float(PUZZLE), np.float64(PUZZLE), "4.3e+78", "4,30E+78"])
def test_floats_are_malformed_with_one_warning(rounded):
    with pytest.warns(UserWarning, match="dtype=str") as caught:
        result = sh.solve_many([rounded] * 500 + [PUZZLE])
    assert [warning.filename for warning in caught] == [__file__]
    assert result.status.value_counts() == {"unique": 1, "malformed": 500}
    assert "lost digits" in str(result.error(0))


def test_other_bad_rows_do_not_warn():
    with warnings.catch_warnings(action="error"):
        assert_rows(LINES)


NINE_STRINGS = [PUZZLE[start : start + 9] for start in range(0, 81, 9)]
SINGLES = [PUZZLE, sh.Board(PUZZLE), GRIDS[0], DIGITS[0], rows(PUZZLE), DIGITS[0].tolist(), list(PUZZLE)]


@pytest.mark.parametrize("board", [*SINGLES, NINE_STRINGS, np.array(NINE_STRINGS), GRIDS[0].astype("U1")])
def test_a_single_board_is_refused(board):
    with pytest.raises((TypeError, sh.ParseError), match=r"single.*\[board\]"):
        sh.solve_many(board)


@pytest.mark.parametrize("count", [9, 81])
def test_as_many_rows_as_one_board_has_are_still_a_batch(count):
    assert sh.count_many([PUZZLE] * (count - 1) + ["?"]).tolist() == [1] * (count - 1) + [-1]


@pytest.mark.parametrize("shape", [(3, 80), (3, 9, 8), (3, 3, 27), (2, 2, 9, 9), (), (3, 0)])
def test_a_wrong_shape_is_named(shape):
    with pytest.raises(sh.ParseError, match=r"expected \(N, 9, 9\) or \(N, 81\)"):
        sh.solve_many(np.zeros(shape, int))


@pytest.mark.parametrize("boards", [None, 5, {"a": PUZZLE}, Path("x.txt"), DIGITS > 0, DIGITS.astype(complex)])
def test_a_wrong_type_is_refused(boards):
    with pytest.raises(TypeError):
        sh.solve_many(boards)


def test_an_error_of_the_iterable_is_not_a_status():
    def broken():
        yield PUZZLE
        raise ValueError("the disk is gone")

    with pytest.raises(ValueError, match="the disk is gone"):
        sh.solve_many(broken())


def test_a_batch_is_classic_unless_told_otherwise():
    small, diagonal = "1000003004000002", sh.Layout(diagonals=True)
    result = sh.solve_many([small, sh.Board(small), sh.Board(PUZZLE, layout=diagonal)])
    assert result.status.tolist() == ["malformed"] * 3
    assert "layout=" in str(result.error(2))
    layout = sh.Layout(box=(2, 2))
    for boards in (
        [small],
        [sh.Board(small)],
        as_array([small]),
        as_array([small]).reshape(1, 4, 4),
        np.array([small]),
    ):
        assert sh.solve_many(boards, layout=layout).solutions.shape == (1, 4, 4)
        assert as_lines(sh.solve_many(boards, layout=layout).solutions) == [sh.solve(small)]
    assert sh.count_many(["0" * 16, None], layout=layout, limit=None).tolist() == [288, -1]
    assert sh.solve_many(DIGITS[:1], layout=diagonal).status[0] in ("conflict", "unsolvable")


class TestArrow:
    @pytest.fixture
    def pa(self):
        return pytest.importorskip("pyarrow")

    @pytest.mark.parametrize("kind", ["string", "large_string", "string_view", "binary", "large_binary", "binary_view"])
    def test_text_whole_sliced_and_chunked(self, pa, kind):
        kind = getattr(pa, kind)()
        padded = pa.array([None, "x", "y", *LINES, "z"], kind)
        assert_rows(pa.array(LINES, kind))
        assert_rows(padded[3:9])
        assert_rows(pa.chunked_array([padded[:0], padded[3:5], padded[:0], padded[5:9], padded[:0]]))
        assert len(sh.solve_many(pa.chunked_array([], kind))) == 0

    def test_dictionaries(self, pa):
        assert_rows(pa.array([PUZZLE, *LINES]).dictionary_encode()[1:])
        assert_rows(pa.DictionaryArray.from_arrays(pa.array([5, 4, 3, 2, 1, 0], pa.int8()), LINES[::-1]))

    @pytest.mark.parametrize("item", ["uint8", "int64", "float64", "string"])
    def test_lists(self, pa, item):
        cells = [line and [cell if item == "string" else int(cell) or None for cell in line] for line in LINES]
        grids = [row and [row[start : start + 9] for start in range(0, 81, 9)] for row in cells]
        item = getattr(pa, item)()
        assert_rows(pa.array([None, *cells], pa.list_(item))[1:])
        assert_rows(pa.array(cells, pa.large_list(item)))
        assert_rows(pa.array([None, *grids], pa.list_(pa.list_(item)))[1:])
        assert_rows(pa.array([None, *cells[:4]], pa.list_(item, 81))[1:], 4)
        assert_rows(pa.array([None, *grids[:4]], pa.list_(pa.list_(item, 9), 9))[1:], 4)

    def test_bad_lists_are_not_shifted_or_wrapped(self, pa):
        ragged, large = rows(PUZZLE), rows(PUZZLE)
        ragged[1].insert(0, ragged[0].pop())
        large[0][0] += 256
        result = sh.solve_many(pa.array([ragged, large]))
        assert "row 1 has 8 cells" in str(result.error(0))
        assert "259" in str(result.error(1))

    def test_a_single_board_is_refused(self, pa):
        with pytest.raises(sh.ParseError, match="single board"):
            sh.solve_many(pa.array(DIGITS[0]))

    def test_row_strings(self, pa):
        assert_rows(pa.array([NINE_STRINGS]), 1)

    def test_tables(self, pa):
        assert_rows(pa.table({"puzzle": LINES}))
        assert_rows(pa.table({str(cell): np.r_[9, DIGITS[:, cell]] for cell in range(81)}).slice(1), 4)
        with pytest.raises(sh.ParseError, match="2 columns"):
            sh.solve_many(pa.table({"puzzle": LINES, "solution": SOLUTIONS}))

    def test_columns_without_boards(self, pa):
        assert sh.solve_many(pa.nulls(2)).status.tolist() == ["missing"] * 2
        with pytest.warns(UserWarning, match="lost digits"):
            assert sh.solve_many(pa.array([4.3e78, None])).status.tolist() == ["malformed", "missing"]
        with pytest.raises(TypeError, match="Boolean"):
            sh.solve_many(pa.array([True]))
