"""The two phases of each API. Generated from the specs by `make generate`; do not edit."""

from collections.abc import Sequence
from typing import Any

from aclnn.api.calls import Executor, get_workspace_size, launch
from aclnn.api.dtypes import DTypeLike
from aclnn.api.streams import Stream
from aclnn.api.tensor import TensorLike

__all__ = [
    "aclnnAscendAntiQuant",
    "aclnnAscendAntiQuantGetWorkspaceSize",
    "aclnnAscendQuant",
    "aclnnAscendQuantGetWorkspaceSize",
    "aclnnAscendQuantV3",
    "aclnnAscendQuantV3GetWorkspaceSize",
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
    "aclnnTransQuantParamV2",
    "aclnnTransQuantParamV2GetWorkspaceSize",
    "aclnnTransQuantParamV3",
    "aclnnTransQuantParamV3GetWorkspaceSize",
]


def aclnnAscendAntiQuantGetWorkspaceSize(
    x: TensorLike,
    scale: TensorLike,
    offset: TensorLike | None,
    dstType: DTypeLike,
    sqrtMode: bool,
    y: TensorLike,
) -> tuple[int, Executor]:
    """y = (x + offset) * scale, as float16 or bfloat16."""
    return get_workspace_size("aclnnAscendAntiQuant", x, scale, offset, dstType, sqrtMode, y)


