"""What changes in the published cases of the quantizers."""

from dataclasses import replace
from math import prod

import numpy as np

from aclnn.conformance.drafts.draft import Draft, Outline
from aclnn.conformance.drafts.fills import Listed, RowEnds
from aclnn.conformance.drafts.rules import changed, nulled, on_atk, on_ttk
from aclnn.conformance.files import fields
from executor import DType


def _flatten_scales(draft: Draft) -> None:
    for name in "scales", "zeroPoints":
        tensor = draft.optional(name)
        if tensor and len(tensor.shape) > 1 and prod(tensor.shape) in tensor.shape:
            flat = replace(tensor, shape=(prod(tensor.shape),), strides=None, offset=0)
            draft.repair(name, flat, "is flattened")


def _sort_groups(draft: Draft) -> None:
    groups = draft.optional("groupIndexOptional")
    if groups and not isinstance(groups.fill, Listed):
        ends = RowEnds(prod(draft.tensor("x").shape[:-1]))
        draft.refill("groupIndexOptional", ends, "is drawn as sorted row ends")


def _draw_group_ends(draft: Draft) -> None:
    rows = draft.tensor("x", 1).shape[0]
    draft.refill("groupIndex", RowEnds(rows), "is drawn as sorted row ends")


def _draw_group_counts(draft: Draft) -> None:
    groups = draft.optional("groupIndexOptional")
    if groups and not isinstance(groups.fill, Listed):
        groups.require_drawable("groupIndexOptional", draft.max_elements)
        draft.tensor("x").require_drawable("x", draft.max_elements)
        rows = prod(draft.tensor("x").shape[:-1])
        ends = np.sort(draft.rng.integers(0, rows, groups.size - 1, endpoint=True))
        counts = np.diff(ends, prepend=0, append=rows)
        draft.redraw("groupIndexOptional", counts, "is drawn as counts that add up to the rows")


def _parse_group_counts(draft: Draft) -> None:
    if (text := draft.extras.get("groupCounts")) is not None:
        counts = [fields.number("group_index", each) for each in str(text).strip("[]").split(",")]
        groups = Outline(DType.INT64, (len(counts),), Listed(counts))
        draft.repair("groupIndexOptional", groups, "is read from its text")


def _null_dynamic_offset(draft: Draft) -> None:
    if draft.arguments["quantModeOptional"] == "dynamic":
        draft.repair("quantOffsetOptional", None, "is made null, the mode being dynamic")


def _order_limits(draft: Draft) -> None:
    low, high = sorted(draft.arguments[name] for name in ("quantMin", "quantMax"))
    draft.repair("quantMin", low, "is swapped with quantMax")
    draft.bind("quantMax", high)


_GROUPED = "aclnnDynamicQuantV2 aclnnDynamicQuantV3 aclnnDynamicQuantV4"

on_ttk("aclnnQuantize", _flatten_scales)
on_atk(_GROUPED, _sort_groups)
on_ttk(_GROUPED, _sort_groups)
on_atk("aclnnGroupQuant", _draw_group_ends)
on_atk("aclnnFakeQuantPerTensorAffineCachemask", _order_limits)
on_atk(
    "aclnnAddRmsNormQuant",
    nulled("scales2Optional", "zeroPoints2Optional"),
    changed("epsilon", lambda _: 1e-6, "is made 1e-6"),
    changed("divMode", lambda _: True, "is made true"),
    listed="x1 x2 gamma scales1 scales2Optional zeroPoints1Optional zeroPoints2Optional axis "
    "epsilon divMode kernelType",
)
on_atk(
    "aclnnDequantSwigluQuantV2",
    _parse_group_counts,
    _null_dynamic_offset,
    listed="x weightScaleOptional activationScaleOptional biasOptional quantScaleOptional "
    "quantOffsetOptional groupCounts activateLeft quantModeOptional dstType roundModeOptional "
    "activateDim swigluMode clampLimit gluAlpha gluBias",
)
on_ttk("aclnnDequantSwigluQuantV2", _draw_group_counts)
