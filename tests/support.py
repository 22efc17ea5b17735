"""Helpers that tests in several folders share."""

import importlib.util
import os
import subprocess
import sys
import textwrap
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

import aclnn
from aclnn.reference.bounds import misses
from kernels_c import lib

ROOT = Path(__file__).parent.parent
#: The arguments that make an interpreter the `aclnn` command.
COMMAND = "-c", "from aclnn.command.main import main; main()"

needs_torch = pytest.mark.skipif(not importlib.util.find_spec("torch"), reason="needs torch")


@contextmanager
def refused(status, *phrases):
    with pytest.raises(aclnn.AclnnError) as caught:
        yield
    assert caught.value.status == status, caught.value
    for phrase in phrases:
        assert phrase in str(caught.value)


def assert_same_bits(actual, expected, label=""):
    """Compares two Values. Any NaN matches any NaN, and `expected` may allow an error."""
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape), label
    wrong = np.argwhere(np.atleast_1d(misses(actual, expected)))
    if len(wrong):
        at = tuple(wrong[0])
        found, wanted = (np.atleast_1d(each.numbers())[at] for each in (actual, expected))
        pytest.fail(f"{label}: {len(wrong)} elements differ; at {at}, {found} should be {wanted}")


def assert_as_expected(outputs, expected, label=""):
    """Compares a call's outputs with its reference's, which may allow them an error."""
    for found, wanted in zip(outputs, expected, strict=True):
        if wanted is not None:
            assert_same_bits(found, wanted, label)


@contextmanager
def running_on(isa=None, threads=None, fusion=True, strict=None):
    settings = (
        (aclnn.set_isa, aclnn.get_isa(), isa),
        (aclnn.set_num_threads, aclnn.get_num_threads(), threads),
        (aclnn.set_strict, aclnn.is_strict(), strict),
        (_set_fusion, bool(lib.aclnn_rt_settings().fuses), fusion),
    )
    changed = [(change, old, new) for change, old, new in settings if new not in (None, old)]
    for change, _, new in changed:
        change(new)
    try:
        yield
    finally:
        for change, old, _ in changed:
            change(old)


def _set_fusion(is_on):
    assert not lib.aclnn_rt_set(b"tests", b"ACLNN_FUSION", b"%d" % is_on)


def run_python(*arguments, env=(), cwd=None, check=True, timeout=120):
    """Runs a new interpreter, with `env` added to the environment."""
    command = [sys.executable, *map(str, arguments)]
    environment = {**os.environ, **dict(env)}
    done = subprocess.run(
        command, env=environment, cwd=cwd, capture_output=True, text=True, timeout=timeout
    )
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def run_script(source, **options):
    """Runs `source` in a new interpreter that has imported numpy as np and aclnn."""
    return run_python("-c", "import numpy as np, aclnn\n" + textwrap.dedent(source), **options)
