"""What the public ATK files of reductions need before they can run."""

from aclnn.conformance.drafts.draft import Draft
from aclnn.conformance.drafts.fills import Uniform
from aclnn.conformance.drafts.rules import changed, on_atk
from executor import DType


def _distinct_dims(draft: Draft) -> object:
    dims, rank = draft.arguments["dim"], max(len(draft.tensor("self").shape), 1)
    return dims and tuple({dim % rank: dim for dim in dims}.values())


def _within_reach(draft: Draft) -> None:
    """Sums of numbers near a float's limit overflow or not, by the order of their additions."""
    x, limit = draft.tensor("self"), 1e15
    is_wide = (x.dtype.is_float or x.dtype.is_complex) and x.dtype is not DType.FLOAT16
    if is_wide and isinstance(x.fill, Uniform) and x.fill.low < -limit and x.fill.high > limit:
        draft.refill("self", Uniform(-limit, limit), "is drawn within 1e15, so no sum overflows")


on_atk("aclnnStd", changed("dim", _distinct_dims, "loses its repeats"))
on_atk("aclnnMean aclnnMeanV2 aclnnStdMeanCorrection", _within_reach)
