"""Vector instructions that fetch or spread elements: gather, brcb and bilinear_interpolation."""

import numpy as np

from aclnn.asc.language.basic.lanes import Lanes, Mask, Operand, lanes_per_repeat
from aclnn.asc.language.basic.vector import check_dtypes
from aclnn.asc.language.core.dtype import B16, B32, float16, uint8, uint32
from aclnn.asc.language.core.overloads import Instruction, instruction
from aclnn.asc.language.core.params import in_range
from aclnn.asc.language.core.tensor import LocalTensor
from aclnn.asc.language.core.types import BrcbRepeatParams
from aclnn.asc.machine.checker import V
from aclnn.asc.machine.core import Core
from aclnn.asc.machine.diagnostics import bad_value, fault
from aclnn.asc.machine.identity import Unit
from aclnn.asc.machine.memory import BLOCK, UB, Array

_BLOCKS = 8  # Of one repeat.

gather = Instruction("gather")


@gather.form
def _counted(
    core: Core,
    dst: LocalTensor,
    src: LocalTensor,
    src_offset: LocalTensor,
    src_base: int,
    count: int,
) -> None:
    lanes = Lanes.counted(core, lanes_per_repeat(dst), count)
    _gather(core, lanes, Operand(dst), src, src_offset, src_base)


@gather.form
def _masked(
    core: Core,
    dst: LocalTensor,
    src: LocalTensor,
    src_offset: LocalTensor,
    src_base: int,
    mask: Mask,
    repeat_times: int,
    dst_rep_stride: int,
) -> None:
    lanes = Lanes.masked(core, lanes_per_repeat(dst), mask, repeat_times)
    output = Operand(dst, 1, in_range("dst_rep_stride", dst_rep_stride, range(2**16)))
    _gather(core, lanes, output, src, src_offset, src_base)


def _gather(
    core: Core, lanes: Lanes, dst: Operand, src: LocalTensor, src_offset: LocalTensor, base: int
) -> None:
    check_dtypes(B16 + B32, dst.tensor, src)
    src_offset.typed("src_offset", (uint32,))
    _in_ub(dst=dst.tensor, src=src, src_offset=src_offset)
    base = in_range("src_base", base, range(2**32))
    if lanes.empty or not core.issue(V, Unit.VECTOR):
        return
    offsets = core.read(Operand(src_offset).region(lanes)).reshape(-1).astype(np.int64) + base
    core.move(dst.region(lanes), src.scattered(_in_elements(offsets, src, src.dtype.sizeof())))


@instruction
def brcb(
    core: Core,
    dst: LocalTensor,
    src0: LocalTensor,
    repeat_times: int,
    repeat_params: BrcbRepeatParams,
) -> None:
    """Each repeat takes 8 elements, and fills one block with each."""
    check_dtypes(B16 + B32, dst, src0)
    _in_ub(dst=dst, src0=src0)
    repeats, block = in_range("repeat_times", repeat_times, range(256)), BLOCK // dst.dtype.sizeof()
    if not (repeats and core.issue(V, Unit.VECTOR)):
        return
    strides = repeat_params.dst_rep_stride * block, repeat_params.dst_blk_stride * block
    output = dst.region(block, [(repeats, strides[0]), (_BLOCKS, strides[1])])
    source = src0.region(repeats * _BLOCKS)
    if output.shares_bytes_with(source):
        raise fault("dst overlaps src0")
    core.move(output, source, lambda values: values.repeat(block))


@instruction
def bilinear_interpolation(
    core: Core,
    dst: LocalTensor,
    src0: LocalTensor,
    src0_offset: LocalTensor,
    src1: LocalTensor,
    mask: Mask,
    h_repeat: int,
    repeat_mode: bool,
    dst_blk_stride: int,
    v_r_offset: int,
    v_repeat: int,
    shared_tmp_buffer: LocalTensor,
) -> None:
    """Each of v_repeat results is the sum of h_repeat gathered repeats, weighted by src1."""
    check_dtypes((float16,), dst, src0, src1)
    src0_offset.typed("src0_offset", (uint32,))
    shared_tmp_buffer.typed("shared_tmp_buffer", (uint8,))
    _in_ub(dst=dst, src0=src0, src0_offset=src0_offset, src1=src1, tmp=shared_tmp_buffer)
    rows = in_range("v_repeat", v_repeat, range(256))
    steps = rows * in_range("h_repeat", h_repeat, range(256))
    width, block = lanes_per_repeat(dst), BLOCK // float16.sizeof()
    if in_range("v_r_offset", v_r_offset, range(2**16)) % block:
        raise bad_value(f"v_r_offset is {v_r_offset}; it must be a multiple of {block}")
    output = Operand(
        dst, in_range("dst_blk_stride", dst_blk_stride, range(2**16)), v_r_offset // block
    )
    lanes = Lanes.masked(core, width, mask, rows)
    if lanes.empty or not (steps and core.issue(V, Unit.VECTOR)):
        return
    offsets = core.read(src0_offset.region(steps * _BLOCKS)).astype(np.int64)
    blocks = core.read(src0.scattered(_in_elements(offsets, src0, BLOCK), block))
    weights = core.read(src1.region(steps * _BLOCKS if repeat_mode else steps))
    terms = (blocks.reshape(weights.size, -1) * weights[:, None]).reshape(rows, h_repeat, width)
    sums = terms[:, 0]
    for step in range(1, h_repeat):
        sums = sums + terms[:, step]
    core.write(output.region(lanes), sums[lanes.active])


def _in_ub(**tensors: LocalTensor) -> None:
    for role, tensor in tensors.items():
        tensor.placed(role, UB)


def _in_elements(offsets: Array, src: LocalTensor, alignment: int) -> Array:
    if (stray := offsets[offsets % alignment != 0]).size:
        raise bad_value(f"an offset is {stray[0]} bytes; each must be a multiple of {alignment}")
    return offsets // src.dtype.sizeof()
