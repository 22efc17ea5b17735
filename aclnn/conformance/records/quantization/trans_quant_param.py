from collections.abc import Iterator
from functools import partial

import numpy as np

from aclnn.conformance.inputs import edge_values, random_values
from aclnn.conformance.record import Record, Refusal, Sample, arguments_of, register
from aclnn.conformance.records.terms import F32, U64, blank
from aclnn.ops.quantization.trans_quant_param import TransQuantParamV2, TransQuantParamV3
from aclnn.reference.quantization.trans_quant_param import (
    trans_quant_param_v2,
    trans_quant_param_v3,
)
from aclnn.reference.values import Values
from executor import Chip, DType, Format, Spec
from executor.status import PARAM_NULLPTR

# Ties either way, a carry into the exponent and into Inf, the largest subnormal, and NaNs.
_AWKWARD_BITS = [0x3F801000, 0x3F803000, 0x3F801001, 0xBFFFF800, 0x7F7FFFFF, 0x807FFFFF, 0x7FFFFFFF]


def samples(spec: type[Spec], chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    edges = edge_values(F32)
    awkward = Values(F32, np.array(_AWKWARD_BITS, np.uint32).view(np.float32))
    draw = partial(random_values, rng, F32, spread=200)
    cases = {
        "edges": (edges, edges, blank(U64, edges.shape)),
        "awkward-bits": (awkward, None, blank(U64, awkward.shape)),
        "one": (draw([1]), draw([1]), blank(DType.INT64, [1])),
        "row": (draw([1, 37]), draw([1, 37]), blank(DType.INT64, [1, 37])),
        "one-scale": (draw([1]), draw([37]), blank(U64, [37])),
        "one-offset": (draw([37]), draw([1, 1]), blank(U64, [37])),
        "any-out-shape": (draw([6]), None, blank(U64, [2, 3])),
    }
    if chip is Chip.A950:
        cases["groups"] = (draw([3, 5]), None, blank(U64, [3, 5]))
    for mode in (0, 1) if spec is TransQuantParamV3 else (0,):
        for name, (scale, offset, out) in cases.items():
            arguments = arguments_of(spec, scale=scale, offset=offset, round_mode=mode, out=out)
            yield Sample(f"{name}-{mode}", arguments)


def refusals(spec: type[Spec], chip: Chip) -> Iterator[Refusal]:
    def call(**changes: object) -> list[object]:
        fields = {"scale": blank(F32, [4]), "offset": None, "round_mode": 0, "out": blank(U64, [4])}
        return arguments_of(spec, **{**fields, **changes})

    yield Refusal("null-scale", call(scale=None), "scale is null", PARAM_NULLPTR)
    yield Refusal("null-out", call(out=None), "out is null", PARAM_NULLPTR)
    yield Refusal("scale-dtype", call(scale=blank(DType.BF16, [4])), "scale is BF16")
    yield Refusal("offset-dtype", call(offset=blank(DType.INT32, [4])), "offset is INT32")
    yield Refusal("out-dtype", call(out=blank(F32, [4])), "out is FLOAT")
    tagged = Values(F32, np.zeros(4, np.float32), Format.NCHW)
    yield Refusal("format", call(scale=tagged), "the format of scale is NCHW")
    yield Refusal("empty", call(scale=blank(F32, [0]), out=blank(U64, [0])), "is empty")
    yield Refusal("rank", call(scale=blank(F32, [1, 1, 4])), "has rank 3")
    yield Refusal("offset-rows", call(offset=blank(F32, [2, 2])), "expected [t] or [1, t]")
    yield Refusal("counts", call(offset=blank(F32, [3])), "offset has 3 elements")
    yield Refusal("out-count", call(out=blank(U64, [5])), "out has 5 elements")
    if chip is not Chip.A950:
        yield Refusal("groups-need-950", call(scale=blank(F32, [2, 2])), "Ascend950 would")
    if spec is TransQuantParamV3:
        yield Refusal("round-mode", call(round_mode=2), "roundMode is 2")


for _spec, _reference in (
    (TransQuantParamV2, trans_quant_param_v2),
    (TransQuantParamV3, trans_quant_param_v3),
):
    register(Record(_spec, _reference, partial(samples, _spec), partial(refusals, _spec)))
