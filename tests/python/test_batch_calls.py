"""Each batch call agrees with the call for one board."""

import pickle
import weakref
from collections import Counter

import numpy as np
import pytest
import sudoku_hint as sh
from batches import LINES, SHORT, SPARSE, STATUSES, UNSOLVABLE, as_array, as_lines
from boards import PUZZLE, SOLUTION

SIX = sh.Layout(box=(2, 3))


@pytest.fixture(scope="module")
def puzzles():
    return sh.generate_many(60, seed=1)


def test_errors_are_those_of_one_board():
    result = sh.solve_many(LINES)
    assert result.error(0) is None
    for index in range(1, 5):
        with pytest.raises(sh.SudokuError) as single:
            sh.solve(LINES[index], unique=True)
        assert (type(result.error(index)), str(result.error(index))) == (single.type, str(single.value))
    assert (0, 1) in result.error(np.int64(2)).suspects
    assert "missing" in str(result.error(-1))
    with pytest.raises(IndexError):
        result.error(6)


@pytest.mark.parametrize("copies", [1, 200])
@pytest.mark.parametrize("call", [sh.solve_many, sh.hint_many, sh.rate_many, lambda rows: sh.check_many(rows, rows)])
def test_results_pickle_with_their_errors(call, copies):
    result = call(LINES * copies)
    copy = pickle.loads(pickle.dumps(result))
    assert copy.status.tolist() == STATUSES * copies
    assert [str(copy.error(index)) for index in range(-6, 0)] == [str(result.error(index)) for index in range(6)]
    assert repr(copy) == repr(result)
    assert len(repr(copy)) < 200
    assert "unsolvable" in copy._repr_html_()


def test_a_result_lets_go_of_its_input():
    boards = as_array([PUZZLE, UNSOLVABLE]).copy()
    result, alive = sh.solve_many(boards), weakref.ref(boards)
    del boards
    assert alive() is None
    assert isinstance(result.error(1), sh.NoSolutionError)


def test_status_behaves_like_an_array_of_strings():
    status, plain = sh.solve_many(LINES * 2).status, np.array(STATUSES * 2)
    for other in ["unique", "missing", "no such", "", plain, plain[::-1], list(plain), status]:
        assert (status == other).dtype == bool
        assert (status == other).tolist() == (plain == np.asarray(other)).tolist()
        assert (status != other).tolist() == (plain != np.asarray(other)).tolist()
    for index in [0, -1, np.int32(3), slice(1, None, 2), [4, 0], plain == "conflict"]:
        assert np.array_equal(status[index], plain[index])
    assert (plain == status).all()
    assert np.isin(status, ["unique", "multiple"]).sum() == 4
    assert np.unique(status).tolist() == sorted(STATUSES)
    assert Counter(status) == status.value_counts() == dict.fromkeys(STATUSES, 2)
    assert status.astype(object).tolist() == status.tolist() == plain.tolist()
    assert (status.shape, status.dtype, len(status)) == (plain.shape, plain.dtype, 12)
    assert "conflict" in status
    assert "conflict" not in status[:3]
    with pytest.raises(ValueError, match="ambiguous"):
        bool(status)


@pytest.mark.parametrize("limit", [0, 1, 2, 7, 500])
def test_counts(limit):
    counts = [sh.count_solutions(line, limit=limit) for line in LINES[:4]]
    assert sh.count_many(LINES, limit=limit).tolist() == [*counts, -1, -1]


@pytest.mark.parametrize(
    "options", [{"threads": 0}, {"threads": -1}, {"threads": 1.5}, {"limit": -1}, {"progress": "yes"}, {"layout": 9}]
)
def test_a_wrong_option_is_named(options):
    with pytest.raises((TypeError, sh.SudokuError), match=next(iter(options))):
        sh.count_many([PUZZLE], **options)


@pytest.mark.parametrize("techniques", [None, ["hidden_single_box"], ["pointing"]])
def test_hints(puzzles, techniques):
    start = sh.Board(PUZZLE)
    boards = [
        *puzzles,
        SPARSE,
        SOLUTION,
        "0" * 81,
        start.place(0, 1, 4),
        start.place(0, 1, 3),
        start.eliminate(0, 1, 6),
    ]
    result = sh.hint_many(boards, techniques=techniques)
    for index, board in enumerate(boards):
        hint = sh.hint(board, techniques=techniques)
        assert (result.kind[index], result.technique[index]) == (hint.kind, hint.technique or "")
        assert (tuple(result.cell[index]), result.digit[index]) == (hint.cell or (-1, -1), hint.digit or 0)
    assert result.status[-3:].tolist() == ["unique"] * 3


def test_rows_without_a_hint():
    result = sh.hint_many(LINES[2:])
    assert result.kind.tolist() == result.technique.tolist() == [""] * 4
    assert (result.cell == -1).all()
    assert not result.digit.any()


def test_ratings(puzzles):
    boards = [
        *puzzles,
        sh.Board(PUZZLE).place(0, 1, 4),
        sh.Board(PUZZLE, allowed=sh.Board(PUZZLE).candidates),
        SOLUTION,
    ]
    result = sh.rate_many(boards)
    for index, rating in enumerate(map(sh.rate, boards)):
        assert (result.score[index], result.level[index]) == (rating.score, rating.level)
        assert result.technique[index] == (rating.technique or "")
        assert {name: steps[index] for name, steps in result.counts.items() if steps[index]} == rating.counts


def test_rows_without_a_rating():
    result = sh.rate_many([*LINES[1:], sh.Board(SPARSE, entries=PUZZLE)])
    assert np.isnan(result.score).all()
    assert result.level.tolist() == [""] * 6
    assert isinstance(result.error(5), sh.MultipleSolutionsError)


