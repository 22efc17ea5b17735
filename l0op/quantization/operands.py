"""Late failures that the quantizers' L0 ops share."""

from collections.abc import Sequence

from executor import DType, Tensor, late_failure
from executor.checks import one_of


def require_operand(op_type: str, tensor: Tensor | None, allowed: Sequence[DType]) -> None:
    if tensor and (tensor.dtype not in allowed or not tensor.is_contiguous):
        raise late_failure(f"{op_type} got {tensor}; expected contiguous {one_of(allowed)}")


def require_whole_bytes(op_type: str, x: Tensor, dtype: DType) -> None:
    """The rows of x, as `dtype`, must start on a byte."""
    if dtype.bits == 4 and (not x.shape or x.shape[-1] % 2):
        raise late_failure(f"{op_type} got {x}; {dtype} needs an even last dimension")
