"""Setters' links, packed and unpacked without the package's help."""

import itertools
import json
import string

SIGNS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
BOXES = [row // 3 * 3 + column // 3 for row in range(9) for column in range(9)]


def signs_of(numbers):
    """Each number is a value and its width in bits."""
    bits = "".join(f"{value:0{width}b}"[::-1] for value, width in numbers)
    bits += "0" * (6 - len(bits) % 6)
    return "".join(SIGNS[int(bits[start : start + 6], 2)] for start in range(0, len(bits), 6))


def pack(text):
    entries, numbers, start, last = {}, [], 0, ""
    while start < len(text):
        free = 3 + len(entries)
        known = entries | ({last + last[0]: free} if last else {})
        word = text[start]
        while start + len(word) < len(text) and text[start : start + len(word) + 1] in known:
            word = text[start : start + len(word) + 1]
        if word in entries or len(word) > 1:
            numbers.append((known[word], free.bit_length()))
        else:
            is_wide = ord(word) > 255
            numbers += [(is_wide, free.bit_length()), (ord(word), 8 << is_wide)]
            entries[word] = free
        if last:
            entries.setdefault(last + word[0], 3 + len(entries))
        start, last = start + len(word), word
    signs = signs_of([*numbers, (2, (3 + len(entries)).bit_length())])
    return signs + "=" * (-len(signs) % 4)


def bomb(codes):
    """Unpacks to about half of `codes` squared."""
    return signs_of([(0, 2), (ord("{"), 8), *((code, code.bit_length()) for code in range(4, codes))])


def unpack(link):
    bits = iter("".join(f"{SIGNS.index(sign):06b}" for sign in link.split("fpuzzles", 1)[1].rstrip("=")))
    entries, words = [None] * 3, []

    def number(width):
        return int("".join(itertools.islice(bits, width))[::-1], 2)

    while (code := number(len(entries).bit_length())) != 2:
        if code < 2:
            entries.append(chr(number(8 << code)))
            code = -1
        words.append(entries[code] if code < len(entries) else words[-1] + words[-1][0])
        entries += [last + words[-1][0] for last in words[-2:-1]]
    return json.loads("".join(words))


def fpuzzles(givens="0" * 81, *, first=None, **keys):
    """`first` is added to the first cell."""
    size = int(len(givens) ** 0.5)
    cells = [{"value": int(digit), "given": True} if digit != "0" else {} for digit in givens]
    cells[0] |= first or {}
    grid = [cells[start : start + size] for start in range(0, len(cells), size)]
    return "https://www.f-puzzles.com/?load=" + pack(
        json.dumps({"size": size, "grid": grid, **keys}, ensure_ascii=False)
    )


def maker(*blocks, givens="0" * 81, **keys):
    cells = [{"value": int(digit), "given": True} if digit != "0" else {} for digit in givens]
    puzzle = {"cells": cells, "constraints": [{"type": 0}, {"type": 1, "regions": BOXES}, *blocks], **keys}
    payload = pack(json.dumps({"formatVersion": "1.5.0", "puzzle": puzzle}))
    return "https://sudokumaker.app/?puzzle=" + payload.replace("/", "-").rstrip("=")


def sudokupad(*parts):
    """A 4×4 puzzle in the shortened dialect, with a 1 in r1c2."""
    boxes = [[[top + row, left + column] for row in (0, 1) for column in (0, 1)] for top in (0, 2) for left in (0, 2)]
    parts = ["id:'x'", "ce:[[,{v:1},,],[,,,],[,,,],[,,,]]", f"re:{boxes}".replace(" ", ""), *parts]
    return "https://sudokupad.app/scl" + pack("{" + ",".join(parts) + "}")
