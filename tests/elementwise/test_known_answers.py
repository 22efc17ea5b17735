"""Where a chip differs from PyTorch or from another chip, and the values that trap in C."""

import re
from math import inf, nan

import ml_dtypes
import numpy as np
import pytest
from numpy import bool_, float16, float32, float64, int8, int16, int32, int64, uint8, uint64

import aclnn

bfloat16 = ml_dtypes.bfloat16
A950, A2, A310P = ("Ascend950",), ("Ascend910B",), ("Ascend310P",)
OLD, WITH_BF16 = A2 + A310P, A950 + A2
EVERY = A950 + OLD
MIN32, MIN64 = -(2**31), -(2**63)


def of(dtype, *values):
    return np.array(values, dtype)


def on_each_chip(cases):
    return [
        pytest.param(chip, f"aclnn{api}", *rest, id=f"{api}-{chip}-{number}")
        for number, (chips, api, *rest) in enumerate(cases)
        for chip in chips
    ]


# The chips, the API, its arguments, and what out must then hold.
ANSWERS = [
    # The compute type, and scalars
    (EVERY, "Exp", [of(float16, 12)], of(float32, inf)),
    (WITH_BF16, "Exp2", [of(bfloat16, 0.5)], of(float32, 2**0.5)),
    (EVERY, "Sqrt", [of(int64, 2)], of(float64, 2**0.5)),
    (EVERY, "Rsqrt", [of(int32, 9)], of(float64, 1 / 3)),
    (EVERY, "Add", [of(float16, 2048), np.array(1, float32), 1], of(float32, 2049)),
    (A950, "EqTensor", [of(float16, 0.1), np.array(0.1, float32)], of(bool_, True)),
    (OLD, "EqTensor", [of(float16, 0.1), np.array(0.1, float32)], of(bool_, False)),
    (EVERY, "Adds", [of(uint8, 0), 300, 1], of(uint8, 44)),
    (OLD, "Adds", [of(int32, 2049), float16(0), 1], of(float32, 2048)),
    (A950, "Adds", [of(int32, 2049), float16(0), 1], of(float32, 2049)),
    (OLD, "Adds", [of(int32, 2**24 + 1), 0.0, 1], of(float64, 2**24 + 1)),
    (A950, "Adds", [of(int32, 2**24 + 1), 0.0, 1], of(float64, 2**24)),
    # Sums and products
    (OLD, "Adds", [of(float16, -0.1), 0.1, 1], of(float16, 0)),
    (A950, "Adds", [of(float16, -0.1), 0.1, 1], of(float16, 2.444e-5)),
    (EVERY, "Sub", [of(bool_, 0, 0, 1, 1), of(bool_, 0, 1, 0, 1), 1], of(bool_, 0, 1, 1, 0)),
    (EVERY, "Add", [of(bool_, 0, 0, 1, 1), of(bool_, 0, 1, 0, 1), 2], of(bool_, 0, 1, 1, 1)),
    (EVERY, "Add", [of(int32, 1), of(int32, 2**24 + 1), 3], of(int32, 3 * 2**24 + 4)),
    (EVERY, "Sub", [of(int64, 1), of(int64, 1), MIN64], of(int64, MIN64 + 1)),
    (A950, "Add", [of(bfloat16, -3), of(bfloat16, 3), 1 + 2**-10], of(bfloat16, 3 * 2**-10)),
    (A2, "Add", [of(bfloat16, -3), of(bfloat16, 3), 1 + 2**-10], of(bfloat16, 0)),
    (OLD, "Muls", [of(float16, 3), 0.1], of(float16, 0.2998)),
    (A950, "Muls", [of(float16, 3), 0.1], of(float32, float16(0.3))),
    (A950, "Divs", [of(float32, 45.5), 7.0], of(float32, 6.5000005)),
    (A950, "Divs", [of(float32, 45.5, 0, 45.5)[::2], 7.0], of(float32, 6.5, 6.5)),
    (OLD, "Divs", [of(float32, 45.5), 7.0], of(float32, 6.5)),
    (A2, "Divs", [of(float16, 8192), float32(1e5)], of(float16, 8192 / 1e5)),
    (OLD, "Divs", [of(float16, 8192), 1e5], of(float16, 0)),
    (EVERY, "Addcmul", [of(int32, 1), of(int32, 4), of(int32, 4), 0.5], of(int32, 1)),
    (EVERY, "Addcdiv", [of(int64, 1), of(int64, -7), of(int64, 2), 2], of(int64, -5)),
    # Rounded division
    (OLD, "Div", [of(int32, 7, -7), of(int32, 2)], of(int32, 3, -3)),
    (OLD, "DivMod", [of(float16, 3004), of(float16, 5), 1], of(float16, 601)),
    (A950, "DivMod", [of(float16, 3004), of(float16, 5), 1], of(float16, 600)),
    (OLD, "DivMod", [of(int64, 2**24 + 1), of(int64, 1), 1], of(int64, 2**24)),
    (WITH_BF16, "DivMod", [of(int32, 2**24 + 1), of(int32, 1), 1], of(int32, 2**24 + 1)),
    (A310P, "DivMod", [of(int32, 2**24 + 1), of(int32, 1), 1], of(int32, 2**24)),
    (
        EVERY,
        "FloorDivide",
        [of(float32, 1, -1, inf), of(float32, 0.1, inf, 2)],
        of(float32, 10, -0.0, inf),
    ),
    # What would trap, or be undefined
    (EVERY, "Div", [of(int32, 1, -1, 0), of(int32, 0)], of(float32, inf, -inf, nan)),
    (A950, "Divs", [of(float32, 1, 0), -0.0], of(float32, -inf, nan)),
    (EVERY, "FmodTensor", [of(int32, 5, MIN32), of(int32, 0, -1)], of(int32, -1, 0)),
    (EVERY, "FmodTensor", [of(int64, 5, MIN64), of(int64, 0, -1)], of(int64, -1, 0)),
    (EVERY, "FmodTensor", [of(uint8, 5), of(uint8, 0)], of(uint8, 255)),
    (EVERY, "FmodTensor", [of(float32, 5), of(float32, 0)], of(float32, nan)),
    (A950, "DivMod", [of(int32, 5, MIN32), of(int32, 0, -1), 1], of(int32, -1, MIN32)),
    (
        A950,
        "DivMod",
        [of(int64, 5, -5, MIN64), of(int64, 0, 0, -1), 1],
        of(int64, 2**32 - 1, -1, MIN64),
    ),
    (
        EVERY,
        "FloorDivide",
        [of(int64, 5, -5, MIN64), of(int64, 0, 0, -1)],
        of(int64, -1, -1, MIN64),
    ),
    (EVERY, "FloorDivide", [of(int8, -128), of(int8, -1)], of(int8, -128)),
    (A950, "RemainderTensorTensor", [of(int64, 5, MIN64), of(int64, 0, -1)], of(int64, -1, 0)),
    (OLD, "RemainderTensorTensor", [of(int64, 5, MIN64), of(int64, 0, -1)], of(int64, 5, 0)),
    (
        EVERY,
        "Addcdiv",
        [of(int64, 0), of(int64, 5, MIN64), of(int64, 0, -1), 1],
        of(int64, -1, MIN64),
    ),
    (EVERY, "Abs", [of(int32, MIN32)], of(int32, MIN32)),
    (EVERY, "Neg", [of(int64, MIN64)], of(int64, MIN64)),
    (EVERY, "LeftShift", [of(int8, 1), of(int8, 7, 8, 127, -1)], of(int8, -128, 0, 0, 0)),
    (EVERY, "LeftShift", [of(int64, -1), of(int64, 63, 64, MIN64)], of(int64, MIN64, 0, 0)),
    (EVERY, "RightShift", [of(int32, 8, -8), of(int32, -1, 99)], of(int32, 8, -1)),
    (EVERY, "RightShift", [of(uint8, 200), of(uint8, 9)], of(uint8, 1)),
    (EVERY, "RightShift", [of(uint64, 2**63), of(uint64, 2**63)], of(uint64, 1)),
    (EVERY, "Threshold", [of(int32, 0, 1), nan, 1e30], of(int32, -1, 1)),
    (EVERY, "RoundDecimals", [of(int32, 15, 25, -35), -1], of(int32, 20, 20, -40)),
    (EVERY, "RoundDecimals", [of(int32, MIN32), MIN64], of(int32, 0)),
    (EVERY, "RoundDecimals", [of(int64, 15), -1], of(int64, 15)),
    # Powers
    (
        EVERY,
        "PowTensorTensor",
        [of(int32, 1, -1, -1, 2, 0, 0), of(int32, -3, -3, -2, -1, -1, 0)],
        of(int32, 1, -1, 1, 0, 0, 1),
    ),
    (WITH_BF16, "PowTensorTensor", [of(int8, 3, -3), of(int8, 5)], of(int8, -13, 13)),
    (A310P, "PowTensorTensor", [of(int8, 3, -3, -2), of(int8, 5, 5, 7)], of(int8, 127, -128, -128)),
    (A310P, "PowTensorTensor", [of(int64, 2), of(int64, 2**63 - 1)], of(int64, 2**63 - 1)),
    (EVERY, "PowTensorScalar", [of(float32, -inf, -0.0), 0.5], of(float32, nan, -0.0)),
    (OLD, "PowTensorScalar", [of(int32, 2, 1), -1], of(int32, 0, 1)),
    (EVERY, "PowTensorScalar", [of(float16, 1000), 1.0004], of(float16, 1000)),
    # Comparisons and selection
    (OLD, "LtScalar", [of(uint8, 200), 300], of(bool_, True)),
    (A950, "LtScalar", [of(uint8, 200), 300], of(bool_, False)),
    (OLD, "GeScalar", [of(float16, 0.1), 0.1], of(bool_, False)),
    (OLD, "GeScalar", [of(float16, 0.1), float32(0.1)], of(bool_, False)),
    (A950, "GeScalar", [of(float16, 0.1), 0.1], of(bool_, True)),
    (EVERY, "EqScalar", [of(float16, 0.1), 0.1], of(float32, 1)),
    (EVERY, "LeScalar", [of(float16, 0.1), 0.1], of(int32, 1)),
    (EVERY, "LogicalAnd", [of(float32, nan, 0), of(int8, 2)], of(bool_, True, False)),
    (A950, "Maximum", [of(int32, 200), of(int32, 1)], of(int8, 1)),
    (OLD, "Maximum", [of(int32, 200), of(int32, 1)], of(int8, -56)),
    (OLD, "Clamp", [of(int32, 0, 3), 0.5, None], of(int32, 0, 3)),
    (EVERY, "Clamp", [of(float32, 0, nan), 2.0, 1.0], of(float32, 1, nan)),
    (EVERY, "ClampMin", [of(float64, 0), nan], of(float64, nan)),
    # Unary functions
    (EVERY, "Sign", [of(float32, nan, -0.0)], of(float32, 0, 0)),
    (EVERY, "Round", [of(float32, -0.5, 2.5)], of(float32, -0.0, 2)),
    (EVERY, "Hardswish", [of(float32, -inf)], of(float32, -0.0)),
    (EVERY, "Hardsigmoid", [of(int32, -9, 2, 3)], of(int32, 0, 0, 1)),
    (WITH_BF16, "Hardsigmoid", [of(bfloat16, 3 * 2**-8)], of(bfloat16, 0.5 + 2**-8)),
    (EVERY, "Hardsigmoid", [of(float16, 3 * 2**-11)], of(float16, 0.5)),
    (EVERY, "Elu", [of(float32, -1, 1), inf, 2.0, 1.0], of(float32, -inf, 2)),
    (EVERY, "Softplus", [of(float32, 1), -1e-8, 20.0], of(float32, inf)),
    (WITH_BF16, "NanToNum", [of(float16, nan, inf), 1.0, 3.4e38, 0.0], of(float16, 1, inf)),
    (EVERY, "Arange", [0.9, 5.9, 2.9], of(int32, 0, 2, 4)),
    (EVERY, "Arange", [2**62, 2**62 + 2, 1], of(int64, 2**62, 2**62 + 1)),
]


