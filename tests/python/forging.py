"""Ways to spoil a step's evidence. Each yields `(what was done, the spoiled value)`, and changes nothing in place."""

from itertools import combinations
from types import SimpleNamespace

ROLES = ["base", "cover", "extra", "pivot", "wing", "set", "bridge", "on", "off", "blocker"]


def forged(step, **changes):
    """A stand-in for a step, with some of its attributes or of its pattern's keys changed."""
    fields = {name: changes.pop(name, getattr(step, name)) for name in ("technique", "placements", "eliminations")}
    return SimpleNamespace(**fields, pattern=step.pattern | changes)


def spread(items, count=6):
    """The indices of a few items, the first and last among them."""
    return sorted({index * (len(items) - 1) // (count - 1) for index in range(count)}) if items else []


def with_one_changed(items, spoil):
    """The list with one item dropped, doubled or spoiled."""
    for index in spread(items):
        before, item, after = items[:index], items[index], items[index + 1 :]
        yield f"{index} dropped", before + after
        yield f"{index} doubled", [*before, item, item, *after]
        for what, spoiled in spoil(item):
            yield f"{index} {what}", [*before, spoiled, *after]


def with_two_swapped(items):
    for first, second in combinations(spread(items, 4), 2):
        swapped = list(items)
        swapped[first], swapped[second] = items[second], items[first]
        yield f"{first} and {second} swapped", swapped


def with_one_more_or_less(members, universe):
    """A list of cells, digits or units with one added, and with its first or last dropped or replaced."""
    stranger = next((member for member in universe if member not in members), None)
    if stranger is not None:
        yield "one added", [*members, stranger]
    for index in spread(members, 2):
        yield f"{index} dropped", members[:index] + members[index + 1 :]
        if stranger is not None:
            yield f"{index} replaced", [*members[:index], stranger, *members[index + 1 :]]


class Forger:
    def __init__(self, position):
        self.position, self.rules = position, position.rules

    def near(self, cells):
        """Every open cell, the peers of these first, as they make the likeliest forgeries."""
        return sorted(self.position.candidates, key=lambda cell: -len(self.rules.peers[cell] & set(cells)))

    def other_digit(self, digit):
        return digit % len(self.rules.digits) + 1

    def part(self, part):
        for role in ROLES:
            yield f"as {role}", part | {"role": role}
        # Cells that lie in two units may be shown in either, so a false unit is one that misses some of them.
        holding = self.rules.units_holding(set(part["cells"])) if part["cells"] else []
        universes = {
            "cells": self.near(part["cells"]),
            "digits": sorted(self.rules.digits),
            "units": [unit for unit in self.rules.units if unit not in holding and unit[0] == "row"],
        }
        for key, universe in universes.items():
            for what, members in with_one_more_or_less(part[key], universe):
                yield f"{key}: {what}", part | {key: members}

    def parts(self, parts):
        yield "none", []
        yield "one more", [*parts, {"role": "cover", "units": [("row", 0)], "cells": [], "digits": []}]
        yield from with_one_changed(parts, self.part)
        yield from with_two_swapped(parts)
        for what, others in with_two_swapped(parts):
            yield (
                f"roles of {what}",
                [part | {"role": other["role"]} for part, other in zip(parts, others, strict=True)],
            )

    def clue(self, clue):
        universes = {"units": list(self.rules.units), "rules": list(self.rules.cages)}
        if "cells" in clue:
            universes |= {"rules": range(len(self.rules.added)), "cells": self.near(clue["cells"])}
            yield "as a sum", {"units": [], "rules": clue["rules"]}
        for key, universe in universes.items():
            for what, members in with_one_more_or_less(clue[key], universe):
                yield f"{key}: {what}", clue | {key: members}

    def clues(self, clues):
        yield "one more", [*clues, {"units": [("row", 0)], "rules": []}]
        yield from with_one_changed(clues, self.clue)
        yield from with_two_swapped(clues)

    def link(self, link):
        yield "strength flipped", link | {"strong": not link["strong"]}
        yield "reversed", link | {"from": link["to"], "to": link["from"]}
        for end in ("from", "to"):
            node = link[end]
            yield f"{end}: another digit", link | {end: node | {"digit": self.other_digit(node["digit"])}}
            places = [cell for cell in self.near(node["cells"]) if node["digit"] in self.position.candidates[cell]]
            for what, cells in with_one_more_or_less(node["cells"], places):
                yield f"{end}: {what}", link | {end: node | {"cells": cells}}

    def links(self, links):
        cell = min(self.position.candidates)
        node = {"cells": [cell], "digit": min(self.position.candidates[cell])}
        yield "none", []
        yield "one more", [*links, {"from": node, "to": node, "strong": False}]
        yield from with_one_changed(links, self.link)
        yield from with_two_swapped(links)

    def fact(self, fact):
        """The fact with an option left out that the position still has, so that it is false."""
        if "cell" in fact:
            lost = min(self.position.possible(fact["cell"]))
            yield "narrowed", fact | {"digits": [digit for digit in fact["digits"] if digit != lost]}
        else:
            lost = min(self.position.places(fact["unit"], fact["digit"]))
            yield "narrowed", fact | {"cells": [cell for cell in fact["cells"] if cell != lost]}

    def widened(self, fact):
        """A fact about the same cell or unit that is true of any position."""
        if "cell" in fact:
            return fact | {"digits": sorted(self.rules.digits)}
        return fact | {"cells": sorted(self.rules.units[fact["unit"]])}

    def other_mark(self, mark):
        row, column, digit = mark
        return row, column, self.other_digit(digit)

    def inference(self, inference):
        if "refuted" in inference:
            for what, proof in self.lines(inference["refuted"]):
                yield f"nested: {what}", {"refuted": proof}
        else:
            yield "another mark", inference | {"forced": self.other_mark(inference["forced"])}
            for spoiled in [self.widened(inference["because"]), *(fact for _, fact in self.fact(inference["because"]))]:
                yield "another reason", inference | {"because": spoiled}

    def narrowing(self, inference):
        """An inference by a rule, with a clue that cannot make it."""
        clue = inference["clue"]
        stranger = next(cell for cell in reversed(self.near(clue["cells"])) if cell not in clue["cells"])
        yield "no such rule", inference | {"clue": clue | {"rules": [len(self.rules.added)]}}
        yield "a cell of no rule", inference | {"clue": clue | {"cells": [*clue["cells"], stranger]}}
        yield "a mark outside", inference | {"removed": [*inference["removed"], (*stranger, 1)], "because": []}
        every_mark = [(*cell, digit) for cell in clue["cells"] for digit in self.rules.digits]
        yield "every mark, for no reason", inference | {"removed": every_mark, "because": []}

    def lines(self, proof):
        yield "another assumption", proof | {"assumed": self.other_mark(proof["assumed"])}
        yield "no impasse", proof | {"impossible": self.widened(proof["impossible"])}
        for what, inferences in with_one_changed(proof["inferences"], self.inference):
            yield what, proof | {"inferences": inferences}

    def proof(self, proof):
        yield "none", None
        yield from self.lines(proof)
        for what, inferences in with_two_swapped(proof["inferences"]):
            yield what, proof | {"inferences": inferences}
