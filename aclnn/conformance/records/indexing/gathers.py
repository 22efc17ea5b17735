from collections.abc import Iterator, Sequence

import numpy as np

from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.accepted import dtypes
from aclnn.conformance.records.indexing.inputs import absent, blocked, elements, positions
from aclnn.conformance.records.terms import BOOL, F16, F32, I32, I64, blank
from aclnn.ops.indexing import advanced, gathers
from aclnn.reference.indexing import gathers as reference
from aclnn.reference.values import Values
from executor import Chip, DType
from executor.status import INNER_NULLPTR, PARAM_NULLPTR

Case = tuple[DType, Sequence[int], int, Sequence[int]]

_X, _VECTOR = blank(F32, (4, 5)), blank(I64, [3])


def _takes(cases: list[Case], rng: np.random.Generator, wraps: bool) -> Iterator[Sample]:
    for number, (dtype, shape, dim, index_shape) in enumerate(cases):
        extent, axis = shape[dim] if shape else 1, dim % max(len(shape), 1)
        index = positions(rng, index_shape, extent, (I64, I32)[number % 2], wraps)
        result = [*shape[:axis], *(index_shape or [1]), *shape[axis + 1 :]] if shape else []
        arguments = [elements(rng, dtype, shape), dim, index, blank(dtype, result)]
        yield Sample(f"{dtype}-{list(shape)}-{dim}-{list(index_shape)}", arguments)


def _vector_cases(accepted: Sequence[DType]) -> list[Case]:
    cases: list[Case] = [(dtype, (3, 7, 5), i % 3 - 1, [9]) for i, dtype in enumerate(accepted)]
    return [*cases, (F32, (), 0, [1]), (F32, (4, 3), 1, ()), (F16, (4, 3), 0, [0])]


def gather_v2_samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    cases = _vector_cases(dtypes(chip, "B C", "UINT16"))
    cases += [(F32, (2, 6, 3), 1, (2, 1, 4)), (F32, [5], 0, (300, 3))]
    if chip is Chip.A950:
        cases += [(F32, (50, 301), 0, [700])]
    return _takes(cases, rng, wraps=True)


def index_select_samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    return _takes(_vector_cases(dtypes(chip, "B U C")), rng, wraps=False)


def _along_axis_refusals(out: Values, index: Values) -> Iterator[Refusal]:
    yield Refusal("null-index", [_X, 0, None, out], "index is null", PARAM_NULLPTR)
    yield Refusal("dtype", [blank(DType.HIFLOAT8, (4, 5)), 0, index, out], "self is HIFLOAT8")
    yield Refusal("out-dtype", [_X, 0, index, blank(F16, out.shape)], "out is FLOAT16")
    yield Refusal("index-dtype", [_X, 0, blank(DType.INT16, index.shape), out], "index is INT16")
    yield Refusal("dim", [_X, 2, index, out], "dim is 2")
    yield Refusal("out-shape", [_X, 0, index, _X], "out has shape [4, 5]; expected [3, 5]")
    yield Refusal("rank-9", [blank(F32, [1] * 9), 0, index, out], "has rank 9")


def gather_v2_refusals(chip: Chip) -> Iterator[Refusal]:
    yield from _along_axis_refusals(blank(F32, (3, 5)), _VECTOR)
    yield Refusal("0-d-index", [_X, 0, blank(I64, ()), blank(F32, [5])], "expected [1, 5]")
    if chip is not Chip.A950:
        x = blank(DType.UINT16, [3])
        yield Refusal("uint16", [x, 0, _VECTOR, x], "self is UINT16")


def index_select_refusals(chip: Chip) -> Iterator[Refusal]:
    out = blank(F32, (3, 5))
    yield from _along_axis_refusals(out, _VECTOR)
    yield Refusal("matrix", [_X, 0, blank(I64, (3, 1)), blank(F32, (3, 1, 5))], "has rank 2")
    yield Refusal("blocked", [blocked(_X), 0, _VECTOR, out], "convert it to ND")


def embedding_samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    cases = [(dtype, 8, (2, 5)) for dtype in dtypes(chip, "B C")]
    for dtype, width, shape in [*cases, (F32, 3, ()), (F32, 1, (600,)), (F32, 3, (0, 2))]:
        indices = positions(rng, shape, 11, wraps=False)
        arguments = [elements(rng, dtype, (11, width)), indices, blank(dtype, (*shape, width))]
        yield Sample(f"{dtype}-{width}-{list(shape)}", arguments)


def embedding_refusals(chip: Chip) -> Iterator[Refusal]:
    out = blank(F32, (3, 5))
    yield Refusal("null", [None, _VECTOR, out], "weight is null", PARAM_NULLPTR)
    yield Refusal("dtype", [blank(DType.UINT16, (4, 5)), _VECTOR, out], "weight is UINT16")
    yield Refusal("indices-dtype", [_X, blank(F32, [3]), out], "indices is FLOAT")
    yield Refusal("out-rank", [_X, _VECTOR, blank(F32, [3])], "out has shape [3]")
    yield Refusal("out-rows", [_X, _VECTOR, _X], "expected [3], as indices")
    yield Refusal("out-width", [_X, _VECTOR, blank(F32, (3, 6))], "rows of 6", INNER_NULLPTR)
    cube = blank(F32, (4, 5, 2))
    yield Refusal("weight-rank", [cube, _VECTOR, out], "is no matrix", INNER_NULLPTR)