@pytest.mark.parametrize(("chip", "api", "arguments", "expected"), on_each_chip(ANSWERS))
def test_known_answer(chip, api, arguments, expected):
    aclnn.set_soc(chip)
    found = aclnn.apply(api, *arguments, out=np.ones_like(expected))
    assert found.tobytes() == expected.tobytes(), found


ONE, INTEGER = of(float32, 1), of(int32, 1)
EMPTY = np.empty(0, float32)
RANK_9 = np.ones((1,) * 9, float32)

# The chips, the API, its arguments with out, the status, and part of the message.
REFUSALS = [
    (EVERY, "Exp", [INTEGER, ONE], 161002, "self is INT32; expected FLOAT"),
    (EVERY, "InplaceExp", [of(int64, 1)], 161002, "selfRef is INT64, which cannot take"),
    (EVERY, "Exp", [RANK_9, RANK_9], 161002, "has rank 9"),
    (EVERY, "Mul", [RANK_9, RANK_9, RANK_9], 161002, "has rank 9"),
    (EVERY, "Exp", [ONE, np.array(1, float32)], 161002, "out has shape []; expected [1]"),
    (EVERY, "Mul", [of(float32, 1, 2), of(float32, 1, 2, 3), ONE], 161002, "do not broadcast"),
    (EVERY, "InplaceMul", [ONE, of(float32, 1, 2)], 161002, "selfRef has shape [1]"),
    (EVERY, "Add", [INTEGER, INTEGER, 1.0, INTEGER], 161002, "alpha is DOUBLE"),
    (EVERY, "LtTensor", [of(uint64, 1), INTEGER, ONE], 161002, "UINT64 and INT32"),
    (EVERY, "BitwiseNot", [None, INTEGER], 561103, "self is null"),
    (EVERY, "RemainderScalarTensor", [None, ONE, ONE], 561103, "self is null"),
    (EVERY, "RemainderTensorScalar", [of(int16, 1), 2, INTEGER], 161002, "promote to INT16"),
    (EVERY, "Clamp", [ONE, None, None, ONE], 161001, "give one"),
    (A950, "Clamp", [INTEGER, 0.5, None, INTEGER], 161002, "out is INT32"),
    (EVERY, "Hardtanh", [ONE, 2.0, 1.0, ONE], 161002, "above clipValueMax"),
    (A950, "Div", [INTEGER, INTEGER, INTEGER], 161002, "out is INT32"),
    (EVERY, "DivMod", [ONE, ONE, 3, ONE], 161002, "mode is 3"),
    (A950, "PowTensorScalar", [INTEGER, -1, INTEGER], 161002, "negative powers"),
    (A950, "PowTensorScalar", [of(float16, 1), 70000, ONE], 161002, "overflows FLOAT16"),
    (A950, "PowTensorScalar", [of(uint8, 1), 300, ONE], 161002, "overflows UINT8"),
    (EVERY, "IsClose", [ONE, ONE, 0.0, 0.0, False, ONE], 561103, "expected BOOL"),
    (EVERY, "SWhere", [of(bool_, 1)] * 3 + [ONE], 561103, "expected BOOL"),
    (EVERY, "InplaceCopy", [ONE, np.ones((1, 1), float32)], 161002, "does not broadcast"),
    (EVERY, "InplaceFillScalar", [of(uint64, 1), 1], 161002, "UINT64"),
    (A310P, "FastGelu", [ONE, ONE], 161002, "does not have this API"),
    (A310P, "Sqrt", [of(bfloat16, 1), ONE], 161002, "self is BF16"),
    (EVERY, "Arange", [0, 1, 0.5, INTEGER], 161002, "step is 0"),
    (EVERY, "Arange", [0, 1, nan, ONE], 161002, "step is nan"),
    (EVERY, "Arange", [0, 1, -1, ONE], 161002, "away from 1"),
    (EVERY, "Arange", [0, inf, 1, ONE], 161002, "finite range"),
]


