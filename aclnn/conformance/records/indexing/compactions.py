from collections.abc import Iterator, Sequence
from functools import partial
from math import prod

import numpy as np

from aclnn.conformance.inputs import edge_values, random_between
from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.accepted import dtypes
from aclnn.conformance.records.indexing.inputs import elements
from aclnn.conformance.records.terms import BOOL, F16, F32, I32, I64, blank
from aclnn.ops.indexing import compactions
from aclnn.reference.indexing import gathers as reference
from aclnn.reference.values import Values
from executor import Chip, DType
from executor.status import PARAM_NULLPTR

_X = blank(F32, (4, 5))


def nonzero_samples(is_v2: bool, chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    def sparse(dtype: DType, shape: Sequence[int], share: float = 0.4) -> Values:
        return Values.of(dtype, (rng.random(shape) < share) * 2)

    inputs = [sparse(dtype, (3, 4, 7)) for dtype in dtypes(chip, "B U" if is_v2 else "B", "U")]
    inputs += [edge_values(F32), sparse(F32, (2, 3), 0), sparse(I32, (9, 2, 1, 40), 0.02)]
    inputs += [sparse(F32, ()), sparse(F32, (0, 3))]
    if chip is Chip.A950:
        inputs += [sparse(BOOL, (3, 401, 500), 0.01)]
    for x in inputs:
        shape = x.codes.size, len(x.shape)
        out = blank(I64, shape[::-1] if is_v2 else shape)
        yield Sample(f"{x.dtype}-{list(x.shape)}", [x, out], strided=False)


def nonzero_refusals(chip: Chip) -> Iterator[Refusal]:
    out = blank(I64, (20, 2))
    yield Refusal("null", [_X, None], "out is null", PARAM_NULLPTR)
    yield Refusal("dtype", [blank(DType.COMPLEX64, (4, 5)), out], "self is COMPLEX64")
    yield Refusal("out-dtype", [_X, blank(I32, (20, 2))], "out is INT32")
    yield Refusal("rank-9", [blank(F32, [1] * 9), out], "has rank 9")
    yield Refusal("extent", [blank(F32, (0, 2**31)), out], "no extent may exceed")


def masked_select_samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    cases: list[tuple[DType, DType, Sequence[int], Sequence[int]]]
    cases = [(dtype, dtype, (7, 50), (7, 50)) for dtype in dtypes(chip, "B", "U")]
    cases += [(F32, F16, (3, 1, 5), (4, 1)), (F32, F32, (), ()), (F32, F32, (0, 2), [2])]
    for number, (dtype, result, shape, mask_shape) in enumerate(cases):
        mask = random_between(rng, (BOOL, DType.UINT8)[number % 2], mask_shape, 0, 2)
        out = blank(result, [prod(np.broadcast_shapes(shape, mask_shape))])
        yield Sample(f"{dtype}-{list(shape)}", [elements(rng, dtype, shape), mask, out], False)


def masked_select_refusals(chip: Chip) -> Iterator[Refusal]:
    mask, out = blank(BOOL, [5]), blank(F32, [20])
    yield Refusal("null", [_X, None, out], "mask is null", PARAM_NULLPTR)
    yield Refusal("mask-dtype", [_X, blank(DType.INT8, [5]), out], "mask is INT8")
    yield Refusal("out-dtype", [_X, mask, blank(DType.COMPLEX64, [20])], "out is COMPLEX64")
    yield Refusal("no-broadcast", [_X, blank(BOOL, [4]), out], "do not broadcast")
    yield Refusal("out-matrix", [_X, mask, _X], "expected [20]")
    yield Refusal("out-short", [_X, mask, blank(F32, [19])], "expected [20]")


_exact = partial(Record, rounds_to=())
register(
    _exact(
        compactions.Nonzero, reference.nonzero, partial(nonzero_samples, False), nonzero_refusals
    )
)
register(
    _exact(
        compactions.NonzeroV2,
        reference.nonzero_v2,
        partial(nonzero_samples, True),
        nonzero_refusals,
    )
)
register(
    _exact(
        compactions.MaskedSelect,
        reference.masked_select,
        masked_select_samples,
        masked_select_refusals,
    )
)