def gather_samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    accepted = dtypes(chip, "B U", "FLOAT8_E4M3FN FLOAT8_E5M2 FLOAT8_E8M0")
    cases: list[Case] = [(dtype, (4, 6, 5), i % 3, (3, 4, 5)) for i, dtype in enumerate(accepted)]
    cases += [(F32, (), 0, [4]), (F32, [4], -1, ()), (F32, (2, 3), 1, (2, 400)), (F32, [3], 0, [0])]
    for number, (dtype, shape, dim, index_shape) in enumerate(cases):
        index = positions(rng, index_shape, shape[dim] if shape else 1, (I64, I32)[number % 2])
        arguments = [elements(rng, dtype, shape), dim, index, blank(dtype, index_shape)]
        yield Sample(f"{dtype}-{list(shape)}-{list(index_shape)}", arguments)


def gather_refusals(chip: Chip) -> Iterator[Refusal]:
    out, index = blank(F32, (3, 5)), blank(I64, (3, 5))
    yield from _along_axis_refusals(out, index)
    yield Refusal("ranks", [_X, 0, _VECTOR, blank(F32, [3])], "expected rank 2")
    yield Refusal("larger", [blank(F32, (4, 4)), 0, index, out], "larger than self")
    yield Refusal("nothing", [blank(F32, (0, 5)), 0, index, out], "has nothing on axis 0")


def subscripts(rng: np.random.Generator) -> dict[str, tuple[list[Values], Sequence[int]]]:
    """Lists of indices into a [4, 5, 6, 3] tensor, each with the shape that it selects."""

    def mask(shape: Sequence[int], count: int) -> Values:
        return Values.of(BOOL, rng.permutation(np.prod(shape)).reshape(shape) < count)

    column, row = positions(rng, (2, 1), 4), positions(rng, [7], 4, I32)
    return {
        "first": ([row], (7, 5, 6, 3)),
        "last": ([absent(), absent(I64), absent(), positions(rng, [9], 3)], (4, 5, 6, 9)),
        "adjacent": ([absent(), column, row], (4, 2, 7, 3)),
        "apart": ([column, absent(), row], (2, 7, 5, 3)),
        "0-d": ([absent(), positions(rng, (), 5)], (4, 6, 3)),
        "every-axis": ([positions(rng, [8], 3) for _ in range(4)], [8]),
        "mask": ([absent(), mask((5, 6), 11)], (4, 11, 3)),
        "masks": ([mask([4], 1), absent(), mask([6], 4)], (4, 5, 3)),
        "mask-and-integers": ([positions(rng, [4], 4), mask([5], 4)], (4, 6, 3)),
    }


def index_samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    accepted = dtypes(chip, "B BF16", "COMPLEX64")
    lists = list(subscripts(rng).items())
    for dtype, (name, (indices, shape)) in zip(accepted, lists * 2, strict=False):
        arguments = [elements(rng, dtype, (4, 5, 6, 3)), indices, blank(dtype, shape)]
        yield Sample(f"{dtype}-{name}", arguments)
    yield Sample("empty", [_X, [absent(I64)], blank(F32, (0, 5))])


def index_refusals(chip: Chip) -> Iterator[Refusal]:
    out = blank(F32, (3, 5))
    yield Refusal("null-item", [_X, [None, _VECTOR], out], "indices[0] is null", PARAM_NULLPTR)
    yield Refusal("dtype", [blank(DType.UINT16, (4, 5)), [_VECTOR], out], "self is UINT16")
    yield Refusal("uint8", [_X, [blank(DType.UINT8, [4])], out], "indices[0] is UINT8")
    yield Refusal("too-many", [_X, [_VECTOR] * 3, out], "covers 3 axes")
    yield Refusal("all-absent", [_X, [absent()], _X], "no item of indices has elements")
    yield Refusal("no-broadcast", [_X, [_VECTOR, blank(I64, [2])], out], "must broadcast")
    yield Refusal("out-shape", [_X, [_VECTOR], _X], "expected [3, 5]")
    yield Refusal("mask-shape", [_X, [blank(BOOL, [5])], out], "expected [4]")
    yield Refusal("rank-9", [_X, [blank(I64, [1] * 8)], out], "has rank 9")
    yield Refusal("blocked", [blocked(_X), [_VECTOR], out], "convert it to ND")


for _spec, _reference, _samples, _refusals in (
    (gathers.GatherV2, reference.gather_v2, gather_v2_samples, gather_v2_refusals),
    (gathers.IndexSelect, reference.index_select, index_select_samples, index_select_refusals),
    (gathers.Embedding, reference.embedding, embedding_samples, embedding_refusals),
    (gathers.Gather, reference.gather, gather_samples, gather_refusals),
    (advanced.Index, reference.index, index_samples, index_refusals),
):
    register(Record(_spec, _reference, _samples, _refusals, rounds_to=()))
