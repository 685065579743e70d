"""The `sudoku-hint` command."""

import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from .._errors import GenerationError, MultipleSolutionsError, NoSolutionError, SudokuError, TimeLimitError
from ._arguments import parse_arguments
from ._terminal import complain, for_terminal

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command and returns its exit status: 0, 1 if some row had no result, 2 for a wrong call or file."""
    options = parse_arguments(sys.argv[1:] if arguments is None else arguments)
    try:
        with _unwinding_when_terminated(), warnings.catch_warnings(action="default", category=UserWarning):
            warnings.showwarning = lambda message, *_, **__: complain(f"warning: {message}")
            is_complete = options.run(options)
            sys.stdout.flush()
    except BrokenPipeError:
        _discard_output()
        return 0
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except (NoSolutionError, MultipleSolutionsError, GenerationError, TimeLimitError) as error:
        complain(for_terminal(error))
        return 1
    except (SudokuError, ImportError) as error:
        complain(for_terminal(error))
        return 2
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
        try:
            sys.stdout.flush()
        except OSError:
            _discard_output()
        return 2
    return 0 if is_complete else 1


def _discard_output() -> None:
    """Python flushes stdout as it ends, and would report the same failure again."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def _unwinding_when_terminated() -> Iterator[None]:
    """So that a half-written output is removed, as it is after Ctrl-C."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
