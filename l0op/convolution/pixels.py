"""Im2col and ResizeNearestNeighborV2, which only move pixels."""

from collections.abc import Sequence
from math import prod

from executor import OpExecutor, Scalar, Tensor, builtin_kernel, kernel_params, l0_op
from l0op.convolution.windows import Windows, attributes_of
from l0op.elementwise.engine import copy_into
from l0op.shape.pad import pad
from l0op.views import require_inside_storage


@l0_op("Im2col")
def im2col(x: Tensor, axes: Sequence[Windows], executor: OpExecutor) -> Tensor:
    """[.., C, H, W] to [.., C * taps, windows]: a copy of a view of the padded planes."""
    require_inside_storage(x)
    leading = x.shape[:-2]
    if x.is_contiguous:  # Even if its format is blocked, which makes its strides meaningless.
        x = executor.create_view(x, x.shape)
    if any(axis.padding for axis in axes):
        sizes = [axis.size + 2 * axis.padding for axis in axes]
        padded = executor.alloc_tensor((*leading, *sizes), x.dtype)
        before = {at: axis.padding for at, axis in enumerate(axes, len(leading))}
        pad(x, before, Scalar.of(0).to(x.dtype), padded, executor)
        x = padded
    taps, windows = [axis.kernel for axis in axes], [axis.results for axis in axes]
    strides = list(x.strides[:-2])
    for steps in [axis.dilation for axis in axes], [axis.stride for axis in axes]:
        strides += [step * stride for step, stride in zip(steps, x.strides[-2:], strict=True)]
    shape = *leading, *taps, *windows
    strides = [stride * (size > 1) for size, stride in zip(shape, strides, strict=True)]
    patches = executor.create_view(x, shape, strides=strides)
    y = executor.alloc_tensor(patches.shape, x.dtype)
    copy_into("Im2col", patches, y, executor, attributes_of(axes))
    return executor.create_view(y, (*leading[:-1], leading[-1] * prod(taps), prod(windows)))


@l0_op("ResizeNearestNeighborV2")
def resize_nearest(
    x: Tensor, axis: int, sizes: Sequence[int], ratios: Sequence[float], executor: OpExecutor
) -> Tensor:
    """Gives two axes of a dense x, from `axis` on, these sizes. Pixel i is x's i * ratio."""
    outer, (height, width), inner = x.shape[:axis], x.shape[axis : axis + 2], x.shape[axis + 2 :]
    y = executor.alloc_tensor((*outer, *sizes, *inner), x.dtype)
    params = kernel_params(
        "resize_params",
        planes=prod(outer),
        height=height,
        width=width,
        y_height=sizes[0],
        y_width=sizes[1],
        pixel_bytes=x.dtype.bytes_for(prod(inner)),
        ratios=[min(ratios[0], height), min(ratios[1], width)],
    )
    kernel = builtin_kernel("resize_nearest")
    executor.add_to_launcher_list("ResizeNearestNeighborV2", kernel, [x], [y], params=params)
    return y
