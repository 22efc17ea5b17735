from functools import cache
from itertools import permutations, product

import ml_dtypes
import numpy as np
import pytest

import aclnn
from aclnn.conformance.inputs import edge_values
from aclnn.conformance.trial import Trial
from aclnn.ops.elementwise.cast import Cast
from aclnn.reference import formats
from aclnn.reference.cast import cast as reference
from aclnn.reference.values import Values
from executor import FLOAT4S, FLOAT8S, FLOATS, Chip, DType
from l0op.elementwise.cast import USUAL
from tests.support import assert_same_bits, refused

PAIRS = [
    *product(USUAL, USUAL),
    *product(FLOATS, FLOAT8S + FLOAT4S),
    *permutations([DType.COMPLEX32, DType.FLOAT16]),
    *permutations([DType.COMPLEX32, DType.COMPLEX64]),
]


@cache
def many_inputs(source):
    """Every 16-bit pattern; else random bits, and numbers of all the sizes that integers have."""
    rng = np.random.default_rng(0)
    if source.bits == 16:
        return Values(source, np.arange(2**16, dtype=np.uint16).view(formats.code_type(source)))
    if source is DType.BOOL:
        return Values.of(source, rng.random(4002) < 0.5)
    anything = np.frombuffer(rng.bytes(4002 * source.bits // 8), formats.code_type(source))
    if source.is_integer:
        return Values(
            source, anything >> rng.integers(source.bits, size=4002).astype(anything.dtype)
        )
    with np.errstate(all="ignore"):
        sized = Values.of(source, rng.integers(-600, 600, 4000) * 2.0 ** rng.integers(-9, 60, 4000))
    return Values(source, np.concatenate([anything, sized.codes, edge_values(source).codes]))


@pytest.mark.parametrize(("source", "target"), PAIRS, ids=str)
def test_every_instruction_set_gives_the_reference_and_the_same_nans(source, target):
    x = many_inputs(source)
    arguments = [x, target, Values.blank(target, x.shape)]
    with np.errstate(all="ignore"):
        (expected,) = reference(Chip.A950, *arguments)
    results = set()
    for isa in aclnn.available_isas():
        aclnn.set_isa(isa)
        (actual,) = Trial(Cast, arguments).run()
        assert_same_bits(actual, expected, isa)
        results.add(actual.codes.tobytes())
    assert len(results) == 1


def test_a_double_is_rounded_to_bfloat16_once():
    just_over_a_tie = np.float64([1 + 2**-8 + 2**-40])
    assert aclnn.cast(just_over_a_tie, "bfloat16").tolist() == [1 + 2**-7]


def test_floats_truncate_and_wrap_into_int8(machine):
    assert aclnn.cast(np.float32([300.7, np.inf, -np.inf, -1.9]), "int8").tolist() == [
        44,
        -1,
        0,
        -1,
    ]


def test_packed_results_come_back_in_their_carriers():
    packed = aclnn.cast(np.int32([[1, -2, 3, -4, 5, -6, 7, -8]]), "int4")
    assert (packed.dtype, packed.view(np.uint32).tolist()) == (np.int32, [[0x87A5C3E1]])
    assert aclnn.cast(np.float32([0.5, -6]), aclnn.ACL_FLOAT4_E2M1).tolist() == [0xF1]
    with refused(161002, "multiple of 8"):
        aclnn.cast(np.int32([1, 2]), "int4")


def test_a_strided_4_bit_tensor_is_copied_by_nibbles(machine):
    x = aclnn.Tensor.from_buffer(bytes([0x21, 0x43]), aclnn.ACL_FLOAT4_E1M2, [2, 2], strides=[1, 2])
    assert aclnn.cast(x, "float32").numpy().tolist() == [[0.25, 0.75], [0.5, 1]]


def test_a_copy_onto_itself_does_nothing_and_cannot_repeat():
    aclnn.set_strict(True)
    x, other = np.float32([1, 2]), np.float32([0, 0])
    size, executor = aclnn.aclnnCastGetWorkspaceSize(x, aclnn.ACL_FLOAT, x)
    with refused(561000, "same address"):
        executor.set_repeatable()
    aclnn.aclnnCast(bytearray(size), size, executor, None)
    # The plan is now cached, and must still copy between different addresses.
    assert aclnn.cast(x, "float32", out=other).tolist() == [1, 2]


@pytest.mark.parametrize("chip", ["Ascend910B", "Ascend310P"])
def test_older_chips_copy_8_bit_floats_but_do_not_cast_them(chip):
    aclnn.set_soc(chip)
    wide = np.float32([1, 2])
    narrow, copy = wide.astype(ml_dtypes.float8_e4m3fn), np.zeros(2, ml_dtypes.float8_e4m3fn)
    aclnn.call("aclnnInplaceCopy", (copy, narrow))
    assert copy.tobytes() == narrow.tobytes()
    for pair in (narrow, wide), (wide, narrow):
        with refused(561103, "no cast from"):
            aclnn.call("aclnnInplaceCopy", pair)
