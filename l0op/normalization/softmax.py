"""SoftmaxV2, LogSoftmaxV2 and SoftmaxCrossEntropyWithLogits, of dense tensors."""

from executor import DType, OpExecutor, Tensor, builtin_kernel, kernel_params, l0_op
from l0op.normalization.lines import lines_along


@l0_op("SoftmaxV2")
def softmax(x: Tensor, axis: int, executor: OpExecutor) -> Tensor:
    return _launch("SoftmaxV2", x, axis, executor, takes_log=False)


@l0_op("LogSoftmaxV2")
def log_softmax(x: Tensor, axis: int, executor: OpExecutor) -> Tensor:
    return _launch("LogSoftmaxV2", x, axis, executor, takes_log=True)


@l0_op("SoftmaxCrossEntropyWithLogits")
def cross_entropy(features: Tensor, labels: Tensor, executor: OpExecutor) -> tuple[Tensor, Tensor]:
    """The loss of each row, and its gradient."""
    loss = executor.alloc_tensor(features.shape[:1], features.dtype)
    backprop = executor.alloc_tensor(features.shape, features.dtype)
    lines = lines_along(features.shape, 1)
    executor.add_to_launcher_list(
        "SoftmaxCrossEntropyWithLogits",
        builtin_kernel("softmax_cross_entropy"),
        [features, labels],
        [loss, backprop],
        params=kernel_params("softmax_params", shape=lines, dtype=features.dtype),
        in_place=True,
    )
    return loss, backprop


def _launch(op_type: str, x: Tensor, axis: int, executor: OpExecutor, *, takes_log: bool) -> Tensor:
    y = executor.alloc_tensor(x.shape, x.dtype)
    kernel = builtin_kernel("softmax_f64" if x.dtype is DType.DOUBLE else "softmax")
    lines = lines_along(x.shape, axis)
    params = kernel_params("softmax_params", shape=lines, dtype=x.dtype, takes_log=takes_log)
    executor.add_to_launcher_list(
        op_type, kernel, [x], [y], attributes={"axis": axis}, params=params, in_place=True
    )
    return y
