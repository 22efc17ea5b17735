"""The two phases of each API. Generated from the specs by `make generate`; do not edit."""

from typing import Any

from aclnn.calls import Executor, get_workspace_size, launch
from aclnn.dtypes import DTypeLike
from aclnn.streams import Stream
from aclnn.tensor import TensorLike

__all__ = [
    "aclnnCast",
    "aclnnCastGetWorkspaceSize",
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
]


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
