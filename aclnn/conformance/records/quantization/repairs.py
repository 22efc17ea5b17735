"""What changes in the published cases of the static and dynamic quantizers."""

from dataclasses import replace
from math import prod

from aclnn.conformance.drafts.draft import Draft
from aclnn.conformance.drafts.fills import Listed, RowEnds
from aclnn.conformance.drafts.rules import on_atk, on_ttk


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


_GROUPED = "aclnnDynamicQuantV2 aclnnDynamicQuantV3 aclnnDynamicQuantV4"

on_ttk("aclnnQuantize", _flatten_scales)
on_atk(_GROUPED, _sort_groups)
on_ttk(_GROUPED, _sort_groups)
