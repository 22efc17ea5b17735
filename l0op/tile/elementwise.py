"""Mul, Abs and the Scalar* ops. "Scalar" is the chip's unit that runs them; a last S means that
one operand is a number."""

from numbers import Real
from sys import float_info

from executor import (
    FLOATS,
    Chip,
    DType,
    OpExecutor,
    Tensor,
    builtin_kernel,
    checks,
    invalid,
    kernel_params,
    l0_op,
)
from executor.tensor import Shape, padded
from kernels_c import lib
from l0op.elementwise.contiguous import contiguous
from l0op.matmul.gemm import broadcast_batch
from l0op.tile.rules import (
    ARITHMETIC,
    broadcast_strides,
    require_flag,
    require_plain_tile,
    require_size,
)


@l0_op("Mul")
def mul(a: Tensor, b: Tensor | float, executor: OpExecutor) -> Tensor:
    """Two tensors broadcast as in NumPy. A number is first rounded to a's dtype."""
    require_plain_tile("a", a, ARITHMETIC)
    if not isinstance(b, Tensor):
        return _launch("Mul", lib.TILE_MUL, a, _number("b", b, a), a.shape, executor)
    require_plain_tile("b", b)
    checks.require_same_dtype(b, a)
    shape = broadcast_batch(a.shape, b.shape)
    if shape is None:
        raise invalid(
            f"{a.name} {list(a.shape)} and {b.name} {list(b.shape)} do not broadcast; from the "
            "last axis back, the sizes must be equal or 1"
        )
    require_size("the result", shape)
    return _launch("Mul", lib.TILE_MUL, a, b, shape, executor)


@l0_op("Abs")
def absolute(a: Tensor, executor: OpExecutor) -> Tensor:
    require_plain_tile("a", a, (*ARITHMETIC, DType.INT8) if executor.chip is Chip.A950 else FLOATS)
    return _launch("Abs", lib.TILE_ABS, a, None, a.shape, executor)


@l0_op("ScalarDivS")
def scalar_div_s(a: Tensor, s: float, reverse_operand: bool, executor: OpExecutor) -> Tensor:
    require_plain_tile("a", a, FLOATS)
    return _with_number("ScalarDivS", lib.TILE_DIV, a, s, reverse_operand, executor)


@l0_op("ScalarSubS")
def scalar_sub_s(a: Tensor, s: float, reverse_operand: bool, executor: OpExecutor) -> Tensor:
    require_plain_tile("a", a, ARITHMETIC)
    return _with_number("ScalarSubS", lib.TILE_SUB, a, s, reverse_operand, executor)


@l0_op("ScalarMaxS")
def scalar_max_s(a: Tensor, s: float, reverse_operand: bool, executor: OpExecutor) -> Tensor:
    """a > s ? a : s, whatever the flag says."""
    require_plain_tile("a", a, ARITHMETIC)
    require_flag("reverse_operand", reverse_operand)
    return _with_number("ScalarMaxS", lib.TILE_MAX, a, s, False, executor)


@l0_op("ScalarSub")
def scalar_sub(a: Tensor, b: Tensor, executor: OpExecutor) -> Tensor:
    require_plain_tile("a", a, ARITHMETIC)
    return _in_shape_of_first("ScalarSub", lib.TILE_SUB, a, b, executor)


@l0_op("ScalarDiv")
def scalar_div(a: Tensor, b: Tensor, executor: OpExecutor) -> Tensor:
    require_plain_tile("a", a, FLOATS)
    return _in_shape_of_first("ScalarDiv", lib.TILE_DIV, a, b, executor)


def _in_shape_of_first(
    op_type: str, operation: int, a: Tensor, b: Tensor, executor: OpExecutor
) -> Tensor:
    require_plain_tile("b", b)
    checks.require_same_dtype(b, a)
    if a.rank != b.rank or broadcast_batch(a.shape, b.shape) != a.shape:
        raise invalid(
            f"{b.name} has shape {list(b.shape)}; expected that of {a.name}, {list(a.shape)}, "
            "in which any size may be 1"
        )
    return _launch(op_type, operation, a, b, a.shape, executor)


def _with_number(
    op_type: str, operation: int, a: Tensor, s: float, reverse: bool, executor: OpExecutor
) -> Tensor:
    require_flag("reverse_operand", reverse)
    return _launch(op_type, operation, a, _number("s", s, a), a.shape, executor, reverse)


def _number(name: str, value: object, beside: Tensor) -> float:
    if not isinstance(value, Real) or (isinstance(value, int) and abs(value) > float_info.max):
        found = "a tensor" if isinstance(value, Tensor) else f"a {type(value).__name__}"
        raise invalid(f"{name} is {found}; expected a number that a float can hold")
    number, limit = float(value), 2 ** (beside.dtype.bits - 1)
    if beside.dtype not in FLOATS and not (number.is_integer() and -limit <= number < limit):
        raise invalid(f"{name} is {value}; expected a whole number that fits {beside.dtype}")
    return number


def _launch(
    op_type: str,
    operation: int,
    a: Tensor,
    b: Tensor | float | None,
    shape: Shape,
    executor: OpExecutor,
    reverse: bool = False,
) -> Tensor:
    inputs = [contiguous(a, executor), contiguous(b, executor) if isinstance(b, Tensor) else None]
    inputs = inputs[::-1] if reverse else inputs
    y = executor.alloc_tensor(shape, a.dtype)
    sizes, shapes = _merge_axes(shape, [tensor.shape if tensor else shape for tensor in inputs])
    params = kernel_params(
        "tile_elementwise_params",
        shape=sizes,
        strides=[broadcast_strides(each, lib.TILE_MAX_RANK) for each in shapes],
        operation=operation,
        dtype=a.dtype,
        scalar=b if isinstance(b, float) else 0,
        scalar_has_dtype=operation == lib.TILE_MUL,
    )
    executor.add_to_launcher_list(
        op_type,
        builtin_kernel("tile_elementwise"),
        inputs,
        [y],
        attributes={"scalar": b} if isinstance(b, float) else {},
        params=params,
    )
    return y


def _merge_axes(shape: Shape, operands: list[Shape]) -> tuple[Shape, list[Shape]]:
    """Joins the neighbouring axes that broadcast alike, so that the kernel's rows are long."""
    merged: list[list[int]] = [[1] * (1 + len(operands))]
    for axis in zip(shape, *(padded(each, len(shape)) for each in operands), strict=True):
        last = merged[-1]
        if 1 in (axis[0], last[0]) or [n > 1 for n in axis] == [n > 1 for n in last]:
            merged[-1] = [before * size for before, size in zip(last, axis, strict=True)]
        else:
            merged.append(list(axis))
    result, *shapes = zip(*merged, strict=True)
    return padded(result, lib.TILE_MAX_RANK), shapes
