"""Pencil marks as a player handles them: a mark is on or off, and a cell starts with none."""

import numpy as np

from .._core import Board

Cell = tuple[int, int]


def shown(board: Board, *, candidates: bool) -> list[list[list[int]]]:
    """The marks in view in each cell. With `candidates`, a cell without notes shows all that it could hold."""
    has_marks = board.notes.any(axis=2, keepdims=True) | ~board.allowed.all(axis=2, keepdims=True)
    in_view = board.candidates & (has_marks | candidates)
    return [[(np.flatnonzero(cell) + 1).tolist() for cell in row] for row in in_view]


def toggle(board: Board, cell: Cell, digit: int, *, candidates: bool) -> Board | None:
    """The board with one mark turned on or off, or None if the cell cannot take that digit."""
    row, column = cell
    marks = set(shown(board, candidates=candidates)[row][column]) ^ {digit}
    cleared = clear(board, cell)
    if not cleared.candidates[row, column, digit - 1]:
        return None
    if not marks:
        return cleared
    if marks == {digit}:
        for other in set(range(1, board.layout.size + 1)) - marks:
            cleared = cleared.eliminate(row, column, other)
        return cleared
    return board.restore(row, column, digit) if digit in marks else board.eliminate(row, column, digit)


def clear(board: Board, cell: Cell) -> Board:
    for digit in range(1, board.layout.size + 1):
        board = board.restore(*cell, digit)
    return board


def tidy(board: Board) -> Board:
    """Clears the notes of cells whose last mark an entry has just ruled out: they look empty, so they should be."""
    is_spent = board.notes.any(axis=2) & ~board.candidates.any(axis=2) & (np.asarray(board) == 0)
    for row, column in np.argwhere(is_spent).tolist():
        board = clear(board, (row, column))
    return board
