"""Reaching the planner: from a C host, from a running Python, and when it cannot start."""

import re
import shutil

import pytest

from aclnn.host.prefix import write_prefix
from kernels_c import LIBRARY
from tests.aclnn.host.toolchain import PROGRAMS
from tests.support import run_python


@pytest.fixture
def plugin_host(toolchain):
    return toolchain.build(PROGRAMS / "plugin_host.c", links=False)


def test_the_host_is_left_as_it_was(toolchain, tmp_path):
    (tmp_path / "numpy.py").write_text("raise SystemExit")
    foreign = {"PYTHONHOME": "/nowhere", "PYTHONPATH": str(tmp_path), "LANG": "C.UTF-8"}
    toolchain.build(PROGRAMS / "good_guest.c").run(cwd=tmp_path, **foreign)


def test_dlopen_by_a_relative_name_through_a_link_of_ones_own(plugin_host, toolchain, tmp_path):
    (tmp_path / "mine.so").symlink_to(toolchain.prefix / "lib64/libopapi.so")
    assert plugin_host.run("./mine.so", cwd=tmp_path).stdout == "0 0 "


@pytest.mark.parametrize(
    ("line", "replacement", "phrase"),
    [
        ("^python=.*", "python=/gone/bin/python", "/gone/bin/python, which .* names, is missing"),
        ("^libpython=.*", "libpython=", "has no shared library.*--enable-shared"),
        ("^libpython=.*", "libpython=/gone/libpython.so", "did not load .*/gone/libpython.so"),
        ("^libpython=.*", "libpython=libm.so.6", "has no Py_"),
        ("^path=.*", "", "is damaged"),
    ],
)
def test_a_broken_installation_is_explained(line, replacement, phrase, plugin_host, tmp_path):
    description = write_prefix(tmp_path) / "lib64/aclnn-python.txt"
    description.write_text(re.sub(f"(?m){line}", replacement, description.read_text()))
    output = plugin_host.run(tmp_path / "lib64/libopapi.so").stdout
    assert re.match(
        f"361001 361001 .*aclnnCast: 361001: the planner cannot start: .*{phrase}", output
    )


@pytest.mark.parametrize(
    ("module", "cause"),
    [
        ("", "No module named 'aclnn'"),
        ("raise ImportError('advice ' * 200) from OSError('no libblas')", "OSError('no libblas')"),
    ],
)
def test_a_failed_import_is_explained(module, cause, plugin_host, tmp_path):
    run_python("-m", "venv", "--without-pip", tmp_path / "bare")
    if module:
        (tmp_path / "aclnn.py").write_text(module)
    description = write_prefix(tmp_path) / "lib64/aclnn-python.txt"
    bare = f"python={tmp_path}/bare/bin/python\npath={tmp_path}\n"
    description.write_text(description.read_text() + bare)
    output = plugin_host.run(tmp_path / "lib64/libopapi.so").stdout
    assert cause in output
    assert "Install aclnn" in output


def test_a_copied_library_is_explained(plugin_host, tmp_path):
    output = plugin_host.run(shutil.copy(LIBRARY, tmp_path)).stdout
    assert "there is no aclnn-python.txt" in output
    assert "aclnn config --prefix" in output


@pytest.mark.parametrize("scenario", ["cold_threads", "faults", "waiting", "second_copy"])
def test_from_a_running_python(scenario, toolchain):
    done = run_python(PROGRAMS / "through_ctypes.py", scenario, toolchain.prefix)
    assert not done.stderr
