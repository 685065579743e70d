"""Deadly patterns: cells whose digits could be swapped to give a second solution."""

from collections import Counter

from .position import require


def escape(position, pattern):
    """Confirms the deadly pattern, and returns the marks of which one must be true to avoid it."""
    pairs = deadly_pairs(pattern)
    require(pairs, "there is no deadly pattern")
    for cell, pair in pairs.items():
        require(len(pair) == 2, f"{cell} has no pair of digits to swap")
        require(cell not in position.givens and pair <= position.allowed[cell], f"the puzzle forbids a swap at {cell}")
    for name, unit in position.rules.units.items():
        counts = Counter(digit for cell in unit & pairs.keys() for digit in pairs[cell])
        require(set(counts.values()) <= {2}, f"a swap would break {name}")
    return frozenset((cell, digit) for cell, pair in pairs.items() for digit in position.rules.digits - pair)


def deadly_pairs(pattern):
    base = next(part for part in pattern["parts"] if part["role"] == "base")
    if len(base["digits"]) == 2:
        return {tuple(cell): set(base["digits"]) for cell in base["cells"]}
    # A grave: what each cell holds, less its extra digits.
    held = {tuple(fact["cell"]): set(fact["digits"]) for fact in reversed(pattern["facts"]) if "cell" in fact}
    pairs = {tuple(cell): held.get(tuple(cell), set()) for cell in base["cells"]}
    for part in pattern["parts"]:
        for cell in map(tuple, part["cells"] if part["role"] == "extra" else ()):
            pairs[cell] = pairs[cell] - set(part["digits"])
    return pairs
