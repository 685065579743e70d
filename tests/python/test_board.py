import copy
import json
import pickle

import numpy as np
import pytest
import sudoku_hint as sh
from boards import PUZZLE, SOLUTION, rows

BOARD = sh.Board(PUZZLE)
OPEN, GIVEN = divmod(PUZZLE.index("0"), 9), divmod(len(PUZZLE) - len(PUZZLE.lstrip("0")), 9)
RIGHT = rows(SOLUTION)[OPEN[0]][OPEN[1]]
JIGSAW = ["aaab", "cabb", "ccdb", "cddd"]

VARIED = [
    BOARD,
    BOARD.place(*OPEN, BOARD[GIVEN]),
    BOARD.eliminate(*OPEN, RIGHT),
    sh.Board(PUZZLE, notes=BOARD.candidates),
    sh.Board(PUZZLE, notes={OPEN: [4]}).eliminate(*OPEN, 4),
    sh.Board("0" * 81, allowed={(0, 0): [1, 2], (8, 8): []}),
    sh.Board(PUZZLE, layout=sh.Layout(diagonals=True, windows=True)),
    sh.Board("1..............2", layout=sh.Layout(regions=JIGSAW)),
    sh.Board([0] * 35 + [6], layout=sh.Layout(box=(3, 2))),
    sh.Board([0] * 255 + [16]).place(0, 0, 10),
    sh.Board("F0" + "." * 254, symbols="0123456789ABCDEF").place(5, 5, 1),
]


@pytest.mark.parametrize("board", VARIED)
def test_a_board_survives_every_round_trip(board):
    copies = [
        eval(repr(board), {"Board": sh.Board, "Layout": sh.Layout}),
        pickle.loads(pickle.dumps(board)),
        copy.deepcopy(board),
        sh.Board.from_dict(json.loads(json.dumps(board.to_dict()))),
        sh.Board(board),
    ]
    assert [(other, hash(other), other.symbols) for other in copies] == [(board, hash(board), board.symbols)] * 5


def test_boards_differ_when_any_part_does():
    assert len(set(VARIED)) == len(VARIED)
    assert BOARD != PUZZLE


def test_reading():
    board = BOARD.place(*OPEN, RIGHT)
    assert board[OPEN] == board.entries[OPEN] == RIGHT
    assert board.givens.tolist() == rows(PUZZLE)
    assert np.asarray(board).tolist() == board.to_list() == rows(board.to_line())
    assert np.asarray(board, dtype=float).dtype == float
    assert board.puzzle == BOARD
    assert sh.Board(str(board)).to_line() == board.to_line()


def test_arrays_are_copies():
    for array in (BOARD.givens, BOARD.entries, BOARD.candidates, BOARD.allowed, BOARD.notes, np.asarray(BOARD)):
        array[...] = 1
    assert sh.Board(PUZZLE) == BOARD


def test_candidates_are_what_is_allowed_not_struck_and_not_seen():
    board = sh.Board("1" + "0" * 80, allowed={(0, 1): [1, 2, 3, 4]}, notes={(0, 1): [1, 3, 4, 5]}).place(8, 1, 4)
    assert (np.flatnonzero(board.candidates[0, 1]) + 1).tolist() == [3]
    assert not board.candidates[0, 0].any()


def test_undoing_leaves_no_trace():
    assert BOARD.place(*OPEN, 5).erase(*OPEN) == BOARD
    assert BOARD.eliminate(*OPEN, 5).restore(*OPEN, 5) == BOARD


def test_givens_may_be_repeated_in_entries_but_not_changed():
    assert sh.Board(PUZZLE, entries=SOLUTION) == BOARD.solve()
    assert BOARD.solve().is_solved
    assert not BOARD.is_solved
    with pytest.raises(sh.ParseError, match="where the given is"):
        sh.Board(PUZZLE, entries=SOLUTION[::-1])
    with pytest.raises(ValueError, match="is a given"):
        BOARD.erase(*GIVEN)


@pytest.mark.parametrize("arguments", [(9, 0, 1), (0, -1, 1), (*OPEN, 0), (*OPEN, 10), (*OPEN, 257)])
def test_a_mark_outside_the_grid_is_refused(arguments):
    for method in (BOARD.place, BOARD.eliminate, BOARD.restore):
        with pytest.raises(ValueError, match=r"outside the grid|not a digit"):
            method(*arguments)


def test_indexing_errors():
    with pytest.raises(IndexError):
        BOARD[9, 0]
    with pytest.raises(TypeError, match=r"board\[row, column\]"):
        BOARD[3]


@pytest.mark.parametrize("notes", [np.ones((9, 9), bool), np.full((9, 9, 9), 2), np.full((9, 9, 9), "1"), [[1], []]])
def test_bad_notes_are_refused(notes):
    with pytest.raises(sh.ParseError, match="notes"):
        sh.Board(PUZZLE, notes=notes)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 99}, "upgrade"),
        ({"version": None}, "version"),
        ({"givens": [[1]]}, "9 rows of 9"),
        ({"struck": [[[0]] * 9] * 9}, "outside 1 to 9"),
        ({"layout": {}}, "box"),
    ],
)
def test_a_bad_dict_is_refused(change, message):
    with pytest.raises(sh.ParseError, match=message):
        sh.Board.from_dict(BOARD.to_dict() | change)


@pytest.mark.parametrize(
    "regions",
    [
        "\n".join(JIGSAW),
        "".join(JIGSAW),
        list("".join(JIGSAW)),
        [" ".join(row) for row in JIGSAW],
        np.array([[ord(label) - ord("a") for label in row] for row in JIGSAW]),
        [[(label, None, label) for label in row] for row in JIGSAW],
    ],
)
def test_regions_take_any_labels(regions):
    layout = sh.Layout(regions=regions)
    assert layout.regions == [[0, 0, 0, 1], [2, 0, 1, 1], [2, 2, 3, 1], [2, 3, 3, 3]]
    assert pickle.loads(pickle.dumps(layout)) == layout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"regions": ["aaab", "aabb", "ccdb", "cddd"]}, "r1c1 has 5 cells, expected 4"),
        ({"regions": ["aaab", "cabb", "ccdb", "cdde"]}, "5 regions, expected 4"),
        ({"regions": ["aaab", "cab", "ccdb", "cddd"]}, "row 2 of regions has 3 labels"),
        ({"regions": JIGSAW, "box": (2, 2)}, "not both"),
        ({"box": (6, 5)}, "at most 25"),
        ({"box": (2, 2), "windows": True}, "9×9"),
    ],
)
def test_a_bad_layout_is_named(options, message):
    with pytest.raises(sh.SudokuError, match=message):
        sh.Layout(**options)
