"""TensorEqual."""

from executor import DType, OpExecutor, Tensor
from l0op.elementwise.engine import compute
from l0op.reduction.reduce import reduce_all


def tensor_equal(x: Tensor, other: Tensor, executor: OpExecutor) -> Tensor:
    """One BOOL, for two tensors of one dtype and shape that are not empty."""
    matches = compute("TensorEqual", "equal", [x, other], executor, result=DType.BOOL)
    return reduce_all(matches, range(x.rank), False, executor)
