"""What each well-known name promises, so that a sound step cannot go under an easier name than it deserves."""

from itertools import pairwise

from .position import options, require


def cell_facts(count, digits, one_unit=False):
    def fits(rules, facts):
        cells = {tuple(fact["cell"]) for fact in facts if "cell" in fact}
        return (
            len(cells) == len(facts) == count
            and len({digit for fact in facts for digit in fact["digits"]}) == digits
            and (not one_unit or any(cells <= unit for unit in rules.units.values()))
        )

    return fits


def unit_facts(units, digits, kinds=("row", "column", "box", "diagonal", "window"), cells=None):
    def fits(rules, facts):
        return (
            len(facts) == units * digits
            and all("unit" in fact and fact["unit"][0] in kinds for fact in facts)
            and len({tuple(fact["unit"]) for fact in facts}) == units
            and len({fact["digit"] for fact in facts}) == digits
            and cells in (None, len({cell for fact in facts for cell, _ in options(fact)}))
        )

    return fits


BOXES, LINES = ("box", "window"), ("row", "column", "diagonal")
SHAPES = {
    "full_house": lambda rules, facts: cell_facts(len(rules.digits) - 1, len(rules.digits) - 1, True)(rules, facts),
    "hidden_single_box": unit_facts(1, 1, BOXES, cells=1),
    "hidden_single_line": unit_facts(1, 1, LINES, cells=1),
    "naked_single": cell_facts(1, 1),
    "pointing": unit_facts(1, 1, BOXES),
    "claiming": unit_facts(1, 1, LINES),
    **{f"naked_{name}": cell_facts(size, size, True) for size, name in enumerate(["pair", "triple", "quad"], 2)},
    **{f"hidden_{name}": unit_facts(1, size, cells=size) for size, name in enumerate(["pair", "triple", "quad"], 2)},
    **{name: unit_facts(size, 1, LINES) for size, name in enumerate(["x_wing", "swordfish", "jellyfish"], 2)},
    "skyscraper": unit_facts(2, 1, LINES, cells=4),
    "two_string_kite": unit_facts(2, 1, LINES),
    "empty_rectangle": unit_facts(2, 1),
    "xy_wing": cell_facts(3, 3),
    "xyz_wing": cell_facts(3, 3),
    "w_wing": lambda rules, facts: sorted("cell" in fact for fact in facts) == [False, True, True],
    "x_chain": lambda rules, facts: unit_facts(len(facts), 1)(rules, facts),
    "xy_chain": lambda rules, facts: all(len(fact.get("digits", ())) == 2 for fact in facts),
    "aic": lambda rules, facts: all(len(options(fact)) == 2 for fact in facts),
}
CHAINS = {"x_chain", "xy_chain", "aic"}


def check_shape(rules, technique, pattern):
    if technique in SHAPES:
        require(SHAPES[technique](rules, pattern["facts"]), f"this is no {technique}")
    if technique in CHAINS:
        links = pattern["links"]
        require(links and links[0]["strong"], "a chain starts with a strong link")
        require(all(a["to"] == b["from"] and a["strong"] != b["strong"] for a, b in pairwise(links)), "a broken chain")
        claims = {options(fact) for fact in pattern["facts"]}
        for link in links:
            start, end = options(link["from"]), options(link["to"])
            sound = start | end in claims if link["strong"] else all(rules.clash(a, b) for a in start for b in end)
            require(sound, f"{link} does not hold")
