"""Mul, Abs and the Scalar* ops. "Scalar" is the chip's unit that runs them; a last S means that
one operand is a number."""

from numbers import Real
from sys import float_info

from executor import FLOATS, Chip, DType, OpExecutor, Scalar, Tensor, checks, invalid, l0_op
from executor.tensor import Shape, broadcast_shapes
from l0op.elementwise.contiguous import contiguous
from l0op.elementwise.engine import Operand, compute_into
from l0op.tile.rules import ARITHMETIC, require_flag, require_plain_tile, require_size


@l0_op("Mul")
def mul(a: Tensor, b: Tensor | float, executor: OpExecutor) -> Tensor:
    """Two tensors broadcast as in NumPy. A number is first rounded to a's dtype."""
    require_plain_tile("a", a, ARITHMETIC)
    if not isinstance(b, Tensor):
        number = Scalar.of(_number("b", b, a))
        rounded = (number.to(DType.FLOAT) if a.dtype in FLOATS else number).to(a.dtype)
        return _launch("Mul", "mul", a, rounded, a.shape, executor)
    require_plain_tile("b", b)
    checks.require_same_dtype(b, a)
    shape = broadcast_shapes(a.shape, b.shape)
    if shape is None:
        raise invalid(
            f"{a.name} {list(a.shape)} and {b.name} {list(b.shape)} do not broadcast; from the "
            "last axis back, the sizes must be equal or 1"
        )
    require_size("the result", shape)
    return _launch("Mul", "mul", a, b, shape, executor)


@l0_op("Abs")
def absolute(a: Tensor, executor: OpExecutor) -> Tensor:
    require_plain_tile("a", a, (*ARITHMETIC, DType.INT8) if executor.chip is Chip.A950 else FLOATS)
    return _launch("Abs", "abs", a, None, a.shape, executor)


@l0_op("ScalarDivS")
def scalar_div_s(a: Tensor, s: float, reverse_operand: bool, executor: OpExecutor) -> Tensor:
    require_plain_tile("a", a, FLOATS)
    return _with_number("ScalarDivS", "real_div", a, s, reverse_operand, executor)


@l0_op("ScalarSubS")
def scalar_sub_s(a: Tensor, s: float, reverse_operand: bool, executor: OpExecutor) -> Tensor:
    require_plain_tile("a", a, ARITHMETIC)
    return _with_number("ScalarSubS", "sub", a, s, reverse_operand, executor)


@l0_op("ScalarMaxS")
def scalar_max_s(a: Tensor, s: float, reverse_operand: bool, executor: OpExecutor) -> Tensor:
    """a > s ? a : s, whatever the flag says."""
    require_plain_tile("a", a, ARITHMETIC)
    require_flag("reverse_operand", reverse_operand)
    return _with_number("ScalarMaxS", "tile_max", a, s, False, executor)


@l0_op("ScalarSub")
def scalar_sub(a: Tensor, b: Tensor, executor: OpExecutor) -> Tensor:
    require_plain_tile("a", a, ARITHMETIC)
    return _in_shape_of_first("ScalarSub", "sub", a, b, executor)


@l0_op("ScalarDiv")
def scalar_div(a: Tensor, b: Tensor, executor: OpExecutor) -> Tensor:
    require_plain_tile("a", a, FLOATS)
    return _in_shape_of_first("ScalarDiv", "real_div", a, b, executor)


def _in_shape_of_first(
    op_type: str, operation: str, a: Tensor, b: Tensor, executor: OpExecutor
) -> Tensor:
    require_plain_tile("b", b)
    checks.require_same_dtype(b, a)
    if a.rank != b.rank or broadcast_shapes(a.shape, b.shape) != a.shape:
        raise invalid(
            f"{b.name} has shape {list(b.shape)}; expected that of {a.name}, {list(a.shape)}, "
            "in which any size may be 1"
        )
    return _launch(op_type, operation, a, b, a.shape, executor)


def _with_number(
    op_type: str, operation: str, a: Tensor, s: float, reverse: bool, executor: OpExecutor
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
    operation: str,
    a: Tensor,
    b: Operand | None,
    shape: Shape,
    executor: OpExecutor,
    reverse: bool = False,
) -> Tensor:
    second = [] if b is None else [contiguous(b, executor) if isinstance(b, Tensor) else b]
    inputs = [contiguous(a, executor), *second][:: -1 if reverse else 1]
    y = executor.alloc_tensor(shape, a.dtype)
    compute_into(op_type, operation, inputs, y, executor, dtype=a.dtype)
    return y
