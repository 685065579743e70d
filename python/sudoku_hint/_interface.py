"""The front end's files, and its words in each language."""

import json
from functools import cache
from pathlib import Path

from ._errors import SudokuError

STATIC = Path(__file__).parent / "_static"


@cache
def languages() -> dict[str, dict[str, str]]:
    files = sorted((STATIC / "locales").glob("*.json"))
    return {file.stem: json.loads(file.read_text(encoding="utf-8")) for file in files}


def words(lang: str) -> dict[str, str]:
    if lang not in languages():
        raise SudokuError(f"unknown language {lang!r}: use {', '.join(languages())}")
    return languages()[lang]
