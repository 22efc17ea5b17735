from collections.abc import Iterator
from itertools import product

import numpy as np

from aclnn.conformance.inputs import random_values
from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.matmul.float_operands import name_of
from aclnn.conformance.records.terms import F16, F32, INVALID, blank
from aclnn.ops.matmul.triangular_solve import TriangularSolve
from aclnn.reference.matmul.triangular_solve import triangular_solve
from aclnn.reference.values import Values
from executor import Chip, DType
from executor.status import INNER_NULLPTR
from executor.tensor import Shape


def samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    def sample(dtype: DType, b: Shape, a_batch: Shape, *flags: bool, copies: bool = True) -> Sample:
        size, batch = b[-2], np.broadcast_shapes(b[:-2], a_batch)
        noise = random_values(rng, dtype, (*a_batch, size, size), spread=1 / (size + 1)).wide()
        a = Values.of(dtype, noise + 2 * np.eye(size))
        m_out = blank(dtype, (*batch, size, size)) if copies else None
        outputs = blank(dtype, (*batch, *b[-2:])), m_out
        name = f"{name_of(b, a.shape)}-{dtype}-{''.join(str(int(flag)) for flag in flags)}"
        return Sample(name, [random_values(rng, dtype, b), a, *flags, *outputs])

    for dtype, upper, transpose in product((F32, DType.COMPLEX64), (False, True), (False, True)):
        yield sample(dtype, (7, 19), (), upper, transpose, False)
    yield sample(F32, (2, 1, 5, 3), (3,), True, False, True)
    yield sample(DType.DOUBLE, (3, 6, 1), (), False, True, False, copies=False)
    yield sample(DType.COMPLEX128, (4, 2), (2,), True, True, False)
    yield sample(F32, (3, 0), (), True, False, False)
    if chip is Chip.A950:
        yield sample(F32, (3, 50, 140), (3,), False, False, False, copies=False)
    b, outputs = Values.of(F32, [[1], [1]]), [blank(F32, (2, 1)), None]
    yield Sample("singular", [b, Values.of(F32, [[0, 0], [1, 1]]), False, False, False, *outputs])
    a = Values.of(F32, np.array([[7, 0], [1, np.inf]]))
    yield Sample("infinite-unit-diagonal", [b, a, False, False, True, *outputs])


def refusals(chip: Chip) -> Iterator[Refusal]:
    def refusal(
        name: str, mentions: str, dtype: DType = F32, status: int = INVALID, **changes: object
    ) -> Refusal:
        b, a = blank(dtype, (2, 3, 4)), blank(dtype, (2, 3, 3))
        valid = {"b": b, "a": a, "upper": True, "transpose": False, "unit": False, "x": b, "m": a}
        return Refusal(name, list({**valid, **changes}.values()), mentions, status)

    yield refusal("null-a", "A is null", status=INNER_NULLPTR, a=None)
    yield refusal("float16", "self is FLOAT16", F16)
    yield refusal("mixed", "A is DOUBLE", a=blank(DType.DOUBLE, (2, 3, 3)))
    yield refusal("unit-double", "with unitriangular, expected FLOAT", DType.DOUBLE, unit=True)
    yield refusal("vector", "has rank 1", b=blank(F32, [3]))
    yield refusal("not-square", "A has shape [2, 3, 4]", a=blank(F32, (2, 3, 4)))
    yield refusal("batches", "must be equal or 1", a=blank(F32, (3, 3, 3)))
    yield refusal("x-shape", "xOut has shape [3, 4]", x=blank(F32, (3, 4)))
    yield refusal("m-shape", "mOut has shape [3, 3]", m=blank(F32, (3, 3)))


register(Record(TriangularSolve, triangular_solve, samples, refusals, lambda *_: False))
