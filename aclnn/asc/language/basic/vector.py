"""Element-wise vector instructions. Each has a count form and a mask form."""

from collections.abc import Callable, Collection
from typing import Any

import numpy as np

from aclnn.asc.language.basic.lanes import Lanes, Mask, Operand, lanes_per_repeat, mask_bits, sweep
from aclnn.asc.language.core.dtype import (
    B16,
    B32,
    FLOATS,
    DataType,
    float16,
    float32,
    int16,
    int32,
    uint16,
    uint32,
    uint64,
)
from aclnn.asc.language.core.enums import MaskMode
from aclnn.asc.language.core.overloads import Instruction, instruction
from aclnn.asc.language.core.params import in_range
from aclnn.asc.language.core.scalar import convert, element
from aclnn.asc.language.core.tensor import LocalTensor, same_dtype
from aclnn.asc.language.core.types import BinaryRepeatParams, CopyRepeatParams, UnaryRepeatParams
from aclnn.asc.machine.core import FULL_MASK, Core
from aclnn.asc.machine.diagnostics import bad_value
from aclnn.asc.machine.memory import Array

Compute = Callable[..., Any]

_ARITHMETIC = (*FLOATS, int16, int32)
_BITWISE = (int16, uint16)
_SHIFTED = (int16, uint16, int32, uint32)


def check_dtypes(
    dtypes: Collection[DataType], dst: LocalTensor, *sources: LocalTensor, widens: bool = False
) -> None:
    dst.typed("dst", dtypes)
    if not (widens and dst.dtype is float32 and all(s.dtype is float16 for s in sources)):
        for source in sources:
            same_dtype(dst, source, "a source")


def _binary(
    name: str,
    dtypes: Collection[DataType],
    compute: Compute,
    reads_dst: bool = False,
    widens: bool = False,
) -> Instruction:
    def run(core: Core, lanes: Lanes, dst: Operand, src0: Operand, src1: Operand) -> None:
        check_dtypes(dtypes, dst.tensor, src0.tensor, src1.tensor, widens=widens)
        sweep(core, lanes, dst, [src0, src1, dst] if reads_dst else [src0, src1], compute)

    def counted(
        core: Core,
        dst: LocalTensor,
        src0: LocalTensor,
        src1: LocalTensor,
        count: int,
        is_set_mask: bool = True,
    ) -> None:
        lanes = Lanes.counted(core, lanes_per_repeat(dst), count)
        run(core, lanes, Operand(dst), Operand(src0), Operand(src1))

    def masked(
        core: Core,
        dst: LocalTensor,
        src0: LocalTensor,
        src1: LocalTensor,
        mask: Mask,
        repeat_times: int,
        repeat_params: BinaryRepeatParams,
        is_set_mask: bool = True,
    ) -> None:
        lanes = Lanes.masked(core, lanes_per_repeat(dst), mask, repeat_times, is_set_mask)
        run(core, lanes, *binary_operands(dst, src0, src1, repeat_params))

    return Instruction(name, counted, masked)


def binary_operands(
    dst: LocalTensor, src0: LocalTensor, src1: LocalTensor, params: BinaryRepeatParams
) -> tuple[Operand, Operand, Operand]:
    return (
        Operand(dst, params.dst_blk_stride, params.dst_rep_stride),
        Operand(src0, params.src0_blk_stride, params.src0_rep_stride),
        Operand(src1, params.src1_blk_stride, params.src1_rep_stride),
    )


def unary_operands(
    dst: LocalTensor, src: LocalTensor, params: UnaryRepeatParams
) -> tuple[Operand, Operand]:
    return (
        Operand(dst, params.dst_blk_stride, params.dst_rep_stride),
        Operand(src, params.src_blk_stride, params.src_rep_stride),
    )


