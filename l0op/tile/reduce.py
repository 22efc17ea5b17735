"""Amax and Amin: the signed maximum and minimum along one axis."""

from numbers import Integral

from executor import Chip, DType, OpExecutor, Tensor, invalid, l0_op
from kernels_c import lib
from l0op.reduction.reduce import fold
from l0op.tile.rules import ARITHMETIC, require_flag, require_plain_tile


@l0_op("Amax")
def amax(a: Tensor, dim: int, keepdim: bool, executor: OpExecutor) -> Tensor:
    return _reduce("Amax", a, dim, keepdim, executor)


@l0_op("Amin")
def amin(a: Tensor, dim: int, keepdim: bool, executor: OpExecutor) -> Tensor:
    return _reduce("Amin", a, dim, keepdim, executor)


def _reduce(op_type: str, a: Tensor, dim: object, keepdim: bool, executor: OpExecutor) -> Tensor:
    only_on_950 = (DType.INT8, DType.UINT8) if executor.chip is Chip.A950 else ()
    require_plain_tile("a", a, (*ARITHMETIC, *only_on_950))
    if not isinstance(dim, Integral) or not -a.rank <= int(dim) < a.rank:
        raise invalid(f"dim is {dim!s:.80}; expected {-a.rank} to {a.rank - 1} for {a}")
    require_flag("keepdim", keepdim)
    how = lib.FOLD_MIN if op_type == "Amin" else lib.FOLD_MAX
    # No tile has rank 0, so a vector reduces to [1].
    return fold(op_type, how, a, [int(dim) % a.rank], keepdim or a.rank == 1, a.dtype, executor)
