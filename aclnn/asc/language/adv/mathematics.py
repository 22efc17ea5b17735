"""The mathematical functions of `asc.adv`. Each is computed in float64, and rounded once."""

import math
from collections.abc import Callable, Collection
from itertools import combinations
from typing import Any

import numpy as np

from aclnn.asc.language.basic.lanes import COUNTS, Lanes, Operand, lanes_per_repeat, sweep
from aclnn.asc.language.basic.vector import Compute, check_dtypes, multiply_add, rounded_once
from aclnn.asc.language.core.dtype import FLOATS, DataType, int16, uint16
from aclnn.asc.language.core.overloads import Instruction, instruction
from aclnn.asc.language.core.params import in_range
from aclnn.asc.language.core.scalar import element
from aclnn.asc.language.core.tensor import LocalTensor
from aclnn.asc.machine.core import Core
from aclnn.asc.machine.diagnostics import bad_value, warn
from aclnn.asc.machine.memory import UB, Array


def _apply(
    core: Core,
    compute: Compute,
    dst: LocalTensor,
    sources: list[LocalTensor],
    count: int | None,
    temp_buffer: LocalTensor | None,
    reads_dst: bool = False,
) -> None:
    if count is None and not sources[0].length:
        raise bad_value("src has no size, so give a count")
    count = in_range("count", sources[0].get_size() if count is None else count, COUNTS)
    if temp_buffer is not None:
        temp_buffer.placed("temp_buffer", UB)
    if count:
        written = [dst.region(count)]
        if temp_buffer is not None:
            written.append(temp_buffer.region(max(int(temp_buffer.get_size()), 1)))
        pairs = (pair for src in sources for pair in combinations([*written, src.region(count)], 2))
        if any(one.meets(other) for one, other in pairs):
            warn("overlap", "dst, the sources and temp_buffer must not overlap on the chip")
    operands = [Operand(tensor) for tensor in sources + [dst] * reads_dst]
    sweep(core, Lanes.counted(core, lanes_per_repeat(dst), count), Operand(dst), operands, compute)


def _unary(name: str, function: Compute) -> Instruction:
    def form(
        core: Core,
        dst: LocalTensor,
        src: LocalTensor,
        count: int | None = None,
        temp_buffer: LocalTensor | None = None,
        is_reuse_source: bool = False,
    ) -> None:
        check_dtypes(FLOATS, dst, src)
        _apply(core, rounded_once(function), dst, [src], count, temp_buffer)

    return Instruction(name, form)


def _binary(name: str, dtypes: Collection[DataType], compute: Compute) -> Instruction:
    def form(
        core: Core,
        dst: LocalTensor,
        src0: LocalTensor,
        src1: LocalTensor,
        count: int | None = None,
        temp_buffer: LocalTensor | None = None,
        is_reuse_source: bool = False,
    ) -> None:
        check_dtypes(dtypes, dst, src0, src1)
        _apply(core, compute, dst, [src0, src1], count, temp_buffer)

    return Instruction(name, form)


@instruction
def axpy(
    core: Core,
    dst: LocalTensor,
    src: LocalTensor,
    scalar: float,
    count: int | None = None,
    temp_buffer: LocalTensor | None = None,
    is_reuse_source: bool = False,
) -> None:
    check_dtypes(FLOATS, dst, src, widens=True)
    factor = element(scalar, src.dtype)
    _apply(core, lambda x, old: multiply_add(x, factor, old), dst, [src], count, temp_buffer, True)


@instruction
def exp(
    core: Core,
    dst: LocalTensor,
    src: LocalTensor,
    count: int,
    taylor_expand_level: int,
    temp_buffer: LocalTensor | None = None,
    is_reuse_source: bool = False,
) -> None:
    check_dtypes(FLOATS, dst, src)
    in_range("taylor_expand_level", taylor_expand_level, range(256))
    _apply(core, rounded_once(np.exp), dst, [src], count, temp_buffer)


def _each(function: Callable[[float], float]) -> Compute:
    return np.vectorize(function, [np.float64])


def _lgamma(x: float) -> float:
    return math.inf if x <= 0 and x.is_integer() else math.lgamma(x)


def _digamma(x: Array) -> Any:
    """Reflects x above 0, steps it up by 10, and there sums the asymptotic series."""
    y = np.where(x < 0, 1 - x, x)
    steps, y = sum(1 / (y + step) for step in range(10)), y + 10
    series = np.polyval([-691 / 32760, 1 / 132, -1 / 240, 1 / 252, -1 / 120, 1 / 12, 0], y**-2)
    reflection = np.where(x % 1 == 0, np.nan, np.pi / np.tan(np.pi * (x % 1)))
    return np.log(y) - 0.5 / y - series - steps - np.where(x < 0, reflection, 0)


acos = _unary("acos", np.arccos)
acosh = _unary("acosh", np.arccosh)
asin = _unary("asin", np.arcsin)
asinh = _unary("asinh", np.arcsinh)
atan = _unary("atan", np.arctan)
atanh = _unary("atanh", np.arctanh)
ceil = _unary("ceil", np.ceil)
cos = _unary("cos", np.cos)
cosh = _unary("cosh", np.cosh)
digamma = _unary("digamma", _digamma)
erf = _unary("erf", _each(math.erf))
erfc = _unary("erfc", _each(math.erfc))
floor = _unary("floor", np.floor)
frac = _unary("frac", lambda x: x - np.trunc(x))
lgamma = _unary("lgamma", _each(_lgamma))
log = _unary("log", np.log)
round = _unary("round", np.rint)
sign = _unary("sign", np.sign)
sin = _unary("sin", np.sin)
sinh = _unary("sinh", np.sinh)
tan = _unary("tan", np.tan)
tanh = _unary("tanh", np.tanh)
trunc = _unary("trunc", np.trunc)
power = _binary("power", FLOATS, rounded_once(np.power))
xor = _binary("xor", (int16, uint16), np.bitwise_xor)
