"""Refusals that many specs share. Each takes None for an absent optional tensor."""

from collections.abc import Iterable, Sequence

from executor.dtypes import DType
from executor.status import invalid
from executor.tensor import Tensor


def one_of(choices: Iterable[object]) -> str:
    *others, last = [*map(str, choices)] or ["nothing on this chip"]
    return f"{', '.join(others)} or {last}" if others else last


def require_listed(name: str, value: object, allowed: Sequence[object]) -> None:
    if value not in allowed:
        raise invalid(f"{name} is {value}; expected {one_of(allowed)}")


def require_dtype(tensor: Tensor | None, allowed: Sequence[DType]) -> None:
    if tensor:
        require_listed(tensor.name, tensor.dtype, allowed)


def require_same_dtype(tensor: Tensor | None, model: Tensor) -> None:
    if tensor and tensor.dtype != model.dtype:
        raise invalid(f"{tensor.name} is {tensor.dtype}; expected {model.dtype}, as {model.name}")


def require_rank(tensor: Tensor | None, lowest: int, highest: int) -> None:
    if tensor and not lowest <= tensor.rank <= highest:
        expected = lowest if lowest == highest else f"{lowest} to {highest}"
        shape = list(tensor.shape)
        raise invalid(f"{tensor.name} {shape} has rank {tensor.rank}; expected rank {expected}")


def require_shape(tensor: Tensor | None, shape: Sequence[int], reason: str) -> None:
    if tensor and tensor.shape != tuple(shape):
        found = list(tensor.shape)
        raise invalid(f"{tensor.name} has shape {found}; expected {list(shape)}, {reason}")


def require_same_shape(tensor: Tensor | None, model: Tensor) -> None:
    require_shape(tensor, model.shape, f"as {model.name}")


def require_plain_format(tensor: Tensor | None) -> None:
    if tensor and tensor.storage_format.is_private:
        raise invalid(
            f"{tensor.name} has the blocked format {tensor.storage_format}; convert it to ND first"
        )