@pytest.mark.parametrize(("chip", "api", "arguments", "status", "cause"), on_each_chip(REFUSALS))
def test_refusal(chip, api, arguments, status, cause):
    aclnn.set_soc(chip)
    with pytest.raises(aclnn.AclnnError, match=re.escape(cause)) as refusal:
        aclnn.get_workspace_size(api, *arguments)
    assert refusal.value.status == status


@pytest.mark.parametrize(
    ("api", "arguments"),
    [
        ("aclnnLeTensor", [EMPTY, of(np.complex64, 1, 2), ONE]),
        ("aclnnNeTensor", [EMPTY, of(float32, 1, 2), ONE]),
        ("aclnnClamp", [EMPTY.view(int32), 0.5, None, EMPTY.view(int32)]),
        ("aclnnClampMinTensor", [EMPTY, of(float32, 1, 2), EMPTY]),
        ("aclnnLeftShift", [EMPTY.view(int32), of(uint64, 1), EMPTY.view(int32)]),
        ("aclnnPowTensorScalar", [EMPTY.view(int32), -1, EMPTY.view(int32)]),
    ],
)
def test_an_empty_call_escapes_the_later_checks(api, arguments):
    assert aclnn.get_workspace_size(api, *arguments)[0] == 0


@pytest.mark.parametrize("value", [float32(1e-10), nan])
def test_a_tiny_or_nan_scalar_is_false(value):
    assert not aclnn.apply("aclnnInplaceFillScalar", of(bool_, True), value).any()


