"""RotaryPositionEmbedding."""

from executor import OpExecutor, Tensor, builtin_kernel, kernel_params, l0_op
from executor.tensor import dense_strides, padded
from l0op.elementwise.contiguous import contiguous
from l0op.views import require_inside_storage


@l0_op("RotaryPositionEmbedding")
def rotary_position_embedding(
    x: Tensor, cos: Tensor, sin: Tensor, mode: int, out: Tensor, executor: OpExecutor
) -> Tensor:
    """Gives `out` itself, written, if its rows are dense; else a tensor to be copied there.

    Hosts rotate the first part of each head where it lies, which thus needs no workspace.
    """
    inputs = [
        each if _has_dense_rows(each) else contiguous(each, executor) for each in (x, cos, sin)
    ]
    y = out if _has_dense_rows(out) else executor.alloc_tensor(x.shape, x.dtype)
    params = kernel_params(
        "rotary_params",
        sizes=padded(x.shape, 4)[:3],
        strides=[_row_strides(each) for each in (*inputs, y)],
        length=x.shape[-1],
        dtype=x.dtype,
        mode=mode,
    )
    executor.add_to_launcher_list(
        "RotaryPositionEmbedding",
        builtin_kernel("rotary_position_embedding"),
        inputs,
        [y],
        attributes={"mode": mode},
        params=params,
        in_place=True,
    )
    return y


def _has_dense_rows(tensor: Tensor) -> bool:
    require_inside_storage(tensor)
    return tensor.is_contiguous or tensor.strides[-1] == 1


def _row_strides(tensor: Tensor) -> list[int]:
    """Of the three axes before the last, with 0 where it is broadcast."""
    strides = dense_strides(tensor.shape) if tensor.is_contiguous else tensor.strides
    axes = zip(padded(tensor.shape, 4), padded(strides, 4), strict=True)
    return [stride if size > 1 else 0 for size, stride in axes][:3]
