"""Sudoku hints that teach, and a solver for millions of boards."""