@pytest.mark.parametrize("count", [0, 1, 7, 17, 24, 99])
@pytest.mark.parametrize("axes", [(0, 1, 2), (2, 0, 1)])
def test_arange_fills_what_it_can_of_any_out(count, axes):
    out = np.full((2, 3, 4), -1, float16).transpose(axes)
    aclnn.apply("aclnnArange", 0, count, 1, out=out)
    assert out.ravel().tolist() == [i if i < count else -1 for i in range(24)]


@pytest.mark.parametrize("chip", EVERY)
@pytest.mark.parametrize("step", [1, 2])
@pytest.mark.parametrize(
    ("api", "arguments", "expected"),
    [
        ("Add", lambda x: [x, 2], lambda x: 3 * x),
        ("Muls", lambda x: [0.5], lambda x: x / 2),
        ("Neg", lambda x: [], np.negative),
        ("GtScalar", lambda x: [3], lambda x: x > 3),
        ("Addcmul", lambda x: [x, x, 1], lambda x: x + x * x),
        ("PowTensorScalar", lambda x: [1], lambda x: x),
        ("MaskedFillScalar", lambda x: [x > 3, 0], lambda x: x * (x <= 3)),
        ("Copy", lambda x: [x], lambda x: x),
    ],
)
def test_in_place_is_legal_in_strict_mode(chip, step, api, arguments, expected):
    aclnn.set_soc(chip)
    aclnn.set_strict(True)
    x = np.arange(200, dtype=float32)[::step]
    wanted = expected(x.copy())
    aclnn.apply(f"aclnnInplace{api}", x, *arguments(x))
    assert (x == wanted).all()


def test_an_out_that_is_an_input_is_legal_but_a_shifted_one_is_not():
    aclnn.set_strict(True)
    x = of(float32, 1, 2, 3)
    assert aclnn.apply("aclnnMul", x, x, out=x).tolist() == [1, 4, 9]
    with pytest.raises(aclnn.AclnnError, match="overlap"):
        aclnn.apply("aclnnNeg", x[:2], out=x[1:])


@pytest.mark.parametrize(
    ("chip", "dtype", "ops"),
    [
        ("Ascend950", bfloat16, ["Axpy"]),
        ("Ascend950", uint8, ["AxpyV2"]),
        ("Ascend950", int16, ["Mul", "Add"]),
        ("Ascend910B", int32, ["Axpy"]),
        ("Ascend910B", bfloat16, ["Mul", "Add"]),
    ],
)
def test_add_launches_the_chips_ops(chip, dtype, ops):
    aclnn.set_soc(chip)
    x = of(dtype, 1, 2)
    _, executor = aclnn.aclnnAddGetWorkspaceSize(x, x, 2, x.copy())
    assert re.findall(r"\b(?:Axpy|AxpyV2|Mul|Add|Cast)\b", str(executor)) == ops
