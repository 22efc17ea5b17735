from collections.abc import Iterator

from aclnn.conformance.inputs import random_between
from aclnn.conformance.record import Refusal, Sample
from aclnn.conformance.records.shape.calls import FLOAT8S, Calls, X, any_bits, tagged, taking
from aclnn.conformance.records.terms import BOOL, F16, F32, F64, I8, I32, U8, Rng, blank
from aclnn.ops.shape.joins import Cat, Stack
from aclnn.reference.shape import moves
from aclnn.reference.values import Values
from executor import Chip, DType, Format
from executor.status import INNER_NULLPTR, PARAM_NULLPTR

ABSENT = blank(I8, [0])


def _pair(x: Values) -> list[object]:
    return [[x, Values(x.dtype, x.codes[::-1])], -1]


def _mixed(rng: Rng, *dtypes: DType) -> list[Values]:
    return [random_between(rng, dtype, (2, 3), -3000, 3000) for dtype in dtypes]


def cat_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    def parts(*shapes: tuple[int, ...]) -> list[Values]:
        return [any_bits(rng, F32, shape) for shape in shapes]

    yield Sample("cache", [parts((1, 3, 9, 8), (1, 3, 1, 8)), -2, blank(F32, (1, 3, 10, 8))])
    yield Sample("lone", [parts((2, 3)), 0, blank(F32, (2, 3))])
    yield Sample("dropped", [[ABSENT, *parts((2, 3), (2, 0), (2, 1))], 1, blank(F32, (2, 4))])
    yield Sample("all-dropped", [[ABSENT], 7, X])
    yield Sample("no-tensors", [[], 0, X])
    yield Sample("all-empty", [parts((0, 2), (0, 3)), 1, X])
    yield Sample("one-element", [parts((1, 1), (0, 1)), 0, blank(F32, ())])
    yield Sample("many", [parts(*((2, n % 3) for n in range(90))), 1, blank(F32, (2, 90))])
    yield Sample("split", [parts((300, 301), (300, 333)), 1, blank(F32, (300, 634))])
    yield Sample("split-short-rows", [parts((20_000, 1), (20_000, 3)), 1, blank(F32, (20_000, 4))])
    yield Sample("promoted", [_mixed(rng, I8, U8, BOOL), 0, blank(DType.INT16, (6, 3))])
    yield Sample("rounded-on-the-way", [_mixed(rng, I32, F16), 0, blank(F64, (4, 3))])
    labelled = [
        tagged(x, Format.NCL) for x in (*parts((1, 2, 3), (2, 2, 3)), blank(F32, (3, 2, 3)))
    ]
    yield Sample("labelled", [labelled[:2], 0, labelled[2]])


def cat_refusals(chip: Chip) -> Iterator[Refusal]:
    out = blank(F32, (6, 4))
    yield Refusal("null-list", [None, 0, out], "tensors is null", PARAM_NULLPTR)
    yield Refusal("null-item", [[X, None], 0, out], "tensors[1] is null", PARAM_NULLPTR)
    yield Refusal("0-d", [[blank(F32, ())] * 2, 0, blank(F32, [2])], "has rank 0")
    yield Refusal("dim", [[X, X], 2, out], "dim is 2; expected -2 to 1")
    yield Refusal("extent", [[X, blank(F32, (3, 5))], 0, out], "tensors[1] has shape [3, 5]")
    yield Refusal("rank", [[X, blank(F32, [3])], 1, out], "tensors[1] has shape [3]")
    yield Refusal("formats", [[X, tagged(X, Format.NC)], 0, out], "tensors[1] has format NC")
    yield Refusal("out-format", [[X, X], 0, tagged(out, Format.NC)], "out has format NC")
    yield Refusal("blocked", [[tagged(X)] * 2, 0, tagged(out)], "blocked format")
    yield Refusal("lone-misfit", [[X, blank(F32, (0, 4))], 0, out], "[6, 4]", INNER_NULLPTR)
    if chip is Chip.A950:
        yield Refusal("no-common", [[X, blank(DType.UINT16, X.shape)], 0, out], "no common dtype")


def stack_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    for shape, dim, result in ((), 0, [3]), ((2, 5), -3, (3, 2, 5)), ((2, 5), 1, (2, 3, 5)):
        tensors = [any_bits(rng, F16, shape) for _ in range(3)]
        yield Sample(f"{list(shape)}-{dim}", [tensors, dim, blank(F16, result)])
    yield Sample("one-element", [[any_bits(rng, F32, [1])], 0, blank(F32, [1])])
    yield Sample("empty", [[blank(F32, [0])] * 2, 0, blank(F32, (2, 0))])
    yield Sample("promoted", [_mixed(rng, I32, F16), 0, blank(F32, (2, 2, 3))])


def stack_refusals(chip: Chip) -> Iterator[Refusal]:
    out = blank(F32, (2, 3, 4))
    yield Refusal("null-list", [None, 0, out], "tensors is null", INNER_NULLPTR)
    yield Refusal("null-out", [[X, X], 0, None], "out is null", INNER_NULLPTR)
    yield Refusal("null-item", [[X, None], 0, out], "tensors[1] is null", PARAM_NULLPTR)
    yield Refusal("no-tensors", [[], 0, out], "empty list")
    yield Refusal("dim", [[X, X], -4, out], "dim is -4; expected -3 to 2")
    yield Refusal("shapes", [[X, blank(F32, (4, 3))], 0, out], "tensors[1] has shape [4, 3]")


_CAT = taking("B COMPLEX64", f"U {FLOAT8S} FLOAT8_E8M0 FLOAT4_E2M1 FLOAT4_E1M2")
Calls(Cat, moves.cat, _CAT, _pair, (3, 8), "tensors[0]").register(cat_samples, cat_refusals)
Calls(Stack, moves.stack, taking("B U C"), _pair, (3, 4, 2), "tensors[0]").register(
    stack_samples, stack_refusals
)
