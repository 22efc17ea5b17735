from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np

from aclnn.conformance.inputs import edge_values
from aclnn.conformance.placement import Stored, Strided
from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.matmul.float_operands import (
    halves_of,
    in_nz,
    matrices,
    mixtures,
    name_of,
)
from aclnn.conformance.records.terms import BF16, F16, F32, INVALID, blank
from aclnn.ops.matmul.float_matmul import matmul as specs
from aclnn.reference.matmul.float_matmul import matmul
from aclnn.reference.values import Values
from executor import Chip, DType, Spec
from executor.status import INNER_NULLPTR, PARAM_NULLPTR
from executor.tensor import Shape

_Shapes = list[tuple[Shape, Shape]]

_MM: _Shapes = [
    ((1, 70), (70, 131)), ((13, 259), (259, 35)), ((5, 1), (1, 9)), ((37, 20), (20, 1)),
    ((3, 0), (0, 4)), ((0, 3), (3, 4)),
]  # fmt: skip
_BATCHED: _Shapes = [
    ((3, 5, 20), (3, 20, 7)), ((1, 5, 20), (3, 20, 7)), ((3, 1, 20), (1, 20, 70)),
    ((2, 3, 1), (2, 1, 4)), ((2, 9, 6), (2, 6, 1)), ((2, 3, 0), (2, 0, 4)), ((0, 3, 2), (0, 2, 4)),
]  # fmt: skip
_ANY: _Shapes = [
    ((37,), (37,)), ((0,), (0,)), ((9,), (9, 5)), ((5, 9), (9,)), ((9,), (2, 9, 5)),
    ((2, 3, 5, 9), (9,)), ((2, 3, 5, 9), (9, 4)), ((1, 2, 3, 1, 16), (1, 2, 1, 16, 70)),
    ((2, 1, 2, 1, 3, 5), (3, 1, 2, 5, 4)), ((2, 1), (1,)), ((3, 0), (0,)),
]  # fmt: skip
_MV: _Shapes = [((37, 50), (50,)), ((1, 9), (9,)), ((5, 1), (1,)), ((3, 0), (0,)), ((0, 3), (3,))]


