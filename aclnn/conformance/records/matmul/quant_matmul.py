from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, product

import numpy as np

from aclnn.conformance.inputs import edge_values, random_scales, random_values
from aclnn.conformance.placement import Stored, Strided
from aclnn.conformance.record import Record, Refusal, Sample, arguments_of, register
from aclnn.conformance.records.matmul import low_bit_modes
from aclnn.conformance.records.terms import BF16, E4M3, E5M2, F16, F32, I8, I32, blank
from aclnn.ops.matmul.quant_matmul.dtypes import PLAIN
from aclnn.ops.matmul.quant_matmul.specs import (
    QuantMatmulV3,
    QuantMatmulV4,
    QuantMatmulV5,
    QuantMatmulWeightNz,
)
from aclnn.reference.matmul import quant_matmul as reference
from aclnn.reference.values import Values
from executor import Chip, DType, Format, Spec
from executor.status import PARAM_INVALID, PARAM_NULLPTR
from executor.tensor import Shape

WORD = DType.UINT64
NZ = Format.FRACTAL_NZ

_ABSENT = dict.fromkeys(["x1_scale", "y_scale", "x1_offset", "x2_offset", "y_offset", "bias"])
_BATCHES: list[tuple[Shape, Shape]] = [
    ((3,), ()), ((), (2,)), ((2,), (2,)), ((2, 1), (3,)), ((2, 3), (2, 1)),
    ((2, 1, 2, 3), (2, 1, 1)),
]  # fmt: skip


class _Calls:
    """Makes calls that one API accepts on one chip, with any of their arguments replaced."""

    def __init__(self, spec: type[Spec], chip: Chip, rng: np.random.Generator) -> None:
        self.spec, self.chip, self.rng = spec, chip, rng
        self.has_x1_scale = spec is not QuantMatmulV3
        self.has_v5_parameters = spec in (QuantMatmulV5, QuantMatmulWeightNz)
        self.needs_nz = spec is QuantMatmulWeightNz
        self.takes_nz = not (spec is QuantMatmulV5 and chip is Chip.A950)

    def arguments(
        self,
        m: int = 5,
        k: int = 40,
        n: int = 7,
        *,
        batches: tuple[Shape, Shape] = ((), ()),
        dtypes: Sequence[DType] = (I8, I8),
        y: DType = F16,
        nz: bool = False,
        transposes: Sequence[bool] = (False, True),
        **changes: object,
    ) -> list[object]:
        x1, x2 = (
            random_values(self.rng, dtype, batch + (shape[::-1] if transposed else shape), spread=2)
            for dtype, batch, shape, transposed in zip(
                dtypes, batches, ((m, k), (k, n)), transposes, strict=True
            )
        )
        fields = {
            **_ABSENT,
            "x1": x1,
            "x2": self.weight(x2, nz),
            "x2_scale": self.values(WORD, [n]),
            "transpose_x1": transposes[0],
            "transpose_x2": transposes[1],
            "group_size": 0,
            "out": blank(y, (*np.broadcast_shapes(*batches), m, n)),
        }
        return arguments_of(self.spec, **{**fields, **changes})

    def weight(self, x2: Values, nz: bool = False) -> Values:
        return replace(x2, format=NZ) if nz or self.needs_nz else x2

    def values(self, dtype: DType | None, shape: Sequence[int]) -> Values | None:
        if dtype is None:
            return None
        if dtype is I32:
            return Values.of(I32, self.rng.integers(-50000, 50000, shape))
        if dtype not in (WORD, DType.INT64):
            return random_scales(self.rng, dtype, shape)
        return self.words(Values.of(F32, self.rng.uniform(-0.01, 0.01, shape)), dtype)

    def words(self, scales: Values, dtype: DType = WORD) -> Values:
        """With any offset, signed or not, and junk in the bits that are ignored."""
        upper = self.rng.integers(0, 2**15, scales.shape)
        return Values.of(dtype, upper << 32 | scales.codes.view(np.uint32))


