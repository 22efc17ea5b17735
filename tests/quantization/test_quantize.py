import mmap
from functools import cache

import ml_dtypes
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

import aclnn
from aclnn.conformance.inputs import random_scales, random_values
from aclnn.conformance.placement import Layout
from aclnn.conformance.trial import Trial
from aclnn.ops.quantization.quantize import QUANTIZED, Quantize
from aclnn.reference.quantization.quantize import quantize as reference
from aclnn.reference.values import Values
from executor import FLOATS, Chip, DType
from tests.support import assert_same_bits, refused, run_script

OUTPUTS = QUANTIZED[Chip.A950]
ONE = np.ones(1, np.float32)


@cache
def every_input(source, target, scale):
    codes = np.arange(2**16, dtype=np.uint16)
    x = Values(source, codes.view(np.float16) if source is DType.FLOAT16 else codes)
    arguments = [x, Values.of(DType.FLOAT, [scale]), None, target, 0, Values.blank(target, x.shape)]
    return arguments, reference(Chip.A950, *arguments)[0]


@pytest.mark.parametrize("source", [DType.FLOAT16, DType.BF16], ids=str)
@pytest.mark.parametrize("target", OUTPUTS, ids=str)
def test_all_16_bit_inputs(source, target, machine):
    for scale in 1, 0.37:
        arguments, expected = every_input(source, target, scale)
        assert_same_bits(Trial(Quantize, arguments).run()[0], expected)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_any_shape_layout_and_axis(data, machine):
    sizes = st.sampled_from([1, 1, 2, 3, 5, 16, 33, 257])
    shape = data.draw(
        st.lists(sizes, min_size=1, max_size=8).filter(lambda s: np.prod(s) < 300_000)
    )
    axis = data.draw(st.integers(-len(shape), len(shape) - 1))
    source, target = data.draw(st.sampled_from(FLOATS)), data.draw(st.sampled_from(OUTPUTS))
    rng = np.random.default_rng(data.draw(st.integers(0, 99)))
    count = data.draw(st.sampled_from([1, shape[axis]]))
    zeros = random_values(rng, DType.INT8, [count]) if data.draw(st.booleans()) else None
    x, scales = random_values(rng, source, shape), random_scales(rng, DType.FLOAT16, [count])
    arguments = [x, scales, zeros, target, axis, Values.blank(target, shape)]
    (actual,) = Trial(Quantize, arguments, data.draw(st.sampled_from(Layout))).run()
    assert_same_bits(actual, reference(Chip.A950, *arguments)[0])


def test_it_divides_rather_than_multiplying_by_a_reciprocal(machine):
    x = np.tile(np.float32([21, 45.5, 87.5]), 40)
    assert aclnn.quantize(x, np.float32([7])).tolist() == [3, 6, 12] * 40


def test_quotients_beside_every_tie_round_as_a_division_does(machine):
    rng = np.random.default_rng(0)
    scales = np.float32(rng.uniform(-2, 2, 500) * 2.0 ** rng.integers(-70, 70, 500))
    zeros = rng.integers(-128, 128, 500, np.int8)
    ties = np.float32((np.arange(-128, 128) + 0.5 - zeros[:, None]) * scales[:, None])
    limits = np.broadcast_to(np.float32([3e38, -3e38, 1e-45, np.inf, -np.inf]), (500, 5))
    x = np.hstack([ties, np.nextafter(ties, np.inf), np.nextafter(ties, -np.inf), limits])
    with np.errstate(over="ignore"):
        expected = np.rint(x / scales[:, None] + zeros[:, None]).clip(-128, 127)
    np.testing.assert_array_equal(aclnn.quantize(x, scales, zeros, axis=0), expected)


def test_ties_go_to_even_at_every_length(machine):
    for length in range(1, 132):
        x = np.resize(np.float32([0.5, 1.5, 2.5, -2.5]), length)
        np.testing.assert_array_equal(aclnn.quantize(x, ONE), np.resize([0, 2, 2, -2], length))


def test_the_zero_point_is_added_before_rounding():
    assert aclnn.quantize(np.float32([0.5]), ONE, np.int8([1])).tolist() == [2]


