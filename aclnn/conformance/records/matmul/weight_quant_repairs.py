"""What changes in the published cases of the weight-only matmuls."""

from dataclasses import replace

from aclnn.conformance.drafts.draft import Draft
from aclnn.conformance.drafts.fills import PackedInt4
from aclnn.conformance.drafts.rules import nulled, on_atk, on_ttk
from l0op.matmul.matrix import CARRIED

_FLAGS = {
    "x": "x",
    "weight": "weight",
    "antiquantScale": "weight",
    "antiquantOffsetOptional": "weight",
}


def _view_transposed(draft: Draft) -> None:
    """A kernel has flags, where the API has views."""
    for name, flag in _FLAGS.items():
        tensor = draft.optional(name)
        if tensor and len(tensor.shape) == 2 and draft.extras.get(f"transpose{flag}"):
            shape = tensor.shape[::-1]
            view = replace(tensor, shape=shape, strides=(1, shape[0]))
            draft.repair(name, view, "is passed as a transposed view")


def _draw_nibbles(draft: Draft) -> None:
    weight = draft.tensor("weight", least_rank=2)
    if weight.dtype in CARRIED and weight.fill:
        draft.refill(
            "weight",
            PackedInt4(weight.fill, CARRIED[weight.dtype]),
            "is drawn as eight codes in each element",
        )


def _derive_y(draft: Draft) -> None:
    listed = draft.tensor("y")
    x, weight = draft.tensor("x", least_rank=2), draft.tensor("weight")
    if len(listed.shape) == 2 and len(x.shape) == len(weight.shape) == 2:
        shape = x.shape[0], listed.shape[1]
        draft.repair(
            "y",
            replace(listed, shape=shape) if shape != listed.shape else listed,
            "is given the rows of x",
        )


def _count_terms(draft: Draft) -> None:
    draft.standard = replace(draft.standard, terms=draft.tensor("x", least_rank=2).shape[-1])


_ALL = " ".join(f"aclnnWeightQuantBatchMatmul{version}" for version in ("V2", "V3", "Nz"))
on_atk(_ALL, nulled("quantScaleOptional", "quantOffsetOptional"), _count_terms)
on_ttk(_ALL, _view_transposed, _draw_nibbles, _derive_y, _count_terms)
