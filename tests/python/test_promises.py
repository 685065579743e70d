"""Programs keep working and stored data keeps opening. Never edit what `released/` holds to make these pass."""

import json
import pickle
import subprocess
import sys

import pytest
import sudoku_hint as sh
from released.record import API, SAVED, api, contents

each_version = pytest.mark.parametrize("folder", sorted(SAVED.iterdir()), ids=lambda folder: folder.name)


def holds_all_of(found, expected):
    """A later release may add attributes, but not lose or change one."""
    if isinstance(expected, dict):
        return all(key in found and holds_all_of(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds_all_of, found, expected))
    return found == expected


def test_nothing_released_is_gone_or_changed():
    assert set(API.read_text().splitlines()) - api() == set()


def test_everything_public_is_recorded():
    assert api() - set(API.read_text().splitlines()) == set(), "if these are to stay for good, run released/record.py"


@each_version
def test_pickles_open_whole(folder):
    objects = pickle.loads((folder / "objects.pickle").read_bytes())
    for name, expected in json.loads((folder / "contents.json").read_text()).items():
        assert holds_all_of(contents(objects[name]), expected), name
    assert isinstance(objects["solve_results"].error(2), sh.ParseError)


@each_version
def test_json_opens_whole(folder):
    expected = json.loads((folder / "contents.json").read_text())
    for name, (kind, data) in json.loads((folder / "dicts.json").read_text()).items():
        assert holds_all_of(contents(getattr(sh, kind).from_dict(data)), expected[name]), name
    assert contents(sh.read(folder / "boards.json")) == [expected["board"], expected["jigsaw"]]


def test_import_loads_no_optional_dependency():
    program = "import sys; before = set(sys.modules); import sudoku_hint; print(*set(sys.modules) - before)"
    loaded = {
        name.split(".")[0] for name in subprocess.check_output([sys.executable, "-c", program], text=True).split()
    }
    assert {name for name in loaded - sys.stdlib_module_names if name[0] != "_"} <= {"numpy", "sudoku_hint"}
