"""Amax and Amin: the signed maximum and minimum along one axis."""

from math import prod
from numbers import Integral

from executor import Chip, DType, OpExecutor, Tensor, builtin_kernel, invalid, kernel_params, l0_op
from l0op.elementwise.contiguous import contiguous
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
    axis = int(dim) % a.rank
    outer, inner = a.shape[:axis], a.shape[axis + 1 :]
    # No tile has rank 0, so a vector reduces to [1].
    shape = (*outer, 1, *inner) if keepdim or a.rank == 1 else outer + inner
    a, y = contiguous(a, executor), executor.alloc_tensor(shape, a.dtype)
    params = kernel_params(
        "tile_reduce_params",
        outer=prod(outer),
        length=a.shape[axis],
        inner=prod(inner),
        dtype=a.dtype,
        minimum=op_type == "Amin",
    )
    executor.add_to_launcher_list(
        op_type, builtin_kernel("tile_reduce"), [a], [y], attributes={"axis": axis}, params=params
    )
    return y