def _with_scalar(
    name: str, dtypes: Collection[DataType], compute: Compute, accumulates: bool = False
) -> Instruction:
    def run(core: Core, lanes: Lanes, dst: Operand, src: Operand, scalar: float) -> None:
        check_dtypes(dtypes, dst.tensor, src.tensor, widens=accumulates)
        value = element(scalar, src.tensor.dtype)
        sources = [src, dst] if accumulates else [src]
        sweep(core, lanes, dst, sources, lambda x, *old: compute(x, value, *old))

    def counted(
        core: Core,
        dst: LocalTensor,
        src: LocalTensor,
        scalar: float,
        count: int,
        is_set_mask: bool = True,
    ) -> None:
        lanes = Lanes.counted(core, lanes_per_repeat(dst), count)
        run(core, lanes, Operand(dst), Operand(src), scalar)

    def masked(
        core: Core,
        dst: LocalTensor,
        src: LocalTensor,
        scalar: float,
        mask: Mask,
        repeat_times: int,
        repeat_params: UnaryRepeatParams,
        is_set_mask: bool = True,
    ) -> None:
        lanes = Lanes.masked(core, lanes_per_repeat(dst), mask, repeat_times, is_set_mask)
        run(core, lanes, *unary_operands(dst, src, repeat_params), scalar)

    return Instruction(name, counted, masked)


def _unary(name: str, dtypes: Collection[DataType], compute: Compute) -> Instruction:
    def run(core: Core, lanes: Lanes, dst: Operand, src: Operand) -> None:
        check_dtypes(dtypes, dst.tensor, src.tensor)
        sweep(core, lanes, dst, [src], compute)

    def counted(core: Core, dst: LocalTensor, src: LocalTensor, count: int) -> None:
        run(core, Lanes.counted(core, lanes_per_repeat(dst), count), Operand(dst), Operand(src))

    def masked(
        core: Core,
        dst: LocalTensor,
        src: LocalTensor,
        mask: Mask,
        repeat_times: int,
        repeat_params: UnaryRepeatParams,
        is_set_mask: bool = True,
    ) -> None:
        lanes = Lanes.masked(core, lanes_per_repeat(dst), mask, repeat_times, is_set_mask)
        run(core, lanes, *unary_operands(dst, src, repeat_params))

    return Instruction(name, counted, masked)


def _relu(x: Array) -> Any:
    return np.maximum(x, 0)


def multiply_add(a: Array, b: Any, old: Array) -> Any:
    return np.multiply(a, b, dtype=old.dtype) + old


def _shift(function: Compute) -> Compute:
    def shift(x: Array, count: Any) -> Any:
        if count < 0:
            raise bad_value(f"negative shift count {count}")
        return function(x, count)

    return shift


def rounded_once(function: Compute) -> Compute:
    return lambda *xs: function(*(x.astype(np.float64) for x in xs)).astype(xs[0].dtype)


add = _binary("add", _ARITHMETIC, np.add)
sub = _binary("sub", _ARITHMETIC, np.subtract)
mul = _binary("mul", _ARITHMETIC, np.multiply)
max = _binary("max", _ARITHMETIC, np.maximum)
min = _binary("min", _ARITHMETIC, np.minimum)
div = _binary("div", FLOATS, np.divide)
mul_add_dst = _binary("mul_add_dst", FLOATS, multiply_add, reads_dst=True, widens=True)
fused_mul_add = _binary("fused_mul_add", FLOATS, lambda a, b, old: a * old + b, reads_dst=True)
fused_mul_add_relu = _binary(
    "fused_mul_add_relu", FLOATS, lambda a, b, old: _relu(a * old + b), reads_dst=True
)
add_relu = _binary("add_relu", (*FLOATS, int16), lambda a, b: _relu(a + b))
sub_relu = _binary("sub_relu", (*FLOATS, int16), lambda a, b: _relu(a - b))
bitwise_and = _binary("bitwise_and", _BITWISE, np.bitwise_and)
bitwise_or = _binary("bitwise_or", _BITWISE, np.bitwise_or)