@pytest.mark.parametrize(
    ("value", "expected"), [(2**32, 255), (np.inf, 255), (-np.inf, 0), (np.nan, 0)]
)
def test_extremes_saturate_at_every_position(value, expected, machine):
    for position in range(67):
        x = np.ones(67, np.float32)
        x[position] = value
        y = aclnn.quantize(x, np.float32([0.5]), np.int32([1]), "uint8")
        assert y.tolist() == [3] * position + [expected] + [3] * (66 - position)


def test_fp8_saturates(machine):
    y = aclnn.quantize(np.float32([448, 464, 465, 1000, -1000]), ONE, dtype=ml_dtypes.float8_e4m3fn)
    assert y.dtype == ml_dtypes.float8_e4m3fn
    assert y.tobytes().hex() == "7e7e7e7efe"


def test_a_stride_beyond_32_bits():
    stride = 2**31 + 8
    memory = np.frombuffer(mmap.mmap(-1, 2 * (stride + 1), flags=mmap.MAP_PRIVATE), np.float16)
    memory[[0, stride]] = 3, 5
    assert aclnn.quantize(memory[::stride], ONE).tolist() == [3, 5]


@pytest.mark.slow
def test_more_than_2_to_the_31_elements():
    x = np.ones((2**24 + 1, 128), np.float16)
    x[-1, -1] = 7
    y = aclnn.quantize(x, np.ones(128, np.float32))
    assert (y[-1, -1], y.reshape(-1)[:-1].min(), y.reshape(-1)[:-1].max()) == (7, 1, 1)


@pytest.mark.parametrize("shift", [0, 1, 4096])
def test_an_output_over_its_input_is_still_right(shift, machine):
    memory = np.random.default_rng(0).normal(0, 40, 500_000).astype(np.float32)
    expected = np.clip(np.rint(memory), -128, 127)
    out = memory.view(np.int8)[shift : shift + memory.size]
    np.testing.assert_array_equal(aclnn.quantize(memory, ONE, out=out), expected)


def test_overlap_is_a_warning_once_and_an_error_when_strict():
    script = """
        x = np.ones(8, np.float32)
        for _ in range(2):
            aclnn.quantize(x, np.ones(1, np.float32), dtype="int32", out=x.view(np.int32))
    """
    assert run_script(script).stderr.count("aclnnQuantize: out overlaps x") == 1
    aclnn.set_strict(True)
    x = np.ones(8, np.float32)
    with refused(161002, "out overlaps x"):
        aclnn.quantize(x, ONE, dtype="int32", out=x.view(np.int32))
    with refused(161002, "several elements at one address"):
        aclnn.quantize(x, ONE, out=np.lib.stride_tricks.as_strided(np.int8([0]), [8], [0]))
    assert (x == 1).all()


def test_interleaved_views_are_no_overlap():
    aclnn.set_strict(True)
    matrix = np.full((3, 4), 2, np.float32)
    aclnn.quantize(matrix[:, :2], ONE, dtype="int32", out=matrix.view(np.int32)[:, 2:])
    assert (matrix.view(np.int32)[:, 2:] == 2).all()


def test_contiguous_tensors_need_no_workspace():
    x, out = np.ones((64, 64), np.float32), np.empty((64, 64), np.int8)
    assert aclnn.aclnnQuantizeGetWorkspaceSize(x, ONE, None, aclnn.ACL_INT8, 1, out)[0] == 0


def test_large_workspaces_that_are_kept_between_calls_serve_one_call_at_a_time():
    rng = np.random.default_rng(0)
    inputs = [rng.integers(-128, 128, (n, 2048), np.int8).T for n in (2048, 2100, 2050, 2200)]
    floats = [x.astype(np.float32) for x in inputs]
    for _ in range(2):
        with aclnn.Stream() as first, aclnn.Stream() as second:
            streams = first, second, None, None
            results = [
                aclnn.quantize(x, ONE, stream=s) for x, s in zip(floats, streams, strict=True)
            ]
        assert all(map(np.array_equal, results, inputs))
