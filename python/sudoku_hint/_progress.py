"""A progress bar for terminals and notebooks, which shows only when work is long and someone is watching."""

import importlib
import shutil
import sys
import time
from typing import Any, Self

_PATIENCE_SECONDS = 1.0
_REDRAW_SECONDS = 0.1
_BAR_WIDTH = 24


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def _in_terminal() -> bool:
    try:
        return sys.stderr.isatty()
    except (AttributeError, ValueError):  # There is no stream, or it is closed.
        return False


def _clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"


class Progress:
    """A context in which to call `update`. `show=True` draws the bar in any case and leaves it; `False` never does."""

    def __init__(self, label: str, total: int | None, *, show: bool | None = None, unit: str = "rows") -> None:
        self._label, self._total, self._unit, self._forced = label, total, unit, bool(show)
        self._notebook = _in_notebook()
        self.active = self._notebook or _in_terminal() if show is None else bool(show)
        self._start = time.monotonic()
        self._next_draw = self._start + (0 if show else _PATIENCE_SECONDS)
        self._done = 0
        self._drawn_width = 0
        self._display: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if self._forced:
            self._draw(self._total if error_type is None and self._total is not None else self._done)
            if not self._notebook:
                self._write("\n")
        elif self._display is not None:
            self._display.update({"text/plain": "", "text/html": ""}, raw=True)
        elif self._drawn_width:
            self._write(f"\r{'':{self._drawn_width}}\r")

    def update(self, done: int) -> None:
        """Reports how much is finished in all. It is cheap to call often."""
        self._done = done
        if self.active and time.monotonic() >= self._next_draw:
            self._next_draw = time.monotonic() + _REDRAW_SECONDS
            self._draw(done)

    def _draw(self, done: int) -> None:
        elapsed = time.monotonic() - self._start
        if self._total is None:
            share, text = None, f"{done:,} {self._unit}, {_clock(elapsed)}"
        else:
            share = min(done / self._total, 1) if self._total else 1
            timing = f"{_clock(elapsed / share - elapsed)} left" if 0 < share < 1 else _clock(elapsed)
            text = f"{int(share * 100)}% {done:,}/{self._total:,} {self._unit}, {timing}"
        if self._notebook:
            self._draw_in_notebook(share, text)
        else:
            bar = "" if share is None else f"[{'#' * int(share * _BAR_WIDTH):-<{_BAR_WIDTH}}] "
            line = f"{self._label} {bar}{text}"[: shutil.get_terminal_size().columns - 1]
            self._write(f"\r{line:{self._drawn_width}}")
            self._drawn_width = len(line)

    def _draw_in_notebook(self, share: float | None, text: str) -> None:
        value = "" if share is None else f' value="{share:.3f}"'
        forms = {
            "text/plain": f"{self._label} {text}",
            "text/html": f"{self._label} <progress{value}></progress> {text}",
        }
        if self._display is None:
            self._display = importlib.import_module("IPython.display").display(forms, raw=True, display_id=True)
        else:
            self._display.update(forms, raw=True)

    @staticmethod
    def _write(text: str) -> None:
        if sys.stderr is not None:
            print(text, end="", file=sys.stderr, flush=True)
