"""What the public ATK files of reductions need before they can run."""

from aclnn.conformance.drafts.draft import Draft
from aclnn.conformance.drafts.rules import changed, on_atk


def _distinct_dims(draft: Draft) -> object:
    dims, rank = draft.arguments["dim"], max(len(draft.tensor("self").shape), 1)
    return dims and tuple({dim % rank: dim for dim in dims}.values())


on_atk("aclnnStd", changed("dim", _distinct_dims, "loses its repeats"))
