"""What `make demo` shows: a hint, a solution and a batch."""

import time

import sudoku_hint as sh

board = sh.generate(level="medium", symmetry="half_turn", seed=1)
print(f"A {board.rate().level} puzzle:\n\n{board}\n")

hint = board.hint()
print(f"A hint names the cell and keeps the digit back:\n\n{hint.explain()}\n")
print(f"The reasoning, when you ask for it:\n\n{hint.explain('answer')}\n")
print(f"The solution:\n\n{board.solve()}\n")

puzzles = sh.generate_many(10_000, seed=1)
start = time.perf_counter()
results = sh.solve_many(puzzles)
elapsed = time.perf_counter() - start
print(f"A batch, solved in {elapsed * 1000:.0f} ms on the {sh.backend()} back end:\n\n{results}")
