"""What the family's ATK cases need before they can run."""

from aclnn.conformance.drafts.draft import Draft
from aclnn.conformance.drafts.rules import on_atk, skipped, tagged
from aclnn.conformance.records.convolution.tensors import TAGS
from executor import Format


def _rank_0_bias_is_null(draft: Draft) -> None:
    if (bias := draft.optional("bias")) and not bias.shape:
        draft.repair("bias", None, "is made null")


on_atk(
    "aclnnConvolution",
    skipped("three dimensions are not implemented", lambda draft: draft.tensor("input").shape[4:]),
    _rank_0_bias_is_null,
    tagged(TAGS),
)
on_atk("aclnnAvgPool2d aclnnAdaptiveAvgPool2d", tagged(TAGS))
on_atk("aclnnMaxPool aclnnMaxPool2dWithIndices aclnnMaxPool2dWithMask", tagged({4: Format.NCHW}))
on_atk("aclnnUpsampleNearest2d", tagged(TAGS), listed="self unusedSize outputSize format")
