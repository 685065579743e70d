"""Large grids against py-sudoku and OR-Tools CP-SAT, each on one thread and asked for one solution."""

import contextlib
import importlib.util
import signal
import time
from collections.abc import Callable

import numpy as np
import sudoku_hint as sh
from harness import best_times, corpus, print_table

PY_SUDOKU_CAP = 0.25
CP_SAT_CAP = 4.0


def is_installed(module: str, name: str) -> bool:
    if importlib.util.find_spec(module) is None:
        print(f"skipped: {name}, which is not installed")
        return False
    return True


def boards_of(file: str, box: int, shares: list[float]) -> list[sh.Board]:
    """The outside file's boards, or else these shares of a solved grid."""
    if path := corpus(f"grids/{file}"):
        return sh.read(path)
    grid = sh.solve(np.zeros((box * box, box * box), np.uint8))
    chance = np.random.default_rng(1)
    return [sh.Board(grid * (chance.random(grid.shape) < share)) for share in shares]


def ours(board: sh.Board) -> float:
    assert board.solve().is_solved
    return best_times({"": board.solve}, rounds=3)[""]


def py_sudoku(board: sh.Board) -> float:
    from sudoku import Sudoku

    def give_up(*_: object) -> None:
        raise TimeoutError

    puzzle = Sudoku(4, 4, board=board.to_list())
    signal.signal(signal.SIGPROF, give_up)
    start = time.process_time()
    with contextlib.suppress(TimeoutError):
        signal.setitimer(signal.ITIMER_PROF, PY_SUDOKU_CAP)
        puzzle.solve()
        signal.setitimer(signal.ITIMER_PROF, 0)
    return time.process_time() - start


def cp_sat(board: sh.Board) -> float:
    """The time to solve, but not to build, a model with a Boolean for each candidate."""
    from ortools.sat.python import cp_model

    model, groups = cp_model.CpModel(), {}
    for row, column, digit in np.argwhere(board.candidates).tolist():
        mark = model.new_bool_var("")
        for group in (
            ("cell", row, column),
            ("row", row, digit),
            ("column", column, digit),
            (row // 5, column // 5, digit),
        ):
            groups.setdefault(group, []).append(mark)
    for marks in groups.values():
        model.add_exactly_one(marks)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = CP_SAT_CAP
    start = time.process_time()
    assert solver.solve(model) != cp_model.INFEASIBLE
    return time.process_time() - start


def compare(title: str, boards: list[sh.Board], solvers: dict[str, Callable[[sh.Board], float]]) -> None:
    times = {name: [solve(board) for board in boards] for name, solve in solvers.items()}
    rows = [
        [name, f"{1e3 * np.mean(each):.2f}", f"{1e3 * max(each):.1f}", f"{sum(each) / sum(times['ours']):.0f}"]
        for name, each in times.items()
    ]
    print_table(
        f"{len(boards)} boards of {title}, ms", ["Solver", "Mean", "Slowest", "Total, as a multiple of ours"], rows
    )


def main() -> None:
    peer = {f"py-sudoku, cut off at {PY_SUDOKU_CAP} s": py_sudoku} if is_installed("sudoku", "py-sudoku") else {}
    compare("16×16", boards_of("16x16_lines_100.txt", 4, [0.4] * 40), {"ours": ours} | peer)
    peer = {f"CP-SAT, cut off at {CP_SAT_CAP:g} s": cp_sat} if is_installed("ortools", "OR-Tools CP-SAT") else {}
    compare("25×25", boards_of("25x25_lines.txt", 5, [0.45, 0.6] * 5), {"ours": ours} | peer)


if __name__ == "__main__":
    main()
