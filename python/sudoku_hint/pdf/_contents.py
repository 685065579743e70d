"""What goes on the sheets, in the form that `sheets.typ` reads."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from .. import _core
from .._core import Board, Hint, Layout, Step
from .._errors import MultipleSolutionsError, NoSolutionError, SudokuError, TimeLimitError

_RATING_SECONDS = 3
_LONGEST_CAPTION = 300


@dataclass(kw_only=True)
class Contents:
    answers: bool
    levels: bool
    candidates: bool
    lang: str
    layout: Layout | None
    front: list[dict[str, Any]] = field(default_factory=list)
    """Puzzles and worked steps."""
    back: list[dict[str, Any]] = field(default_factory=list)
    puzzles: list[Board] = field(default_factory=list)

    def add(self, item: Any, caption: str) -> None:
        if isinstance(item, Step | Hint):
            self._add_lesson(item, caption)
            return
        place = f"puzzle {len(self.puzzles) + 1}"
        try:
            self._add_puzzle(item if isinstance(item, Board) else Board(item, layout=self.layout), caption)
        except (NoSolutionError, MultipleSolutionsError) as error:
            error._prefix(f"{place} has no answer to print (mend it, or print without answers)")
            raise
        except SudokuError as error:
            error._prefix(place)
            raise
        except TypeError as error:
            raise TypeError(f"{place}: {error}") from None

    def _add_lesson(self, item: Step | Hint, caption: str) -> None:
        panels, heading = _core._panels(item, self.candidates, self.lang), _core.phrases(self.lang, "viewer")["step"]
        for number, (svg, text) in enumerate(panels, 1):
            label = heading.format(number=number, count=len(panels)) if len(panels) > 1 else ""
            self.front.append({"svg": svg, "label": label, "text": text, "caption": caption if number == 1 else ""})

    def _add_puzzle(self, board: Board, caption: str) -> None:
        self.puzzles.append(board)
        label = f"#{len(self.puzzles)}"
        if self.answers:
            svg = self._drawn(_core.solve(board.puzzle, unique=True))
            self.back.append({"svg": svg, "label": label, "level": "", "caption": "", "rules": [], "prose": ""})
        self.front.append(
            {
                "svg": self._drawn(board),
                "label": label,
                "level": self._level(board),
                "caption": caption,
                "rules": board._statements(self.lang),
                "prose": board._prose() or "",
            }
        )

    def _drawn(self, board: Board) -> str:
        [(svg, _)] = _core._panels(board, self.candidates, self.lang)
        return svg

    def _level(self, board: Board) -> str:
        if self.levels:
            with suppress(NoSolutionError, MultipleSolutionsError, TimeLimitError):
                return _core.phrases(self.lang, "level")[board.rate(timeout=_RATING_SECONDS).level]
        return ""


def captions_for(count: int, captions: Iterable[str | None] | None) -> list[str]:
    """One line of text for each of `count` items."""
    given = [None] * count if captions is None else [captions] if isinstance(captions, str) else list(captions)
    if len(given) != count:
        raise SudokuError(f"there are {count} items to print and {len(given)} captions: give each one, even if empty")
    return [one_line(caption, f"caption {number}", _LONGEST_CAPTION) for number, caption in enumerate(given, 1)]


def one_line(text: str | None, name: str, longest: int | None = None) -> str:
    if not isinstance(text, str | None):
        raise TypeError(f"{name} must be text, not {type(text).__name__}")
    line = " ".join((text or "").split())
    if longest and len(line) > longest:
        raise SudokuError(f"{name} has {len(line)} characters: shorten it to {longest}")
    return line
