from collections.abc import Iterator

import numpy as np

from aclnn.conformance.inputs import random_values
from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.accepted import floats_of
from aclnn.conformance.records.terms import BF16, F16, F32, blank
from aclnn.ops.matmul.dot import Dot
from aclnn.reference.matmul.float_matmul import dot
from executor import Chip, DType
from executor.status import PARAM_NULLPTR


def samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    for dtype in *floats_of(chip), DType.INT8, DType.UINT8, DType.INT32:
        for count in 0, 1, 4133:
            vectors = [random_values(rng, dtype, [count], spread=2) for _ in range(2)]
            yield Sample(f"{count}-{dtype}", [*vectors, blank(dtype, ())])


def refusals(chip: Chip) -> Iterator[Refusal]:
    x, out = blank(F32, [4]), blank(F32, ())
    yield Refusal("null-tensor", [x, None, out], "tensor is null", PARAM_NULLPTR)
    yield Refusal("lengths", [x, blank(F32, [5]), out], "tensor has shape [5]; expected [4]")
    yield Refusal("matrices", [blank(F32, (2, 2))] * 2 + [out], "has rank 2")
    yield Refusal("out-rank", [x, x, blank(F32, [1])], "out [1] has rank 1")
    yield Refusal("mixed", [x, blank(F16, [4]), out], "tensor is FLOAT16")
    yield Refusal("out-dtype", [x, x, blank(F16, ())], "out is FLOAT16")
    for dtype in [DType.INT64, DType.DOUBLE] + [BF16] * (chip is Chip.A310P):
        yield Refusal(str(dtype), [blank(dtype, [4])] * 2 + [blank(dtype, ())], f"self is {dtype}")


register(Record(Dot, dot, samples, refusals, lambda _, x, *__: not x.dtype.is_float, rounds_to=()))
