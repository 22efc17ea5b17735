"""What the upstream test scripts change in a case before they run it.

Many published cases are invalid as they stand, and rely on those scripts.
"""

from dataclasses import replace
from math import prod

from aclnn.conformance.case import InvalidCase
from aclnn.conformance.drafts.draft import Draft
from aclnn.conformance.drafts.fills import Listed, PackedInt4, RowEnds, ScaleWords, Uniform
from executor import DType, Format
from executor.tensor import Shape

MATMULS = tuple(f"aclnnQuantMatmul{version}" for version in ("V3", "V4", "V5", "WeightNz"))
DYNAMIC_QUANTS = tuple(f"aclnnDynamicQuant{version}" for version in ("", "V2", "V3", "V4"))

_NULLED_IN_ATK = {
    "aclnnQuantMatmulV3": ("offset", "bias"),
    "aclnnQuantMatmulWeightNz": ("x1Scale", "yScale", "x1Offset", "x2Offset", "yOffset"),
}
_SCALES = ("scale", "x2Scale", "yScale")
_AS_WORDS = "is drawn as float scales, and packed into words"


def repair_atk(draft: Draft) -> None:
    for name in _NULLED_IN_ATK.get(draft.spec.api, ()):
        draft.repair(name, None, "is made null")
    for name, parameter in draft.parameters.items():
        tensor = draft.optional(name)
        if parameter.optional and tensor and (tensor.dtype, tensor.shape) == (DType.BOOL, ()):
            draft.repair(name, None, "is made null, which a rank-0 bool stands for")
    if draft.spec.api in MATMULS:
        _repair_atk_matmul(draft)
    _repair_any(draft)


def repair_ttk(draft: Draft) -> None:
    if draft.spec.api in MATMULS:
        has_offset = draft.optional(draft.name_of("x2Offset", "offset"))
        shifted = has_offset and draft.tensor("out").dtype is DType.INT8
        words = ScaleWords(Uniform(-5, 5), Uniform(-5, 5) if shifted else None)
        for name in _word_scales(draft):
            draft.refill(name, words, f"{_AS_WORDS}{' with offsets' if shifted else ''}")
    if draft.spec.api == "aclnnQuantize":
        for name in "scales", "zeroPoints":
            tensor = draft.optional(name)
            if tensor and len(tensor.shape) > 1 and prod(tensor.shape) in tensor.shape:
                flat = replace(tensor, shape=(prod(tensor.shape),), strides=None, offset=0)
                draft.repair(name, flat, "is flattened")
    _repair_any(draft)


def matrix_shape(draft: Draft, name: str) -> Shape:
    """A matmul operand's shape in elements, unpacked and after its transposition."""
    tensor = draft.tensor(name, least_rank=2)
    *batch, rows, columns = tensor.shape
    columns *= 8 if tensor.dtype is DType.INT32 else 1
    transposed = draft.arguments[f"transpose{name.upper()}"]
    return (*batch, columns, rows) if transposed else (*batch, rows, columns)


def _repair_any(draft: Draft) -> None:
    if draft.spec.api in MATMULS:
        draft.standard = replace(draft.standard, terms=matrix_shape(draft, "x1")[-1])
    groups = draft.optional("groupIndexOptional")
    if draft.spec.api in DYNAMIC_QUANTS and groups and not isinstance(groups.fill, Listed):
        ends = RowEnds(prod(draft.tensor("x").shape[:-1]))
        draft.refill("groupIndexOptional", ends, "is drawn as sorted row ends")


def _repair_atk_matmul(draft: Draft) -> None:
    for name in "x1", "x2":
        x = draft.tensor(name, least_rank=2)
        if x.dtype is DType.INT32 and x.fill:
            if x.shape[-1] % 8:
                raise InvalidCase(f"{name} {list(x.shape)} lists int4 that do not fill words of 8")
            packed = replace(x, shape=(*x.shape[:-1], x.shape[-1] // 8), fill=PackedInt4(x.fill))
            draft.repair(name, packed, "is packed, eight int4 to a word")
    if draft.spec.api == "aclnnQuantMatmulWeightNz":
        blocked = replace(draft.tensor("x2"), format=Format.FRACTAL_NZ)
        draft.repair("x2", blocked, "is converted to FRACTAL_NZ")
    for name in _word_scales(draft):
        draft.refill(name, ScaleWords(draft.tensor(name).fill or Uniform(0, 1)), _AS_WORDS)


def _word_scales(draft: Draft) -> list[str]:
    return [
        name
        for name in _SCALES
        if (scale := draft.optional(name))
        and scale.dtype in (DType.INT64, DType.UINT64)
        and not isinstance(scale.fill, Listed)
    ]
