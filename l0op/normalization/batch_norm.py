"""BatchNormV3 and BNInfer, with running statistics."""

from executor import Chip, DType, OpExecutor, Tensor
from l0op.elementwise.contiguous import contiguous
from l0op.elementwise.engine import Operand, compute


def batch_norm(
    x: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    mean: Tensor | None,
    variance: Tensor | None,
    axis: int,
    epsilon: float,
    executor: OpExecutor,
) -> Tensor:
    """The channels are on `axis`. What is absent leaves x as it is."""
    op_type = "BatchNormV3" if executor.chip is Chip.A950 else "BNInfer"
    shape = (x.shape[axis], *[1] * (x.rank - axis - 1))

    def by_channel(values: Tensor | None, absent: float) -> Operand:
        return executor.create_view(contiguous(values, executor), shape) if values else absent

    factors = [by_channel(weight, 1.0), by_channel(variance, 1.0), epsilon]
    attributes = {"epsilon": epsilon}
    scale = compute(
        op_type, "batch_norm_scale", factors, executor, dtype=DType.FLOAT, attributes=attributes
    )
    terms = [x, by_channel(mean, 0.0), scale, by_channel(bias, 0.0)]
    return compute(op_type, "batch_norm", terms, executor, attributes={})
