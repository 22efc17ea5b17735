"""data_copy_pad: runs of any length in bytes, between global memory and whole blocks of UB."""

import numpy as np

from aclnn.asc.language.core.dtype import uint8
from aclnn.asc.language.core.overloads import Instruction
from aclnn.asc.language.core.scalar import element
from aclnn.asc.language.core.tensor import GlobalTensor, LocalTensor, same_dtype
from aclnn.asc.language.core.types import (
    DataCopyExtParams,
    DataCopyPadExtParams,
    DataCopyPadParams,
    DataCopyParams,
    Nd2NzParams,
)
from aclnn.asc.machine.checker import MTE2, MTE3
from aclnn.asc.machine.core import Core
from aclnn.asc.machine.diagnostics import bad_type, bad_value, unimplemented
from aclnn.asc.machine.identity import Unit
from aclnn.asc.machine.memory import BLOCK, UB, poison, round_up

Runs = DataCopyExtParams | DataCopyParams

data_copy_pad = Instruction("data_copy_pad")


@data_copy_pad.form
def _in(
    core: Core,
    dst: LocalTensor,
    src: GlobalTensor,
    data_copy_params: Runs,
    pad_params: DataCopyPadExtParams | DataCopyPadParams,
) -> None:
    runs, pad, size = data_copy_params, pad_params, src.dtype.sizeof()
    dst.placed("dst", UB)
    same_dtype(dst, src)
    if isinstance(pad, DataCopyPadExtParams) and pad.dtype is not dst.dtype:
        raise bad_type(f"dst is {dst.dtype} and pad_params is for {pad.dtype}")
    left, right = pad.left_padding * size, pad.right_padding * size
    if max(left, right) > BLOCK:
        raise bad_value(f"the paddings take {left} and {right} bytes; each may take {BLOCK}")
    count, length = runs.block_count, runs.block_len
    if not (count and length and core.issue(MTE2, Unit.VECTOR)):
        return
    width, data = round_up(left + length + right, BLOCK), slice(left, left + length)
    output = dst.viewed_as(uint8).region(width, [(count, width + runs.dst_stride * BLOCK)])
    values = core.read(src.viewed_as(uint8).region(length, [(count, length + runs.src_stride)]))
    rows, holes = np.empty((count, width), np.uint8), None
    if not (left or right) and length >= size:
        rows.view(dst.dtype.numpy)[:] = values[:, :size].copy().view(dst.dtype.numpy)
    elif pad.is_pad:
        rows.view(dst.dtype.numpy)[:] = element(pad.padding_value, dst.dtype)
    else:
        rows[:], holes = poison(width), np.ones((count, width), bool)
        holes[:, data] = False
    rows[:, data] = values
    core.write(output, rows, holes)


@data_copy_pad.form
def _out(core: Core, dst: GlobalTensor, src: LocalTensor, data_copy_params: Runs) -> None:
    runs = data_copy_params
    src.placed("src", UB)
    same_dtype(dst, src)
    count, length = runs.block_count, runs.block_len
    if not (count and length and core.issue(MTE3, Unit.VECTOR)):
        return
    pitch = round_up(length, BLOCK) + runs.src_stride * BLOCK
    source = src.viewed_as(uint8).region(length, [(count, pitch)])
    core.move(dst.viewed_as(uint8).region(length, [(count, length + runs.dst_stride)]), source)


@data_copy_pad.form
def _to_l1(
    core: Core,
    dst: LocalTensor,
    src: LocalTensor,
    data_copy_params: Runs,
    nd2nz_params: Nd2NzParams,
) -> None:
    raise unimplemented("data_copy_pad between local tensors")
