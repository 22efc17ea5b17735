"""Views, which cost no launch."""

from collections.abc import Sequence
from math import prod

from executor import OpExecutor, Tensor, late_failure, not_implemented
from executor.tensor import Shape, dense_strides


def require_inside_storage(tensor: Tensor) -> None:
    """The chip bounds only views that are not contiguous."""
    if tensor.is_contiguous:
        return
    low, high = tensor.element_range
    stored = prod(tensor.storage_shape)
    if low < 0 or high > stored:
        raise late_failure(
            f"{tensor} at offset {tensor.offset} covers elements {low} to {high - 1} of a storage "
            f"of {stored}; strides and offset count elements, and the storage shape must cover them"
        )


def as_stored(x: Tensor, executor: OpExecutor) -> Tensor:
    """x as a kernel that takes any strides must see it: a blocked tensor is taken as stored."""
    require_inside_storage(x)
    return executor.create_view(x, x.shape) if x.storage_format.is_private else x


def first_element(x: Tensor, executor: OpExecutor) -> Tensor:
    return executor.create_view(x, (), strides=())


def as_vector(x: Tensor, executor: OpExecutor) -> Tensor:
    """A 0-d tensor as [1]; any other as it is."""
    return x if x.shape else executor.create_view(x, (1,))


def window(x: Tensor, axis: int, positions: range, executor: OpExecutor) -> Tensor:
    """The elements at `positions` along one axis. The step may be negative."""
    size, stride = len(positions), x.strides[axis]
    if positions == range(x.shape[axis]):
        return x
    offset = positions.start * stride if size else 0
    if offset * x.dtype.bits % 8:
        raise not_implemented(f"a {x.dtype} slice that starts inside a byte, as one of {x} does")
    shape, strides = list(x.shape), list(x.strides)
    shape[axis], strides[axis] = size, stride * positions.step if size > 1 else stride
    return executor.create_view(x, shape, strides=strides, offset=offset)


def with_new_axis(x: Tensor, axis: int, executor: OpExecutor) -> Tensor:
    shape, strides = ((*each[:axis], 1, *each[axis:]) for each in (x.shape, x.strides))
    return executor.create_view(x, shape, strides=strides)


def with_axes_split(x: Tensor, parts: Sequence[Shape], executor: OpExecutor) -> Tensor:
    """Axis i becomes the axes parts[i]. Unlike a reshape, that is a view of any strides."""
    strides = [
        stride * step
        for stride, sizes in zip(x.strides, parts, strict=True)
        for step in dense_strides(sizes)
    ]
    return executor.create_view(x, [size for sizes in parts for size in sizes], strides=strides)


def fitted(out: Tensor, shape: Shape, executor: OpExecutor) -> Tensor:
    """`out`, for a result of `shape`. As for ViewCopy, shapes of one element are all alike."""
    if out.shape == shape:
        return out
    if out.count != 1 or any(size != 1 for size in shape):
        raise late_failure(f"{out.name} has shape {list(out.shape)}; the result has {list(shape)}")
    return executor.create_view(out, shape)
