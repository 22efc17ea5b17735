"""The four kinds give the bits of their formulas."""

import ml_dtypes
import numpy as np
import pytest

import aclnn
from aclnn import atb
from aclnn.conformance.inputs import edge_values, random_values
from aclnn.reference.quantization import atb_quant
from aclnn.reference.values import Values
from executor import Chip, DType
from tests.support import assert_same_bits

F16, BF16, I8 = DType.FLOAT16, DType.BF16, DType.INT8
each_half = pytest.mark.parametrize("dtype", [F16, BF16], ids=str)

# x, then scale: short, ragged, several axes, one scale of any rank, and enough for threads.
SHAPES = [
    ((1,), (1,)),
    ((3, 5), (5,)),
    ((2, 3, 67), (3, 67)),
    ((1, 16, 16), (16, 16)),
    ((7, 45), (1, 1, 1)),
    ((150, 1001), (1001,)),
    ((3, 50000), (50000,)),
]


def forward(kind, *inputs, **quant_param):
    param = atb.ElewiseParam(
        elewise_type=atb.ElewiseType[f"ELEWISE_{kind}"], quant_param=atb.QuantParam(**quant_param)
    )
    arrays = [
        each and (each.codes.view(ml_dtypes.bfloat16) if each.dtype is BF16 else each.codes)
        for each in inputs
    ]
    return [Values(DType.named(y.dtype.name), y) for y in atb.Operation(param).forward(arrays)]


def every_value(dtype):
    codes = np.arange(2**16, dtype=np.uint16)
    return Values(dtype, codes.view(np.float16) if dtype is F16 else codes)


def halves(*bits):
    return Values(F16, np.array(bits, np.uint16).view(np.float16))


def test_one_scale_is_not_the_same_scale_repeated():
    x = halves(0xBCFB, 0xBCFB)
    (one,) = forward("QUANT_PER_CHANNEL", x, halves(0x27AE), Values.of(I8, [3]))
    (two,) = forward("QUANT_PER_CHANNEL", x, halves(0x27AE, 0x27AE), Values.of(I8, [3, 3]))
    assert (one.codes.tolist(), two.codes.tolist()) == ([-39, -39], [-38, -38])


def test_quant_multiplies_and_adds_the_offset_before_rounding():
    x = Values.of(F16, [0.25, 0.75, 1.25, 100, -100, np.inf, -np.inf, np.nan] * 4)
    (y,) = forward("QUANT", x, input_scale=2, input_offset=1)
    assert y.codes.tolist() == [2, 2, 4, 127, -128, 127, -128, 0] * 4


def test_the_sum_is_rounded_to_float16():
    # 100.51 is 100.5 in float16, which then ties down; in float32 it would give 101.
    (y,) = forward("QUANT", Values.of(F16, [0.51] * 32), input_offset=100)
    assert set(y.codes) == {100}


def test_a_zero_scale_saturates():
    (y,) = forward("QUANT_PER_CHANNEL", Values.of(F16, [1, -1, 0]), Values.of(F16, [0] * 3), None)
    assert y.codes.tolist() == [127, -128, 0]


def test_dequant_subtracts_the_offset():
    x, offset = Values.of(I8, [-128, 127, 5]), Values.of(I8, [127, -128, 1])
    (y,) = forward("DEQUANT_PER_CHANNEL", x, Values.of(F16, [0.5, 1000, 2]), offset)
    assert y.codes.tolist() == [-127.5, np.inf, 8]


def test_dynamic_quant_rounds_ties_away_and_overflows_on_tiny_float16_rows():
    rows = [[127, 0.5, 2.5, -2.5], [0, 0, 0, 0], [0.001, -0.0001, 0, 0.0005]]
    y, scale = forward("DYNAMIC_QUANT", Values.of(F16, rows))
    assert y.codes.tolist() == [[127, 1, 3, -3], [0, 0, 0, 0], [127, -128, 0, 127]]
    assert scale.codes[:2].tolist() == [1, 0]
    y, _ = forward("DYNAMIC_QUANT", Values.of(BF16, rows))
    assert y.codes[2].tolist() == [127, -13, 0, 64]


@pytest.mark.parametrize(("setting", "lowest"), [("1", -127), ("0", -128), ("true", -128)])
def test_the_lowest_code_follows_the_environment(monkeypatch, setting, lowest):
    monkeypatch.setenv("ASDOPS_QUANT_MIN_NEG_127", setting)
    x = Values.of(F16, [-500, np.nan] * 16)
    for inputs in [x], [x, Values.of(F16, [1]), None], [x, Values.of(F16, [1] * 32), None]:
        (y,) = forward("QUANT" if len(inputs) == 1 else "QUANT_PER_CHANNEL", *inputs)
        assert y.codes.tolist() == [lowest, 0] * 16


@pytest.mark.parametrize(
    ("scale", "offset"), [(1, 0), (0.1, 3), (-37.3, -100), (1e5, 2049), (1e-8, 70000)]
)
def test_quant_of_every_float16(machine, scale, offset):
    x = every_value(F16)
    (y,) = forward("QUANT", x, input_scale=scale, input_offset=offset)
    assert_same_bits(y, atb_quant.quant(x, scale, offset))


@each_half
@pytest.mark.parametrize("channels", [1, 2**16])
def test_quant_per_channel_of_every_value(machine, dtype, channels):
    x, offset = every_value(dtype), Values.of(I8, [3] * channels)
    for number in 0.03, -7, 1e-7, 0:
        scale = Values.of(dtype, [number] * channels)
        (y,) = forward("QUANT_PER_CHANNEL", x, scale, offset)
        assert_same_bits(y, atb_quant.quant_per_channel(x, scale, offset), number)


@pytest.mark.parametrize(("shape", "scale_shape"), SHAPES, ids=str)
def test_scales_lie_along_the_last_axes(machine, shape, scale_shape):
    rng = np.random.default_rng(0)
    for offset in None, random_values(rng, I8, scale_shape):
        for dtype in F16, BF16:
            inputs = random_values(rng, dtype, shape), random_values(rng, dtype, scale_shape, 3)
            (y,) = forward("QUANT_PER_CHANNEL", *inputs, offset)
            assert_same_bits(y, atb_quant.quant_per_channel(*inputs, offset), dtype)
        inputs = random_values(rng, I8, shape), random_values(rng, F16, scale_shape, 300)
        (y,) = forward("DEQUANT_PER_CHANNEL", *inputs, offset)
        assert_same_bits(y, atb_quant.dequant_per_channel(*inputs, offset))


@each_half
def test_dynamic_quant(machine, dtype):
    rng = np.random.default_rng(0)
    samples = [random_values(rng, dtype, shape) for shape in [(1, 1), (2, 3, 67), (40, 7552)]]
    samples += [random_values(rng, dtype, (9, 33), spread) for spread in (1e-3, 1e-7, 5e-13)]
    samples += [
        Values(dtype, each.codes.reshape(-1, width))
        for each, width in [(edge_values(dtype), 2), (every_value(dtype), 64)]
    ]
    for x in samples:
        for found, wanted in zip(
            forward("DYNAMIC_QUANT", x), atb_quant.dynamic_quant(x), strict=True
        ):
            assert_same_bits(found, wanted, x.shape)


@pytest.mark.parametrize("chip", Chip, ids=str)
def test_every_chip_computes_as_a2(chip):
    aclnn.set_soc(chip.value)
    x = random_values(np.random.default_rng(0), BF16, (50, 50))
    assert_same_bits(forward("DYNAMIC_QUANT", x)[0], atb_quant.dynamic_quant(x)[0])
