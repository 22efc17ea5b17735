from functools import cache

import ml_dtypes
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

import aclnn
from aclnn.conformance.inputs import codes_for, random_scales, random_values
from aclnn.conformance.trial import Trial
from aclnn.ops.quantization.dynamic_quant import DynamicQuantV2, DynamicQuantV3
from aclnn.ops.quantization.packing import QUANTIZED
from aclnn.reference.quantization.dynamic_quant import dynamic_quant_v2, dynamic_quant_v3
from aclnn.reference.values import Values
from executor import Chip, DType
from l0op.quantization.dynamic_quant import MODES, SOURCES, scale_shape
from tests.support import assert_same_bits, refused, run_script

# Scales of 1 and 2.
X = np.float16([[127, -64, 1, 0, 3, 4, 5, 6], [2, 4, -254, 8, 10, 12, 14, 16]])
CODES = [[127, -64, 1, 0, 3, 4, 5, 6], [1, 2, -127, 4, 5, 6, 7, 8]]


def v3_arguments(x, smooth, groups, target, symmetric, mode):
    scale = Values.blank(DType.FLOAT, scale_shape(x.shape, mode))
    outputs = [codes_for(target, x.shape), scale, None if symmetric else scale]
    return [x, smooth, groups, target, symmetric, mode, *outputs]


def assert_same_outputs(actual, expected):
    for found, wanted in zip(actual, expected, strict=True):
        if wanted is not None:
            assert_same_bits(found, wanted)
            if found.dtype is DType.FLOAT:
                assert set(found.codes[np.isnan(found.codes)].view(np.uint32)) <= {0x7FC00000}


def any_bits(rng, dtype, shape):
    codes = rng.integers(0, 2**16, shape, np.uint16)
    return Values(dtype, codes.view(np.float16) if dtype is DType.FLOAT16 else codes)


@settings(max_examples=80, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_any_shape_mode_and_bits(data, machine):
    rng = np.random.default_rng(data.draw(st.integers(0, 999)))
    source, mode = rng.choice(SOURCES[Chip.A950]), str(rng.choice(MODES))
    source, target = DType(int(source)), DType(int(rng.choice(QUANTIZED[Chip.A950])))
    length = int(rng.choice([1, 2, 15, 17, 32, 63, 65, 130, 1025]))
    length *= {DType.INT32: 8, DType.INT4: 2}.get(target, 1)
    shape = (int(rng.integers(1, 3)), int(rng.choice([1, 2, 9, 17])), length)
    fill = any_bits if data.draw(st.booleans()) else random_values
    smooth = groups = None
    if data.draw(st.booleans()):
        smooth = fill(rng, source, [shape[-2 if mode == "perchannel" else -1]])
        if mode != "perchannel" and data.draw(st.booleans()):
            ends = st.lists(st.integers(0, shape[0] * shape[1]), min_size=1).map(sorted)
            groups = Values.of(DType.INT32, data.draw(ends))
            smooth = fill(rng, source, (*groups.shape, length))
    symmetric = data.draw(st.booleans())
    arguments = v3_arguments(fill(rng, source, shape), smooth, groups, target, symmetric, mode)
    actual = Trial(DynamicQuantV3, arguments).run()
    assert_same_outputs(actual, dynamic_quant_v3(Chip.A950, *arguments))


@cache
def every_value(chip, source, symmetric):
    """Rows of neighbouring values, and rows in which each meets values of any size."""
    codes = np.arange(2**16, dtype=np.uint16)
    codes = np.concatenate([codes, np.random.default_rng(0).permutation(codes)]).reshape(-1, 32)
    x = Values(source, codes.view(np.float16) if source is DType.FLOAT16 else codes)
    arguments = v3_arguments(x, None, None, DType.INT8, symmetric, "pertoken")
    del arguments[4:6]
    return arguments, dynamic_quant_v2(chip, *arguments)


@pytest.mark.parametrize("chip", Chip, ids=str)
@pytest.mark.parametrize("symmetric", [True, False])
def test_all_16_bit_inputs(chip, symmetric, machine):
    aclnn.set_soc(chip.value)
    for source in SOURCES[chip]:
        arguments, expected = every_value(chip, source, symmetric)
        assert_same_outputs(Trial(DynamicQuantV2, arguments).run(), expected)


@pytest.mark.parametrize(
    "target", [DType.FLOAT8_E4M3FN, DType.FLOAT8_E5M2, DType.HIFLOAT8], ids=str
)
def test_8_bit_floats_of_all_16_bit_inputs_keep_their_signs(target, machine):
    codes = np.arange(2**16, dtype=np.uint16).reshape(-1, 64)
    for largest in 0x4300, 0x5A35:
        rows = np.hstack([codes, np.full((len(codes), 1), largest, np.uint16)])
        arguments = v3_arguments(Values(DType.BF16, rows), None, None, target, True, "pertoken")
        actual = Trial(DynamicQuantV3, arguments).run()
        assert_same_outputs(actual, dynamic_quant_v3(Chip.A950, *arguments))


@cache
def near_ties(dtype):
    """A row for each mantissa of the largest value, of the values that come closest to ties."""
    largest = np.arange(1024, 2048)[:, None]
    ties = (largest * (np.arange(127) + 0.5) / 127).astype(dtype).view(np.uint16)
    neighbours = np.hstack([ties - 1, ties, ties + 1]).view(dtype)
    return np.hstack([largest.astype(dtype), neighbours, -neighbours])


@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.bfloat16])
def test_the_950_truly_divides(dtype, machine):
    aclnn.set_soc("Ascend950")
    x = near_ties(dtype)
    v = x.astype(np.float32)
    scale = abs(v).max(1, keepdims=True) * np.float32(1 / 127)
    expected = np.rint(v / scale)
    assert (np.rint(v * (1 / scale)) != expected).any()
    assert np.array_equal(aclnn.dynamic_quant(x)[0], expected)


