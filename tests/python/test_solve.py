import itertools
import pickle
import signal
import subprocess
import sys
import time

import pytest
import sudoku_hint as sh
from boards import PUZZLE, SOLUTION, rows

EMPTY = "0" * 81
CLASH = "5000500" + "0" * 74
DEAD_END = "012345678" + "9" + "0" * 71


def raised(call, *arguments, **options):
    with pytest.raises(sh.SudokuError) as caught:
        call(*arguments, **options)
    return caught.value


def test_a_clash_names_both_cells():
    error = raised(sh.solve, CLASH)
    assert isinstance(error, sh.ConflictError)
    assert isinstance(error, sh.NoSolutionError)
    assert error.cells == sh.Board(CLASH).conflicts() == [(0, 0), (0, 4)]
    assert "r1c1 and r1c5" in str(error)


def test_a_dead_end_raises():
    assert type(raised(sh.solve, DEAD_END)) is sh.NoSolutionError
    assert sh.count_solutions(DEAD_END, limit=None) == sh.count_solutions(CLASH, limit=None) == 0
    assert list(sh.solutions(DEAD_END)) == list(sh.solutions(CLASH)) == []


def test_unique_names_the_cells_in_doubt():
    assert sh.solve(PUZZLE, unique=True) == SOLUTION
    swappable = SOLUTION.replace("1", "0").replace("2", "0")
    error = raised(sh.solve, swappable, unique=True)
    assert isinstance(error, sh.MultipleSolutionsError)
    assert len(error.cells) >= 4
    assert all(rows(swappable)[row][column] == 0 for row, column in error.cells)


@pytest.mark.parametrize("board", ["12", CLASH, DEAD_END, EMPTY])
def test_errors_survive_pickling(board):
    error = raised(sh.solve, board, unique=True)
    other = pickle.loads(pickle.dumps(error))
    assert (type(other), str(other)) == (type(error), str(error))
    for name in ("cells", "suspects"):
        assert getattr(other, name, None) == getattr(error, name, None)


def test_solutions_are_lazy_and_ordered():
    first = list(itertools.islice(sh.solutions(EMPTY), 200))
    assert first == sorted(set(first))
    assert first[0] == sh.solve(EMPTY)
    assert list(sh.solutions(rows(PUZZLE))) == [rows(SOLUTION)]


def test_counting_stops_at_the_limit():
    assert [sh.count_solutions(EMPTY, limit=limit) for limit in (0, 1, 7)] == [0, 1, 7]
    assert sh.count_solutions([0] * 16, limit=None) == sh.count_solutions([0] * 16, limit=2**70) == 288
    with pytest.raises(ValueError, match="limit"):
        sh.count_solutions(EMPTY, limit=-1)


def test_solving_heeds_entries_and_allowed_but_not_notes():
    cell = divmod(PUZZLE.index("0"), 9)
    right = rows(SOLUTION)[cell[0]][cell[1]]
    assert sh.Board(PUZZLE).eliminate(*cell, right).solve().to_line() == SOLUTION
    assert sh.count_solutions(sh.Board(PUZZLE).place(*cell, right % 9 + 1), limit=2) == 0
    assert sh.solve(sh.Board(EMPTY, allowed={(0, 0): [7, 8]}))[0, 0] == 7


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_an_endless_count():
    program = "import sudoku_hint as sh; print(flush=True); sh.count_solutions('0' * 81, limit=None)"
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        try:
            child.stdout.readline()
            time.sleep(0.3)
            child.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in child.communicate(timeout=30)[1]
        finally:
            child.kill()
