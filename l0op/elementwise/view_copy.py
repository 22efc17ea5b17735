"""ViewCopy."""

from math import prod

from executor import Chip, Format, OpExecutor, Tensor, l0_op, late_failure
from l0op.elementwise.engine import copy_into
from l0op.views import require_inside_storage


@l0_op("ViewCopy")
def view_copy(x: Tensor, y: Tensor, executor: OpExecutor) -> Tensor:
    """Delivers the result x into the caller's y: where it can, by having x written there."""
    if y.storage.in_workspace:
        raise late_failure(f"ViewCopy writes a caller's tensor, and {y.name} is in the workspace")
    if x.dtype != y.dtype:
        raise late_failure(f"{y.name} is {y.dtype}, but the result is {x.dtype}; make them agree")
    if x.shape != y.shape and not x.count == y.count == 1:
        raise late_failure(f"{y.name} has shape {list(y.shape)}; the result has {list(x.shape)}")
    _require_same_layout(x, y)
    if y.storage_format.is_private and not x.storage_format.is_private:
        message = f"{y.name} is {y.storage_format}, but the result is written to it as ND"
        executor.warn("blocked-format", message)
    require_inside_storage(y)
    if _can_elide(x, y, executor):
        x.storage.argument, x.storage.offset = y.storage.argument, y.storage.offset + y.byte_offset
    else:
        copy_into("ViewCopy", x, y, executor)
    return y


def _require_same_layout(x: Tensor, y: Tensor) -> None:
    if x.storage_format not in (y.storage_format, Format.ND):
        raise late_failure(
            f"{y.name} has format {y.storage_format}, but the result has {x.storage_format}"
        )
    if x.storage_format.is_private and prod(x.storage_shape) != prod(y.storage_shape):
        raise late_failure(
            f"{y.name} has storage shape {list(y.storage_shape)}, "
            f"but the result has {list(x.storage_shape)}"
        )


def _can_elide(x: Tensor, y: Tensor, executor: OpExecutor) -> bool:
    fills_its_storage = x.is_contiguous and x.byte_range == (0, x.storage.size)
    # The 310P writes whole 32-byte blocks, which would damage what follows y.
    may_overrun = executor.chip is Chip.A310P and y.element_range[1] < prod(y.storage_shape)
    return (
        x.storage.in_workspace
        and fills_its_storage
        and y.is_contiguous
        and not may_overrun
        and not executor.uses_argument(y.storage.argument)
    )
