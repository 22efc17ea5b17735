"""The ATK files of the float matmuls list `out` among their inputs."""

from aclnn.conformance.drafts.rules import on_atk

on_atk("aclnnMatmul aclnnMm aclnnBatchMatMul", listed="self mat2 out cubeMathType")
on_atk("aclnnMv", listed="self vec out cubeMathType")
on_atk("aclnnAddmm", listed="self mat1 mat2 beta alpha out cubeMathType")
on_atk("aclnnBaddbmm", listed="self batch1 batch2 beta alpha out cubeMathType")
