"""The one launch behind every op that only moves elements."""

from math import prod
from typing import NamedTuple

from executor import (
    OpExecutor,
    Tensor,
    builtin_kernel,
    kernel_params,
    late_failure,
    not_implemented,
)
from executor.tensor import dense_strides
from kernels_c import lib


class _Axis(NamedTuple):
    size: int
    x_stride: int
    y_stride: int


def require_inside_storage(tensor: Tensor) -> None:
    """The chip bounds only views that are not contiguous."""
    low, high = tensor.element_range
    stored = prod(tensor.storage_shape)
    if not tensor.is_contiguous and (low < 0 or high > stored):
        raise late_failure(
            f"{tensor} at offset {tensor.offset} covers elements {low} to {high - 1} of a storage "
            f"of {stored}; strides and offset count elements, and the storage shape must cover them"
        )


def strided_copy(op_type: str, x: Tensor, y: Tensor, executor: OpExecutor) -> None:
    """Copies x to y, which has its dtype and shape. A blocked tensor is copied as stored."""
    if x.is_empty:
        return
    bits = x.dtype.bits
    if bits % 4:
        raise not_implemented(f"copying {x.dtype} elements")
    if x.storage_format.is_private:
        axes = [_Axis(prod(x.storage_shape), 1, 1)]
    else:
        # A blocked tensor's strides say nothing about its memory.
        targets = dense_strides(x.shape) if y.is_contiguous else y.strides
        axes = _merged([_Axis(*axis) for axis in zip(x.shape, x.strides, targets, strict=True)])
    if bits == 4 and axes and (paired := _as_bytes(axes)):
        bits, axes = 8, paired
    axes = [_Axis(1, 0, 0)] * (2 - len(axes)) + _source_rows_second_last(axes)
    if len(axes) > lib.STRIDED_COPY_MAX_RANK:
        raise late_failure(f"{x} has more than {lib.STRIDED_COPY_MAX_RANK} axes to copy along")
    shape, x_strides, y_strides = zip(*axes, strict=True)
    params = kernel_params(
        "strided_copy_params",
        rank=len(axes),
        element_bits=bits,
        shape=shape,
        x_strides=x_strides,
        y_strides=y_strides,
    )
    executor.add_to_launcher_list(
        op_type,
        builtin_kernel("strided_copy"),
        [x],
        [y],
        params=params,
        is_plain_copy=x.is_contiguous and y.is_contiguous,
    )


def _merged(axes: list[_Axis]) -> list[_Axis]:
    """The fewest axes that make the same copy, in the order that writes memory in sequence."""
    merged: list[_Axis] = []
    for axis in sorted((axis for axis in axes if axis.size > 1), key=lambda a: -abs(a.y_stride)):
        if merged and merged[-1][1:] == (axis.size * axis.x_stride, axis.size * axis.y_stride):
            axis = axis._replace(size=merged.pop().size * axis.size)
        merged.append(axis)
    return merged


def _as_bytes(axes: list[_Axis]) -> list[_Axis] | None:
    """The same copy of 4-bit elements, two at a time, if they always travel in pairs."""
    *outer, last = axes
    if last[1:] != (1, 1) or last.size % 2 or any(a.x_stride % 2 or a.y_stride % 2 for a in outer):
        return None
    halved = [_Axis(axis.size, axis.x_stride // 2, axis.y_stride // 2) for axis in outer]
    return [*halved, _Axis(last.size // 2, 1, 1)]


def _source_rows_second_last(axes: list[_Axis]) -> list[_Axis]:
    """The kernel tiles the last two axes, so a transposition should be between those."""
    if not axes or axes[-1].x_stride == 1:
        return axes
    return [*sorted(axes[:-1], key=lambda axis: axis.x_stride == 1), axes[-1]]
