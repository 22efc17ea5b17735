"""The C files form layers: none reaches itself through what it includes and calls."""

import re
from graphlib import CycleError, TopologicalSorter

import pytest

from tests.support import ROOT

SOURCES = ROOT / "kernels_c"
# Each folder may include from itself and from these.
BELOW = {
    "include": set(),
    "vector": {"include"},
    "kernels": {"include", "vector"},
    "runtime": {"include", "kernels"},
    "host": {"include", "runtime"},
    "opapi": {"include", "runtime", "host"},
    "python": {"include", "runtime"},
}


def included_by(path):
    for name in re.findall(r'(?m)^#include "(.*)"', path.read_text()):
        places = (folder / name for folder in (path.parent, SOURCES, SOURCES / "include"))
        yield from [place.resolve() for place in places if place.exists()][:1]


def folder_of(path):
    return path.relative_to(SOURCES).parts[0]


def needs(paths):
    """For each module (a .c file with its .h), the others that it includes or calls."""
    code = {
        path: re.sub(r'(?s)/\*.*?\*/|"(?:\\.|[^"\\])*"', "", path.read_text()) for path in paths
    }
    homes = {
        name: path.stem
        for path in paths
        for name in re.findall(r"(?m)^(?!static)\w[\w *]*?(\w+)\([^;{]*\) \{", code[path])
    }
    found = {path.stem: set() for path in paths}
    for path in paths:
        found[path.stem] |= {each.stem for each in included_by(path) if each in paths}
        if path.suffix == ".c":
            own = set(re.findall(r"(?m)^static [\w *]*?(\w+)\(", code[path]))
            called = set(re.findall(r"(?<![.>])\b(\w+)\(", code[path])) - own
            found[path.stem] |= {homes[name] for name in called & homes.keys()}
    return {module: others - {module} for module, others in found.items()}


@pytest.mark.parametrize("folder", BELOW)
def test_includes_point_down(folder):
    for path in (SOURCES / folder).rglob("*.[ch]"):
        assert {folder_of(each) for each in included_by(path)} <= {folder, *BELOW[folder]}, path


def test_the_host_files_form_no_circle():
    modules = needs(set((SOURCES / "host").glob("*.[ch]")))
    assert "hazards" in modules["claims"]
    TopologicalSorter(modules).prepare()


def test_a_circle_of_calls_is_noticed(tmp_path):
    (tmp_path / "a.c").write_text("int up(void) {\n    return down();\n}\n")
    (tmp_path / "b.c").write_text("int down(void) {\n    return up();\n}\n")
    with pytest.raises(CycleError):
        TopologicalSorter(needs(set(tmp_path.iterdir()))).prepare()
