# Generated from the specs by `make generate`; do not edit.
# ruff: noqa: E501, F401, I001, RUF022, RUF100
from collections.abc import Sequence
from typing import Any

from aclnn.api.arguments import ScalarLike
from aclnn.api.calls import Executor
from aclnn.api.dtypes import DTypeLike
from aclnn.api.streams import Stream
from aclnn.api.tensor import TensorLike
from aclnn.ops.matmul.trans_matmul_weight import aclnnCalculateMatmulWeightSize
from aclnn.ops.matmul.trans_matmul_weight import aclnnCalculateMatmulWeightSizeV2
from aclnn.ops.shape.npu_format_cast import aclnnNpuFormatCastCalculateSizeAndFormat
from aclnn.ops.quantization.trans_quant_param import aclnnTransQuantParam
from aclnn.ops.quantization.ascend_anti_quant import ascend_anti_quant
from aclnn.ops.quantization.ascend_quant import ascend_quant
from aclnn.ops.elementwise.cast import cast
from aclnn.ops.quantization.dynamic_quant import dynamic_quant
from aclnn.ops.shape.npu_format_cast import npu_format_cast
from aclnn.ops.shape.permute import permute
from aclnn.ops.matmul.quant_matmul.one_call import quant_matmul
from aclnn.ops.quantization.quantize import quantize
from aclnn.ops.matmul.trans_matmul_weight import trans_matmul_weight
from aclnn.ops.quantization.trans_quant_param import trans_quant_param

__all__ = [
    "aclnnAscendAntiQuant",
    "aclnnAscendAntiQuantGetWorkspaceSize",
    "aclnnAscendQuant",
    "aclnnAscendQuantGetWorkspaceSize",
    "aclnnAscendQuantV3",
    "aclnnAscendQuantV3GetWorkspaceSize",
    "aclnnCalculateMatmulWeightSize",
    "aclnnCalculateMatmulWeightSizeV2",
    "aclnnCast",
    "aclnnCastGetWorkspaceSize",
    "aclnnDynamicQuant",
    "aclnnDynamicQuantGetWorkspaceSize",
    "aclnnDynamicQuantV2",
    "aclnnDynamicQuantV2GetWorkspaceSize",
    "aclnnDynamicQuantV3",
    "aclnnDynamicQuantV3GetWorkspaceSize",
    "aclnnDynamicQuantV4",
    "aclnnDynamicQuantV4GetWorkspaceSize",
    "aclnnNpuFormatCast",
    "aclnnNpuFormatCastCalculateSizeAndFormat",
    "aclnnNpuFormatCastGetWorkspaceSize",
    "aclnnPermute",
    "aclnnPermuteGetWorkspaceSize",
    "aclnnQuantMatmulV3",
    "aclnnQuantMatmulV3GetWorkspaceSize",
    "aclnnQuantMatmulV4",
    "aclnnQuantMatmulV4GetWorkspaceSize",
    "aclnnQuantMatmulV5",
    "aclnnQuantMatmulV5GetWorkspaceSize",
    "aclnnQuantMatmulWeightNz",
    "aclnnQuantMatmulWeightNzGetWorkspaceSize",
    "aclnnQuantize",
    "aclnnQuantizeGetWorkspaceSize",
    "aclnnTransMatmulWeight",
    "aclnnTransMatmulWeightGetWorkspaceSize",
    "aclnnTransQuantParam",
    "aclnnTransQuantParamV2",
    "aclnnTransQuantParamV2GetWorkspaceSize",
    "aclnnTransQuantParamV3",
    "aclnnTransQuantParamV3GetWorkspaceSize",
    "ascend_anti_quant",
    "ascend_quant",
    "cast",
    "dynamic_quant",
    "npu_format_cast",
    "permute",
    "quant_matmul",
    "quantize",
    "trans_matmul_weight",
    "trans_quant_param",
]

def aclnnAscendAntiQuantGetWorkspaceSize(
    x: TensorLike,
    scale: TensorLike,
    offset: TensorLike | None,
    dstType: DTypeLike,
    sqrtMode: bool,
    y: TensorLike,
) -> tuple[int, Executor]:
    "y = (x + offset) * scale, as float16 or bfloat16."

