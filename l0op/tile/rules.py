"""What every tile primitive asks of its arguments."""

from collections.abc import Sequence
from math import prod

from executor import FLOATS, DType, Tensor, checks, invalid
from kernels_c import lib

ARITHMETIC = (*FLOATS, DType.INT16, DType.INT32)
_MOST_ELEMENTS = 2**31 - 1


def require_size(name: str, shape: Sequence[int]) -> None:
    if not 0 < prod(shape) <= _MOST_ELEMENTS:
        raise invalid(
            f"{name} {list(shape)} has {prod(shape)} elements; expected 1 to {_MOST_ELEMENTS}"
        )


def require_tile(name: str, tensor: object) -> None:
    if not isinstance(tensor, Tensor):
        raise invalid(f"{name} is {tensor!r:.80}; expected a tensor")
    checks.require_rank(tensor, 1, lib.TILE_MAX_RANK)
    require_size(tensor.name, tensor.shape)


def require_plain_tile(name: str, tensor: Tensor, dtypes: Sequence[DType] | None = None) -> None:
    require_tile(name, tensor)
    checks.require_plain_format(tensor)
    if dtypes is not None:
        checks.require_dtype(tensor, dtypes)


def require_flag(name: str, value: object) -> None:
    if getattr(value, "shape", ()) != () or value not in (True, False):
        raise invalid(f"{name} is {value!s:.80}; expected True or False")