def _of_shapes(shapes: _Shapes, chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    for index, (left, right) in enumerate(shapes):
        dtype = [F32, *halves_of(chip)][index % (1 + len(halves_of(chip)))]
        out = blank(dtype, np.matmul(np.empty(left, bool), np.empty(right, bool)).shape)
        operands = matrices(rng, dtype, *left), matrices(rng, dtype, *right)
        yield Sample(f"{name_of(left, right)}-{dtype}", [*operands, out, 1])


def _with_nz(batch: Shape, chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    for index, (m, transposed) in enumerate(product((1, 7), (False, True))):
        dtype = halves_of(chip)[-(index // 2)]
        out = F32 if transposed and chip is not Chip.A310P else dtype
        weight = in_nz(matrices(rng, dtype, *batch, 37, 83), transposed)
        arguments = [matrices(rng, dtype, *batch, m, 37), weight, blank(out, (*batch, m, 83)), 0]
        yield Sample(f"nz-{m}-rows-{dtype}{'-transposed' * transposed}", arguments)


def mm_samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    yield from _of_shapes(_MM, chip, rng)
    yield from _with_nz((), chip, rng)
    for left, right, out, mode in mixtures(chip, step=7):
        operands = matrices(rng, left, 6, 19), matrices(rng, right, 19, 5)
        yield Sample(f"{left}-{right}-{out}-mode{mode}", [*operands, blank(out, (6, 5)), mode])
    edges = edge_values(F32).codes
    column = Values(F32, np.stack([edges, np.zeros_like(edges)], axis=1))
    for mode in 1, 2:
        arguments = [column, Values.of(F32, [[1, -1], [1, 1]]), blank(F32, column.shape), mode]
        yield Sample(f"edges-mode{mode}", arguments)
    if chip is Chip.A950:
        for m in 1, 40:
            weight = Strided.transposed(matrices(rng, F16, 520, 300))
            arguments = [matrices(rng, F32, m, 520), weight, blank(F32, (m, 300)), 2]
            yield Sample(f"threads-{m}-rows", arguments, strided=False)


def matmul_samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    yield from _of_shapes(_ANY, chip, rng)
    yield from _with_nz((1, 1), chip, rng)
    x, mat2 = matrices(rng, F16, 4, 9), matrices(rng, F32, 9, 6)
    yield Sample("reshaped-out", [x, mat2, blank(F16, (2, 12)), 2])
    yield Sample("mixed-vectors", [matrices(rng, F16, 9), matrices(rng, F32, 9), blank(F32, ()), 2])


def matmul_nz_samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    yield from _with_nz((), chip, rng)
    for transposed in (False, True) if chip is Chip.A2 else ():
        weight = in_nz(matrices(rng, F32, 37, 21), transposed)
        arguments = [matrices(rng, F32, 2, 37), weight, blank(F32, (2, 21)), 3]
        yield Sample(f"float{'-transposed' * transposed}", arguments)


def batch_samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    yield from _of_shapes(_BATCHED, chip, rng)
    yield from _with_nz((2,), chip, rng)


def refusals(spec: type[Spec], chip: Chip) -> Iterator[Refusal]:
    is_batched, needs_nz = issubclass(spec, specs.BatchMatMul), spec.api.endswith("Nz")
    batch, columns = (2,) * is_batched, () if spec is specs.Mv else (6,)
    second = "vec" if spec is specs.Mv else "mat2"

    def weight(dtype: DType = F16, k: int = 5, nz: bool = needs_nz) -> Values:
        values = blank(dtype, (*batch, k, *columns))
        return in_nz(values) if nz else values

    valid = {"x": blank(F16, (*batch, 4, 5)), "mat2": weight()}
    valid["out"] = blank(F16, (*batch, 4, *columns))

    def refusal(
        name: str, mentions: str, status: int = INVALID, mode: int = 0, **changes: object
    ) -> Refusal:
        return Refusal(name, [*{**valid, **changes}.values(), mode], mentions, status)

    yield refusal("null-self", "self is null", PARAM_NULLPTR, x=None)
    if chip not in spec.chips:
        yield refusal("chip", "does not have this API")
        return
    yield refusal("integers", f"{second} is INT8", mat2=weight(DType.INT8))
    yield refusal("k", "differ in k, which is 5 and 7", mat2=weight(k=7))
    yield refusal("mode", "cubeMathType is 5", mode=5)
    yield refusal("rank", "has rank 7", x=blank(F16, (1, 1, 1, 1, 1, 4, 5)))
    late = issubclass(spec, specs.Matmul)
    yield refusal(
        "out", "out has shape [3]", INNER_NULLPTR if late else INVALID, out=blank(F16, [3])
    )
    if chip is Chip.A950:
        yield refusal("float-product", "Ascend910B or Ascend310P would" * (not is_batched), mode=-1)
    if chip is Chip.A310P:
        yield refusal("bfloat16", "self is BF16", x=blank(BF16, valid["x"].shape))
        yield refusal("keep-float", "FLOAT only as FLOAT16", x=blank(F32, valid["x"].shape))
        yield refusal("float-add", "cubeMathType is 4", mode=4)
    if is_batched:
        yield refusal("batches", "must be equal or 1", x=blank(F16, (3, 4, 5)))
        narrow = {"x": blank(F16, (2, 4, 1)), "mat2": weight(k=1, nz=True)}
        yield refusal("nz-of-one-row", "k or n of 1", INVALID, 0, **narrow)
    if is_batched or late:
        yield refusal("nz-self", "self has the blocked format", x=in_nz(valid["x"]))
    if late and chip is not Chip.A310P:
        yield refusal("nz-of-other-half", "make them agree", mat2=weight(BF16, nz=True))
    if needs_nz:
        yield refusal("nd-weight", "expected FRACTAL_NZ", mat2=weight(nz=False))
        yield refusal("flat-storage", "storage shape [512]", mat2=Stored.within((512,), weight()))
    if needs_nz and chip is Chip.A950:
        yield refusal("float-self", "self is FLOAT", x=blank(F32, valid["x"].shape))
        other = blank(BF16, valid["out"].shape)
        yield refusal(
            "other-half-out", "out is BF16", INNER_NULLPTR if late else INVALID, out=other
        )
    if spec is specs.Mv:
        yield refusal("mixed", "out is FLOAT; expected FLOAT16", out=blank(F32, [4]))


for spec, samples in (
    (specs.Mm, mm_samples),
    (specs.Matmul, matmul_samples),
    (specs.MatmulWeightNz, matmul_nz_samples),
    (specs.BatchMatMul, batch_samples),
    (specs.BatchMatMulWeightNz, partial(_with_nz, (2,))),
    (specs.Mv, partial(_of_shapes, _MV)),
):
    reference = partial(matmul, for_nz=spec.api.endswith("Nz"))
    register(Record(spec, reference, samples, partial(refusals, spec), lambda *_: False))
