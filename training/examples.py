"""Labelled cells to train on."""

import camera
import cv2
import numpy as np
from cells import EITHER, EMPTY, MARKS, PRINTED, Cells, Pixels, Random, cut
from glyphs import Glyphs
from paper import page
from photos import Photo
from screen import screen
from sheet import CELL, CORNERS, Puzzle


def rendered(glyphs: Glyphs, random: Random) -> Cells:
    on_paper = random.random() < 0.68
    puzzle = Puzzle.at_random(random, 0.6 if on_paper else 0.3)
    grey: Pixels = np.asarray(cv2.cvtColor((page if on_paper else screen)(puzzle, glyphs, random), cv2.COLOR_RGB2GRAY))
    pitch = int(random.integers(20, CELL))
    grey = np.asarray(cv2.resize(grey, (11 * pitch, 11 * pitch), interpolation=cv2.INTER_AREA))
    if random.random() < (0.9 if on_paper else 0.12):
        grey = camera.bent(grey, pitch * random.uniform(0, 0.035), random)
        grey = camera.photographed(grey, pitch * (0.008 + 0.045 * random.random() ** 3), random)
    elif random.random() < 0.5:
        grey = camera.compressed(grey, int(random.integers(40, 95)))
    corners = (CORNERS / CELL + random.normal(0, 0.04, (4, 2))) * pitch
    return cut(grey, corners.astype(np.float32), puzzle.labels(on_paper))


def rephotographed(photo: Photo, times: int, random: Random) -> list[Cells]:
    assert photo.corners is not None
    digits = np.array(list(photo.digits), np.int64)
    labels = np.where(digits > 0, digits - 1 + (PRINTED if photo.group == "printed" else EITHER), EMPTY)
    labels[[cell for cell in photo.marked if not digits[cell]]] = MARKS
    grey = np.asarray(cv2.imread(str(photo.path), cv2.IMREAD_GRAYSCALE))
    pitch = float(np.linalg.norm(photo.corners[0] - photo.corners[1])) / 9
    taken = [grey] + [camera.photographed(grey, pitch * random.uniform(0.005, 0.025), random) for _ in range(times - 1)]
    return [cut(again, photo.corners + random.normal(0, 0.04 * pitch, (4, 2)), labels) for again in taken]
