"""The published cases of RepeatInterleave list an outputSize that has nothing to do with them."""

from math import prod

import numpy as np

from aclnn.conformance.drafts.draft import Draft
from aclnn.conformance.drafts.rules import changed, on_atk


def _positions(draft: Draft) -> int:
    """How many there are to repeat."""
    shape = draft.tensor(draft.name_of("self") or "repeats").shape
    dim = draft.arguments.get("dim")
    return shape[dim] if isinstance(dim, int) and -len(shape) <= dim < len(shape) else prod(shape)


def _sum_of_repeats(draft: Draft) -> int:
    counts = (
        draft.drawn("repeats").codes if draft.optional("repeats") else draft.arguments["repeats"]
    )
    listed = np.ravel(0 if counts is None else counts).tolist()
    return int(sum(listed) * (_positions(draft) if len(listed) == 1 else 1))


on_atk(
    " ".join(
        f"aclnnRepeatInterleave{form}" for form in ("", "WithDim", "Int", "IntWithDim", "Tensor")
    ),
    changed("outputSize", _sum_of_repeats, "is the sum of the repeats"),
)
