"""Contiguous."""

from typing import TypeVar

from executor import OpExecutor, Tensor, l0_op
from l0op.elementwise.engine import copy_into
from l0op.views import require_inside_storage

MaybeTensor = TypeVar("MaybeTensor", Tensor, Tensor | None)


@l0_op("Contiguous")
def _contiguous(x: Tensor, executor: OpExecutor) -> Tensor:
    if x.is_contiguous:
        return x
    require_inside_storage(x)
    y = executor.alloc_tensor(x.shape, x.dtype, x.storage_format)
    copy_into("Contiguous", x, y, executor)
    return y


def contiguous(x: MaybeTensor, executor: OpExecutor) -> MaybeTensor:
    """x itself if it is dense or absent; else a dense copy in the workspace."""
    return x if x is None else _contiguous(x, executor)
