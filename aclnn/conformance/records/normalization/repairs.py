"""What the family's ATK cases need before they can run."""

import numpy as np

from aclnn.conformance.drafts.draft import Draft
from aclnn.conformance.drafts.rules import nulled, on_atk, skipped, tagged
from executor import Format


def _variance_is_not_negative(draft: Draft) -> None:
    if draft.optional("runningVar"):
        magnitudes = np.abs(draft.drawn("runningVar").numbers())
        draft.redraw("runningVar", magnitudes, "loses its signs")


on_atk("aclnnAddRmsNorm", listed="x1 x2 gamma epsilon kernelType")
on_atk(
    "aclnnLayerNorm",
    listed=[
        "input normalizedShape weightOptional biasOptional eps",
        "input normalizedShape eps elementwiseAffine",
    ],
    after=[nulled("meanOutOptional", "rstdOutOptional")],
)
on_atk(
    "aclnnBatchNorm",
    skipped("training is not implemented", lambda draft: draft.arguments["training"]),
    tagged({5: Format.NCDHW}),
    _variance_is_not_negative,
)
