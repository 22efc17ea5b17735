"""Runtime scalars, which follow C where plain numbers follow Python."""

from __future__ import annotations

import builtins
import math
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from aclnn.asc.language.core.dtype import DataType, float32, int1, int32
from aclnn.asc.machine.diagnostics import bad_type, bad_value, fault

NUMBERS = (int, float, np.integer, np.floating, np.bool_)
Operation = Callable[[Any, Any], Any]


def convert(value: Any, dtype: DataType) -> Any:
    """The Python number that `value` becomes in `dtype`. Integers wrap and floats round."""
    if type(value) is Scalar:
        value = value.value
    if type(value) is int and dtype.lowest <= value < dtype.beyond:
        return value
    if not isinstance(value, NUMBERS):
        raise bad_type(f"expected a number, got {type(value).__name__}")
    kind = dtype.numpy.kind
    if kind == "f":
        with np.errstate(over="ignore"):
            return float(dtype.numpy.type(value))
    if kind == "b":
        return int(bool(value))
    if kind == "V":
        raise bad_type("void holds no value")
    if isinstance(value, float | np.floating) and not math.isfinite(value):
        return 0 if value != value else dtype.beyond - 1 if value > 0 else dtype.lowest
    return (int(value) - dtype.lowest) % (1 << dtype.bitwidth) + dtype.lowest


def require_dtype(dtype: object) -> None:
    if not isinstance(dtype, DataType):
        raise bad_type(
            f"the dtype is {dtype!r:.80}; expected one of asc's, such as asc.float16, or the dtype "
            "of a kernel's argument"
        )


def element(value: Any, dtype: DataType) -> Any:
    """`value` as a NumPy scalar of `dtype`."""
    return dtype.numpy.type(convert(value, dtype))


def _truncating_divide(a: int, b: int) -> int:
    if b == 0:
        raise fault("integer division by zero")
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def _remainder(a: int, b: int) -> int:
    return a - b * _truncating_divide(a, b)


def _float_divide(a: float, b: float) -> Any:
    with np.errstate(all="ignore"):
        return np.float64(a) / b


def _shift_count(count: int) -> int:
    if count < 0:
        raise bad_value(f"negative shift count {count}")
    return min(count, 64)


def _arithmetic(
    symbol: str, on_integers: Operation | None, on_floats: Operation | None
) -> tuple[Operation, Operation]:
    """An operator and its reflection. Both compute in the runtime operand's dtype."""

    def apply(a: Any, b: Any, dtype: DataType) -> Scalar:
        operation = on_integers if type(a) is int else on_floats
        if operation is None:
            raise bad_type(f"{symbol} is not defined for a runtime {dtype}")
        return Scalar(operation(a, b), dtype)

    def forward(self: Scalar, other: Any) -> Any:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        return apply(self.value, convert(other, self.dtype), self.dtype)

    def reflected(self: Scalar, other: Any) -> Any:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        return apply(convert(other, self.dtype), self.value, self.dtype)

    return forward, reflected


def _comparison(test: Operation) -> Operation:
    def compare(self: Scalar, other: Any) -> Any:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        return Scalar(test(self.value, convert(other, self.dtype)), int1)

    return compare


