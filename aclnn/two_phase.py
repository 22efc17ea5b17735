"""The two phases of each API. Generated from the specs by `make generate`; do not edit."""

from typing import Any

from aclnn.calls import Executor, get_workspace_size, launch
from aclnn.dtypes import DTypeLike
from aclnn.streams import Stream
from aclnn.tensor import TensorLike

__all__ = [
    "aclnnCast",
    "aclnnCastGetWorkspaceSize",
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