def test_checking():
    relabelled = SOLUTION.translate(str.maketrans("12", "21"))
    result = sh.check_many([PUZZLE] * 6, [SOLUTION, "1" + SOLUTION[1:], PUZZLE, relabelled, SHORT, None])
    assert result.valid.tolist() == [True] + [False] * 5
    assert result.wrong_cells.tolist() == [0, 1, PUZZLE.count("0"), 18, -1, -1]
    assert result.status.tolist() == ["unique"] * 4 + ["malformed", "missing"]
    assert "in the answer: 80 cells" in str(result.error(4))
    assert sh.check_many(LINES, [SOLUTION] * 6).wrong_cells.tolist() == [0, 0, -1, -1, -1, -1]


def test_any_completion_is_right():
    answers = [answer for answer, _ in zip(sh.solutions(SPARSE), range(40), strict=False)]
    assert sh.check_many([SPARSE] * 40, answers).valid.all()
    one_off = [str(int(answer[0]) % 9 + 1) + answer[1:] for answer in answers]
    assert sh.check_many([SPARSE] * 40, one_off).wrong_cells.tolist() == [1] * 40
    other_grid = SOLUTION.translate(str.maketrans("12", "21"))
    assert not sh.check_many([SPARSE] * 3, [other_grid, SPARSE, "0" + SOLUTION[1:]]).valid.any()


def test_arrays_that_go_together_must_be_equally_long():
    with pytest.raises(sh.SudokuError, match="2 puzzles and 1 answer"):
        sh.check_many([PUZZLE] * 2, [SOLUTION])
    with pytest.raises(sh.SudokuError, match="2 and 1 rows"):
        sh.shuffle_many([PUZZLE] * 2, [SOLUTION])


def test_canonical_forms():
    result = pickle.loads(pickle.dumps(sh.canonical_many(LINES)))
    assert as_lines(result.boards) == [*map(sh.canonical, LINES[:4]), None, None]
    assert result.ok.tolist() == [True] * 4 + [False] * 2
    assert repr(result) == "<CanonicalResults: 6 rows; 4 ok, 2 not ok>"


@pytest.mark.parametrize("seed", [None, 7])
def test_a_shuffle_moves_a_puzzle_and_its_solution_alike(puzzles, seed):
    shuffled, solutions = sh.shuffle_many(puzzles, sh.solve_many(puzzles).solutions, seed=seed)
    assert (sh.solve_many(shuffled).solutions == solutions).all()
    assert (sh.canonical_many(shuffled).boards == sh.canonical_many(puzzles).boards).all()
    assert (shuffled != puzzles).any(axis=(1, 2)).all()


def test_a_shuffle_depends_on_the_seed_and_the_row_alone():
    boards = as_array([PUZZLE]).repeat(300, 0).astype(np.int32)
    shuffled = sh.shuffle_many(boards, seed=1, threads=1)
    assert (shuffled.shape, shuffled.dtype) == (boards.shape, boards.dtype)
    assert len(set(as_lines(shuffled))) == 300
    assert as_lines(sh.shuffle_many([PUZZLE] * 200, seed=1, threads=3)) == as_lines(shuffled[:200])
    assert (sh.shuffle_many(boards, seed=2) != shuffled).any()


def test_a_shuffle_warns_of_malformed_rows():
    with pytest.warns(UserWarning, match="In row 4: 80 cells"):
        assert as_lines(sh.shuffle_many(LINES))[4:] == [None, None]


@pytest.mark.parametrize("call", [sh.canonical_many, sh.shuffle_many])
def test_symmetries_are_classic_only(call):
    with pytest.raises(sh.SudokuError, match="classic"):
        call([], layout=SIX)


def test_generation_depends_on_the_seed_and_the_row_alone(puzzles):
    assert (puzzles.shape, puzzles.dtype) == ((60, 9, 9), np.uint8)
    assert (sh.count_many(puzzles) == 1).all()
    for count, threads in [(0, 1), (7, 1), (60, 5)]:
        assert np.array_equal(sh.generate_many(count, seed=1, threads=threads), puzzles[:count])
    assert sh.rate_many(sh.generate_many(4, level="hard", seed=1)).level.tolist() == ["hard"] * 4
    with pytest.raises(sh.GenerationError):
        sh.generate_many(2, clues=(5, 10))


@pytest.mark.parametrize("layout", [SIX, sh.Layout(diagonals=True), sh.Layout(box=(3, 4))], ids=repr)
def test_other_layouts(layout):
    dense = (layout.size**2 // 2, layout.size**2)
    puzzles = sh.generate_many(3, layout=layout, clues=dense, seed=1)
    solutions = sh.solve_many(puzzles, layout=layout).solutions
    assert all(
        (solution == sh.solve(puzzle, layout=layout)).all() for puzzle, solution in zip(puzzles, solutions, strict=True)
    )
    assert sh.check_many(puzzles, solutions, layout=layout).valid.all()
    assert sh.rate_many(puzzles, layout=layout).score.tolist() == [sh.rate(row, layout=layout).score for row in puzzles]
    assert list(map(tuple, sh.hint_many(puzzles, layout=layout).cell)) == [
        sh.hint(row, layout=layout).cell for row in puzzles
    ]


@pytest.mark.parametrize("threads", [1, 3])
def test_the_outside_boards(corpus, threads):
    table = [line.split("\t") for line in (corpus / "solve/awkward.tsv").read_text().splitlines()[1:]]
    result = sh.solve_many([row[1] for row in table], threads=threads)
    assert result.status.tolist() == [row[2] for row in table]
    assert [line or "-" for line in as_lines(result.solutions)] == [row[3] for row in table]
