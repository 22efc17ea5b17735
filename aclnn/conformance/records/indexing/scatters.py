from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from aclnn.conformance.record import Record, Refusal, Sample, arguments_of, register
from aclnn.conformance.records.accepted import dtypes
from aclnn.conformance.records.indexing.gathers import subscripts
from aclnn.conformance.records.indexing.inputs import absent, elements, positions
from aclnn.conformance.records.terms import BF16, BOOL, F16, F32, I32, I64, blank
from aclnn.ops.indexing import advanced, scatters, slice_updates
from aclnn.reference.indexing import scatters as reference
from aclnn.reference.values import Values
from executor import Chip, DType, Format, Spec
from executor.status import INNER_NULLPTR, NOT_IMPLEMENTED, PARAM_NULLPTR

Case = tuple[DType, Sequence[int], int, Sequence[int]]

_X, _VECTOR, _ROWS = blank(F32, (4, 5)), blank(I64, [3]), blank(F32, (3, 5))
_ONE, _IMAGINARY = Values.of(F32, 1), Values.of(DType.COMPLEX64, 1j)


def source_samples(spec: type[Spec], chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    adds = spec is slice_updates.IndexAdd
    accepted = dtypes(chip, "B") if adds else dtypes(chip, "B C", "UINT32 UINT64")
    cases: list[Case] = [(dtype, (3, 7, 10), i % 3, [9]) for i, dtype in enumerate(accepted)]
    cases += [(F32, (), 0, ()), (F32, (4, 3), -1, ()), (F32, (4, 3), 0, [0]), (F32, (9, 1), 0, [5])]
    cases += [(F16, (3, 90, 4), 1, [6]), (F16, (5, 4), 0, [6])]
    for number, (dtype, shape, dim, index_shape) in enumerate(cases):
        index = positions(
            rng, index_shape, shape[dim] if shape else 1, (I64, I32)[number % 2], False
        )
        sizes = [index.codes.size if i == dim % len(shape) else n for i, n in enumerate(shape)]
        x, source = elements(rng, dtype, shape), elements(rng, dtype, sizes)
        alpha, out = Values.of(DType.DOUBLE, (2.3, 1, -3)[number % 3]), blank(dtype, shape)
        arguments = arguments_of(
            spec, x=x, dim=dim, index=index, source=source, alpha=alpha, out=out
        )
        yield Sample(f"{dtype}-{list(shape)}-{list(index_shape)}", arguments)


def source_refusals(spec: type[Spec], chip: Chip) -> Iterator[Refusal]:
    def call(**changes: object) -> list[object]:
        usual = {"x": _X, "dim": 0, "index": _VECTOR, "source": _ROWS, "alpha": _ONE, "out": _X}
        return arguments_of(spec, **{**usual, **changes})

    wide = blank(DType.UINT16, (4, 5))
    yield Refusal("null", call(source=None), "source is null", PARAM_NULLPTR)
    yield Refusal("dtype", call(x=wide, out=wide), "is UINT16")
    yield Refusal("source-dtype", call(source=blank(F16, (3, 5))), "source is FLOAT16")
    yield Refusal("index-dtype", call(index=blank(F32, [3])), "index is FLOAT")
    yield Refusal("index-rank", call(index=blank(I64, (3, 1))), "has rank 2")
    yield Refusal("dim", call(dim=-3), "dim is -3")
    yield Refusal("source-shape", call(source=_X), "source has shape [4, 5]; expected [3, 5]")
    yield Refusal("0-d-source", call(source=blank(F32, ())), "source has shape []")
    yield Refusal("out-shape", call(out=_ROWS), "has shape [3, 5]; expected [4, 5]")
    if spec is slice_updates.IndexCopy:
        yield Refusal("formats", call(out=replace(_X, format=Format.NCL)), "has format NCL")


def fill_samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    accepted = dtypes(chip, "FLOAT FLOAT16 INT32 INT64 BOOL" + " BF16" * (chip is Chip.A2), "B")
    cases: list[Case] = [(dtype, (3, 4, 5), i % 3, (2, -3, 2)) for i, dtype in enumerate(accepted)]
    cases += [(F32, (), -1, [-1]), (F32, (2, 3), 0, ()), (F32, (0, 3), 7, [99])]
    for dtype, shape, dim, index in cases:
        value = Values.of(I64, 2**24 + 1) if dtype is I64 else Values.of(DType.DOUBLE, -2.7)
        arguments = [elements(rng, dtype, shape), dim, tuple(index), value, blank(dtype, shape)]
        yield Sample(f"{dtype}-{list(shape)}", arguments)


def fill_refusals(chip: Chip) -> Iterator[Refusal]:
    yield Refusal("null", [_X, 0, None, _ONE, _X], "index is null", PARAM_NULLPTR)
    yield Refusal("dim", [_X, 2, (0,), _ONE, _X], "dim is 2")
    yield Refusal("complex", [_X, 0, (0,), _IMAGINARY, _X], "expected a real number")
    yield Refusal("out-shape", [_X, 0, (0,), _ONE, _ROWS], "out has shape [3, 5]")
    for index in 4, -5:
        message = f"index holds {index}, but axis 0 has extent 4"
        yield Refusal(f"index-{index}", [_X, 0, (0, index), _ONE, _X], message)
    if chip is not Chip.A950:
        x = blank(DType.INT8, [2])
        yield Refusal("int8", [x, 0, (0,), _ONE, x], "self is INT8")


def put_samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    accepted = dtypes(chip, "B BF16")
    for number, (name, (indices, shape)) in enumerate(list(subscripts(rng).items()) * 2):
        dtype = accepted[number % len(accepted)]
        values = elements(rng, dtype, (shape, shape[1:], ())[number // 2 % 3])
        x = elements(rng, dtype, (4, 5, 6, 3))
        yield Sample(f"{dtype}-{name}", [x, indices, values, number % 2 == 1, False])
    x, few = elements(rng, BF16, (200, 3, 2)), [positions(rng, [20], 2), positions(rng, [1], 3)]
    yield Sample("sparse-sums", [x, few, elements(rng, BF16, (20, 2)), True, True])
    if chip is Chip.A950:
        wide, many = blank(BF16, [270_000]), positions(rng, [33_000], 270_000)
        yield Sample(
            "split-sparse-sums", [wide, [many], elements(rng, BF16, [33_000]), True, False]
        )
    mask = elements(rng, BOOL, (200, 3))
    yield Sample("one-value", [x, [mask], elements(rng, BF16, ()), True, False])
    yield Sample("all-absent", [x, [absent()], elements(rng, BF16, ()), False, False])


def put_refusals(chip: Chip) -> Iterator[Refusal]:
    def call(indices: Sequence[Values | None], values: Values = _ROWS) -> list[object]:
        return [_X, indices, values, False, False]

    yield Refusal("null-item", call([None]), "indices[0] is null", PARAM_NULLPTR)
    yield Refusal("values-dtype", call([_VECTOR], blank(F16, [5])), "values is FLOAT16")
    yield Refusal("uint8", call([blank(DType.UINT8, [4])]), "indices[0] is UINT8")
    yield Refusal("too-many", call([_VECTOR] * 3), "covers 3 axes")
    yield Refusal("beside-a-mask", call([blank(BOOL, [4]), _VECTOR]), "expected [5]")
    yield Refusal("values-shape", call([_VECTOR], _X), "broadcast to [3, 5]", INNER_NULLPTR)


def scatter_samples(spec: type[Spec], chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    accepted = dtypes(chip, "B C")
    cases: list[Case] = [(dtype, (4, 6, 5), i % 3, (3, 6, 4)) for i, dtype in enumerate(accepted)]
    cases += [(F32, (), 0, ()), (F32, (2, 3), 1, (2, 300)), (F32, (2, 3), 9, [0])]
    cases += [(F16, (90, 3), 0, (9, 2))]
    if chip is Chip.A950 and spec is scatters.Scatter:
        cases += [
            (F32, [3], 0, ()),
            (F32, (30, 601), 0, (200, 601)),
            (I32, (500, 9), 1, (500, 200)),
        ]
    for number, (dtype, shape, dim, index_shape) in enumerate(cases):
        extent = shape[dim] if dim < len(shape) else 1
        reduce = (0, 1, 2, -1, 3, 4)[
            (number + list(Chip).index(chip)) % (4 if dtype.is_complex else 6)
        ]
        arguments = arguments_of(
            spec,
            x=elements(rng, dtype, shape),
            dim=dim,
            index=positions(rng, index_shape, extent, (I64, I32)[number % 2]),
            src=elements(rng, dtype, [size + number % 2 for size in index_shape]),
            value=Values.of(DType.DOUBLE, -1.7),
            reduce=reduce,
            out=blank(dtype, shape),
        )
        yield Sample(f"{dtype}-{list(shape)}-{list(index_shape)}", arguments)


def scatter_refusals(spec: type[Spec], chip: Chip) -> Iterator[Refusal]:
    def call(**changes: object) -> list[object]:
        usual = {"x": _X, "dim": 0, "index": blank(I64, (3, 5)), "src": _ROWS, "out": _X}
        return arguments_of(spec, **{**usual, "value": _ONE, "reduce": 0, **changes})

    wide = blank(DType.UINT16, (4, 5))
    yield Refusal("null", call(index=None), "index is null", PARAM_NULLPTR)
    yield Refusal("dtype", call(x=wide, out=wide), "self is UINT16")
    yield Refusal("index-dtype", call(index=_ROWS), "index is FLOAT")
    yield Refusal("dim", call(dim=2), "dim is 2")
    yield Refusal("ranks", call(index=_VECTOR), "expected rank 2")
    yield Refusal("larger", call(index=blank(I64, (3, 6))), "larger than self")
    yield Refusal("out-shape", call(out=_ROWS), "out has shape [3, 5]")
    yield Refusal("0-d-out", call(out=blank(F32, ())), "out has shape []", INNER_NULLPTR)
    if chip is not Chip.A950:
        vector, index = blank(F32, [3]), blank(I64, ())
        yield Refusal("0-d-index", call(x=vector, out=vector, index=index), "expected rank 1")
    if spec is scatters.ScatterValue:
        yield Refusal("complex", call(value=_IMAGINARY), "expected a real number")
    else:
        yield Refusal("src-dtype", call(src=blank(F16, (3, 5))), "src is FLOAT16")
        yield Refusal("small-src", call(src=blank(F32, (2, 5))), "larger than src")
    if spec is not scatters.ScatterAdd:
        yield Refusal("mean", call(reduce=5), "the mean", NOT_IMPLEMENTED)


def one_hot_samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    kinds = dtypes(chip, "INT32 INT64", "UINT8")
    accepted = dtypes(chip, "FLOAT16 FLOAT INT32 INT64", "INT8 UINT8")
    cases: list[tuple[DType, Sequence[int], int, int]]
    cases = [(dtype, (3, 4), 6, number % 4 - 1) for number, dtype in enumerate(accepted)]
    cases += [(F32, (), 3, 0), (F32, [2], 0, -1), (F32, [0], 2, -1)]
    for number, (dtype, shape, classes, axis) in enumerate(cases):
        x = positions(rng, shape, max(classes, 1), kinds[number % len(kinds)], wraps=False)
        on, off = elements(rng, dtype, (2, 2)), elements(rng, dtype, [1])
        result = list(shape)
        result.insert(len(shape) if axis < 0 else axis, classes)
        yield Sample(f"{dtype}-{result}", [x, classes, on, off, axis, blank(dtype, result)])


def one_hot_refusals(chip: Chip) -> Iterator[Refusal]:
    one, double = blank(F32, [1]), blank(DType.DOUBLE, (3, 5))
    yield Refusal("null", [_VECTOR, 5, None, one, -1, _ROWS], "onValue is null", PARAM_NULLPTR)
    yield Refusal("dtype", [blank(F32, [3]), 5, one, one, -1, _ROWS], "self is FLOAT")
    yield Refusal("out-dtype", [_VECTOR, 5, double, double, -1, double], "out is DOUBLE")
    yield Refusal("off-dtype", [_VECTOR, 5, one, _VECTOR, -1, _ROWS], "offValue is INT64")
    yield Refusal("classes", [_VECTOR, -1, one, one, -1, _ROWS], "numClasses is -1")
    yield Refusal("no-classes", [absent(I64), 0, one, one, -1, _ROWS], "numClasses is 0")
    yield Refusal("axis", [_VECTOR, 5, one, one, -2, _ROWS], "axis is -2")
    yield Refusal("out-shape", [_VECTOR, 5, one, one, 0, _ROWS], "expected [5, 3]")


_exact = partial(Record, rounds_to=())
register(
    _exact(slice_updates.IndexFillTensor, reference.index_fill_tensor, fill_samples, fill_refusals)
)
register(_exact(advanced.IndexPutImpl, reference.index_put_impl, put_samples, put_refusals))
register(_exact(scatters.OneHot, reference.one_hot, one_hot_samples, one_hot_refusals))
for _spec, _reference, _samples, _refusals in (
    (slice_updates.IndexCopy, reference.index_copy, source_samples, source_refusals),
    (slice_updates.IndexAdd, reference.index_add, source_samples, source_refusals),
    (scatters.Scatter, reference.scatter, scatter_samples, scatter_refusals),
    (scatters.ScatterAdd, reference.scatter_add, scatter_samples, scatter_refusals),
    (scatters.ScatterValue, reference.scatter_value, scatter_samples, scatter_refusals),
):
    register(_exact(_spec, _reference, partial(_samples, _spec), partial(_refusals, _spec)))
