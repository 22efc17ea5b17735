"""The API through which each kernel's TTK rows run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Kernel:
    api: str
    #: The kernel's operands in its own order, as `kernel_name=apiName` where the two differ.
    #: Empty if they are the API's, in its order.
    inputs: str = ""
    outputs: str = ""
    #: The API's attributes, with the kernel's defaults. Rows spell them in snake case.
    defaults: Mapping[str, object] = field(default_factory=dict)

    @staticmethod
    def operands(listed: str) -> Sequence[tuple[str, str]]:
        return [(each.partition("=")[0], each.rpartition("=")[2]) for each in listed.split()]


_DYNAMIC_INPUTS = "x smooth_scales=smoothScalesOptional group_index=groupIndexOptional"
_DYNAMIC = {"dstType": 2, "quantMode": "pertoken"}
_MATMUL = {"transposeX1": False, "transposeX2": False, "groupSize": 0}

KERNELS = {
    "quantize": Kernel("aclnnQuantize", "x scales zero_points=zeroPoints", "out", {"axis": 1}),
    "cast": Kernel("aclnnCast", "x=self", "out"),
    "ascend_quant_v2": Kernel(
        "aclnnAscendQuantV3",
        "x scale offset",
        "y",
        {"sqrtMode": False, "roundMode": "round", "dstType": 2, "axis": -1},
    ),
    "ascend_anti_quant_v2": Kernel(
        "aclnnAscendAntiQuant", "x scale offset", "y", {"dstType": 1, "sqrtMode": False}
    ),
    "dynamic_quant": Kernel(
        "aclnnDynamicQuantV3", _DYNAMIC_INPUTS, "yOut scaleOut", {**_DYNAMIC, "isSymmetrical": True}
    ),
    "dynamic_quant_v2": Kernel(
        "aclnnDynamicQuantV4",
        _DYNAMIC_INPUTS,
        "yOut scaleOut offsetOut",
        {**_DYNAMIC, "isSymmetrical": False, "dstTypeMax": 0},
    ),
    "weight_quant_batch_matmul_v2": Kernel(
        "aclnnWeightQuantBatchMatmulV2",
        "x weight antiquantScale antiquant_offset=antiquantOffsetOptional "
        "quant_scale=quantScaleOptional quant_offset=quantOffsetOptional bias=biasOptional",
        "y",
        {"antiquantGroupSize": 0},
    ),
    "quant_batch_matmul_v3": Kernel(
        "aclnnQuantMatmulV5",
        "x1 x2 scale=x2Scale offset=x2Offset bias pertoken_scale=x1Scale",
        "out",
        _MATMUL,
    ),
    "quant_batch_matmul_v4": Kernel(
        "aclnnQuantMatmulV5",
        "x1 x2 bias x1Scale x2Scale yScale x1Offset x2Offset yOffset x2Table",
        "out",
        _MATMUL,
    ),
    "add_rms_norm_quant": Kernel(
        "aclnnAddRmsNormQuant",
        "x1 x2 gamma scales1 scales2=scales2Optional zero_points1=zeroPoints1Optional "
        "zero_points2=zeroPoints2Optional beta",
        "y1Out y2Out xOut",
        {"axis": -1, "epsilon": 1e-6, "divMode": True},
    ),
    "add_rms_norm_dynamic_quant": Kernel(
        "aclnnAddRmsNormDynamicQuant",
        "x1 x2 gamma smooth_scale1=smoothScale1Optional smooth_scale2=smoothScale2Optional beta",
        "y1Out y2Out xOut scale1Out scale2Out",
        {"epsilon": 1e-6},
    ),
    "dequant_swiglu_quant": Kernel(
        "aclnnDequantSwigluQuantV2",
        "x weight_scale=weightScaleOptional activation_scale=activationScaleOptional "
        "bias=biasOptional quant_scale=quantScaleOptional quant_offset=quantOffsetOptional "
        "group_index=groupIndexOptional",
        "yOut scaleOut",
        {"activateLeft": False, "quantMode": "static", "dstType": 2, "roundMode": "rint"}
        | {"activateDim": -1, "swigluMode": 0, "clampLimit": 7, "gluAlpha": 1.702, "gluBias": 1},
    ),
    "dynamic_block_quant": Kernel(
        "aclnnDynamicBlockQuantV2",
        "x",
        "yOut scaleOut",
        {"minScale": 0, "roundMode": "rint", "dstType": 35}
        | {"rowBlockSize": 1, "colBlockSize": 128, "dstTypeMax": 0},
    ),
    "dynamic_mx_quant": Kernel(
        "aclnnDynamicMxQuantV3",
        "x",
        "yOut mxscaleOut",
        {"axis": -1, "roundMode": "rint", "dstType": 40, "blocksize": 32}
        | {"scaleAlg": 0, "dstTypeMax": 0, "maxLowBound": 0},
    ),
}
