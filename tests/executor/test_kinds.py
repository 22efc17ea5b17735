"""Every kind of parameter, from Python: what the spec receives, and what is refused."""

import math
from typing import Annotated

import ml_dtypes
import numpy as np
import pytest

import aclnn
import l0op
from aclnn.ops.family import SELF_REF, Family
from executor import (
    BoolArray,
    Double,
    DType,
    FloatList,
    Int8,
    IntArray,
    Output,
    Scalar,
    Spec,
    Tensor,
    TensorList,
    UInt64,
    reads,
    writes,
)
from kernels_c import lib
from tests.support import refused, run_script

SEEN = []


class EveryKind(Spec):
    api = "testEveryKind"

    number: Scalar | None
    small: Int8
    large: UInt64
    precise: Double
    sizes: IntArray | None
    flags: BoolArray
    floats: FloatList

    def plan(self, executor):
        SEEN.append(self)


class CopyEach(Spec):
    api = "testCopyEach"

    sources: Annotated[TensorList, reads()]
    targets: Annotated[TensorList, writes()]

    def plan(self, executor):
        SEEN.append(self)
        for source, target in zip(self.sources, self.targets, strict=True):
            l0op.view_copy(source, target, executor)


class Halved(Family):
    """out = self, rounded to float16."""

    api = "testHalved"
    inplace = SELF_REF
    allows_in_place = True

    x: Annotated[Tensor, reads(name="self")]
    out: Annotated[Tensor, writes()]

    def infer_outputs(self, chip):
        return [Output(self.x.dtype, self.x.shape)]

    def plan(self, executor):
        half = l0op.cast(l0op.contiguous(self.x, executor), DType.FLOAT16, executor)
        l0op.view_copy(l0op.cast(half, self.out.dtype, executor), self.out, executor)


def bound(**given):
    usual = {"number": 1, "small": 0, "large": 0, "precise": 0, "sizes": [], "flags": []}
    lib.aclnn_rt_cache_clear()
    aclnn.call("testEveryKind", tuple({**usual, "floats": [], **given}.values()))
    return SEEN[-1]


@pytest.mark.parametrize(
    ("number", "dtype"),
    [
        *[(1.5, "DOUBLE"), (-3, "INT64"), (True, "BOOL"), (1 - 2j, "COMPLEX128")],
        *[(np.float32(0.1), "FLOAT"), (np.float16(0.1), "FLOAT16"), (np.uint8(200), "UINT8")],
        *[(np.uint64(2**64 - 1), "UINT64"), (np.True_, "BOOL"), (np.complex64(3j), "COMPLEX64")],
        *[(ml_dtypes.bfloat16(0.1), "BF16"), (ml_dtypes.float8_e5m2(-3), "FLOAT8_E5M2")],
    ],
)
def test_a_scalar_keeps_its_dtype_and_value(number, dtype):
    scalar = bound(number=number).number
    assert (scalar.dtype.name, scalar.value) == (dtype, np.asarray(number).item())


def test_scalars_that_compare_equal_have_plans_of_their_own():
    SEEN.clear()
    lib.aclnn_rt_cache_clear()
    for number in (0.0, -0.0, 0, False, np.float32(0)) * 2:
        aclnn.call("testEveryKind", (number, 0, 0, 0.0, None, [], []))
    assert len(SEEN) == 5


@pytest.mark.parametrize(
    ("value", "source", "target", "expected"),
    [
        (300, "INT64", "UINT8", 44),
        (-2.9, "DOUBLE", "INT8", -2),
        (math.nan, "DOUBLE", "INT32", 0),
        (math.inf, "DOUBLE", "INT32", -1),
        (65520.0, "DOUBLE", "FLOAT16", math.inf),
        (1 + 2**-11 + 2**-40, "DOUBLE", "FLOAT16", 1 + 2**-10),
        (1 + 2**-8 + 2**-40, "DOUBLE", "BF16", 1.0),
        (2**60 + 2**36 + 1, "INT64", "FLOAT", 2.0**60 + 2.0**37),
        (1e300, "DOUBLE", "FLOAT", math.inf),
        (2.0**-30, "FLOAT", "BOOL", False),
        (2.0**-30, "DOUBLE", "BOOL", True),
        (math.nan, "DOUBLE", "BOOL", False),
        (2 + 3j, "COMPLEX128", "FLOAT", 0),
        (2, "INT64", "COMPLEX64", 2 + 0j),
    ],
)
def test_a_scalar_converts_as_on_the_chip(value, source, target, expected):
    converted = Scalar(DType[source], value).to(DType[target])
    assert converted.value == expected
    assert Scalar.from_bytes(converted.dtype, converted.bytes) == converted


