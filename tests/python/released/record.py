"""Records what a release promises to keep. It only ever adds: run it after adding to the API or a saved format."""

import argparse
import importlib
import inspect
import json
import pickle
import runpy
from pathlib import Path

import sudoku_hint as sh
from sudoku_hint.cli._arguments import _parser

HERE = Path(__file__).parent
API, SAVED = HERE / "api.txt", HERE / "saved"
MODULES = ["", ".cli", ".dask", ".pandas", ".pdf", ".polars", ".rules", ".widget"]
# Name it anew when a saved form gains a part, and a further fixture is recorded.
LATEST_ADDITION = "rules"
PROTOCOLS = {"__array__", "__bool__", "__getitem__", "__iter__", "__len__"}


def parameters(name, function):
    """A line for each parameter, so that adding an option leaves the old lines true."""
    try:
        signature = inspect.signature(function)
    except ValueError:
        return
    shown = [p for p in signature.parameters.values() if p.name != "self" and not p.name.startswith("_")]
    for place, parameter in enumerate(shown):
        where = "keyword" if parameter.kind in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD) else f"position {place}"
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        yield f"{name}({parameter.name}{default}) {where}"


def members(name, cls):
    for owner in cls.__mro__[1:]:
        if owner is ValueError or owner.__name__ in sh.__all__:
            yield f"{name} is a {owner.__name__}"
    ours = [owner for owner in cls.__mro__ if owner.__module__.startswith("sudoku_hint")]
    for member in {key for owner in ours for key in [*vars(owner), *inspect.get_annotations(owner)]}:
        if not member.startswith("_") or member in PROTOCOLS:
            yield f"{name}.{member}"
            if not member.startswith("_") and callable(method := getattr(cls, member, None)):
                yield from parameters(f"{name}.{member}", method)


def python_api():
    for module in (importlib.import_module(f"sudoku_hint{suffix}") for suffix in MODULES):
        for export in module.__all__:
            name, value = f"{module.__name__}.{export}", getattr(module, export)
            yield name
            if inspect.isclass(value):
                yield from members(name, value)
            is_rule = module is sh.rules and export != "Rule"
            if inspect.isroutine(value) or is_rule or export in ("Board", "Game", "Layout", "Technique"):
                yield from parameters(name, value)


def named_values(flag, action):
    """`--paper` has no list of choices, since it also takes a size."""
    if flag == "--paper":
        return [name for name in ("a4", "a5", "letter") if action.type(name) == name]
    return action.choices or ()


def command_line():
    commands = next(action for action in _parser()._actions if isinstance(action, argparse._SubParsersAction))
    for command, parser in commands.choices.items():
        for action in parser._actions:
            for flag in action.option_strings:
                yield f"sudoku-hint {command} {flag}"
                yield from (f"sudoku-hint {command} {flag} {choice}" for choice in named_values(flag, action))


def api():
    techniques = (f"technique {technique.id} in {technique.family}" for technique in sh.techniques(rules=True))
    return {*python_api(), *command_line(), *techniques}


def samples():
    """One object of each kind that users can save, with every optional part in use."""
    jigsaw = sh.Layout(regions=["aaab", "cabb", "ccdb", "cddd"], diagonals=True)
    puzzle = sh.generate(level="easy", seed=1)
    first = puzzle.hint()
    lines = [puzzle.to_line(), "0" * 81, "oops", None]
    examples = {name: sh.Technique(name).example for name in ("aic", "unique_rectangle", "contradiction")}
    aic = examples["aic"].hint()
    split = sh.Technique("cage_splitting").example
    killer = sh.Board(None, rules=[*split.rules[:9], sh.rules.Cage([(8, 8), (0, 0)]), sh.rules.Diagonal("up")])
    each_type = runpy.run_path(str(HERE.parent / "rulings.py"))["EACH_TYPE"]
    variant = sh.Board.from_dict(sh.Board(None, rules=each_type).to_dict() | {"instructions": "Have fun."})
    return {
        "board": sh.Board("F0" + "." * 254, symbols="0123456789ABCDEF").place(1, 1, 3),
        "jigsaw": sh.Board("1" + "0" * 15, layout=jigsaw, notes={(0, 1): [2, 3]}, allowed={(3, 3): [2, 4]}),
        "hint": aic,
        "mistake": puzzle.place(*first.cell, first.digit % 9 + 1).hint(),
        **{f"step_{name}": sh.find_steps(board, name)[0] for name, board in examples.items()},
        "walkthrough": sh.generate(layout=sh.Layout(box=(2, 2)), seed=1).walkthrough(),
        "layout": jigsaw,
        "killer": killer,
        "rules": list(killer.rules),
        "variant": variant,
        "variant_rules": each_type,
        "killer_hint": split.hint(),
        "killer_proof": sh.find_steps(split, "contradiction")[0],
        "killer_rating": split.rate(),
        "technique": sh.Technique("x_wing"),
        "rating": examples["aic"].rate(),
        "verdict": sh.judge(examples["aic"], "r{}c{}={}".format(*(n + 1 for n in aic.cell), aic.digit)),
        "stuck": examples["contradiction"].hint(techniques="fish"),
        "error": sh.solve_many(["11" + "0" * 79]).error(0),
        "solve_results": sh.solve_many(lines),
        "hint_results": sh.hint_many(lines),
        "rate_results": sh.rate_many(lines, seconds=True, timeout=60),
        "check_results": sh.check_many(lines, [sh.solve(lines[0])] * 4),
        "canonical_results": sh.canonical_many(lines),
    }


def contents(value):
    """What a user can read from an object, as plain JSON."""
    if hasattr(value, "tolist"):
        return json.loads(json.dumps(value.tolist()).replace("NaN", "null"))
    if isinstance(value, dict):
        return {key: contents(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [contents(item) for item in value]
    if isinstance(value, sh.Board | sh.Layout | sh.rules.Rule):
        return repr(value)
    if isinstance(value, sh.Walkthrough):
        return contents([value.board(0), *value])
    if type(value).__module__.startswith("sudoku_hint"):
        # These two are worked out afresh, so a later release may improve on them.
        derived = {"example", "seconds"} if isinstance(value, sh.Technique | sh.Rating) else set()
        public = {name: getattr(value, name) for name in dir(value) if not name.startswith("_") and name not in derived}
        return {name: contents(item) for name, item in public.items() if not callable(item)}
    return value


def record_saved(folder):
    folder.mkdir(parents=True)
    objects = samples()
    (folder / "objects.pickle").write_bytes(pickle.dumps(objects, protocol=4))
    dicts = {name: [type(v).__name__, v.to_dict()] for name, v in objects.items() if hasattr(v, "to_dict")}
    for name, data in [("dicts.json", dicts), ("contents.json", contents(objects))]:
        lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items())
        (folder / name).write_text(f"{{\n{lines}\n}}\n")
    sh.write(folder / "boards.json", [objects["board"], objects["jigsaw"]])


if __name__ == "__main__":
    recorded = API.read_text().splitlines() if API.exists() else []
    API.write_text("".join(f"{line}\n" for line in sorted({*recorded, *api()})))
    current = SAVED / f"v{samples()['killer'].to_dict()['version']}-{LATEST_ADDITION}"
    if not current.exists():
        record_saved(current)
