"""Rating on one thread against skfr, and agreement with the published ratings. Set SKFR to skfr's executable."""

import os
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import sudoku_hint as sh
from harness import best_times, corpus, cpu_time, print_table

LEVELS = {"medium": (1.5, 2.4), "hard": (2.5, 4.9), "diabolical": (5.0, 20.0)}
#: Puzzles per level. skfr needs several seconds for this many diabolical ones.
SAMPLE = 600
BANDS = ((1.0, 4.4), (4.5, 6.4), (6.5, 7.5), (7.6, 8.6), (8.7, 9.3))


def published(name):
    """The puzzles and scores in the last two columns of a file of the outside data."""
    rows = [line.split() for line in corpus(name).read_text().splitlines()]
    return np.array([row[-2] for row in rows]), np.array([float(row[-1]) for row in rows])


def spread(items, count):
    """At most `count` items, taken evenly, since the bank is sorted by score."""
    return items[np.linspace(0, len(items) - 1, min(count, len(items))).astype(int)]


def puzzles_at(level):
    if corpus("rated") is None:
        boards = sh.generate_many(SAMPLE, level=level, seed=1, progress=False)
        return ["".join(map(str, board.ravel())) for board in boards]
    (puzzles, scores), (low, high) = published("rated/bank.txt"), LEVELS[level]
    return spread(puzzles[(low <= scores) & (scores <= high)], SAMPLE).tolist()


def run_skfr(executable, folder):
    """It adds `.txt` to the name of its input, and writes its results beside that."""
    subprocess.run([executable, "-ipuzzles"], cwd=folder, check=True, capture_output=True)


def speed(level, skfr):
    puzzles = puzzles_at(level)
    contenders = {"ours": partial(sh.rate_many, puzzles, threads=1, progress=False)}
    with tempfile.TemporaryDirectory() as folder:
        if skfr:
            Path(folder, "puzzles.txt").write_text("\n".join(puzzles).replace("0", ".") + "\n")
            contenders["skfr"] = partial(run_skfr, Path(skfr).resolve(), folder)
        times = best_times(contenders, rounds=2 if level == "diabolical" else 5, clock=cpu_time)
        if skfr and Path(folder, "puzzles_rat.txt").read_text().count("ED=") != len(puzzles):
            raise RuntimeError("skfr did not rate every puzzle")
    each = [round(1e6 * seconds / len(puzzles), 1) for seconds in times.values()]
    return level, len(puzzles), *map(str, each), *([f"{each[1] / each[0]:.1f}x"] if skfr else ["", ""])


def agreement(label, expected, scores):
    tenths = np.abs(np.round(10 * (scores - expected)))
    return label, len(expected), f"{np.mean(tenths == 0):.1%}", f"{np.mean(tenths <= 2):.1%}", np.mean(tenths) / 10


def print_agreement():
    puzzles, expected = published("rated/bank.txt")
    scores = sh.rate_many(puzzles, progress=False).score
    bands = {f"{low} to {high}": (low <= expected) & (expected <= high) for low, high in BANDS}
    rows = [agreement(label, expected[band], scores[band]) for label, band in bands.items()]
    puzzles, expected = (spread(column, 50) for column in published("rated/hardest.txt"))
    start = time.process_time()
    rows.append(agreement("the hardest known", expected, sh.rate_many(puzzles, threads=1, progress=False).score))
    seconds = (time.process_time() - start) / len(puzzles)
    print_table("Agreement with published ratings", ("Scores", "Puzzles", "Equal", "Within 0.2", "Mean error"), rows)
    print(f"\nThe hardest known take {seconds:.2f} s each.")


def main():
    skfr = os.environ.get("SKFR")
    if not skfr:
        print("skipped: skfr is not available (set SKFR to its executable)")
    header = ("Level", "Puzzles", "rate_many", "skfr", "Ratio")
    print_table("Rating, microseconds per puzzle on one thread", header, [speed(level, skfr) for level in LEVELS])
    if corpus("rated") is None:
        print("skipped: agreement needs the outside data")
    else:
        print_agreement()


if __name__ == "__main__":
    main()
