"""aclnnPermute."""

from collections.abc import Sequence
from typing import Annotated, Any

import l0op
from aclnn.api.apply import call_with_output
from aclnn.api.outputs import dtype_of
from aclnn.api.streams import Stream
from aclnn.api.tensor import TensorLike
from aclnn.ops.refusals import MAX_RANK
from executor import (
    FLOAT8S,
    Chip,
    DType,
    IntArray,
    OpExecutor,
    Output,
    Spec,
    Tensor,
    by_chip,
    checks,
    invalid,
    late_failure,
    reads,
    writes,
)
from executor.tensor import Shape

__all__ = ["permute"]

_EVERYWHERE = (
    *(DType.FLOAT, DType.FLOAT16, DType.DOUBLE, DType.COMPLEX64, DType.COMPLEX128, DType.BOOL),
    *(DType[f"{sign}INT{bits}"] for bits in (8, 16, 32, 64) for sign in ("", "U")),
)
DTYPES = by_chip(
    a950=(*_EVERYWHERE, DType.BF16, *FLOAT8S), a2=(*_EVERYWHERE, DType.BF16), a310p=_EVERYWHERE
)


class Permute(Spec):
    """Axis i of out is axis dims[i] of self."""

    api = "aclnnPermute"
    header = "aclnn_permute.h"

    x: Annotated[Tensor, reads(DTYPES, "self")]
    dims: IntArray
    out: Annotated[Tensor, writes(DTYPES)]

    def _axes(self) -> list[int]:
        x = self.x
        axes = [dim + x.rank if dim < 0 else dim for dim in self.dims]
        if sorted(axes) != list(range(x.rank)):
            raise invalid(
                f"dims is {list(self.dims)}; expected each of the {x.rank} axes of "
                f"self {list(x.shape)} once, counted from 0 or back from -1"
            )
        return axes

    def _shape(self) -> Shape:
        return tuple(self.x.shape[axis] for axis in self._axes())

    def check(self, chip: Chip) -> None:
        x, out = self.x, self.out
        checks.require_dtype(x, DTYPES[chip])
        checks.require_same_dtype(out, x)
        checks.require_rank(x, 0, MAX_RANK)
        shape = self._shape()
        checks.require_rank(out, x.rank, x.rank)
        if not x.is_empty:
            checks.require_shape(out, shape, "as dims orders self")
        elif not out.is_empty:
            raise late_failure(f"self is empty, and out {list(out.shape)} is not")
        checks.require_plain_format(x)
        checks.require_plain_format(out)

    def infer_outputs(self, chip: Chip) -> list[Output | None]:
        return [Output(self.x.dtype, self._shape())]

    def plan(self, executor: OpExecutor) -> None:
        if not self.x.is_empty:
            l0op.view_copy(l0op.transpose(self.x, self._axes(), executor), self.out, executor)


def permute(
    x: TensorLike,
    dims: Sequence[int],
    *,
    out: TensorLike | None = None,
    stream: Stream | None = None,
) -> Any:
    """aclnnPermute in one call: a dense copy whose axis i is axis dims[i] of x."""
    return call_with_output("aclnnPermute", (x, dims), out, stream, dtype_of(x))
