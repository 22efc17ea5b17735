"""Whatever the dtypes and the values, a call is refused cleanly or runs; and `out` is inferred."""

import random
from math import inf, nan

import ml_dtypes
import numpy as np
import pytest

import aclnn
from aclnn.ops.catalog import builtin_specs, family_of
from executor import Scalar, Tensor
from executor.parameters import Role

NAMES = "float32 float16 float64 int8 uint8 int16 int32 int64 bool uint16 uint32 uint64 complex64"
DTYPES = [*map(np.dtype, NAMES.split()), np.dtype(complex), np.dtype(ml_dtypes.bfloat16)]
INTEGERS = [0, 1, 2, -1, 3, 64, 300, -(2**31), -(2**63), 2**63 - 1]
FLOATS = [0.0, -0.0, 0.5, -1.0, 1e-320, 1e30, 1.7e308, inf, -inf, nan]
SPECS = [
    spec
    for spec in builtin_specs()
    if family_of(spec) == "elementwise"
    and not spec.api.endswith(("Cast", "Arange"))
    and not spec.twin_of
]


def awkward(rng, dtype, shape):
    numbers = INTEGERS if dtype.kind in "iub" else FLOATS
    with np.errstate(all="ignore"):
        return np.resize(rng.sample(numbers, len(numbers)), shape).astype(dtype)


def arguments_for(spec, rng):
    usual = rng.choice(DTYPES)
    for parameter in spec.parameters():
        dtype = usual if rng.random() < 0.6 else rng.choice(DTYPES)
        if parameter.name in ("mask", "condition"):
            yield awkward(rng, np.dtype(bool), 10)
        elif parameter.python_type is Scalar:
            yield awkward(rng, dtype, 1)[0]
        elif parameter.python_type is not Tensor:
            choices = {bool: [False, True], int: [0, 1, 2, -400, 400], float: FLOATS}
            yield rng.choice(choices[parameter.python_type])
        elif parameter.role is not Role.OUTPUT:
            yield awkward(rng, dtype, () if parameter.name == "value" else 10)


def refusal_of(api, arguments, **out):
    try:
        aclnn.apply(api, *arguments, **out)
    except aclnn.AclnnError as refusal:
        assert refusal.status == 161002 or "expected BOOL" in refusal.message, (refusal, arguments)
        return refusal
    return None


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.api)
def test_an_inferred_out_is_accepted_if_any_is(spec):
    rng = random.Random(spec.api)
    has_out = spec.parameters()[-1].role is Role.OUTPUT
    for chip in ["Ascend950", "Ascend910B", "Ascend310P"] * 6:
        aclnn.set_soc(chip)
        arguments = list(arguments_for(spec, rng))
        if (refusal := refusal_of(spec.api, arguments)) and has_out:
            for dtype in bool, np.int64, np.float32, np.complex64:
                assert refusal_of(spec.api, arguments, out=np.empty(10, dtype)), (
                    refusal,
                    arguments,
                )
