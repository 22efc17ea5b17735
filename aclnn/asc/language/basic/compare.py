"""compare writes one bit for each lane, lowest bit first; select reads such bits."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from aclnn.asc.language.basic.lanes import REPEAT, Lanes, Mask, Operand, lanes_per_repeat
from aclnn.asc.language.basic.vector import binary_operands, check_dtypes, unary_operands
from aclnn.asc.language.core.dtype import FLOATS, int32, uint8
from aclnn.asc.language.core.enums import CMPMODE, SelMode
from aclnn.asc.language.core.overloads import Instruction
from aclnn.asc.language.core.scalar import element
from aclnn.asc.language.core.tensor import LocalTensor
from aclnn.asc.language.core.types import BinaryRepeatParams, UnaryRepeatParams
from aclnn.asc.machine.checker import V
from aclnn.asc.machine.core import Core
from aclnn.asc.machine.diagnostics import bad_type, bad_value, unimplemented, warn
from aclnn.asc.machine.identity import Unit
from aclnn.asc.machine.memory import UB, Array, ceil_div

_TESTS = {
    CMPMODE.LT: np.less,
    CMPMODE.GT: np.greater,
    CMPMODE.EQ: np.equal,
    CMPMODE.LE: np.less_equal,
    CMPMODE.GE: np.greater_equal,
    CMPMODE.NE: np.not_equal,
}
_SELECT_SCRATCH = 8 << 10

compare = Instruction("compare")
compare_scalar = Instruction("compare_scalar")
select = Instruction("select")


@compare.form
def _compare_counted(
    core: Core,
    dst: LocalTensor,
    src0: LocalTensor,
    src1: LocalTensor,
    cmp_mode: CMPMODE,
    count: int,
) -> None:
    _compare(core, _whole_repeats(core, src0, count), dst, Operand(src0), Operand(src1), cmp_mode)


@compare.form
def _compare_masked(
    core: Core,
    dst: LocalTensor,
    src0: LocalTensor,
    src1: LocalTensor,
    cmp_mode: CMPMODE,
    mask: Mask,
    repeat_times: int,
    repeat_params: BinaryRepeatParams,
    is_set_mask: bool = True,
) -> None:
    lanes = Lanes.masked(core, lanes_per_repeat(src0), mask, repeat_times, is_set_mask)
    _, left, right = binary_operands(dst, src0, src1, repeat_params)
    _compare(core, lanes, dst, left, right, cmp_mode)


@compare.form
def _compare_to_register(
    core: Core,
    src0: LocalTensor,
    src1: LocalTensor,
    cmp_mode: CMPMODE,
    mask: Mask,
    repeat_params: BinaryRepeatParams,
    is_set_mask: bool = True,
) -> None:
    raise unimplemented("compare into the mask register")


@compare_scalar.form
def _compare_scalar_counted(
    core: Core,
    dst: LocalTensor,
    src0: LocalTensor,
    src1_scalar: float,
    cmp_mode: CMPMODE,
    count: int,
) -> None:
    _compare(core, _whole_repeats(core, src0, count), dst, Operand(src0), src1_scalar, cmp_mode)


@compare_scalar.form
def _compare_scalar_masked(
    core: Core,
    dst: LocalTensor,
    src0: LocalTensor,
    src1_scalar: float,
    cmp_mode: CMPMODE,
    mask: Mask,
    repeat_times: int,
    repeat_params: UnaryRepeatParams,
    is_set_mask: bool = True,
) -> None:
    lanes = Lanes.masked(core, lanes_per_repeat(src0), mask, repeat_times, is_set_mask)
    _compare(core, lanes, dst, unary_operands(dst, src0, repeat_params)[1], src1_scalar, cmp_mode)


@select.form
def _select_counted(
    core: Core,
    dst: LocalTensor,
    sel_mask: LocalTensor,
    src0: LocalTensor,
    src1: LocalTensor | float,
    sel_mode: SelMode,
    count: int,
) -> None:
    lanes = Lanes.counted(core, lanes_per_repeat(dst), count)
    other = Operand(src1) if isinstance(src1, LocalTensor) else src1
    _select(core, lanes, Operand(dst), sel_mask, Operand(src0), other, sel_mode)


@select.form
def _select_masked(
    core: Core,
    dst: LocalTensor,
    sel_mask: LocalTensor,
    src0: LocalTensor,
    src1: LocalTensor | float,
    sel_mode: SelMode,
    mask: Mask,
    repeat_times: int,
    repeat_params: BinaryRepeatParams,
    is_set_mask: bool = True,
) -> None:
    lanes, p = (
        Lanes.masked(core, lanes_per_repeat(dst), mask, repeat_times, is_set_mask),
        repeat_params,
    )
    output, chosen, _ = binary_operands(dst, src0, src0, p)
    other = (
        Operand(src1, p.src1_blk_stride, p.src1_rep_stride)
        if isinstance(src1, LocalTensor)
        else src1
    )
    _select(core, lanes, output, sel_mask, chosen, other, sel_mode)


@select.form
def _select_by_register(
    core: Core,
    dst: LocalTensor,
    src0: LocalTensor,
    src1: LocalTensor,
    repeat_times: int,
    repeat_params: BinaryRepeatParams,
    sel_mode: SelMode = SelMode.VSEL_TENSOR_SCALAR_MODE,
) -> None:
    raise unimplemented("select through the mask register")


def _whole_repeats(core: Core, src: LocalTensor, count: int) -> Lanes:
    if count * src.dtype.sizeof() % REPEAT:
        raise bad_value(f"{count} elements of {src.dtype} are not a multiple of {REPEAT} bytes")
    return Lanes.counted(core, lanes_per_repeat(src), count)


def _compare(
    core: Core, lanes: Lanes, dst: LocalTensor, src0: Operand, src1: Operand | float, mode: CMPMODE
) -> None:
    dtype = src0.tensor.dtype
    src0.tensor.typed("src0", (*FLOATS, int32) if mode is CMPMODE.EQ else FLOATS)
    if isinstance(src1, Operand):
        src1.tensor.typed("src1", (dtype,))
    if not _begin(core, lanes, dst, [src0, src1]):
        return
    left, right = (_values(core, lanes, each, src0.tensor) for each in (src0, src1))
    bits = np.zeros(lanes.active.shape, bool)
    bits[lanes.active] = _TESTS[mode](left, right)
    packed = np.packbits(bits, axis=None, bitorder="little")
    core.write(dst.viewed_as(uint8).region(packed.size), packed)


def _select(
    core: Core,
    lanes: Lanes,
    dst: Operand,
    sel_mask: LocalTensor,
    src0: Operand,
    src1: Operand | float,
    mode: SelMode,
) -> None:
    sources = [each.tensor for each in (src0, src1) if isinstance(each, Operand)]
    check_dtypes(FLOATS, dst.tensor, *sources)
    if not sel_mask.dtype.is_unsigned():
        raise bad_type(f"sel_mask is {sel_mask.dtype}; it must be an unsigned integer")
    if isinstance(src1, Operand) == (mode is SelMode.VSEL_TENSOR_SCALAR_MODE):
        wanted = "number" if isinstance(src1, Operand) else "tensor"
        raise bad_type(f"in {mode.name}, src1 must be a {wanted}")
    if not _begin(core, lanes, dst.tensor, [Operand(sel_mask), src0, src1]):
        return
    repeats, positions = mode is SelMode.VSEL_CMPMASK_SPR, np.flatnonzero(lanes.active)
    if repeats:
        positions %= lanes.width
    elif core.free_ub() < _SELECT_SCRATCH:
        warn("room", f"{mode.name} takes {_SELECT_SCRATCH} bytes of UB; {core.free_ub()} are free")
    packed = core.read(sel_mask.viewed_as(uint8).region(ceil_div(int(positions.max()) + 1, 8)))
    bits = np.unpackbits(packed, bitorder="little").view(bool)[positions]
    (yes, yes_holes), (no, no_holes) = (_carried(core, lanes, s, dst.tensor) for s in (src0, src1))
    holes = np.where(bits, yes_holes, no_holes)
    core.write(dst.region(lanes), np.where(bits, yes, no), holes if holes.any() else None)


def _begin(core: Core, lanes: Lanes, dst: LocalTensor, sources: Sequence[Operand | float]) -> bool:
    dst.placed("dst", UB)
    for source in sources:
        if isinstance(source, Operand):
            source.tensor.placed("a source", UB)
    return not lanes.empty and core.issue(V, Unit.VECTOR)


def _values(core: Core, lanes: Lanes, source: Operand | float, like: LocalTensor) -> Any:
    if isinstance(source, Operand):
        return core.read(source.region(lanes)).reshape(-1)
    return element(source, like.dtype)


def _carried(
    core: Core, lanes: Lanes, source: Operand | float, like: LocalTensor
) -> tuple[Any, Array | bool]:
    """Values with their holes: selecting is how a kernel masks undefined padding away."""
    if not isinstance(source, Operand):
        return element(source, like.dtype), False
    values, holes = core.fetch(source.region(lanes))
    return values.reshape(-1), False if holes is None else holes.reshape(-1)