def aclnnAscendAntiQuant(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAscendAntiQuantGetWorkspaceSize planned."""

def aclnnAscendQuantGetWorkspaceSize(
    x: TensorLike,
    scale: TensorLike,
    offset: TensorLike | None,
    sqrtMode: bool,
    roundMode: str | None,
    dstType: DTypeLike,
    y: TensorLike,
) -> tuple[int, Executor]:
    "y = x * scale + offset along the last axis, rounded by roundMode and saturated."

def aclnnAscendQuant(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAscendQuantGetWorkspaceSize planned."""

def aclnnAscendQuantV3GetWorkspaceSize(
    x: TensorLike,
    scale: TensorLike,
    offset: TensorLike | None,
    sqrtMode: bool,
    roundMode: str | None,
    dstType: DTypeLike,
    axis: int,
    y: TensorLike,
) -> tuple[int, Executor]:
    "y = x * scale + offset along one of the last two axes, rounded by roundMode and saturated."

def aclnnAscendQuantV3(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAscendQuantV3GetWorkspaceSize planned."""

def aclnnCastGetWorkspaceSize(
    self: TensorLike, dtype: DTypeLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self as `dtype`. Floats overflow to Inf or NaN; integers truncate, then wrap."

def aclnnCast(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnCastGetWorkspaceSize planned."""

def aclnnDynamicQuantGetWorkspaceSize(
    x: TensorLike, smoothScalesOptional: TensorLike | None, yOut: TensorLike, scaleOut: TensorLike
) -> tuple[int, Executor]:
    "Quantizes each row of x symmetrically, with a scale found from its largest magnitude."

def aclnnDynamicQuant(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDynamicQuantGetWorkspaceSize planned."""

def aclnnDynamicQuantV2GetWorkspaceSize(
    x: TensorLike,
    smoothScalesOptional: TensorLike | None,
    groupIndexOptional: TensorLike | None,
    dstType: DTypeLike,
    yOut: TensorLike,
    scaleOut: TensorLike,
    offsetOut: TensorLike | None,
) -> tuple[int, Executor]:
    "aclnnDynamicQuant with smoothing by groups of rows; asymmetric if given an offsetOut."

def aclnnDynamicQuantV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDynamicQuantV2GetWorkspaceSize planned."""

def aclnnDynamicQuantV3GetWorkspaceSize(
    x: TensorLike,
    smoothScalesOptional: TensorLike | None,
    groupIndexOptional: TensorLike | None,
    dstType: DTypeLike,
    isSymmetrical: bool,
    quantMode: str | None,
    yOut: TensorLike,
    scaleOut: TensorLike,
    offsetOut: TensorLike | None,
) -> tuple[int, Executor]:
    "aclnnDynamicQuantV2 with a scale for each token, for each channel, or for the tensor."

def aclnnDynamicQuantV3(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDynamicQuantV3GetWorkspaceSize planned."""

def aclnnDynamicQuantV4GetWorkspaceSize(
    x: TensorLike,
    smoothScalesOptional: TensorLike | None,
    groupIndexOptional: TensorLike | None,
    dstType: DTypeLike,
    isSymmetrical: bool,
    quantMode: str | None,
    dstTypeMax: float,
    yOut: TensorLike,
    scaleOut: TensorLike,
    offsetOut: TensorLike | None,
) -> tuple[int, Executor]:
    "aclnnDynamicQuantV3 with dstTypeMax, the value that hifloat8 results are scaled to reach."

def aclnnDynamicQuantV4(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDynamicQuantV4GetWorkspaceSize planned."""

def aclnnNpuFormatCastGetWorkspaceSize(
    srcTensor: TensorLike, dstTensor: TensorLike
) -> tuple[int, Executor]:
    "Copies srcTensor to dstTensor, from ND to FRACTAL_NZ or back."

def aclnnNpuFormatCast(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnNpuFormatCastGetWorkspaceSize planned."""

def aclnnPermuteGetWorkspaceSize(
    self: TensorLike, dims: Sequence[int], out: TensorLike
) -> tuple[int, Executor]:
    "Axis i of out is axis dims[i] of self."

def aclnnPermute(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnPermuteGetWorkspaceSize planned."""

def aclnnQuantMatmulV3GetWorkspaceSize(
    x1: TensorLike,
    x2: TensorLike,
    scale: TensorLike,
    offset: TensorLike | None,
    bias: TensorLike | None,
    transposeX1: bool,
    transposeX2: bool,
    out: TensorLike,
) -> tuple[int, Executor]:
    "out = (x1 @ x2 + bias) * scale, for 8-bit x1 and x2."

def aclnnQuantMatmulV3(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnQuantMatmulV3GetWorkspaceSize planned."""

def aclnnQuantMatmulV4GetWorkspaceSize(
    x1: TensorLike,
    x2: TensorLike,
    scale: TensorLike,
    offset: TensorLike | None,
    pertokenScaleOptional: TensorLike | None,
    bias: TensorLike | None,
    transposeX1: bool,
    transposeX2: bool,
    out: TensorLike,
) -> tuple[int, Executor]:
    "out = (x1 @ x2) * scale * pertokenScaleOptional, with a bias, for 8-bit x1 and x2."

def aclnnQuantMatmulV4(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnQuantMatmulV4GetWorkspaceSize planned."""

def aclnnQuantMatmulV5GetWorkspaceSize(
    x1: TensorLike,
    x2: TensorLike,
    x1Scale: TensorLike | None,
    x2Scale: TensorLike,
    yScale: TensorLike | None,
    x1Offset: TensorLike | None,
    x2Offset: TensorLike | None,
    yOffset: TensorLike | None,
    bias: TensorLike | None,
    transposeX1: bool,
    transposeX2: bool,
    groupSize: int,
    out: TensorLike,
) -> tuple[int, Executor]:
    "out = (x1 @ x2) * x2Scale * x1Scale, with a bias, for 8-bit x1 and x2."

def aclnnQuantMatmulV5(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnQuantMatmulV5GetWorkspaceSize planned."""

def aclnnQuantMatmulWeightNzGetWorkspaceSize(
    x1: TensorLike,
    x2: TensorLike,
    x1Scale: TensorLike | None,
    x2Scale: TensorLike,
    yScale: TensorLike | None,
    x1Offset: TensorLike | None,
    x2Offset: TensorLike | None,
    yOffset: TensorLike | None,
    bias: TensorLike | None,
    transposeX1: bool,
    transposeX2: bool,
    groupSize: int,
    out: TensorLike,
) -> tuple[int, Executor]:
    "aclnnQuantMatmulV5 for an x2 in FRACTAL_NZ."

def aclnnQuantMatmulWeightNz(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnQuantMatmulWeightNzGetWorkspaceSize planned."""

def aclnnQuantizeGetWorkspaceSize(
    x: TensorLike,
    scales: TensorLike,
    zeroPoints: TensorLike | None,
    dtype: DTypeLike,
    axis: int,
    out: TensorLike,
) -> tuple[int, Executor]:
    "out = x / scales + zeroPoints along `axis`, rounded to `dtype` and saturated."

def aclnnQuantize(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnQuantizeGetWorkspaceSize planned."""

def aclnnTransMatmulWeightGetWorkspaceSize(mmWeightRef: TensorLike) -> tuple[int, Executor]:
    "Converts an ND weight to FRACTAL_NZ in place. Its memory must have the padded size."

def aclnnTransMatmulWeight(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnTransMatmulWeightGetWorkspaceSize planned."""

def aclnnTransQuantParamV2GetWorkspaceSize(
    scale: TensorLike, offset: TensorLike | None, out: TensorLike
) -> tuple[int, Executor]:
    "out = the scale, truncated to 19 bits, and the rounded offset, in one word each."

def aclnnTransQuantParamV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnTransQuantParamV2GetWorkspaceSize planned."""

def aclnnTransQuantParamV3GetWorkspaceSize(
    scale: TensorLike, offset: TensorLike | None, roundMode: int, out: TensorLike
) -> tuple[int, Executor]:
    "As V2, but roundMode 1 rounds the scale to the nearest 19-bit value."

def aclnnTransQuantParamV3(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnTransQuantParamV3GetWorkspaceSize planned."""
