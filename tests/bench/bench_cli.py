"""The command line on millions of rows: peak memory, and whether ten times the rows take ten times as long."""

import importlib.util
import io
import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from harness import corpus, print_table

ROWS = 9_000_000
BLOCK_ROWS = 10_000

# In processes of their own: a child's peak memory starts from its parent's.
MAKE_TABLE = f"""
import sudoku_hint as sh
puzzles = sh.generate_many({BLOCK_ROWS}, clues=(36, 40), seed=1)
print("puzzle,solution")
for pair in zip(puzzles, sh.solve_many(puzzles).solutions):
    print(*(sh.Board(board).to_line() for board in pair), sep=",")
"""
MAKE_PARQUET = """
import sys, pyarrow as arrow, pyarrow.parquet as parquet
header, *rows = (line.split(",") for line in sys.stdin.read().split())
table = arrow.table(dict(zip(header, zip(*rows))))
parquet.write_table(arrow.concat_tables([table] * int(sys.argv[2])), sys.argv[1], use_dictionary=False)
"""


def kaggle_like() -> bytes:
    path = corpus("solve/kaggle-9m.csv")
    return path.read_bytes() if path else subprocess.check_output([sys.executable, "-c", MAKE_TABLE])


def measure(arguments: list[str], blocks: list[bytes], expected_lines: int) -> tuple[float, float]:
    """The CPU seconds and peak MiB of `solve`, fed through a pipe."""
    command = [sys.executable, "-m", "sudoku_hint", "solve", "--quiet", *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def feed() -> None:
            with process.stdin:
                process.stdin.writelines(blocks)

        threading.Thread(target=feed).start()
        lines = sum(block.count(b"\n") for block in iter(lambda: process.stdout.read(io.DEFAULT_BUFFER_SIZE << 4), b""))
        _, status, usage = os.wait4(process.pid, 0)
    if status or lines != expected_lines:
        raise SystemExit(f"{' '.join(command)}: status {status}, {lines} lines instead of {expected_lines}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    table = kaggle_like()
    header, body = table.split(b"\n", 1)
    lines = b"".join(row[:81] + b"\n" for row in body.split())
    results = []

    def compare(name: str, run) -> None:
        (short, _), (long, peak) = run(ROWS // 10), run(ROWS)
        results.append([name, short, long, long / short, round(peak)])

    def piped(start: bytes, block: bytes, format: str):
        return lambda rows: measure(["-f", format], [start, *[block] * (rows // BLOCK_ROWS)], rows + (format == "csv"))

    def from_parquet(rows: int) -> tuple[float, float]:
        with tempfile.TemporaryDirectory() as folder:
            path = str(Path(folder, "puzzles.parquet"))
            subprocess.run([sys.executable, "-c", MAKE_PARQUET, path, str(rows // BLOCK_ROWS)], input=table, check=True)
            return measure([path], [], rows)

    compare("lines to lines", piped(b"", lines, "text"))
    compare("CSV to lines", piped(header + b"\n", body, "text"))
    compare("CSV to CSV", piped(header + b"\n", body, "csv"))
    if importlib.util.find_spec("pyarrow"):
        compare("Parquet to lines", from_parquet)
    else:
        print("skipped Parquet: pyarrow is not installed")
    columns = ["Input and output", f"{ROWS // 10:,} rows (CPU s)", f"{ROWS:,} rows (CPU s)", "Ratio", "Peak MiB"]
    print_table("`sudoku-hint solve` on Kaggle-like puzzles", columns, results)


if __name__ == "__main__":
    main()
