from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, product
from typing import Any

import numpy as np

from aclnn.conformance.inputs import edge_values, random_values
from aclnn.conformance.placement import Stored, Strided
from aclnn.conformance.record import Record, Refusal, Sample, arguments_of, register
from aclnn.conformance.records.matmul.codes import (  # fmt: skip
    FP4,
    NZ,
    WORD,
    codes,
    factors,
    in_blocks,
    viewed_transposed,
)
from aclnn.conformance.records.terms import BF16, E4M3, E8M0, F16, F32, HIF8, I4, I8, I32, blank
from aclnn.ops.matmul.weight_quant.specs import (
    WeightQuantBatchMatmulNz,
    WeightQuantBatchMatmulV2,
    WeightQuantBatchMatmulV3,
)
from aclnn.reference.matmul.weight_quant_matmul import weight_quant_matmul
from aclnn.reference.values import Values
from executor import Chip, DType, Spec
from executor.status import PARAM_NULLPTR, RUNTIME_ERROR

_Named = Iterator[tuple[str, list[object]]]


@dataclass(frozen=True)
class _Calls:
    spec: type[Spec]
    chip: Chip
    rng: np.random.Generator

    def __call__(
        self,
        m: int = 3,
        k: int = 96,
        n: int = 24,
        dtype: DType = F16,
        kind: DType = I8,
        group: int = 0,
        *,
        transposed: bool = False,
        nz: bool = False,
        has_offset: bool = False,
        scale_dtype: DType | None = None,
        **changes: Any,
    ) -> list[object]:
        """A call that the chip takes, but for the `changes`, which go by field."""
        weight = codes(self.rng, kind, (n, k) if transposed else (k, n))
        if nz or self.spec is WeightQuantBatchMatmulNz:
            width = 32 if kind.bits == 8 else 16 if self.chip is Chip.A950 else 64
            weight = replace(weight, format=NZ) if transposed else in_blocks(weight, width)
        shape = (-(-k // group), n) if group else (n,)
        scale = factors(self.rng, dtype if scale_dtype is None else scale_dtype, shape, 0.1)
        offset = random_values(self.rng, dtype, shape, spread=5)
        if transposed and group:
            scale, offset = Strided.transposed(scale), Strided.transposed(offset)
        fields = {
            "x": random_values(self.rng, dtype, (m, k), spread=1),
            "weight": viewed_transposed(weight) if transposed else weight,
            "antiquant_scale": scale,
            "antiquant_offset_optional": offset if has_offset else None,
            **dict.fromkeys(["quant_scale_optional", "quant_offset_optional", "bias_optional"]),
            "antiquant_group_size": group,
            "inner_precise": m % 2,
            "y": blank(dtype, (m, n)),
        }
        return arguments_of(self.spec, **{**fields, **changes})


def samples(spec: type[Spec], chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    call = _Calls(spec, chip, rng)
    if spec is WeightQuantBatchMatmulNz:
        named = list(_nz_on_950(call))
    elif spec is WeightQuantBatchMatmulV3:
        named = list(_plain(call))[::5]
    else:
        extras = {Chip.A950: _on_950, Chip.A2: _on_a2, Chip.A310P: _on_310p}[chip]
        named = [*_plain(call), *extras(call)]
    return (Sample(name, arguments, strided=False) for name, arguments in named)


def _plain(call: _Calls) -> _Named:
    is_310p = call.chip is Chip.A310P
    kinds, dtypes = ([I8], [F16]) if is_310p else ([I8, I4, I32], [F16, BF16])
    turns = cycle(product([1, 14, 3], [False, True]))
    for kind, dtype, group, transposed in product(kinds, dtypes, [0, 64], [False, True]):
        m, has_offset = next(turns)
        bias = factors(call.rng, F16 if dtype is F16 else F32, (72,) if group else (1, 72))
        options: dict[str, Any] = {
            "transposed": transposed,
            "has_offset": has_offset != bool(group),
        }
        name = f"{m}-rows-{dtype}-by-{kind}-groups-{group}-{options}"
        yield name, call(m, 168, 72, dtype, kind, group, bias_optional=bias, **options)
    yield "per-tensor", call(antiquant_scale=factors(call.rng, F16, (1, 1)))
    yield "large", call(2, 1056, 200, group=32, transposed=True)
    edges = edge_values(F16)
    yield "edge-scales", call(1, 32, edges.codes.size, antiquant_scale=edges)


def _on_950(call: _Calls) -> _Named:
    for (m, dtype), transposed in zip([(2, F16), (13, BF16)], [True, False], strict=True):
        sized = partial(call, m, 168, 72, dtype, transposed=transposed)
        for kind in E4M3, HIF8:
            yield f"{dtype}-by-{kind}", sized(kind, bias_optional=factors(call.rng, dtype, (72,)))
        for kind, scale, group in (FP4, E8M0, 32), (FP4, dtype, 64), (F32, DType.UINT8, 32):
            yield f"{dtype}-by-{kind}-{scale}", sized(kind, group, scale_dtype=scale)
    yield "bfloat16-bias", call(dtype=BF16, bias_optional=factors(call.rng, BF16, (24,)))


def _nz_on_950(call: _Calls) -> _Named:
    for m, dtype in (2, F16), (13, BF16):
        sized = partial(call, m, 168, 72, dtype)
        for transposed in False, True:
            yield f"{dtype}-by-INT8-{transposed}", sized(transposed=transposed, has_offset=True)
        for kind, scale, group in (
            (I4, dtype, 0),
            (I32, dtype, 32),
            (FP4, E8M0, 32),
            (F32, dtype, 64),
        ):
            yield f"{dtype}-by-{kind}", sized(kind, group, scale_dtype=scale)


def _on_a2(call: _Calls) -> _Named:
    rng = call.rng
    for m in 2, 13:
        yield f"{m}-rows-nz-groups", call(m, 168, 72, group=32, nz=True)
        yield f"{m}-rows-nz-int4", call(m, 168, 72, BF16, I32, transposed=True, nz=True)
        yield f"{m}-rows-nz-int4-groups", call(m, 256, 128, F16, I4, 128, nz=True)
    yield "transposed-x", call(x=Strided.transposed(random_values(rng, F16, (3, 96), spread=1)))
    yield (
        "to-int8",
        call(
            quant_scale_optional=factors(rng, WORD, (24,)),
            quant_offset_optional=factors(rng, F32, (24,)),
            bias_optional=factors(rng, F16, (24,), 20),
            y=blank(I8, (3, 24)),
        ),
    )
    yield (
        "scale-words",
        call(
            scale_dtype=WORD,
            antiquant_offset_optional=Values.of(I32, rng.integers(-200, 200, 24)),
            bias_optional=factors(rng, F16, (24,)),
        ),
    )


def _on_310p(call: _Calls) -> _Named:
    rng = call.rng
    yield (
        "batches",
        call(
            x=random_values(rng, F16, (2, 1, 3, 96), spread=1),
            weight=codes(rng, I8, (4, 96, 24)),
            bias_optional=factors(rng, F16, (2, 4, 1, 24)),
            y=blank(F16, (2, 4, 3, 24)),
        ),
    )
    weight = in_blocks(codes(rng, I8, (24, 96)), 32)
    yield "nz", call(group=32, weight=weight, antiquant_scale=factors(rng, F16, (24, 3)))


def refusals(spec: type[Spec], chip: Chip) -> Iterator[Refusal]:
    call = _Calls(spec, chip, np.random.default_rng(0))
    if chip not in spec.chips:
        yield Refusal("other-chip", call(), "does not have this API", RUNTIME_ERROR)
        return
    for field in "x", "weight", "antiquant_scale", "y":
        yield Refusal(f"null-{field}", call(**{field: None}), "is null", PARAM_NULLPTR)  # type: ignore[arg-type]
    if chip is not Chip.A2:
        arguments = call(quant_scale_optional=blank(WORD, [24]), y=blank(I8, (3, 24)))
        yield Refusal("quant-scale", arguments, "expected null", PARAM_NULLPTR)
    for name, mentions, arguments in (*_wrong_anywhere(call), *_wrong_on_a_chip(call)):
        yield Refusal(name, arguments, mentions)


_Refused = Iterator[tuple[str, str, list[object]]]


def _wrong_anywhere(call: _Calls) -> _Refused:
    yield "float-x", "x is FLOAT; expected FLOAT16", call(x=blank(F32, (3, 96)))
    yield "unsigned", "weight is UINT8", call(kind=DType.UINT8)
    yield "float-scale", "antiquantScale is FLOAT; expected FLOAT16", call(scale_dtype=F32)
    yield "float-bias", "is FLOAT; expected FLOAT16", call(bias_optional=blank(F32, [24]))
    yield "y-dtype", "y is FLOAT; expected FLOAT16", call(y=blank(F32, (3, 24)))
    yield "vector", "has rank 1", call(x=blank(F16, [96]))
    yield "k", "x has k = 95 and weight has k = 96", call(x=blank(F16, (3, 95)))
    yield "no-rows", "x [0, 96] is empty", call(m=0)
    yield "y-shape", "expected [3, 24]", call(y=blank(F16, (24, 3)))
    yield "scale-length", "has shape [5]", call(antiquant_scale=blank(F16, [5]))
    yield "offset-shape", "as antiquantScale", call(antiquant_offset_optional=blank(F16, (1, 24)))
    yield "bias-shape", "has shape [1]", call(bias_optional=blank(F16, [1]))
    for group in 16, 48, 96:
        yield f"group-{group}", "a multiple of 32 below k = 96", call(group=group)
    yield "group-count", "expected [3, 24]", call(group=32, antiquant_scale=blank(F16, (2, 24)))
    yield "gaps", "or a transposed view", call(x=Strided.stepped(blank(F16, (3, 96))))
    yield "strided-y", "make it contiguous", call(y=Strided.transposed(blank(F16, (3, 24))))
    transposed = Strided.transposed(blank(F16, (3, 24)))
    yield "transposed-scale", "exactly when weight is", call(group=32, antiquant_scale=transposed)
    if call.spec is WeightQuantBatchMatmulV3:
        yield "inner-precise", "innerPrecise is 2", call(inner_precise=2)


def _wrong_on_a_chip(call: _Calls) -> _Refused:
    is_nz, halves = call.spec is WeightQuantBatchMatmulNz, blank(BF16, [24])
    if call.chip is Chip.A310P:
        yield "bfloat16", "x is BF16", call(dtype=BF16)
        yield "int4", "weight is INT4", call(kind=I4)
        return
    yield "batches", "expected rank 2", call(x=blank(F16, (1, 3, 96)))
    yield "odd-int4", "expected an even number", call(n=23, kind=I4)
    if is_nz or call.chip is Chip.A2:
        yield "bfloat16-bias", "is BF16; expected FLOAT", call(dtype=BF16, bias_optional=halves)
        yield "long-k", "k is 65536; expected at most 65535", call(1, 65536, 2)
        small = Stored.within((96 * 24,), replace(blank(I8, (96, 24)), format=NZ))
        yield "nz-storage", "expected [1, 6, 16, 32]", call(weight=small)
    if call.chip is Chip.A2:
        yield "fp8", "weight is FLOAT8_E4M3FN", call(kind=E4M3)
        yield "int8-y", "y is INT8", call(y=blank(I8, (3, 24)))
        yield "lone-offset", "without quantScale", call(quant_offset_optional=blank(F32, [24]))
        yield "words-in-groups", "one scale for each column", call(group=32, scale_dtype=WORD)
        yield "nz-int4", "must be transposed", call(kind=I4, nz=True)
        yield "nz-int4-groups", "groups of 64 or 128", call(kind=I4, group=32, nz=True)
        return
    yield "transposed-x", "x is a transposed view", call(x=Strided.transposed(blank(F16, (3, 96))))
    dense = blank(F16, (3, 24))
    yield "dense-scale", "exactly when", call(group=32, transposed=True, antiquant_scale=dense)
    yield "fp4-offset", "expected null", call(kind=FP4, group=32, has_offset=True)
    yield "fp4-per-channel", "needs groups", call(kind=FP4)
    yield "mx-group", "needs 32", call(kind=FP4, group=64, scale_dtype=E8M0)
    yield "fp8-groups", "one scale for each column", call(kind=E4M3, group=32)
    if is_nz:
        yield "nd-weight", "expected FRACTAL_NZ", call(weight=blank(I8, (96, 24)))
        yield "nz-int8-groups", "one scale for each column", call(group=32)
        yield (
            "nz-int4-transposed",
            "cannot be transposed",
            call(n=64, k=64, kind=I4, transposed=True),
        )
    else:
        yield "nz-weight", "aclnnWeightQuantBatchMatmulNz", call(nz=True)


for _spec in WeightQuantBatchMatmulV2, WeightQuantBatchMatmulV3, WeightQuantBatchMatmulNz:
    _cases = partial(samples, _spec), partial(refusals, _spec)
    register(Record(_spec, weight_quant_matmul, *_cases, promises_bits=lambda *_: False))
