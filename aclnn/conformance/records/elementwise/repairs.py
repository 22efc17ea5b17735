"""What changes in the published cases of the elementwise APIs."""

from aclnn.conformance.drafts.draft import Draft, Outline
from aclnn.conformance.drafts.fills import Choice
from aclnn.conformance.drafts.rules import changed, on_atk, refused_if_null
from aclnn.reference.values import Values
from executor import DType


def _step_towards_the_end(draft: Draft) -> None:
    start, end, step = (draft.arguments[name] for name in ("start", "end", "step"))
    if not (start and end and step):
        return
    if not step.item():
        draft.repair("step", step := Values.of(step.dtype, 1), "is 1 in place of 0")
    if (end.item() - start.item()) * step.item() < 0:
        draft.repair("start", end, "and end are swapped")
        draft.bind("end", start)


_ONE = Outline(DType.INT8, (), Choice([1]))

on_atk("aclnnArange", _step_towards_the_end)
on_atk("aclnnGeTensor", refused_if_null("self"))
on_atk("aclnnInplaceMaskedFillTensor", changed("value", lambda _: _ONE, "is a rank-0 int8 1"))
on_atk(
    "aclnnDivMod aclnnDivMods",
    changed(
        "mode", lambda d: 2 if d.arguments["mode"] == 3 else d.arguments["mode"], "3 becomes 2"
    ),
)
