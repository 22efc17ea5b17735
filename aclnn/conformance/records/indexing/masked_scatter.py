from collections.abc import Iterator

import numpy as np

from aclnn.conformance.inputs import random_between
from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.accepted import dtypes
from aclnn.conformance.records.indexing.inputs import elements
from aclnn.conformance.records.terms import BOOL, F16, F32, blank
from aclnn.ops.indexing.masked_scatter import InplaceMaskedScatter
from aclnn.reference.indexing.scatters import masked_scatter
from executor import Chip, DType
from executor.status import PARAM_NULLPTR

_SHAPES = [((7, 20), (7, 20)), ((3, 5, 4), (5, 1)), ((), ()), ((0, 2), (2,))]


def samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    for turn, dtype in enumerate(dtypes(chip, "B")):
        shape, mask_shape = _SHAPES[turn % len(_SHAPES)]
        mask = random_between(rng, DType.UINT8 if turn % 3 else BOOL, mask_shape, 0, 2)
        yield Sample(str(dtype), [elements(rng, dtype, shape), mask, elements(rng, dtype, (2, 70))])


def refusals(chip: Chip) -> Iterator[Refusal]:
    x, mask, wave = blank(F32, (4, 5)), blank(BOOL, [5]), blank(DType.COMPLEX64, [5])
    yield Refusal("null", [x, None, x], "mask is null", PARAM_NULLPTR)
    yield Refusal("dtype", [wave, mask, wave], "selfRef is COMPLEX64")
    yield Refusal("mask-dtype", [x, blank(DType.INT8, [5]), x], "mask is INT8")
    yield Refusal("source-dtype", [x, mask, blank(F16, [20])], "source is FLOAT16")
    yield Refusal("wider-mask", [x, blank(BOOL, (2, 4, 5)), x], "does not broadcast")


register(Record(InplaceMaskedScatter, masked_scatter, samples, refusals, rounds_to=()))