def test_numbers_and_arrays():
    aclnn.cast(np.arange(2), "int32")  # From now on, C itself reads arrays of this dtype.
    spec = bound(
        small=-128,
        large=2**64 - 1,
        precise=0.1,
        sizes=np.arange(5000),
        flags=(True, np.False_),
        floats=[0.1, 2],
    )
    assert (spec.small, spec.large, spec.precise) == (-128, 2**64 - 1, 0.1)
    assert spec.sizes == tuple(range(5000))
    assert (spec.flags, spec.floats) == ((True, False), (float(np.float32(0.1)), 2.0))
    assert bound(sizes=None, floats=[1, 2]).floats == (1.0, 2.0)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"small": 128}, "small is 128; expected an integer that fits int8_t"),
        ({"number": "one"}, "expected a Python number or a NumPy scalar"),
        ({"number": np.ones(1)}, "number is a tensor"),
        ({"number": 2**70}, "fits 64 bits"),
        ({"flags": [2]}, "expected a sequence of bools"),
        ({"sizes": [0.5]}, "expected a sequence of integers"),
        ({"sizes": range(10**12)}, "the most is 65536"),
    ],
)
def test_a_misfit_is_named(given, message):
    with refused(161002, "testEveryKind", message):
        bound(**given)


def test_long_lists_are_cached_and_can_be_rebound():
    sources, targets = np.arange(3000, dtype=np.int32).reshape(1500, 2), np.zeros((1500, 2), "i4")
    lists = list(sources), list(targets)
    aclnn.call("testCopyEach", lists)
    assert (targets == sources).all()
    SEEN.clear()
    size, executor = aclnn.get_workspace_size("testCopyEach", *lists)
    assert not SEEN
    assert "sources[1499]" in str(executor)
    executor.set_repeatable()
    executor.rebind(sources=list(-sources))
    lists[1].clear()
    aclnn.launch("testCopyEach", None, size, executor)
    assert (targets == -sources).all()
    with refused(161002, "sources[0] is INT64"):
        executor.rebind(sources=list(sources.astype(np.int64)))
    with refused(161002, "a list of 1500 tensors"):
        executor.rebind(sources=sources)


def test_a_list_names_its_bad_member():
    x = np.zeros(2)
    with refused(161001, "sources[1] is null"):
        aclnn.call("testCopyEach", ([x, None], [x, x]))
    with refused(161002, "targets[1] is a float"):
        aclnn.call("testCopyEach", ([x, x], [x, 1.5]))
    with refused(161002, "sources is one tensor; expected a list"):
        aclnn.call("testCopyEach", (aclnn.Tensor.from_buffer(x, "float64", [2]), [x]))


def test_an_output_may_be_exactly_an_input_where_that_is_declared():
    aclnn.set_strict(True)
    x = np.float32([[2049, 1], [3, 4097]])
    assert aclnn.apply("testHalved", x.T, out=x.T).tolist() == [[2048, 3], [1, 4096]]
    with refused(161002, "out overlaps self"):
        aclnn.apply("testHalved", x, out=x.T)
    with refused(161002, "out overlaps self"):
        aclnn.apply("testHalved", x.ravel()[:3], out=x.ravel()[1:])


def test_the_inplace_twin_is_derived():
    x = np.float32([2049, 5])
    assert aclnn.apply("testInplaceHalved", x) is x
    assert x.tolist() == [2048, 5]
    with refused(161001, "testInplaceHalved", "selfRef is null"):
        aclnn.call("testInplaceHalved", (None,))


def test_a_family_loads_at_its_first_call_and_yields_to_a_users_spec():
    run_script(
        """
        import sys
        from executor import Spec
        assert "aclnn.ops.quantization" not in sys.modules
        class Mine(Spec):
            api = "aclnnDynamicQuantV2"
            def plan(self, executor): pass
        aclnn.aclnnDynamicQuantGetWorkspaceSize
        assert "aclnn.ops.quantization.dynamic_quant" in sys.modules
        assert "aclnn.ops.shape.permute" not in sys.modules
        aclnn.call("aclnnDynamicQuantV2", ())
        """
    )