class Scalar:
    """A number that the compiled kernel would hold in a register."""

    __slots__ = ("dtype", "value")
    __array_ufunc__ = None  # So that `numpy_scalar * scalar` comes to us.

    def __init__(self, value: Any, dtype: DataType) -> None:
        self.value = convert(value, dtype)
        self.dtype = dtype

    __add__, __radd__ = _arithmetic("+", operator.add, operator.add)
    __sub__, __rsub__ = _arithmetic("-", operator.sub, operator.sub)
    __mul__, __rmul__ = _arithmetic("*", operator.mul, operator.mul)
    __truediv__, __rtruediv__ = _arithmetic("/", _truncating_divide, _float_divide)
    __floordiv__, __rfloordiv__ = _arithmetic("//", _truncating_divide, _float_divide)
    __mod__, __rmod__ = _arithmetic("%", _remainder, None)
    __pow__, __rpow__ = _arithmetic("**", None, None)
    __and__, __rand__ = _arithmetic("&", operator.and_, None)
    __or__, __ror__ = _arithmetic("|", operator.or_, None)
    __xor__, __rxor__ = _arithmetic("^", operator.xor, None)
    __lshift__, __rlshift__ = _arithmetic("<<", lambda a, b: a << _shift_count(b), None)
    __rshift__, __rrshift__ = _arithmetic(">>", lambda a, b: a >> _shift_count(b), None)
    __eq__ = _comparison(operator.eq)
    __ne__ = _comparison(lambda a, b: a < b or a > b)  # False for a NaN.
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)

    def __neg__(self) -> Scalar:
        return Scalar(-self.value, self.dtype)

    def __pos__(self) -> Scalar:
        return self

    def __abs__(self) -> Scalar:
        return Scalar(abs(self.value), self.dtype)

    def __invert__(self) -> Scalar:
        raise bad_type("~ is not defined for a runtime scalar")

    def __bool__(self) -> bool:
        return bool(self.value)

    def __index__(self) -> int:
        return operator.index(self.value)

    def __int__(self) -> int:
        return int(self.value)

    def __float__(self) -> float:
        return float(self.value)

    def __hash__(self) -> int:
        return hash(self.value)

    def __repr__(self) -> str:
        return f"{self.dtype}({self.value})"

    def __str__(self) -> str:
        return str(self.value)

    def __format__(self, specification: str) -> str:
        return format(self.value, specification)

    def cast(self, dtype: DataType) -> Scalar:
        require_dtype(dtype)
        if dtype.is_float() != self.dtype.is_float() and dtype.bitwidth != self.dtype.bitwidth:
            raise bad_type(
                f"cannot cast {self.dtype} to {dtype}: between integers and floats the widths "
                "must be equal"
            )
        return Scalar(self.value, dtype)

    def ceildiv(self, other: Any) -> Any:
        return (self + other - 1) / other


_OPERANDS = (Scalar, *NUMBERS)


def as_runtime(value: Any, boolean: DataType = int1) -> Scalar:
    """A number in the type that pyasc gives it when nothing else decides."""
    if isinstance(value, Scalar):
        return value
    if isinstance(value, bool | np.bool_):
        return Scalar(value, boolean)
    if isinstance(value, np.generic):
        return Scalar(value, DataType(value.dtype.name))
    if isinstance(value, int) and not -(2**31) <= value < 2**31:
        raise bad_value(
            f"{value} does not fit the int32 that a Python int becomes; give it a wider type "
            "with a NumPy scalar or asc.number, or annotate the parameter as ConstExpr"
        )
    return Scalar(value, int32 if isinstance(value, int) else float32)


def number(value: Any, dtype: DataType) -> Scalar:
    require_dtype(dtype)
    return Scalar(value, dtype)


def ceildiv(x: Any, y: Any) -> Any:
    return (x + y - 1) // y


def static_assert(test: Any, message: str | None = None) -> None:
    if not test:
        raise AssertionError(message or "static_assert failed")


def static_range(*bounds: Any) -> Sequence[int]:
    return builtins.range(*bounds)


class range(Sequence[Scalar]):
    """The compiled loop `for (int32 i = start; i < stop; i += step)`, which never counts down."""

    def __init__(self, *bounds: Any) -> None:
        steps = builtins.range(*[convert(bound, int32) for bound in bounds])
        if steps.step < 0 and steps.start < steps.stop:
            raise fault(f"{steps} never ends: a compiled loop runs while i < stop")
        self._steps = steps if steps.step > 0 else builtins.range(0)

    def __repr__(self) -> str:
        return f"asc.{self._steps}"

    def __len__(self) -> int:
        return len(self._steps)

    def __getitem__(self, index: Any) -> Any:
        return Scalar(self._steps[index], int32)

    def __iter__(self) -> Iterator[Scalar]:
        return (Scalar(step, int32) for step in self._steps)


class array:
    """A kernel's private array of scalars, given by its length or by its values."""

    def __init__(self, dtype: DataType, length_or_values: Any, /, fill_value: Any = None) -> None:
        require_dtype(dtype)
        if isinstance(length_or_values, Sequence):
            values = list(length_or_values)
        else:
            values = [0 if fill_value is None else fill_value] * operator.index(length_or_values)
        if not values:
            raise bad_value("an array needs at least one element")
        self.dtype = dtype
        self._items = [Scalar(value, dtype) for value in values]

    def __repr__(self) -> str:
        return f"array({self.dtype}, {[item.value for item in self._items]})"

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Scalar]:
        return iter(self._items)

    def __getitem__(self, index: Any) -> Scalar:
        return self._items[self._checked(index)]

    def __setitem__(self, index: Any, value: Any) -> None:
        self._items[self._checked(index)] = Scalar(value, self.dtype)

    def _checked(self, index: Any) -> int:
        if not 0 <= operator.index(index) < len(self):
            raise bad_value(f"index {index} overruns an array of {len(self)} elements")
        return operator.index(index)