def samples(spec: type[Spec], chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    calls = _Calls(spec, chip, rng)
    for name, arguments in (*_dtypes(calls), *_layouts(calls), *_special_values(calls)):
        # Strides can make x1 count as transposed, which some calls with an NZ x2 must not be.
        yield Sample(name, arguments, strided=not (calls.needs_nz and "FLOAT8" in name))
    yield from low_bit_modes.samples(spec, chip, rng)


_Named = Iterator[tuple[str, list[object]]]


def _dtypes(calls: _Calls) -> _Named:
    """Each combination that the chip lists, with scales for the tensor and for each column."""
    for row in (row for row in PLAIN if DType.INT4 not in row.x1):
        pairs = cycle(
            [(E4M3, E4M3)] if calls.needs_nz and E5M2 in row.x1 else product(row.x1, row.x2)
        )
        offsets = cycle(row.x2_offset)
        for scale, token, y, bias, count in product(*row[3:7], (1, 37)):
            if calls.chip not in row.chips or (token is not None and not calls.has_x1_scale):
                continue
            x1, x2 = next(pairs)
            assert x1 is not None and x2 is not None and y is not None
            yield (
                f"{x1}-{x2}-{count}-{scale}-{token}-{bias}-to-{y}",
                calls.arguments(
                    n=37,
                    dtypes=(x1, x2),
                    y=y,
                    x2_scale=calls.values(scale, [count]),
                    x1_scale=calls.values(token, [1 if x1 is not I8 and count == 1 else 5]),
                    x2_offset=calls.values(next(offsets), [count]),
                    bias=calls.values(bias, [37]),
                ),
            )


def _layouts(calls: _Calls) -> _Named:
    chip, call = calls.chip, calls.arguments
    formats = [True] if calls.needs_nz else [False, True] if calls.takes_nz else [False]
    for nz, *transposes in product(formats, *[(False, True)] * 2):
        if nz and chip is Chip.A310P and not transposes[1]:
            continue
        label = f"{'nz' if nz else 'nd'}-transposes-{transposes}"
        for m, k, n in (1, 67, 130), (2, 64, 64), (19, 290, 131):
            yield f"{m}x{k}x{n}-{label}", call(m, k, n, nz=nz, transposes=transposes)
    for batches in _BATCHES:
        token = {"x2_scale": calls.values(F32, [7]), "x1_scale": calls.values(F32, [5])}
        scales = token if calls.has_x1_scale else {}
        yield f"batches-{batches}", call(batches=batches, **scales)  # type: ignore[arg-type]
    for batches in _BATCHES[:3]:
        size = max(batches)[0]
        yield f"batch-bias-{batches}", call(batches=batches, bias=calls.values(I32, [size, 1, 7]))
    view = Strided.transposed(calls.weight(random_values(calls.rng, I8, (40, 7))))
    yield "transposed-view", call(x2=view, transposes=(False, False))
    yield "out-m-1-n", call(out=blank(F16, (5, 1, 7)))
    yield "labelled", call(x1=replace(random_values(calls.rng, I8, (5, 40)), format=Format.NCL))
    if calls.has_v5_parameters:
        yield "empty-y-scale", call(y_scale=blank(WORD, [0]))
    if chip is Chip.A950:
        yield "no-rows", call(m=0, x2_scale=blank(F16, [3]))
        yield "no-batches", call(batches=((0,), ()))
        if not calls.needs_nz:
            yield "no-columns", call(n=0)
    elif calls.spec is QuantMatmulV5:
        yield "group-size-ignored", call(group_size=128)
    else:
        yield "scale-as-a-row", call(x2_scale=calls.values(WORD, [1, 7]))


def _special_values(calls: _Calls) -> _Named:
    call, edges = calls.arguments, edge_values(F32)
    n = edges.codes.size
    small = Values.of(I8, np.arange(-3, 4).reshape(7, 1) * [1, 0])
    ones = calls.weight(Values.of(I8, np.ones((n, 2), int)))
    tiny = partial(call, 7, 2, n, x1=small, x2=ones)
    for y in (F16, I8, BF16) if calls.chip is Chip.A950 else (F16, I8):
        yield f"edge-words-{y}", tiny(y=y, x2_scale=calls.words(edges))
    if calls.has_x1_scale:
        yield "edge-scales", tiny(x2_scale=edges, x1_scale=calls.values(F32, [7]))
    if calls.chip is not Chip.A310P:
        ends = Values.of(I32, np.resize([2**31 - 1, -(2**31)], n))
        yield "bias-wraps", tiny(y=I32, x2_scale=edges, bias=ends)
    if calls.chip is Chip.A950:
        for dtype in (E4M3, DType.HIFLOAT8) if calls.needs_nz else (E4M3, E5M2, DType.HIFLOAT8):
            codes = Values(dtype, (np.arange(256)[:, None] * [1, 0]).astype(np.uint8))
            one = Values.of(WORD, [0x3F800000])
            weight = calls.weight(codes)
            yield f"every-{dtype}", call(256, 2, 256, y=F32, x1=codes, x2=weight, x2_scale=one)


def refusals(spec: type[Spec], chip: Chip) -> Iterator[Refusal]:
    calls = _Calls(spec, chip, np.random.default_rng(0))
    for name, mentions, arguments in (
        *_wrong_shapes(calls),
        *_wrong_dtypes(calls),
        *_wrong_formats(calls),
    ):
        yield Refusal(name, arguments, mentions)
    for field in "x1", "x2", "x2_scale", "out":
        arguments = calls.arguments(**{field: None})  # type: ignore[arg-type]
        yield Refusal(f"null-{field}", arguments, "is null", PARAM_NULLPTR)
    if calls.has_v5_parameters:
        status = PARAM_INVALID if calls.needs_nz else PARAM_NULLPTR
        for field in "y_scale", "x1_offset", "y_offset":
            arguments = calls.arguments(**{field: blank(F32, [7])})  # type: ignore[arg-type]
            yield Refusal(field, arguments, "is given; expected null", status)
    yield from low_bit_modes.refusals(spec, chip)


_Refused = Iterator[tuple[str, str, list[object]]]


def _wrong_shapes(calls: _Calls) -> _Refused:
    chip, call = calls.chip, calls.arguments
    yield "vector", "x1 [40] has rank 1", call(x1=blank(I8, [40]))
    yield "rank-7", "expected rank 2 to 6", call(batches=((), (1,) * 5))
    yield "k", "x1 has k = 41 and x2 has k = 40", call(x1=blank(I8, (5, 41)))
    yield "batches", "do not broadcast", call(batches=((), (2,)), x1=blank(I8, (3, 5, 40)))
    yield "scale-length", "has shape [5]; expected [1]", call(x2_scale=blank(WORD, [5]))
    yield "bias-row", "bias has shape [1, 7]; expected [7]", call(bias=blank(I32, (1, 7)))
    yield "one-bias", "bias has shape [1]", call(bias=blank(I32, [1]))
    two_axes = call(batches=((1, 2), ()), bias=blank(I32, (2, 1, 7)))
    yield "batch-bias", "bias has shape [2, 1, 7]", two_axes
    yield "offset-length", "has shape [3]", call(y=I8, x2_offset=blank(F32, [3]))
    yield "out-shape", "out has shape [7, 5]; expected [5, 7]", call(out=blank(F16, (7, 5)))
    yield "no-depth", "is empty", call(k=0)
    if calls.has_x1_scale:
        for shape in [1], [2, 5], [10]:
            token = blank(F32, shape)
            arguments = call(batches=((2,), ()), x2_scale=blank(F32, [7]), x1_scale=token)
            yield f"token-scale-{shape}", f"has shape {shape}; expected [5]", arguments
    if chip is Chip.A950 or calls.spec is QuantMatmulV5:
        yield "scale-as-a-row", "has shape [1, 7]", call(x2_scale=blank(WORD, (1, 7)))
    if chip is not Chip.A950:
        yield "no-rows", "x1 [0, 40] is empty", call(m=0)
        yield "long-inner-axis", "at most 65535", call(1, 65536, 2)
    if calls.needs_nz or (calls.has_v5_parameters and chip is Chip.A950):
        yield "group-size", "groupSize is 32", call(group_size=32)


def _wrong_dtypes(calls: _Calls) -> _Refused:
    chip, call, real = calls.chip, calls.arguments, blank(F32, [7])
    yield "unsigned", "x1 is UINT8; expected INT8", call(dtypes=(DType.UINT8, I8))
    yield "mixed", "x2 is FLOAT8_E4M3FN; expected INT8", call(dtypes=(I8, E4M3))
    yield "half-scale", "is FLOAT16; expected UINT64, INT64", call(x2_scale=blank(F16, [7]))
    yield "float-scale-to-half", "aclnnTransQuantParamV2", call(x2_scale=real)
    yield "float-scale-to-int8", "aclnnTransQuantParamV2", call(x2_scale=real, y=I8)
    yield "word-to-int32", "out is INT32", call(y=I32)
    yield "float-bias-with-words", "bias is FLOAT; expected null or INT32", call(bias=real)
    yield "offset-to-half", "is FLOAT; expected null", call(x2_offset=real)
    if calls.has_x1_scale:
        yield "token-scale-with-words", "is FLOAT; expected null", call(x1_scale=blank(F32, [5]))
    if chip is Chip.A950:
        yield "hifloat8-mixed", "expected HIFLOAT8", call(dtypes=(DType.HIFLOAT8, E4M3))
        yield "fp8-one-scale", "is null; expected FLOAT", call(dtypes=(E4M3, E4M3), x2_scale=real)
    else:
        yield "word-to-bfloat16", "Ascend950 would accept", call(y=BF16)
        yield "fp8", "Ascend950 would accept", call(dtypes=(E4M3, E4M3))
    if chip is Chip.A310P:
        yield "bfloat16-scale", "is BF16", call(y=BF16, x2_scale=blank(BF16, [7]))


def _wrong_formats(calls: _Calls) -> _Refused:
    chip, call, weight = calls.chip, calls.arguments, replace(blank(I8, (7, 40)), format=NZ)
    yield "nz-x1", "x1 has the blocked format", call(x1=replace(blank(I8, (5, 40)), format=NZ))
    labelled = replace(blank(F32, [7]), format=Format.NCHW)
    yield "labelled-offset", "has format NCHW; expected ND", call(y=I8, x2_offset=labelled)
    if not calls.takes_nz:
        yield "nz-in-v5", "aclnnQuantMatmulWeightNz", call(nz=True)
        return
    wrong = Stored.within((3, 1, 16, 32), weight)
    yield "nz-storage", "expected [2, 1, 16, 32]", call(x2=wrong)
    if calls.needs_nz:
        mentions = "expected FRACTAL_NZ" if chip is Chip.A950 else "x2 has storage shape"
        yield "nd-weight", mentions, call(x2=blank(I8, (7, 40)))
    if chip is Chip.A310P:
        yield "nz-untransposed", "transposeX2", call(nz=True, transposes=(False, False))
    if chip is Chip.A950:
        yield "nz-one-column", "neither may be 1", call(n=1, nz=True)
        yield "nz-e5m2", "may be FLOAT8_E5M2", call(nz=True, dtypes=(E5M2, E4M3))
    if chip is Chip.A950 and calls.has_x1_scale:
        one = blank(F32, [1])
        floats = partial(call, nz=True, dtypes=(E4M3, E4M3), x1_scale=one, x2_scale=one)
        yield "nz-transposed-floats", "x1 is transposed", floats(transposes=(True, True))


def _sums_integers(chip: Chip, x1: Values, *_: object) -> bool:
    """The chip adds float products in an order of its own."""
    return "INT" in x1.dtype.name


for _spec, _reference in (
    (QuantMatmulV3, reference.quant_matmul_v3),
    (QuantMatmulV4, reference.quant_matmul_v4),
    (QuantMatmulV5, reference.quant_matmul_v5),
    (QuantMatmulWeightNz, reference.quant_matmul_v5),
):
    _cases = partial(samples, _spec), partial(refusals, _spec)
    register(Record(_spec, _reference, *_cases, promises_bits=_sums_integers))
