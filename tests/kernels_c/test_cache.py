"""The plan cache: bounded, and not observable."""

from typing import Annotated

import numpy as np
import pytest

import aclnn
from executor import FLOATS, Float, Format, Spec, Tensor, on_every_chip, updates
from kernels_c import lib
from tests.support import refused, run_script


@pytest.fixture
def planned():
    """The values that an API has been planned for. It warns, and retags its tensor."""
    values = []

    class Probe(Spec):
        api = "testProbe"
        x: Annotated[Tensor, updates(on_every_chip(*FLOATS))]
        value: Float

        def plan(self, executor):
            values.append(self.value)
            executor.retag(self.x, storage_format=Format.FRACTAL_NZ, storage_shape=[2, 2])
            if self.value > 100:
                executor.warn("large", "value is large")

    return values


def tensor():
    return aclnn.Tensor.from_buffer(bytearray(16), aclnn.ACL_FLOAT, [4])


def test_a_hit_replays_rewrites(planned):
    for _ in range(3):
        x = tensor()
        aclnn.get_workspace_size("testProbe", x, 1.0)
        assert (x.format, x.storage_format, x.storage_shape) == (
            Format.ND,
            Format.FRACTAL_NZ,
            (2, 2),
        )
    assert planned == [1]


def test_a_hit_replays_warnings(planned):
    aclnn.set_strict(True)
    for _ in range(2):
        with refused(161002, "value is large"):
            aclnn.get_workspace_size("testProbe", tensor(), 101.0)
    assert planned == [101]


def test_an_array_cannot_be_retagged(planned):
    with refused(161002, "only an aclnn.Tensor"):
        aclnn.get_workspace_size("testProbe", np.ones(4, np.float32), 1.0)


def test_floats_are_keyed_by_their_bits(planned):
    for value in 0.0, -0.0, np.nan, np.nan, 0.0:
        aclnn.get_workspace_size("testProbe", tensor(), value)
    assert list(map(str, planned)) == ["0.0", "-0.0", "nan"]


def test_an_executor_outlives_its_cache_entry():
    out = np.zeros(2, np.int8)
    _, executor = aclnn.aclnnCastGetWorkspaceSize(np.float32([1, 2]), "int8", out)
    lib.aclnn_rt_cache_clear()
    aclnn.aclnnCast(None, 0, executor, None)
    assert out.tolist() == [1, 2]


@pytest.mark.parametrize(
    ("env", "size", "plannings"),
    [
        ({"ACLNN_CACHE_LIMIT": "3"}, 3, 11),
        ({"ACLNN_CACHE_LIMIT": "many"}, 11, 11),
        ({"DISABLE_L2_CACHE": "0"}, 0, 20),
    ],
)
def test_the_limit_evicts_the_least_recently_used(env, size, plannings):
    script = """
        from aclnn.ops.elementwise.cast import Cast
        from kernels_c import lib
        checked = []
        Cast.check = lambda self, chip: checked.append(chip)
        for count in range(2, 12):
            for length in 1, count:
                assert aclnn.cast(np.ones(length, np.float32), "int8").sum() == length
        print(lib.aclnn_rt_cache_size(), len(checked))
    """
    assert run_script(script, env=env).stdout.split() == [str(size), str(plannings)]
