import os
import subprocess
import sys

import pytest

from tests.support import COMMAND, needs_torch

KERNEL = """\
import sys

import numpy as np

import asc
import asc.adv
import asc.language
import asc.lib.runtime as rt
from asc.language.core.struct import Struct
from asc.runtime import config


@asc.jit
def kernel(x):
    x_gm = asc.GlobalTensor()
    x_gm.set_global_buffer(x)
    tile = asc.LocalTensor(x.dtype, asc.TPosition.VECIN, 0, 8)
    asc.data_copy(tile, x_gm, 8)
    asc.adds(tile, tile, 1, 8)
    asc.pipe_barrier(asc.PipeID.PIPE_ALL)
    asc.data_copy(x_gm, tile, 8)


config.set_platform(config.Backend.Model)
x = np.zeros(8, np.int32)
kernel[1, rt.current_stream()](x)
print(x.sum(), "torch" in sys.modules)
"""
NO_TORCH = "import sys; sys.modules['torch'] = None; "


@pytest.fixture
def run(tmp_path):
    def run(*arguments, source="", before="", stdin="", **environment):
        (tmp_path / "program.py").write_text(source)
        flag, code = COMMAND
        command = [sys.executable, flag, before + code, "run"]
        return subprocess.run(
            [*command, *arguments],
            cwd=tmp_path,
            env=os.environ | {"ACLNN_STRICT": "0"} | environment,
            input=stdin,
            capture_output=True,
            text=True,
        )

    return run


def test_a_numpy_kernel_runs_without_torch_and_hears_of_its_race(run):
    result = run("program.py", source=KERNEL)
    assert (result.returncode, result.stdout) == (0, "8 False\n")
    assert "program.py:19: KernelWarning" in result.stderr
    assert "program.py:18 writes on PIPE_MTE2" in result.stderr
    assert "HardEvent.MTE2_V" in result.stderr


def test_strict_mode_fails_with_the_programs_own_traceback(run):
    result = run("program.py", source=KERNEL, ACLNN_STRICT="1")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.splitlines()[1].endswith('program.py", line 26, in <module>')
    assert "KernelError: adds at" in result.stderr


def test_pdb_stops_inside_a_kernel(run):
    commands = "break 20\ncontinue\np tile.peek().tolist()\nquit\n"
    result = run("-m", "pdb", "program.py", source=KERNEL, stdin=commands)
    assert "program.py(20)kernel()" in result.stdout
    assert str([1] * 8) in result.stdout


@pytest.mark.parametrize("program", [["program.py"], ["-m", "program"]])
def test_arguments_and_exit_status_pass_through(run, program):
    source = "import sys; print(__name__, sys.argv[1:]); sys.exit(7)"
    arguments = ["-m", "--help", "--", "two words", "-x=1"]
    result = run(*program, *arguments, source=source)
    assert (result.returncode, result.stdout) == (7, f"__main__ {arguments}\n")


def test_a_script_imports_its_neighbours(run, tmp_path):
    (tmp_path / "app").mkdir()
    (tmp_path / "app" / "neighbour.py").write_text("print('hello')")
    (tmp_path / "app" / "__main__.py").write_text("import neighbour, sys; print(sys.argv[0])")
    for program in ("app/__main__.py", "app"):
        assert run(program).stdout == f"hello\n{program}\n"


def test_a_scripts_builtins_are_the_module(run):
    assert run("program.py", source="__builtins__.print(1)").stdout == "1\n"


def test_child_processes_get_the_same_modules(run):
    child = "import asc.runtime.config as c, aclnn.asc as ours; print(c is ours.runtime.config)"
    source = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    assert run("program.py", source=source).stdout == "True\n"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([], 2, "usage"),
        (["-m"], 2, "usage"),
        (["--torch-npu"], 2, "usage"),
        (["--torch-npu", "other", "program.py"], 2, "usage"),
        (["--torch-npu=real", "program.py"], 2, "not installed: pip install torch_npu"),
        (["absent.py"], 2, "there is no file absent.py"),
        (["-m", "absent"], 1, "No module named absent"),
    ],
)
def test_mistakes(run, arguments, status, message):
    result = run(*arguments)
    assert result.returncode == status
    assert message in result.stderr