def aclnnAscendAntiQuant(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAscendAntiQuantGetWorkspaceSize planned."""
    launch("aclnnAscendAntiQuant", workspace, workspaceSize, executor, stream)


def aclnnAscendQuantGetWorkspaceSize(
    x: TensorLike,
    scale: TensorLike,
    offset: TensorLike | None,
    sqrtMode: bool,
    roundMode: str | None,
    dstType: DTypeLike,
    y: TensorLike,
) -> tuple[int, Executor]:
    """y = x * scale + offset along the last axis, rounded by roundMode and saturated."""
    return get_workspace_size("aclnnAscendQuant", x, scale, offset, sqrtMode, roundMode, dstType, y)


def aclnnAscendQuant(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAscendQuantGetWorkspaceSize planned."""
    launch("aclnnAscendQuant", workspace, workspaceSize, executor, stream)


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
    """y = x * scale + offset along one of the last two axes, rounded by roundMode and saturated."""
    return get_workspace_size(
        "aclnnAscendQuantV3", x, scale, offset, sqrtMode, roundMode, dstType, axis, y
    )


def aclnnAscendQuantV3(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAscendQuantV3GetWorkspaceSize planned."""
    launch("aclnnAscendQuantV3", workspace, workspaceSize, executor, stream)


def aclnnCastGetWorkspaceSize(
    self: TensorLike, dtype: DTypeLike, out: TensorLike
) -> tuple[int, Executor]:
    """out = self as `dtype`. Floats overflow to Inf or NaN; integers truncate, then wrap."""
    return get_workspace_size("aclnnCast", self, dtype, out)


def aclnnCast(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnCastGetWorkspaceSize planned."""
    launch("aclnnCast", workspace, workspaceSize, executor, stream)


def aclnnDynamicQuantGetWorkspaceSize(
    x: TensorLike, smoothScalesOptional: TensorLike | None, yOut: TensorLike, scaleOut: TensorLike
) -> tuple[int, Executor]:
    """Quantizes each row of x symmetrically, with a scale found from its largest magnitude."""
    return get_workspace_size("aclnnDynamicQuant", x, smoothScalesOptional, yOut, scaleOut)


def aclnnDynamicQuant(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDynamicQuantGetWorkspaceSize planned."""
    launch("aclnnDynamicQuant", workspace, workspaceSize, executor, stream)


def aclnnDynamicQuantV2GetWorkspaceSize(
    x: TensorLike,
    smoothScalesOptional: TensorLike | None,
    groupIndexOptional: TensorLike | None,
    dstType: DTypeLike,
    yOut: TensorLike,
    scaleOut: TensorLike,
    offsetOut: TensorLike | None,
) -> tuple[int, Executor]:
    """aclnnDynamicQuant with smoothing by groups of rows; asymmetric if given an offsetOut."""
    return get_workspace_size(
        "aclnnDynamicQuantV2",
        x,
        smoothScalesOptional,
        groupIndexOptional,
        dstType,
        yOut,
        scaleOut,
        offsetOut,
    )


def aclnnDynamicQuantV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDynamicQuantV2GetWorkspaceSize planned."""
    launch("aclnnDynamicQuantV2", workspace, workspaceSize, executor, stream)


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
    """aclnnDynamicQuantV2 with a scale for each token, for each channel, or for the tensor."""
    return get_workspace_size(
        "aclnnDynamicQuantV3",
        x,
        smoothScalesOptional,
        groupIndexOptional,
        dstType,
        isSymmetrical,
        quantMode,
        yOut,
        scaleOut,
        offsetOut,
    )


def aclnnDynamicQuantV3(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDynamicQuantV3GetWorkspaceSize planned."""
    launch("aclnnDynamicQuantV3", workspace, workspaceSize, executor, stream)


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
    """aclnnDynamicQuantV3 with dstTypeMax, the value that hifloat8 results are scaled to reach."""
    return get_workspace_size(
        "aclnnDynamicQuantV4",
        x,
        smoothScalesOptional,
        groupIndexOptional,
        dstType,
        isSymmetrical,
        quantMode,
        dstTypeMax,
        yOut,
        scaleOut,
        offsetOut,
    )


def aclnnDynamicQuantV4(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDynamicQuantV4GetWorkspaceSize planned."""
    launch("aclnnDynamicQuantV4", workspace, workspaceSize, executor, stream)


def aclnnNpuFormatCastGetWorkspaceSize(
    srcTensor: TensorLike, dstTensor: TensorLike
) -> tuple[int, Executor]:
    """Copies srcTensor to dstTensor, from ND to FRACTAL_NZ or back."""
    return get_workspace_size("aclnnNpuFormatCast", srcTensor, dstTensor)


def aclnnNpuFormatCast(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnNpuFormatCastGetWorkspaceSize planned."""
    launch("aclnnNpuFormatCast", workspace, workspaceSize, executor, stream)


def aclnnPermuteGetWorkspaceSize(
    self: TensorLike, dims: Sequence[int], out: TensorLike
) -> tuple[int, Executor]:
    """Axis i of out is axis dims[i] of self."""
    return get_workspace_size("aclnnPermute", self, dims, out)


def aclnnPermute(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnPermuteGetWorkspaceSize planned."""
    launch("aclnnPermute", workspace, workspaceSize, executor, stream)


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
    """out = (x1 @ x2 + bias) * scale, for 8-bit x1 and x2."""
    return get_workspace_size(
        "aclnnQuantMatmulV3", x1, x2, scale, offset, bias, transposeX1, transposeX2, out
    )


def aclnnQuantMatmulV3(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnQuantMatmulV3GetWorkspaceSize planned."""
    launch("aclnnQuantMatmulV3", workspace, workspaceSize, executor, stream)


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
    """out = (x1 @ x2) * scale * pertokenScaleOptional, with a bias, for 8-bit x1 and x2."""
    return get_workspace_size(
        "aclnnQuantMatmulV4",
        x1,
        x2,
        scale,
        offset,
        pertokenScaleOptional,
        bias,
        transposeX1,
        transposeX2,
        out,
    )


def aclnnQuantMatmulV4(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnQuantMatmulV4GetWorkspaceSize planned."""
    launch("aclnnQuantMatmulV4", workspace, workspaceSize, executor, stream)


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
    """out = (x1 @ x2) * x2Scale * x1Scale, with a bias, for 8-bit x1 and x2."""
    return get_workspace_size(
        "aclnnQuantMatmulV5",
        x1,
        x2,
        x1Scale,
        x2Scale,
        yScale,
        x1Offset,
        x2Offset,
        yOffset,
        bias,
        transposeX1,
        transposeX2,
        groupSize,
        out,
    )


def aclnnQuantMatmulV5(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnQuantMatmulV5GetWorkspaceSize planned."""
    launch("aclnnQuantMatmulV5", workspace, workspaceSize, executor, stream)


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
    """aclnnQuantMatmulV5 for an x2 in FRACTAL_NZ."""
    return get_workspace_size(
        "aclnnQuantMatmulWeightNz",
        x1,
        x2,
        x1Scale,
        x2Scale,
        yScale,
        x1Offset,
        x2Offset,
        yOffset,
        bias,
        transposeX1,
        transposeX2,
        groupSize,
        out,
    )


def aclnnQuantMatmulWeightNz(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnQuantMatmulWeightNzGetWorkspaceSize planned."""
    launch("aclnnQuantMatmulWeightNz", workspace, workspaceSize, executor, stream)


def aclnnQuantizeGetWorkspaceSize(
    x: TensorLike,
    scales: TensorLike,
    zeroPoints: TensorLike | None,
    dtype: DTypeLike,
    axis: int,
    out: TensorLike,
) -> tuple[int, Executor]:
    """out = x / scales + zeroPoints along `axis`, rounded to `dtype` and saturated."""
    return get_workspace_size("aclnnQuantize", x, scales, zeroPoints, dtype, axis, out)


def aclnnQuantize(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnQuantizeGetWorkspaceSize planned."""
    launch("aclnnQuantize", workspace, workspaceSize, executor, stream)


def aclnnTransMatmulWeightGetWorkspaceSize(mmWeightRef: TensorLike) -> tuple[int, Executor]:
    """Converts an ND weight to FRACTAL_NZ in place. Its memory must have the padded size."""
    return get_workspace_size("aclnnTransMatmulWeight", mmWeightRef)


def aclnnTransMatmulWeight(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnTransMatmulWeightGetWorkspaceSize planned."""
    launch("aclnnTransMatmulWeight", workspace, workspaceSize, executor, stream)


def aclnnTransQuantParamV2GetWorkspaceSize(
    scale: TensorLike, offset: TensorLike | None, out: TensorLike
) -> tuple[int, Executor]:
    """out = the scale, truncated to 19 bits, and the rounded offset, in one word each."""
    return get_workspace_size("aclnnTransQuantParamV2", scale, offset, out)


def aclnnTransQuantParamV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnTransQuantParamV2GetWorkspaceSize planned."""
    launch("aclnnTransQuantParamV2", workspace, workspaceSize, executor, stream)


def aclnnTransQuantParamV3GetWorkspaceSize(
    scale: TensorLike, offset: TensorLike | None, roundMode: int, out: TensorLike
) -> tuple[int, Executor]:
    """As V2, but roundMode 1 rounds the scale to the nearest 19-bit value."""
    return get_workspace_size("aclnnTransQuantParamV3", scale, offset, roundMode, out)


def aclnnTransQuantParamV3(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnTransQuantParamV3GetWorkspaceSize planned."""
    launch("aclnnTransQuantParamV3", workspace, workspaceSize, executor, stream)
