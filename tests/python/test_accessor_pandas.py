import io

import numpy as np
import pytest
import sudoku_hint as sh
from batches import LINES, SHORT, SOLUTIONS, STATUSES, as_array, as_lines
from boards import PUZZLE, SOLUTION, rows

pd = pytest.importorskip("pandas")
pytest.importorskip("sudoku_hint.pandas")

INDEX = pd.Index(list("faabzc"), name="id")
METHODS = ["solve", "status", "count", "hint", "rate", "canonical"]


def values(series):
    return [None if pd.isna(value) else value for value in series]


@pytest.fixture(params=["object", "default", "category", "string[python]", "string[pyarrow]", "arrow"])
def column(request):
    dtype = None if request.param == "default" else request.param
    if "arrow" in request.param:
        pa = pytest.importorskip("pyarrow")
        dtype = pd.ArrowDtype(pa.string()) if dtype == "arrow" else dtype
    return pd.Series(["?", *LINES], ["?", *INDEX], dtype).rename_axis("id").iloc[1:]


def test_solve(column):
    solved = column.sudoku.solve()
    assert values(solved) == SOLUTIONS
    is_text = column.dtype not in (object, "category")
    assert solved.dtype == (column.dtype if is_text else pd.Series(["text"]).dtype)
    details = column.sudoku.solve(details=True, threads=2)
    assert list(details) == ["solution", "status"]
    pd.testing.assert_series_equal(details["solution"], solved)
    assert details["status"].tolist() == list(details["status"].cat.categories) == STATUSES


@pytest.mark.parametrize("method", METHODS)
def test_the_index_and_the_dtypes_never_depend_on_the_rows(column, method):
    series, frame = getattr(column.sudoku, method)(), getattr(column.sudoku, method)(details=True)
    pd.testing.assert_index_equal(series.index, INDEX)
    pd.testing.assert_series_equal(series, frame.iloc[:, 0])
    for part in (slice(0, 0), slice(0, 1), slice(5, 6)):
        pd.testing.assert_frame_equal(getattr(column.iloc[part].sudoku, method)(details=True), frame.iloc[part])


def test_the_other_methods():
    sudoku = pd.Series(LINES).sudoku
    hint, rating = sh.hint(PUZZLE), sh.rate(PUZZLE)
    assert values(sudoku.count(limit=3)) == [1, 3, 0, 0, None, None]
    assert values(sudoku.canonical()) == [*map(sh.canonical, LINES[:4]), None, None]
    assert values(sudoku.rate()) == [rating.score] + [None] * 5
    hints = sudoku.hint(details=True)
    cell = f"r{hint.cell[0] + 1}c{hint.cell[1] + 1}"
    assert values(hints.iloc[0]) == [cell, hint.digit, hint.technique, "placement", "unique"]
    assert values(hints.iloc[2]) == [None, None, None, None, "unsolvable"]
    rated = sudoku.rate(counts=True)
    assert rated.iloc[0, 4:][lambda steps: steps > 0].to_dict() == rating.counts
    assert (rated["level"] < "diabolical").tolist() == [True] + [False] * 5
    errors = values(sudoku.status(details=True)["error"])
    assert errors[0] is None
    assert errors[4].startswith("80 cells")
    with pytest.warns(UserWarning, match="row 4"):
        assert as_lines(sudoku.to_numpy()) == [*LINES[:4], None, None]
    with pytest.raises(TypeError, match="'thread'"):
        sudoku.solve(thread=1)


def test_check():
    puzzles = pd.Series([PUZZLE] * 4 + [SHORT, None])
    answers = pd.Series([SOLUTION, "1" + SOLUTION[1:], "I give up", None, SOLUTION, SOLUTION])
    for form in (answers, answers[::-1], answers.tolist()):
        assert values(puzzles.sudoku.check(form)) == [True, False, False, None, None, None]
    assert values(puzzles.sudoku.check(answers, details=True)["wrong_cells"]) == [0, 1, None, None, None, None]
    with pytest.raises(sh.SudokuError, match="by position"):
        puzzles.sudoku.check(answers.set_axis(range(1, 7)))


def test_steps():
    hard = sh.generate(level="hard", seed=1).to_line()
    steps = pd.Series([PUZZLE, None, LINES[2], hard], list("abcd")).sudoku.steps()
    walk = sh.walkthrough(hard)
    assert steps.index.tolist() == ["a"] * len(sh.walkthrough(PUZZLE)) + ["d"] * len(walk)

    def listed(marks, sign):
        return " ".join(f"r{row + 1}c{column + 1}{sign}{digit}" for row, column, digit in marks) or None

    assert [values(row) for row in steps.loc["d"].itertuples(index=False)] == [
        [number, step.technique, step.difficulty, listed(step.placements, "="), listed(step.eliminations, "-")]
        for number, step in enumerate(walk)
    ]


def test_columns_of_lists_arrays_and_boards():
    column = pd.Series([rows(PUZZLE), as_array([PUZZLE])[0], sh.Board(PUZZLE), pd.NA, pd.NaT, np.nan])
    assert values(column.sudoku.solve()) == [SOLUTION] * 3 + [None] * 3


@pytest.mark.parametrize("dtype", ["uint8", "int64", "float64", "Int8", "str", "object"])
def test_frames_of_cells(dtype):
    frame = pd.DataFrame(as_array(LINES[:4]), INDEX[:4]).astype(dtype)
    if dtype in ("float64", "Int8", "object"):
        frame = frame.mask(frame == 0)
    assert values(frame.sudoku.solve()) == SOLUTIONS[:4]
    assert sh.solve_many(frame).status.tolist() == STATUSES[:4]
    with pytest.raises(sh.ParseError, match="80 columns"):
        frame.iloc[:, 1:].sudoku.solve()


def test_read_csv_without_options():
    frame = pd.read_csv(io.StringIO("\n".join(["puzzle", *LINES[:4]])))
    assert values(frame["puzzle"].sudoku.solve()) == SOLUTIONS[:4]


def test_a_column_of_floats_warns_once():
    with pytest.warns(UserWarning, match="dtype=str") as caught:
        counted = pd.Series([4.3e78, 1e80, None]).sudoku.count(details=True)
    assert [warning.filename for warning in caught] == [__file__]
    assert counted["status"].tolist() == ["malformed", "malformed", "missing"]


def test_other_layouts():
    small = "0001030000402000"
    assert pd.Series([int(small), None], dtype="Int64").sudoku.solve(layout=sh.Layout(box=(2, 2)))[0] == sh.solve(small)
    layout = sh.Layout(box=(4, 4))
    solved = pd.Series(["." * 256, None]).sudoku.solve(layout=layout)
    assert sh.Board(solved[0]).is_solved
    assert values(solved.sudoku.status(layout=layout)) == ["unique", "missing"]


def test_batch_results_become_columns():
    result = sh.solve_many(LINES)
    assert pd.DataFrame({"status": result.status})["status"].tolist() == pd.Series(result.status).tolist() == STATUSES
    assert pd.DataFrame(index=INDEX).assign(status=result.status)["status"].tolist() == STATUSES


def test_kaggle(corpus):
    path = corpus / "solve/kaggle-1m.csv"
    assert pd.read_csv(path)["quizzes"].sudoku.solve().equals(pd.read_csv(path, dtype=str)["solutions"])
