from functools import cache

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

import aclnn
from aclnn.conformance.trial import Trial
from aclnn.ops.elementwise.cast import SOURCES, Cast
from aclnn.reference import formats
from aclnn.reference.elementwise.cast import cast as reference
from aclnn.reference.values import Values
from executor import FLOATS, Chip, DType
from tests.support import assert_same_bits, refused


@cache
def many_inputs(source, target):
    """Every 16-bit pattern, or as many random 32-bit ones."""
    bits = np.arange(2**16, dtype=np.uint16)
    if source is DType.FLOAT:
        bits = np.random.default_rng(0).integers(0, 2**32, 2**16, np.uint32)
    x = Values(source, bits.view(formats.code_type(source)))
    arguments = [x, target, Values.blank(target, x.shape)]
    with np.errstate(invalid="ignore"):
        return arguments, reference(Chip.A950, *arguments)[0]


@pytest.mark.parametrize("source", FLOATS, ids=str)
@pytest.mark.parametrize("target", set(SOURCES[Chip.A950]) - {DType.COMPLEX32}, ids=str)
def test_every_instruction_set_gives_the_reference_and_the_same_nans(source, target):
    arguments, expected = many_inputs(source, target)
    results = set()
    for isa in aclnn.available_isas():
        aclnn.set_isa(isa)
        (actual,) = Trial(Cast, arguments).run()
        assert_same_bits(actual, expected, isa)
        results.add(actual.codes.tobytes())
    assert len(results) == 1


@settings(max_examples=80, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_any_view_is_copied_to_any_view(data, machine):
    dtype = data.draw(st.sampled_from([np.uint8, np.float16, np.int32, np.int64, np.complex128]))
    sizes = st.sampled_from([1, 2, 3, 9, 31, 130, 600])
    shape = data.draw(st.lists(sizes, max_size=5).filter(lambda s: np.prod(s) < 200_000))

    def view():
        order = data.draw(st.permutations(range(len(shape))))
        steps = [data.draw(st.sampled_from([1, 1, 1, -1, 2])) for _ in shape]
        base = np.zeros([shape[axis] * abs(steps[axis]) for axis in order], dtype)
        slices = tuple(slice(None, None, step) for step in steps)
        return base, base.transpose(np.argsort(order))[(*slices, ...)]

    (_, x), (base, out) = view(), view()
    x[...] = np.random.default_rng(0).integers(1, 255, shape)
    aclnn.cast(x, dtype, out=out)
    np.testing.assert_array_equal(out, x)
    assert np.count_nonzero(base) == x.size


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
