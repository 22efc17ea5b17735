from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from aclnn.conformance.inputs import edge_values, random_values
from aclnn.conformance.placement import Stored, Strided
from aclnn.conformance.record import Record, Refusal, Sample, arguments_of, register
from aclnn.conformance.records.matmul.codes import (  # fmt: skip
    FP4,
    NZ,
    codes,
    factors,
    in_blocks,
    viewed_transposed,
)
from aclnn.conformance.records.terms import BF16, E4M3, E8M0, F16, F32, I4, I8, I32, blank
from aclnn.ops.matmul.weight_quant.preparation import ConvertWeightToINT4Pack, WeightQuantPreprocess
from aclnn.reference.matmul import weight_quant_matmul as reference
from aclnn.reference.values import Values
from executor import Chip, Format
from executor.status import PARAM_NULLPTR, RUNTIME_ERROR


def _packing_samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    for dtype, shape in (I4, (17, 70)), (I32, (2, 17, 72)), (FP4, (2, 3, 6)), (F32, (5, 40)):
        weight = random_values(rng, I32, shape)
        if dtype.is_float:
            weight = Values.of(F32, codes(rng, FP4, shape).floats())
        packed = blank(dtype, codes(rng, dtype, shape).shape)
        yield Sample(str(dtype), [weight, packed], strided=False)
        for width in [64] if chip is Chip.A2 else [16, 32]:
            yield Sample(f"{dtype}-nz-{width}", [weight, in_blocks(packed, width)], strided=False)
    edges = Values(F32, edge_values(F32).codes[None])
    yield Sample("not-fp4-values", [edges, blank(FP4, edges.shape)], strided=False)
    large = random_values(rng, I32, (300, 512))
    yield Sample("large", [large, blank(I32, (300, 64))], strided=False)


def _packing_refusals(chip: Chip) -> Iterator[Refusal]:
    weight, packed = blank(I32, (4, 16)), blank(I32, (4, 2))
    if chip is Chip.A310P:
        yield Refusal("other-chip", [weight, packed], "does not have this API")
        return
    yield Refusal("null", [weight, None], "is null", PARAM_NULLPTR)
    yield Refusal("int8", [blank(I8, (4, 16)), packed], "weight is INT8")
    yield Refusal("mixed", [weight, blank(FP4, (4, 16))], "expected INT4 or INT32")
    yield Refusal("vector", [blank(I32, [16]), blank(I32, [2])], "has rank 1")
    yield Refusal("strided", [Strided.transposed(weight), packed], "make it contiguous")
    yield Refusal("odd", [blank(I32, (4, 3)), blank(I4, (4, 3))], "a multiple of 2")
    yield Refusal("ragged", [blank(I32, (4, 12)), blank(I32, (4, 1))], "a multiple of 8")
    yield Refusal("shape", [weight, weight], "expected [4, 2]")
    wrong = Stored.within((1, 1, 16, 16), replace(packed, format=NZ))
    yield Refusal("nz-storage", [weight, wrong], "has storage shape [1, 1, 16, 16]")


def _preprocessing(k: int = 96, n: int = 24, /, **changes: object) -> list[object]:
    rng = np.random.default_rng(0)
    pairs, out = -(-k // 64), replace(blank(FP4, (n, k)), format=Format.FRACTAL_NZ_C0_32)
    scale = factors(rng, E8M0, (pairs, n, 2))
    fields = {
        "weight": viewed_transposed(codes(rng, FP4, (n, k))),
        "weight_scale": Strided(E8M0, scale.codes, strides=(2, 2 * pairs, 1)),
        **dict.fromkeys(["weight_offset_optional", "out_weight_offset_optional"]),
        **dict.fromkeys(["bias_optional", "out_bias_optional"]),
        "x_dtype": E4M3,
        "x_scale_dtype": E8M0,
        "k_group_size": 32,
        "out_weight": viewed_transposed(out),
        "out_weight_scale": Strided(E8M0, np.zeros_like(scale.codes), strides=(2, 2 * pairs, 1)),
    }
    return arguments_of(WeightQuantPreprocess, **{**fields, **changes})


def _preprocessing_samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    yield Sample("ragged", _preprocessing(), strided=False)
    bias = {"bias_optional": factors(rng, BF16, (1, 32)), "out_bias_optional": blank(BF16, (1, 32))}
    yield Sample("bias", _preprocessing(128, 32, **bias), strided=False)


def _preprocessing_refusals(chip: Chip) -> Iterator[Refusal]:
    call = _preprocessing
    if chip is not Chip.A950:
        yield Refusal("other-chip", call(), "does not have this API", RUNTIME_ERROR)
        return
    yield Refusal("null", call(out_weight=None), "is null", PARAM_NULLPTR)
    yield Refusal("x-dtype", call(x_dtype=F16), "xDtype is FLOAT16")
    yield Refusal("group", call(k_group_size=64), "kGroupSize is 64")
    yield Refusal("k", call(40), "k to be a multiple of 32")
    yield Refusal("dense", call(weight=blank(FP4, (96, 24))), "a transposed view")
    yield Refusal("scale", call(weight_scale=blank(E8M0, (24, 2, 2))), "expected [2, 24, 2]")
    yield Refusal("offset", call(weight_offset_optional=blank(F16, [24])), "expected null")
    yield Refusal("lone-bias", call(bias_optional=blank(F16, (1, 24))), "given together")
    yield Refusal("nd-out", call(out_weight=blank(FP4, (96, 24))), "FRACTAL_NZ_C0_32")


register(
    Record(
        ConvertWeightToINT4Pack,
        reference.convert_weight_to_int4_pack,
        _packing_samples,
        _packing_refusals,
        rounds_to=(),
    )
)
register(
    Record(
        WeightQuantPreprocess,
        reference.weight_quant_preprocess,
        _preprocessing_samples,
        _preprocessing_refusals,
    )
)
