"""What the network sees and says. `src/scan/straight.rs` and `src/scan/network.rs` must agree with this."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float32]
Random = np.random.Generator

# In pixels: a cell, what the network sees around its centre, and how far training may shift that view.
PITCH, VIEW, SHIFT = 28, 32, 2

# The first class of each kind. A digit that is turned clockwise by one to three quarters has a class for that alone.
EMPTY, MARKS, PRINTED, WRITTEN, TURNED, CLASSES = 0, 1, 2, 11, 20, 23
# A label, not a class: Kubiesa's do not tell print from handwriting.
EITHER = CLASSES


@dataclass
class Cells:
    pixels: Pixels
    labels: NDArray[np.int64]
    # The typical spread of brightness in a cell of the same grid.
    contrast: Floats

    @staticmethod
    def joined(parts: list["Cells"]) -> "Cells":
        return Cells(*(np.concatenate([getattr(part, name) for part in parts]) for name in Cells.__match_args__))


def cut(grey: Pixels, corners: NDArray[np.floating], labels: NDArray[np.int64]) -> Cells:
    """The 81 cells inside `corners`, each with room to shift."""
    reach = VIEW + 2 * SHIFT
    side = 8 * PITCH + reach
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * 9 * PITCH + (reach - PITCH) / 2
    twice = cv2.getPerspectiveTransform(corners.astype(np.float32) - 0.5, (2 * square - 0.5).astype(np.float32))
    straight = cv2.warpPerspective(grey, twice, (2 * side, 2 * side), borderMode=cv2.BORDER_REPLICATE)
    straight = cv2.resize(straight, (side, side), interpolation=cv2.INTER_AREA)
    windows = np.lib.stride_tricks.sliding_window_view(straight, (reach, reach))[::PITCH, ::PITCH]
    pixels = windows.reshape(81, reach, reach).astype(np.uint8)
    spreads = pixels[:, SHIFT:-SHIFT, SHIFT:-SHIFT].std(axis=(1, 2))
    return Cells(pixels, labels, np.full(81, spreads.mean(), np.float32))


def normalised(views: Floats, contrast: Floats) -> Floats:
    """Halfway between a cell's own contrast and the grid's, so that a shadow is lifted but a smudge stays faint."""
    scale = np.sqrt(views.std(axis=(1, 2)) * contrast) + 1
    return np.asarray((views - views.mean(axis=(1, 2), keepdims=True)) / scale[:, None, None], np.float32)
