"""What was released keeps working. surface.json and tensor.pickle were written by that release."""

import importlib.util
import json
import pickle
from pathlib import Path

import aclnn
from aclnn.command.main import app
from aclnn.host.prefix import write_prefix
from tests.released import surface

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "surface.json").read_text())


def still_serves(released, current):
    """A function may gain defaults, and optional parameters that move no other."""
    if not isinstance(released, list):
        return released is None or released == current
    current = [name if (name := each.split("=")[0]) in released else each for each in current]
    by_position = [each for each in released if not each.startswith(("keyword", "*"))]
    added = [each for each in current if each not in released]
    return (
        current[: len(by_position)] == by_position
        and set(released) <= set(current)
        and all("=" in each or each.startswith("*") for each in added)
    )


def broken(released, current):
    return {
        name: (description, current.get(name, "gone"))
        for name, description in released.items()
        if name not in current or not still_serves(description, current[name])
    }


def test_python_names_keep_their_signatures():
    with_torch = bool(importlib.util.find_spec("torch"))
    released = {
        name: description
        for name, description in RELEASED["python"].items()
        if with_torch or not name.startswith("aclnn.torch")
    }
    assert broken(released, surface.python_names(with_torch)) == {}


def test_a_star_import_gives_the_released_names():
    imported = {}
    exec("from aclnn import *", imported)
    released = {name.split(".")[1] for name in RELEASED["python"] if name.count(".") == 1}
    assert released & set(dir(aclnn)) - {"tile"} <= set(imported)


def test_the_headers_declare_what_they_did(tmp_path):
    assert broken(RELEASED["c"], surface.c_names(write_prefix(tmp_path) / "include")) == {}


def test_the_command_keeps_its_flags():
    assert broken(RELEASED["command"], surface.flags(app)) == {}


def test_a_change_that_would_break_a_caller_is_noticed():
    assert still_serves(["x", "axis=1"], ["x", "axis=1", "keyword out=None"])
    assert not still_serves(["x", "axis=1"], ["x", "dtype=None", "axis=1"])
    assert not still_serves(["x", "axis=1"], ["x", "axis=0"])
    assert not still_serves(["x"], ["x", "y"])


def test_a_pickled_tensor_loads():
    tensor = pickle.loads((HERE / "tensor.pickle").read_bytes())
    assert isinstance(tensor, aclnn.Tensor)
    assert aclnn.cast(tensor, "float32").numpy().tolist() == [[1, 4], [2, 5], [3, 6]]