@cache
def large_case(shape, mode, symmetric, smoothed):
    rng, smooth, groups = np.random.default_rng(0), None, None
    if smoothed and mode == "perchannel":
        smooth = random_scales(rng, DType.BF16, [shape[-2]])
    elif smoothed:
        smooth, groups = (
            random_scales(rng, DType.BF16, (2, shape[-1])),
            Values.of(DType.INT32, [1, 2]),
        )
    x, target = random_values(rng, DType.BF16, shape), DType.INT8 if symmetric else DType.INT4
    arguments = v3_arguments(x, smooth, groups, target, symmetric, mode)
    return arguments, dynamic_quant_v3(Chip.A950, *arguments)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("shape", [(2, 131074), (13, 65538), (2, 70, 1030), (9001, 10)], ids=str)
def test_scales_that_cover_more_than_one_threads_share(shape, mode, machine):
    for symmetric, smoothed in (True, False), (False, True):
        arguments, expected = large_case(shape, mode, symmetric, smoothed)
        assert_same_outputs(Trial(DynamicQuantV3, arguments).run(), expected)


@pytest.mark.parametrize("soc", ["Ascend950", "Ascend910B"])
def test_ties_go_to_even_wherever_the_largest_is(soc, machine):
    aclnn.set_soc(soc)
    for length in range(1, 132):
        x = np.tile(np.resize(np.float16([0.5, 1.5, 2.5, -2.5]), length), (length, 1))
        expected = np.tile(np.resize([0, 2, 2, -2], length), (length, 1))
        np.fill_diagonal(x, -127)
        np.fill_diagonal(expected, -127)
        y, scale = aclnn.dynamic_quant(x)
        assert np.array_equal(y, expected)
        assert (scale == 1).all()


def test_the_310p_rounds_ties_away_from_zero():
    aclnn.set_soc("Ascend310P")
    y, _ = aclnn.dynamic_quant(np.tile(np.float16([127, 0.5, 2.5, -2.5]), (1, 8)))
    assert y.tolist() == [[127, 1, 3, -3] * 8]


@pytest.mark.parametrize("symmetric", [True, False])
def test_one_nan_anywhere_spoils_its_row(symmetric, machine):
    x = np.tile(np.linspace(-1, 2, 67, dtype=np.float16), (67, 1))
    np.fill_diagonal(x, np.resize([np.nan, -np.nan], 67))
    y, *scales = aclnn.dynamic_quant(x, symmetric=symmetric)
    assert not y.any()
    assert np.isnan(scales).all()


def test_one_call_is_symmetric_and_per_token_by_default():
    y, scale = aclnn.dynamic_quant(X)
    assert (y.dtype, y.tolist()) == (np.int8, CODES)
    assert (scale.dtype, scale.tolist()) == (np.float32, [1, 2])


@pytest.mark.parametrize(
    ("mode", "shape", "broadcast"),
    [("pertoken", (2, 3), (2, 3, 1)), ("perchannel", (2, 40), (2, 1, 40)), ("pertensor", (1,), 1)],
)
def test_one_call_restores_x_to_half_a_step(mode, shape, broadcast):
    x = np.random.default_rng(0).normal(3, 1, (2, 3, 40)).astype(np.float16)
    y, scale, offset = aclnn.dynamic_quant(x, symmetric=False, mode=mode)
    assert scale.shape == offset.shape == shape
    assert (y.min(), y.max()) == (-128, 127)
    scale, offset = scale.reshape(broadcast), offset.reshape(broadcast)
    assert (abs((y - offset) * scale - x) <= 0.51 * scale).all()


def test_one_call_smooths_by_group():
    smooth = np.float16([[2] * 8, [9] * 8, [0.5] * 8])
    y, scale = aclnn.dynamic_quant(X, smooth, group_index=np.int32([1, 1, 2]))
    assert (y.tolist(), scale.tolist()) == (CODES, [2, 1])


