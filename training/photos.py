"""The labelled photographs, split by puzzle."""

import csv
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from cells import Floats


@dataclass
class Photo:
    path: Path
    group: str
    digits: str
    marked: list[int]
    corners: Floats | None
    held_out: bool


def photos(corpus: Path) -> list[Photo]:
    """Held out are Kubiesa's `val`, a quarter of Wicht's puzzles, and every puzzle that is in his other folders."""
    with (corpus / "photos/labels.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    kept = [row["digits"] for row in rows if "/train/" not in row["file"]]
    kept += [row["digits"] for row in rows if row["givens"] and zlib.crc32(row["digits"].encode()) % 4 == 0]

    def is_kept(digits: str) -> bool:
        # Another stage of the same puzzle, or a label with a slip, shares most of its digits.
        return any(sum(a == b != "0" for a, b in zip(digits, other, strict=True)) >= 22 for other in kept) or (
            digits in kept
        )

    return [
        Photo(
            corpus / "photos" / row["file"],
            "kubiesa" if row["file"].startswith("kubiesa") else row["kind"],
            row["digits"],
            [int(cell) for cell in row["note_cells"].split(",") if cell],
            np.array(row["corners"].split(","), np.float32).reshape(4, 2) if row["corners"] else None,
            is_kept(row["digits"]),
        )
        for row in rows
    ]
