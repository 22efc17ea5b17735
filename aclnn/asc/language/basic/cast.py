"""The vector cast, with the dtype pairs and rounding modes that the chip has."""

import numpy as np

from aclnn.asc.language.basic import conversions
from aclnn.asc.language.basic.lanes import Lanes, Mask, Operand, lanes_per_repeat, sweep
from aclnn.asc.language.basic.vector import unary_operands
from aclnn.asc.language.core.dtype import float16, float32, int8, int16, int32, int64, uint8
from aclnn.asc.language.core.enums import RoundMode
from aclnn.asc.language.core.overloads import Instruction, instruction
from aclnn.asc.language.core.scalar import convert
from aclnn.asc.language.core.tensor import LocalTensor
from aclnn.asc.language.core.types import UnaryRepeatParams
from aclnn.asc.machine.core import Core
from aclnn.asc.machine.diagnostics import bad_type, bad_value, fault
from aclnn.asc.machine.memory import Array

_NONE = (RoundMode.CAST_NONE,)
_FIVE = tuple(RoundMode[f"CAST_{name}"] for name in ("RINT", "FLOOR", "CEIL", "ROUND", "TRUNC"))
_MODES = {
    (int8, float16): _NONE,
    (uint8, float16): _NONE,
    (int16, float16): _NONE + _FIVE,
    (int16, float32): _NONE,
    (int32, int16): _NONE,
    (int32, int64): _NONE,
    (int32, float16): tuple(RoundMode),
    (int32, float32): _NONE + _FIVE,
    (int64, int32): _NONE,
    (int64, float32): _FIVE,
    (float16, int8): _NONE + _FIVE,
    (float16, uint8): _NONE + _FIVE,
    (float16, int16): _FIVE,
    (float16, int32): _FIVE,
    (float16, float32): _NONE,
    (float32, int16): _FIVE,
    (float32, int32): _FIVE,
    (float32, int64): _FIVE,
    (float32, float16): tuple(RoundMode),
    (float32, float32): _FIVE,
}

cast = Instruction("cast")


@cast.form
def _counted(
    core: Core, dst: LocalTensor, src: LocalTensor, round_mode: RoundMode, count: int
) -> None:
    _check_pair(dst, src, round_mode)
    lanes = Lanes.counted(core, lanes_per_repeat(dst, src), count)
    _run(core, lanes, Operand(dst), Operand(src), round_mode)


@cast.form
def _masked(
    core: Core,
    dst: LocalTensor,
    src: LocalTensor,
    round_mode: RoundMode,
    mask: Mask,
    repeat_times: int,
    repeat_params: UnaryRepeatParams,
    is_set_mask: bool = True,
) -> None:
    _check_pair(dst, src, round_mode)
    lanes = Lanes.masked(core, lanes_per_repeat(dst, src), mask, repeat_times, is_set_mask)
    _run(core, lanes, *unary_operands(dst, src, repeat_params), round_mode)


@instruction
def set_deq_scale(core: Core, scale: float) -> None:
    core.registers.deq_scale = convert(scale, float16)


def _check_pair(dst: LocalTensor, src: LocalTensor, mode: RoundMode) -> None:
    modes = _MODES.get((src.dtype, dst.dtype))
    if modes is None:
        targets = ", ".join(str(to) for source, to in _MODES if source is src.dtype) or "nothing"
        raise bad_type(
            f"the chip cannot cast {src.dtype} to {dst.dtype}; {src.dtype} casts to {targets}"
        )
    if mode not in modes:
        names = ", ".join(allowed.name for allowed in modes)
        raise bad_value(f"{src.dtype} to {dst.dtype} takes {names}, not {mode.name}")


def _run(core: Core, lanes: Lanes, dst: Operand, src: Operand, mode: RoundMode) -> None:
    def compute(values: Array) -> Array:
        if (src.tensor.dtype, dst.tensor.dtype) != (int32, float16):
            return conversions.cast(values, dst.tensor.dtype, mode)
        if core.registers.deq_scale is None:
            raise fault("int32 to float16 multiplies by a scale: call set_deq_scale first")
        return (values.astype(np.float64) * core.registers.deq_scale).astype(np.float16)

    sweep(core, lanes, dst, [src], compute)
