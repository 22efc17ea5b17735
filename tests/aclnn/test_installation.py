"""A broken installation says what is missing, and how to mend it."""

import shutil

import pytest

from tests.support import ROOT, run_python


@pytest.fixture
def copy(tmp_path):
    for package in "aclnn", "executor", "kernels_c", "l0op":
        skipped = shutil.ignore_patterns("*.c", "asc", "torch", "__pycache__")
        shutil.copytree(ROOT / package, tmp_path / package, ignore=skipped)
    return tmp_path


def last_line(*arguments, cwd=None):
    # Without the finder of an editable installation, which would supply what a copy lacks.
    hide = "import sys; sys.meta_path[:] = [f for f in sys.meta_path if 'editable' not in str(f)]"
    done = run_python("-c", "\n".join([hide, *arguments]), cwd=cwd, check=False)
    return done.stderr.splitlines()[-1]


@pytest.mark.parametrize("pattern", ["libaclnn.so", "_fastcall.*.so", "_runtime.*.so"])
def test_a_missing_binary(copy, pattern):
    next((copy / "kernels_c").glob(pattern)).unlink()
    message = last_line("import aclnn", cwd=copy)
    assert pattern.split(".")[0] in message
    assert message.endswith("reinstall aclnn with this Python")


def test_missing_headers(copy):
    shutil.rmtree(copy / "kernels_c/include")
    program = "from aclnn.command.main import main; sys.argv[1:] = ['config', '--cflags']; main()"
    assert "headers are missing" in last_line(program, cwd=copy)


@pytest.mark.parametrize(
    ("module", "package", "imported"),
    [
        ("_cffi_backend", "cffi", "aclnn"),
        ("typer", "typer", "aclnn.command.main"),
        ("charset_normalizer", "charset-normalizer", "aclnn.conformance.session"),
    ],
)
def test_a_missing_package(module, package, imported):
    message = last_line(f"sys.modules[{module!r}] = None", f"import {imported}")
    assert message.endswith(f"-m pip install {package}")


def test_building_a_kernel_without_setuptools():
    program = "import executor, pathlib; executor.compile_kernels(pathlib.Path('k.c'))"
    assert "pip install setuptools" in last_line("sys.modules['setuptools'] = None", program)