@pytest.mark.parametrize("dtype", ["int4", "int32"])
def test_one_call_packs_int4_in_int32(dtype):
    y, _ = aclnn.dynamic_quant(np.float16([[1, -2, 3, -4, 5, -6, 7, -7]]), dtype=dtype)
    assert (y.dtype, y.shape, y.tobytes().hex()) == (np.int32, (1, 1), "e1c3a597")


def test_one_call_makes_8_bit_floats():
    x = np.float16([[15, -1]])
    y, scale = aclnn.dynamic_quant(x, dtype="hifloat8", dst_type_max=15)
    assert (y.dtype, y.tobytes().hex(), scale.tolist()) == (np.uint8, "2f88", [1])
    y, _ = aclnn.dynamic_quant(x, dtype=ml_dtypes.float8_e4m3fn)
    assert y.astype(np.float32).tolist() == [[448, -30]]


def test_one_call_takes_out_and_a_stream():
    out, stream = (np.empty((8, 2), np.int8).T, np.empty(2, np.float32)), aclnn.Stream()
    y, scale = aclnn.dynamic_quant(X, out=out, stream=stream)
    stream.synchronize()
    assert y is out[0]
    assert scale is out[1]
    assert (y.tolist(), scale.tolist()) == (CODES, [1, 2])
    with refused(161002, "out must be a tuple of 3"):
        aclnn.dynamic_quant(X, symmetric=False, out=out)


def test_one_call_returns_torch_for_torch():
    torch = pytest.importorskip("torch")
    y, scale = aclnn.dynamic_quant(torch.from_numpy(X).bfloat16())
    assert (y.dtype, scale.dtype, y.tolist()) == (torch.int8, torch.float32, CODES)


def test_one_call_names_what_is_wrong():
    with refused(161002, "x is FLOAT; expected FLOAT16 or BF16"):
        aclnn.dynamic_quant(X.astype(np.float32))
    with refused(161002, "has rank 1"):
        aclnn.dynamic_quant(X[0])
    with refused(161001, "x is null"):
        aclnn.dynamic_quant(None)
    with refused(161002, "quantMode is token"):
        aclnn.dynamic_quant(X, mode="token")
    aclnn.set_soc("Ascend910B")
    with refused(561000, "Ascend950 would accept"):
        aclnn.dynamic_quant(X, mode="pertensor")


def test_rows_of_nothing_leave_their_scales_alone():
    out = np.empty((3, 0), np.int8), np.float32([7, 8, 9])
    assert aclnn.dynamic_quant(np.empty((3, 0), np.float16), out=out)[1].tolist() == [7, 8, 9]


@pytest.mark.parametrize(
    ("soc", "options", "phrase"),
    [
        ("Ascend310P", {"smooth_scales": np.zeros(32, np.float16)}, "ignores smoothScales"),
        ("Ascend950", {"group_index": np.float32([[0]])}, "groupIndexOptional is ignored"),
        ("Ascend950", {"dtype": "uint8"}, "dstType is UINT8, but it is ignored"),
    ],
)
def test_ignored_arguments_change_nothing_but_fail_when_strict(soc, options, phrase):
    aclnn.set_soc(soc)
    aclnn.set_strict(False)
    x, out = np.tile(X, 4), (np.empty((2, 32), np.int8), None)
    assert np.array_equal(aclnn.dynamic_quant(x, out=out, **options)[0], np.tile(CODES, 4))
    aclnn.set_strict(True)
    with refused(161002, phrase):
        aclnn.dynamic_quant(x, out=out, **options)


def test_an_output_over_its_input_is_still_right(machine):
    x = np.tile(X, (20_000, 1))
    out = x.reshape(-1).view(np.int8)[-x.size :].reshape(x.shape), None
    assert np.array_equal(aclnn.dynamic_quant(x, out=out)[0], np.tile(CODES, (20_000, 1)))


def test_a_forked_child_gets_the_same_bytes():
    run_script("""
        import os
        aclnn.set_num_threads(3)
        x = np.random.default_rng(0).normal(size=(2, 200_000)).astype(np.float16)
        y = aclnn.dynamic_quant(x)[0]
        if os.fork() == 0:
            os._exit(int(not np.array_equal(aclnn.dynamic_quant(x)[0], y)))
        assert os.wait()[1] == 0
    """)


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES)
def test_more_than_2_to_the_31_elements(mode):
    x = np.full((2**21 + 1, 1024), 127, np.float16)
    x[-1, -1] = 7
    y, scale = aclnn.dynamic_quant(x, mode=mode)
    assert (y[-1, -1], y.reshape(-1)[:-1].min(), scale.min(), scale.max()) == (7, 127, 1, 1)


@pytest.mark.parametrize("ends", [[-1, 2], [2, 1], [1, 3], [1, 2**31 - 1]])
def test_group_ends_out_of_range_are_a_kernel_fault(ends):
    x = np.ones((2, 8), np.float16)
    with refused(507035, "groupIndex", "running total"):
        aclnn.dynamic_quant(x, x, group_index=np.int32(ends))
