"""Transposition on the vector unit."""

from typing import Any

import numpy as np

from aclnn.asc.language.core.dtype import B8, B16, B32, uint8, uint16, uint64
from aclnn.asc.language.core.enums import TPosition, TransposeType
from aclnn.asc.language.core.overloads import Instruction
from aclnn.asc.language.core.tensor import LocalTensor, same_dtype
from aclnn.asc.language.core.types import TransDataTo5HDParams, TransposeParamsExt
from aclnn.asc.machine.checker import V
from aclnn.asc.machine.core import Core
from aclnn.asc.machine.diagnostics import bad_value, unimplemented
from aclnn.asc.machine.identity import Unit
from aclnn.asc.machine.memory import UB, Array

transpose = Instruction("transpose")


@transpose.form
def _square(core: Core, dst: LocalTensor, src: LocalTensor) -> None:
    src.typed("src", B16)
    _swap_axes(core, dst, src, (1, 16, 16))


@transpose.form
def _extended(
    core: Core,
    dst: LocalTensor,
    src: LocalTensor,
    shared_tmp_buffer: LocalTensor,
    params: TransposeParamsExt,
) -> None:
    shared_tmp_buffer.typed("shared_tmp_buffer", [uint8])
    shared_tmp_buffer.placed("shared_tmp_buffer", UB)
    src.typed("src", B8 + B16 + B32)
    pixels = params.h_size * params.w_size
    if params.transpose_type is TransposeType.TRANSPOSE_ND2ND_B16:
        _square(core, dst, src)
    elif params.transpose_type is TransposeType.TRANSPOSE_NCHW2NHWC:
        _swap_axes(core, dst, src, (params.n_size, params.c_size, pixels))
    elif params.transpose_type is TransposeType.TRANSPOSE_NHWC2NCHW:
        _swap_axes(core, dst, src, (params.n_size, pixels, params.c_size))
    else:
        raise unimplemented(params.transpose_type.name)


def _swap_axes(core: Core, dst: LocalTensor, src: LocalTensor, shape: tuple[int, int, int]) -> None:
    same_dtype(dst, src)
    dst.placed("dst", UB)
    src.placed("src", UB)
    size = shape[0] * shape[1] * shape[2]
    if size and core.issue(V, Unit.VECTOR):
        core.move(dst.region(size), src.region(size), lambda x: x.reshape(shape).swapaxes(1, 2))


trans_data_to_5hd = Instruction("trans_data_to_5hd")


@trans_data_to_5hd.form
def _from_lists(
    core: Core, dst_list: list[Any], src_list: list[Any], params: TransDataTo5HDParams
) -> None:
    dst, src = _addresses("dst_list", dst_list), _addresses("src_list", src_list)
    if core.issue(V, Unit.VECTOR):
        _transpose_blocks(core, dst, src, params)


@trans_data_to_5hd.form
def _from_tensors(
    core: Core, dst: LocalTensor, src: LocalTensor, params: TransDataTo5HDParams
) -> None:
    for role, tensor in (("dst", dst), ("src", src)):
        tensor.typed(role, [uint64])
        tensor.placed(role, UB)
    if core.issue(V, Unit.VECTOR):
        dst_list, src_list = (core.read(tensor.region(16)).tolist() for tensor in (dst, src))
        _transpose_blocks(core, _addresses("dst", dst_list), _addresses("src", src_list), params)


def _addresses(role: str, entries: list[Any]) -> Array:
    """The 16 rows as element offsets in UB."""
    if len(entries) != 16:
        raise bad_value(f"{role} has {len(entries)} entries; it must have 16")
    offsets = []
    for entry in entries:
        if not isinstance(entry, LocalTensor):
            entry = LocalTensor(uint16, TPosition.VECCALC, entry)
        if entry.dtype not in B16:
            raise unimplemented(f"trans_data_to_5hd of {entry.dtype}")
        entry.placed(f"an entry of {role}", UB)
        offsets.append(entry.address // 2)
    return np.array(offsets)


def _transpose_blocks(core: Core, dst: Array, src: Array, params: TransDataTo5HDParams) -> None:
    if params.repeat_times == 0:
        return
    # The chip applies the strides once before a lone repeat.
    repeats = np.arange(params.repeat_times)[:, None] + (params.repeat_times == 1)
    dst, src = (
        dst + 16 * repeats * params.dst_rep_stride,
        src + 16 * repeats * params.src_rep_stride,
    )
    ub = LocalTensor(uint16, TPosition.VECCALC)
    # Repeats run in order, which matters only if one reads what another writes.
    steps = zip(dst, src, strict=True) if np.isin(src, dst).any() else [(dst, src)]
    for to, source in steps:
        core.move(ub.scattered(to, 16), ub.scattered(source, 16), lambda x: x.swapaxes(-1, -2))