adds = _with_scalar("adds", _ARITHMETIC, np.add)
muls = _with_scalar("muls", _ARITHMETIC, np.multiply)
maxs = _with_scalar("maxs", _ARITHMETIC, np.maximum)
mins = _with_scalar("mins", _ARITHMETIC, np.minimum)
shift_left = _with_scalar("shift_left", _SHIFTED, _shift(np.left_shift))
shift_right = _with_scalar("shift_right", _SHIFTED, _shift(np.right_shift))
leaky_relu = _with_scalar("leaky_relu", FLOATS, lambda x, slope: np.where(x >= 0, x, x * slope))
axpy = _with_scalar("axpy", FLOATS, multiply_add, accumulates=True)

abs = _unary("abs", FLOATS, np.abs)
exp = _unary("exp", FLOATS, rounded_once(np.exp))
ln = _unary("ln", FLOATS, rounded_once(np.log))
sqrt = _unary("sqrt", FLOATS, np.sqrt)
rsqrt = _unary("rsqrt", FLOATS, rounded_once(lambda x: 1 / np.sqrt(x)))
reciprocal = _unary("reciprocal", FLOATS, np.reciprocal)
relu = _unary("relu", (*FLOATS, int32), _relu)
bitwise_not = _unary("bitwise_not", _BITWISE, np.invert)

duplicate = Instruction("duplicate")


@duplicate.form
def _duplicate_counted(core: Core, dst: LocalTensor, scalar: float, count: int) -> None:
    dst.typed("dst", B16 + B32)
    lanes = Lanes.counted(core, lanes_per_repeat(dst), count)
    sweep(core, lanes, Operand(dst), [], lambda: element(scalar, dst.dtype))


@duplicate.form
def _duplicate_masked(
    core: Core,
    dst: LocalTensor,
    scalar: float,
    mask: Mask,
    repeat_times: int,
    dst_block_stride: int,
    dst_repeat_stride: int,
    is_set_mask: bool = True,
) -> None:
    dst.typed("dst", B16 + B32)
    operand = Operand(
        dst,
        in_range("dst_block_stride", dst_block_stride, range(2**16)),
        in_range("dst_repeat_stride", dst_repeat_stride, range(256)),
    )
    lanes = Lanes.masked(core, lanes_per_repeat(dst), mask, repeat_times, is_set_mask)
    sweep(core, lanes, operand, [], lambda: element(scalar, dst.dtype))


@instruction
def copy(
    core: Core,
    dst: LocalTensor,
    src: LocalTensor,
    mask: Mask,
    repeat_time: int,
    repeat_params: CopyRepeatParams,
    is_set_mask: bool = True,
) -> None:
    check_dtypes(B16 + B32, dst, src)
    sweep(
        core,
        Lanes.masked(core, lanes_per_repeat(dst), mask, repeat_time, is_set_mask),
        Operand(dst, repeat_params.dst_stride, repeat_params.dst_repeat_size),
        [Operand(src, repeat_params.src_stride, repeat_params.src_repeat_size)],
        None,
    )


set_vector_mask = Instruction("set_vector_mask")


@set_vector_mask.form
def _set_mask_length(core: Core, length: int, dtype: DataType, mode: MaskMode) -> None:
    core.registers.mask = length if mode is MaskMode.COUNTER else mask_bits(length)


@set_vector_mask.form
def _set_mask_words(
    core: Core, mask_high: int, mask_low: int, dtype: DataType, mode: MaskMode
) -> None:
    core.registers.mask = convert(mask_high, uint64) << 64 | convert(mask_low, uint64)


@instruction
def reset_mask(core: Core) -> None:
    core.registers.mask = FULL_MASK


@instruction
def set_mask_count(core: Core) -> None:
    core.registers.mask_counts = True


@instruction
def set_mask_norm(core: Core) -> None:
    core.registers.mask_counts = False
