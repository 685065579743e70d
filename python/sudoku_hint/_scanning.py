"""Reading a puzzle from a photograph or a screenshot."""

import os
import sys
from pathlib import Path
from typing import Any

from . import _core
from ._core import Scan
from ._errors import ParseError, warn
from ._files.places import name_of

# The straightened picture is nine cells and a margin, as src/scan/straight.rs makes it. These are percentages.
_CELL, _MARGIN = 100 * 28 / 256, 100 * 2 / 256
_MARK = "position:absolute;box-sizing:border-box;border:3px solid #f59e0b;border-radius:4px"


def scan(image: Any) -> Scan:
    """Reads the 9×9 Sudoku in a photograph or a screenshot, whichever way up it is.

    `image` is a JPEG, PNG or WebP as a path, bytes or a binary file, a Pillow image, or an `(H, W)` or `(H, W, 3)`
    uint8 array. A picture without a grid is a `ParseError`. Of several grids it reads the largest, and warns.
    """
    found = scan_quietly(image)
    if warning := several_grids(found):
        warn(warning)
    return found


def scan_quietly(image: Any) -> Scan:
    if isinstance(image, bytes | bytearray | memoryview):
        return _core._scan_file(bytes(image))
    if isinstance(image, str | os.PathLike) or hasattr(image, "read"):
        return _scan_file(image)
    if (pillow := sys.modules.get("PIL.Image")) and isinstance(image, pillow.Image):
        return _scan_array(_pixels_of(image, pillow))
    if hasattr(image, "__array__"):
        return _scan_array(image)
    raise TypeError(
        f"cannot scan {type(image).__name__}: pass a path, bytes, a binary file, a Pillow image or a uint8 array"
    )


def several_grids(found: Scan) -> str | None:
    """The warning, if one is due."""
    if found._grids < 2:
        return None
    return f"the picture shows {found._grids} grids, and the largest was read: crop it to read another"


def _scan_file(file: Any) -> Scan:
    if hasattr(file, "encoding"):
        raise TypeError('a picture is not text: open it with "rb", or pass its path')
    try:
        return _core._scan_file(file.read() if hasattr(file, "read") else Path(file).read_bytes())
    except ParseError as error:
        if (name := name_of(file)) and not name.startswith("<"):
            error._prefix(name)
        raise


def _pixels_of(image: Any, pillow: Any) -> Any:
    # Pillow decodes only now.
    _core._check_picture_size(*image.size)
    try:
        image.load()
    except OSError as error:
        raise ParseError(f"the picture's file is truncated or damaged ({error}): copy or download it again") from error
    if image.mode.startswith("I;16"):
        return image.convert("I").point(lambda value: value / 257).convert("L")
    if image.has_transparency_data:
        image = pillow.alpha_composite(pillow.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image if image.mode in ("L", "RGB") else image.convert("RGB")


def _scan_array(image: Any) -> Scan:
    import numpy as np

    array = np.asarray(image)
    if array.dtype != np.uint8:
        raise ParseError(f"the picture's array is {array.dtype}: scale it to 0–255, and use .astype('uint8')")
    if array.ndim < 2 or array.shape[2:] not in [(), (3,)]:
        raise ParseError(f"the picture's array has the shape {array.shape}: pass (H, W) for grey, or (H, W, 3) for RGB")
    height, width = array.shape[:2]
    _core._check_picture_size(width, height)
    return _core._scan_pixels(array.tobytes(), width, height)


def names_of(cells: list[tuple[int, int]]) -> str:
    return ", ".join(f"r{row + 1}c{column + 1}" for row, column in cells)


def html(found: Scan, jpeg: str) -> str:
    """The straightened picture beside the board, with the doubtful cells marked on both."""
    marks = "".join(
        f'<span style="{_MARK};width:{_CELL:.1f}%;height:{_CELL:.1f}%;'
        f'top:{_MARGIN + row * _CELL:.1f}%;left:{_MARGIN + column * _CELL:.1f}%"></span>'
        for row, column in found.doubtful
    )
    photo = f'<img src="data:image/jpeg;base64,{jpeg}" alt="The grid in the picture" style="display:block;width:100%">'
    board = found.board.svg()
    sides = "".join(
        f'<div style="position:relative;flex:0 1 340px;line-height:0">{side}{marks}</div>' for side in (photo, board)
    )
    caption = f"Check {names_of(found.doubtful)} against the picture." if found.doubtful else "No cell is in doubt."
    return (
        f'<figure style="margin:0;text-align:left"><div style="display:flex;flex-wrap:wrap;gap:16px;'
        f'align-items:flex-start">{sides}</div><figcaption>{caption}</figcaption></figure>'
    )
