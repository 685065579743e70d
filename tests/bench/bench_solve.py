"""Classic boards against tdoku, the `sudoku` crate and rustoku, with uniqueness proved and ours called from Python."""

import importlib.util
import os
import time
from collections.abc import Callable

import numpy as np
import sudoku_hint as sh
from harness import best_times, corpus, print_table
from native_peers import crate_count, tdoku_count
from solver_sets import Puzzles, as_text, outside_sets, own_sets, parse, without_first_clue

NATIVE = {"tdoku": tdoku_count, "sudoku crate": crate_count}
NO_LIMIT = 2**62

Work = Callable[[], object]


def native_peers(puzzles: Puzzles, limit: int) -> dict[str, Work]:
    """The peers that are present, once they have agreed with our counts."""
    total = int(sh.count_many(puzzles, limit=limit).sum())
    loops = {name: loop for name, make in NATIVE.items() if (loop := make(puzzles, limit))}
    for name, loop in loops.items():
        assert loop() == total, f"{name} counts differently"
    return dict(loops)


def cells(times: dict[str, float], names: list[str], scale: float) -> list[float | str]:
    return [times[name] * scale if name in times else "-" for name in names]


def lead(times: dict[str, float], peers: list[str]) -> float | str:
    """How many times faster we are than the fastest of these peers."""
    return min((times[name] / times["ours"] for name in peers if name in times), default="-")


def batches(sets: dict[str, Puzzles]) -> None:
    rows = []
    for name, puzzles in sets.items():
        puzzles = puzzles[:: 4 if name == "hardest-11plus" else 1].copy()
        call = sh.count_many if "many-solutions" in name else sh.solve_many
        times = best_times(native_peers(puzzles, 2) | {"ours": lambda p=puzzles, c=call: c(p, threads=1)}, rounds=9)
        rows.append([name, call.__name__, *cells(times, ["ours", *NATIVE], 1e6 / len(puzzles)), lead(times, [*NATIVE])])
    title = f"Batches on one thread ({sh.backend()}), µs per puzzle"
    print_table(title, ["Set", "Call", "Ours", *NATIVE, "× the faster peer"], rows)


def single_calls(sets: dict[str, Puzzles]) -> None:
    solvers: dict[str, Callable[[str], object]] = {"ours": sh.solve}
    if importlib.util.find_spec("rustoku"):
        solvers["rustoku"] = importlib.import_module("rustoku").solve
    else:
        print("skipped: rustoku, which is not installed")
    rows = []
    for name in [name for name in sets if name in ("kaggle-9m", "hardest-1106", "own, easy", "own, minimal")]:
        puzzles = sets[name][:2000]
        lines = [as_text(puzzle) for puzzle in puzzles]
        calls = {who: lambda solve=solve, lines=lines: list(map(solve, lines)) for who, solve in solvers.items()}
        times = best_times(native_peers(puzzles, 2) | calls, rounds=3)
        figures = cells(times, ["ours", "rustoku", "tdoku"], 1e6 / len(puzzles))
        rows.append([name, *figures, lead(times, ["rustoku"]), lead(times, ["tdoku"])])
    header = ["Set", "Ours", "rustoku", "tdoku (native loop)", "× rustoku", "× tdoku"]
    print_table("One `solve(str)` call, µs", header, rows)


def with_about_a_million_solutions(count: int) -> Puzzles:
    """Minimal puzzles that have lost clues until they have between half a million solutions and two million."""
    boards, found = sh.generate_many(6 * count, seed=2).reshape(-1, 81), []
    while len(boards) and len(found) < count:
        boards = without_first_clue(boards)
        counts = sh.count_many(boards, limit=2_000_000)
        found.extend(boards[(counts >= 500_000) & (counts < 2_000_000)])
        boards = boards[counts < 500_000]
    return np.array(found[:count])


def large_counts() -> None:
    rows = []
    for board in with_about_a_million_solutions(3)[:, None]:
        ours = {"ours": lambda board=board: sh.count_many(board, limit=NO_LIMIT, threads=1)}
        times = best_times(native_peers(board, NO_LIMIT) | ours, rounds=3)
        threaded = {"": lambda board=board: sh.count_solutions(board[0], limit=None)}
        wall = best_times(threaded, rounds=3, clock=time.perf_counter)[""]
        count = sh.count_solutions(board[0], limit=None)
        rows.append([f"{count:,}", *cells(times, ["ours", *NATIVE], 1e3), lead(times, ["tdoku"]), wall * 1e3])
    header = ["Solutions", "Ours", *NATIVE, "× tdoku", f"Ours on {os.cpu_count()} CPUs"]
    print_table("Counting every solution on one thread, ms", header, rows)


def two_threads(sets: dict[str, Puzzles]) -> None:
    rows = []
    for name, size in {"kaggle-9m": 1_000_000, "17-clue": 500_000, "top1465": 100_000, "own, minimal": 500_000}.items():
        if name in sets:
            batch = np.resize(sets[name], (size, 81))
            calls = {str(n): lambda n=n, batch=batch: sh.solve_many(batch, threads=n, progress=False) for n in (1, 2)}
            times = best_times(calls, clock=time.perf_counter)
            rows.append([name, f"{size:,}", *cells(times, ["1", "2"], 1e3), times["1"] / times["2"]])
    print_table("Threads, ms of wall time", ["Set", "Rows", "One", "Two", "Speed-up"], rows)


def awkward_boards(hardest: Puzzles) -> None:
    if (path := corpus("solve/awkward.tsv")) is None:
        return
    boards = parse([line.split("\t")[1] for line in path.read_text().splitlines()])
    calls = {str(row): lambda board=board: sh.solve_many(board, threads=1) for row, board in enumerate(boards[:, None])}
    times = best_times(calls | {"hardest": lambda: sh.solve_many(hardest, threads=1)})
    average = times.pop("hardest") / len(hardest)
    row = [len(boards), max(times.values()) * 1e6, max(times.values()) / average]
    print_table("Boards that hang other solvers", ["Boards", "Slowest, µs", "In average hardest-1106 puzzles"], [row])


def main() -> None:
    sets = outside_sets() or own_sets()
    batches(sets)
    single_calls(sets)
    large_counts()
    two_threads(sets)
    if "hardest-1106" in sets:
        awkward_boards(sets["hardest-1106"])


if __name__ == "__main__":
    main()