def test_without_torch_only_torch_npu_is_missing(run):
    source = "import asc; asc.runtime.config.set_platform('NPU'); print('set'); import torch_npu"
    result = run("program.py", source=source, before=NO_TORCH)
    assert result.stdout == "set\n"
    assert "ModuleNotFoundError: torch_npu needs torch" in result.stderr


@needs_torch
def test_importing_torch_npu_stands_in(run):
    source = """\
import importlib.util, sys
assert importlib.util.find_spec("torch_npu") and "torch" not in sys.modules
from torch_npu.testing.testcase import TestCase
import torch, torch_npu
x, scale = torch.tensor([21.0]).npu(), torch.tensor([7.0]).npu()
codes = torch_npu.npu_quantize(x, scale, None, torch.qint8, 0)
print(codes.device.type, codes.tolist(), bool(importlib.util.find_spec("torch_npu")))
"""
    result = run("program.py", source=source)
    assert result.stdout == "npu [3] True\n", result.stderr


@needs_torch
def test_the_npu_backend_gives_kernels_npu_tensors_with_no_import_of_torch_npu(run):
    source = "import torch\n" + KERNEL.replace("Backend.Model", "Backend.NPU")
    source = source.replace("np.zeros(8, np.int32)", "torch.arange(16, device='npu').int()[8:]")
    result = run("program.py", source=source + "print(x.device.type, x.cpu().tolist())")
    assert result.stdout.endswith(f"npu {list(range(9, 17))}\n"), result.stderr


@pytest.fixture
def installed(tmp_path):
    """A path on which torch 2.13.0 and a torch_npu seem to be installed."""

    def installed(wheel):
        site = tmp_path / "site"
        for name, version in ("torch", "2.13.0+cpu"), ("torch_npu", wheel):
            (folder := site / f"{name}-{version}.dist-info").mkdir(parents=True)
            (folder / "METADATA").write_text(f"Name: {name}\nVersion: {version}\n")
        (site / "torch_npu.py").touch()
        return str(site)

    return installed


WHICH = """\
import importlib.util, os, subprocess, sys
import asc
if sys.argv[1:]:
    subprocess.run([sys.executable, __file__])
is_wheel = "site/torch_npu.py" in str(importlib.util.find_spec("torch_npu"))
print(is_wheel, os.getenv("TASK_QUEUE_ENABLE"))
"""


@pytest.mark.parametrize(
    ("option", "autoload", "expected"),
    [
        ([], "1", "True 1"),
        ([], "0", "False 2"),
        (["--torch-npu", "stand-in"], "1", "False 2"),
        (["--torch-npu", "real"], "0", "True 1"),
    ],
)
def test_which_torch_npu_a_program_and_its_child_get(run, installed, option, autoload, expected):
    variables = {"TORCH_DEVICE_BACKEND_AUTOLOAD": autoload, "TASK_QUEUE_ENABLE": "2"}
    path = installed("2.13.0.post1")
    result = run(*option, "program.py", "again", source=WHICH, PYTHONPATH=path, **variables)
    assert result.stdout.splitlines() == [expected] * 2, result.stderr


def test_a_wheel_for_another_torch_is_named(run, installed):
    path = installed("2.9.0")
    asked = run("--torch-npu", "real", "program.py", source="print(1)", PYTHONPATH=path)
    unasked = run("program.py", source="print(1)", PYTHONPATH=path)
    assert (asked.returncode, asked.stdout, unasked.stdout) == (2, "", "1\n")
    for result in asked, unasked:
        assert "torch_npu 2.9.0 works only with torch 2.9.0, and torch 2.13.0+cpu" in result.stderr


def test_the_inner_packages_have_pyascs_names(run):
    source = """\
from asc.language.core import LocalTensor
from asc.language.fwk import TPipe
from asc.lib import host
import asc.language.adv
print(asc.__name__, asc.language.__name__, host.__name__, asc.adv.__name__, TPipe is asc.TPipe)
"""
    result = run("program.py", source=source)
    assert result.stdout == "asc asc.language asc.lib.host asc.language.adv True\n"
