"""A puzzle as an app shows it, in a theme made up at random."""

import cv2
import numpy as np
from cells import Floats, Pixels, Random
from glyphs import Face, Glyphs
from sheet import CELL, SIDE, Puzzle, Sheet, clouds, colour, luma


def tile(inset: float, radius: float) -> Floats:
    """The cover of a rounded square in a cell."""
    offsets = np.abs((np.arange(CELL, dtype=np.float32) + 0.5) / CELL - 0.5)
    beyond = np.maximum(offsets - (0.5 - inset - radius), 0)
    return np.asarray(np.clip((radius - np.hypot(beyond, beyond[:, None])) * CELL + 0.5, 0, 1), np.float32)


def notes(sheet: Sheet, x: int, y: int, face: Face, ink: Floats, height: float, layout: float, random: Random) -> None:
    digits = np.sort(random.choice(9, random.choice([1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 9]), replace=False))
    if random.random() < 0.04:
        digits = np.array([4])
    for index, digit in enumerate(digits):
        across, down = 0.2 + digit % 3 * 0.3, 0.2 + digit // 3 * 0.3
        if layout < 0.3 and len(digits) < 6:
            step = min(height * 0.85, 0.18 if len(digits) > 3 else 0.3)
            centred = 0.5 + (index - (len(digits) - 1) / 2) * step
            across, down = (centred, 0.5) if layout < 0.18 else (0.15 + index * step, 0.2)
        sheet.stamp(face(int(digit) + 1), x + across, y + down, height, ink)


def legible(ink: Floats, behind: Floats, random: Random) -> Floats:
    if abs(luma(ink) - luma(behind)) > 60:
        return ink
    return colour(random, 250 if luma(behind) < 160 else 20, 4)


def screen(puzzle: Puzzle, glyphs: Glyphs, random: Random) -> Pixels:
    is_dark = random.random() < 0.35
    brightness = random.uniform(0, 80) if is_dark else min(random.uniform(175, 310), 255)
    background = colour(random, brightness, random.choice([0, 5, 18]))

    def towards_ink(least: float, most: float, vividness: float) -> Floats:
        return colour(random, brightness + random.uniform(least, most) * (1 if is_dark else -1), vividness)

    ink, entered, noted = towards_ink(130, 255, 6), towards_ink(90, 180, 55), towards_ink(70, 190, 12)
    faint, strong = towards_ink(18, random.choice([60, 200]), 6), towards_ink(60, 240, 15)
    if is_dark and brightness > 30 and random.random() < 0.3:
        faint = strong = colour(random, 0, 2)
    has_tiles = random.random() < 0.2
    sheet = Sheet(background if random.random() < 0.6 else colour(random, random.uniform(0, 255), 25))
    sheet.fill(0, 0, 9, 9, faint if has_tiles else background)

    fills = np.tile(background, (9, 9, 1))
    rows, columns = np.mgrid[:9, :9]
    row, column = random.integers(9, size=2)
    seen = (rows == row) | (columns == column) | ((rows // 3 == row // 3) & (columns // 3 == column // 3))
    for chance, cells, fill in [
        (0.25, (rows // 3 + columns // 3) % 2 == 1, towards_ink(10, 50, 12)),
        (0.25, puzzle.givens.reshape(9, 9) > 0, towards_ink(10, 60, 8)),
        (0.5, seen, towards_ink(8, 40, 10)),
        *[(0.25, random.random((9, 9)) < 0.1, towards_ink(15, 110, 45)) for _ in range(3)],
        (0.7, (rows == row) & (columns == column), towards_ink(30, 170, 50)),
    ]:
        if random.random() < chance:
            fills[cells] = fill
    shape = tile(random.uniform(0.02, 0.06), random.uniform(0.02, 0.2)) if has_tiles else tile(-0.1, 0.02)
    disc, discs = tile(0.08, 0.42), random.choice([0, 0, 0, 0, 0, 0, 0.1, 0.8])
    ring = tile(0.03, radius := random.choice([0.05, 0.45])) - tile(0.09, max(radius - 0.06, 0.02))
    disc_fill, bevel = towards_ink(20, 160, 30), random.choice([0, 0, 0, 0, 25]) * random.normal()
    for y, x in np.ndindex(9, 9):
        corner = (x + 1) * CELL, (y + 1) * CELL
        sheet.blend(shape, *corner, fills[y, x])
        if bevel:
            sheet.blend(np.clip(shape - np.pad(shape, (4, 0))[:CELL, :CELL], 0, 1), *corner, fills[y, x] + 2 * bevel)
        if puzzle.givens[9 * y + x] and random.random() < discs:
            sheet.blend(disc, *corner, disc_fill)
            fills[y, x] = disc_fill
        elif random.random() < 0.015:
            sheet.blend(ring, *corner, entered)
    has_border = random.random() < 0.75
    if not has_tiles:
        sheet.rule(range(1, 9), random.uniform(0.012, 0.04), faint)
    sheet.rule(range(0, 10, 3) if has_border else range(3, 9, 3), random.uniform(0.025, 0.1), strong)

    face = glyphs.typeface(random)
    players = face if random.random() < 0.7 else glyphs.typeface(random)
    size, note_size, layout = random.uniform(0.31, 0.78), random.uniform(0.14, 0.26), random.random()
    across, down = 0.5 + random.normal(0, [0.02, 0.035])
    has_shadow = random.random() < 0.1
    for cell, digit in enumerate(puzzle.givens + puzzle.entries):
        y, x = divmod(cell, 9)
        if digit:
            mask, own = (face(digit), ink) if puzzle.givens[cell] else (players(digit), entered)
            if has_shadow:
                sheet.stamp(mask, x + across + 0.03, y + down + 0.03, size, 255 - own, 0.6)
            sheet.stamp(mask, x + across, y + down, size, legible(own, fills[y, x], random))
        elif puzzle.marked[cell]:
            notes(sheet, x, y, face, legible(noted, fills[y, x], random), note_size, layout, random)
    if random.random() < 0.12:
        sheet.pixels += (random.uniform(2, 7) * clouds(random, (SIDE, SIDE), int(random.integers(5, 150))))[..., None]
    return np.asarray(cv2.GaussianBlur(sheet.finished(), (0, 0), 0.4))
