"""Refusals that several families share, beyond the public ones of `executor.checks`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from aclnn.ops.promotion import can_cast
from executor import AclnnError, DType, Tensor, checks, invalid
from executor.status import INNER_NULLPTR, NOT_IMPLEMENTED, PARAM_NULLPTR
from executor.tensor import Shape, broadcast_shapes

MAX_RANK = 8


def require_castable(result: DType, out: Tensor) -> None:
    if not can_cast(result, out.dtype):
        kind = "complex" if result.is_complex else "a float" if result.is_float else "a number"
        raise invalid(
            f"{out.name} is {out.dtype}, which cannot take a result in {result}; "
            f"it must be {kind} too, such as {result}"
        )


def require_same_format(tensor: Tensor, model: Tensor) -> None:
    if tensor.storage_format is not model.storage_format:
        raise invalid(
            f"{tensor.name} has format {tensor.storage_format}; "
            f"expected {model.storage_format}, as {model.name}"
        )


def require_loose_shape(out: Tensor, shape: Shape, reason: str) -> None:
    """Shapes of one element are all alike."""
    if out.count != 1 or any(size != 1 for size in shape):
        checks.require_shape(out, shape, reason)


def require_one_of_shapes(tensor: Tensor | None, shapes: Sequence[Shape], reason: str = "") -> None:
    if tensor and tensor.shape not in shapes:
        expected = checks.one_of(map(list, dict.fromkeys(shapes))) + (reason and f", {reason}")
        raise invalid(f"{tensor.name} has shape {list(tensor.shape)}; expected {expected}")


def common_shape(*tensors: Tensor) -> Shape:
    """What they broadcast to."""
    shape = broadcast_shapes(*(x.shape for x in tensors))
    if shape is None:
        found = " and ".join(f"{x.name} {list(x.shape)}" for x in tensors)
        raise invalid(f"{found} do not broadcast; from the right, sizes must be equal or 1")
    return shape


def require_broadcasts_to(x: Tensor, target: Tensor) -> None:
    if broadcast_shapes(x.shape, target.shape) != target.shape:
        raise invalid(
            f"{x.name} {list(x.shape)} does not broadcast to {target.name} {list(target.shape)}; "
            "it may not have more axes, and from the right its sizes must be equal or 1"
        )


def require_last_axes(name: str, shape: Shape, x: Tensor) -> None:
    if not shape or x.shape[-len(shape) :] != shape:
        raise invalid(
            f"{name} is {list(shape)}; expected one or more last sizes of {x.name} {list(x.shape)}"
        )


@contextmanager
def refusing_with(status: int) -> Iterator[None]:
    """For the faults that the chip finds only after the API's own checks."""
    try:
        yield
    except AclnnError as error:
        if error.status == NOT_IMPLEMENTED:
            raise
        raise AclnnError(status, error.message) from None


@contextmanager
def late_failures_as_null() -> Iterator[None]:
    """A few APIs report an L0 op's failure as 161001."""
    try:
        yield
    except AclnnError as failure:
        if failure.status != INNER_NULLPTR:
            raise
        raise AclnnError(PARAM_NULLPTR, failure.message) from None
