"""How long a hint takes from Python: the typical one beside dedoku's next step, and the slowest."""

import statistics
import time

import sudoku_hint as sh
from harness import corpus, print_table

EASY_PUZZLES = 60
HARD_PUZZLES = {"rated/bank.txt": 1500, "rated/hardest.txt": 70}


def spread(items, count):
    return items[:: max(1, len(items) // count)]


def rated(name):
    """`(line, score)` of each puzzle."""
    return [(line, float(score)) for *_, line, score in map(str.split, corpus(name).read_text().splitlines())]


def own_puzzles(count):
    return [sh.Board(givens).to_line() for givens in sh.generate_many(count, seed=1)]


def positions(line):
    board = sh.Board(line)
    while hint := board.hint():
        yield board
        board = board.apply(hint)


def seconds(call, prepare, repeats=3):
    """The best of a few calls, each on a fresh argument that is made off the clock."""
    times = []
    for argument in [prepare() for _ in range(repeats)]:
        start = time.perf_counter()
        call(argument)
        times.append(time.perf_counter() - start)
    return min(times)


def typical(lines):
    try:
        import dedoku
    except ImportError:
        print("skipped the comparison with dedoku, which is not installed")
        return
    pipeline = dedoku.SudokuSolver().techniques

    def next_step(grid):
        return next(filter(None, (technique.apply(grid) for technique in pipeline)), None)

    def medians(call, prepare):
        return 1e6 * statistics.median(seconds(call, lambda text=text: prepare(text)) for text in texts)

    texts = [board.to_line() for line in lines for board in positions(line)]
    read = dedoku.Grid.from_string
    pairs = {
        "a line of text": (medians(sh.hint, str), medians(lambda text: next_step(read(text)), str)),
        "a board already built": (medians(sh.hint, sh.Board), medians(next_step, read)),
    }
    print_table(
        f"Median hint over {len(texts):,} positions of puzzles rated below 5.0",
        ["Starting from", "hint(), µs", "dedoku's next step, µs", "Ratio"],
        [(name, ours, theirs, theirs / ours) for name, (ours, theirs) in pairs.items()],
    )


def slowest(name, lines):
    times = []
    for line in lines:
        board, hint = sh.Board(line), True
        while hint:
            start = time.thread_time()
            hint = board.hint()
            times.append(time.thread_time() - start)
            board = board.apply(hint)
    return name, len(lines), len(times), 1e3 * statistics.quantiles(times, n=1000)[-1], 1e3 * max(times)


def main():
    if corpus("rated/bank.txt"):
        easy = spread([line for line, score in rated("rated/bank.txt") if score < 5], EASY_PUZZLES)
        hard = {name: spread([line for line, _ in rated(name)], count) for name, count in HARD_PUZZLES.items()}
    else:
        easy = [line for line in own_puzzles(EASY_PUZZLES) if sh.rate(line).score < 5]
        hard = {"our own": own_puzzles(1000)}
    typical(easy)
    header = ["Set", "Puzzles", "Hints", "99.9th percentile, ms", "Slowest, ms"]
    print_table("Slowest hints on the way to the solution", header, [slowest(*item) for item in hard.items()])


if __name__ == "__main__":
    main()
