"""What changes in the published cases of the quantized matmuls."""

from dataclasses import replace

from aclnn.conformance.case import InvalidCase
from aclnn.conformance.drafts.draft import Draft
from aclnn.conformance.drafts.fills import Listed, PackedInt4, ScaleWords, Uniform
from aclnn.conformance.drafts.outputs import derive_outputs
from aclnn.conformance.drafts.rules import changed, nulled, on_atk, on_ttk, typed
from executor import DType, Format

_AS_WORDS = "is drawn as float scales, and packed into words"


def _word_scales(draft: Draft) -> list[str]:
    return [
        name
        for name in ("scale", "x2Scale", "yScale")
        if (scale := draft.optional(name))
        and scale.dtype in (DType.INT64, DType.UINT64)
        and not isinstance(scale.fill, Listed)
    ]


def _pack_listed_scales(draft: Draft) -> None:
    for name in _word_scales(draft):
        draft.refill(name, ScaleWords(draft.tensor(name).fill or Uniform(0, 1)), _AS_WORDS)


def _pack_usual_scales(draft: Draft) -> None:
    has_offset = draft.optional(draft.name_of("x2Offset", "offset"))
    shifted = has_offset and draft.tensor("out").dtype is DType.INT8
    words = ScaleWords(Uniform(-5, 5), Uniform(-5, 5) if shifted else None)
    for name in _word_scales(draft):
        draft.refill(name, words, f"{_AS_WORDS}{' with offsets' if shifted else ''}")


def _pack_int4(draft: Draft) -> None:
    for name in "x1", "x2":
        x = draft.tensor(name, least_rank=2)
        if x.dtype is DType.INT32 and x.fill:
            if x.shape[-1] % 8:
                raise InvalidCase(f"{name} {list(x.shape)} lists int4 that do not fill words of 8")
            packed = replace(x, shape=(*x.shape[:-1], x.shape[-1] // 8), fill=PackedInt4(x.fill))
            draft.repair(name, packed, "is packed, eight int4 to a word")


def _count_terms(draft: Draft) -> None:
    x1 = draft.tensor("x1", least_rank=2)
    columns = x1.shape[-1] * (8 if x1.dtype is DType.INT32 else 1)
    terms = x1.shape[-2] if draft.arguments["transposeX1"] else columns
    draft.standard = replace(draft.standard, terms=terms)


def _choose_out(draft: Draft) -> None:
    """Of a listed `out`, only the dtype means anything."""
    listed, scale = draft.optional("out"), draft.tensor(draft.name_of("x2Scale") or "scale")
    usual = DType.FLOAT16 if scale.dtype.bits == 64 else DType.BF16
    draft.bind("out", None)
    derive_outputs(draft)
    typed("out", listed.dtype if listed else usual)(draft)


_ALL = "aclnnQuantMatmulV3 aclnnQuantMatmulV4 aclnnQuantMatmulV5 aclnnQuantMatmulWeightNz"
_V4 = "x1 x2 scale offset pertokenScaleOptional bias transposeX1 transposeX2"

on_atk("aclnnQuantMatmulV3", nulled("offset", "bias"))
on_atk("aclnnQuantMatmulV4", listed=[f"{_V4} out", f"{_V4} isNz", f"{_V4} isNz out"])
on_atk(
    "aclnnQuantMatmulWeightNz",
    nulled("x1Scale", "yScale", "x1Offset", "x2Offset", "yOffset"),
    changed(
        "x2",
        lambda draft: replace(draft.tensor("x2"), format=Format.FRACTAL_NZ),
        "is converted to FRACTAL_NZ",
    ),
)
on_atk(_ALL, _pack_int4, _pack_listed_scales, _count_terms, _choose_out)
on_ttk(_ALL, _pack_usual_scales, _count_terms)
