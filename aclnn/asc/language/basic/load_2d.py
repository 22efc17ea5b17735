"""Loads of whole fractals into the cube's buffers, and constant fills of them."""

from aclnn.asc.language.basic.fractals import c0_of, from_nz, to_nz
from aclnn.asc.language.core.dtype import B8, B16, B32, float16
from aclnn.asc.language.core.enums import Hardware, PipeID
from aclnn.asc.language.core.overloads import Instruction, instruction
from aclnn.asc.language.core.scalar import as_runtime, element
from aclnn.asc.language.core.tensor import BaseTensor, GlobalTensor, LocalTensor, same_dtype
from aclnn.asc.language.core.types import (
    InitConstValueParams,
    LoadData2DParams,
    LoadData2DParamsV2,
    LoadData2dTransposeParams,
    LoadData2dTransposeParamsV2,
)
from aclnn.asc.machine.checker import MTE1, MTE2
from aclnn.asc.machine.core import Core
from aclnn.asc.machine.diagnostics import bad_value, unimplemented, warn, warn_other_chip
from aclnn.asc.machine.identity import Unit
from aclnn.asc.machine.memory import GM, L0A, L0B, L1, Array
from aclnn.asc.machine.regions import Region


@instruction
def init_const_value(
    core: Core, dst: LocalTensor, init_const_value_params: InitConstValueParams
) -> None:
    p = init_const_value_params
    in_l1 = dst.placed("dst", L1, L0A, L0B) is L1
    dst.typed("dst", B16 + B32)
    if not (p.repeat_times and p.block_num and core.issue(MTE2 if in_l1 else MTE1, Unit.CUBE)):
        return
    given = "int32" if type(p.init_value) is int else as_runtime(p.init_value).dtype.name
    if given != dst.dtype.name:
        warn(
            "init_value",
            f"init_value is {given} and dst is {dst.dtype}, which the chip's compiler refuses; "
            f"pass asc.number(value, asc.{dst.dtype})",
        )
    unit = c0_of(dst.dtype) * (1 if in_l1 else 16)
    output = dst.region(p.block_num * unit, [(p.repeat_times, (p.block_num + p.dst_gap) * unit)])
    core.write(output, element(p.init_value, dst.dtype))


def _path(dst: LocalTensor, src: BaseTensor) -> tuple[PipeID, Hardware]:
    """Checks a 2D load's operands, and gives its pipe and its destination."""
    src.typed("src", B8 + B16 + B32)
    same_dtype(dst, src)
    if src.placed("src", GM, L1) is GM:
        return MTE2, dst.placed("dst", L1, L0A, L0B)
    return MTE1, dst.placed("dst", L0A, L0B)


def _fractals(tensor: BaseTensor, first: int, *dims: tuple[int, int], run: int = 1) -> Region:
    """A region with everything counted in fractals."""
    size = 16 * c0_of(tensor.dtype)
    return tensor.region(run * size, [(n, stride * size) for n, stride in dims], first * size)


def load_2d(
    core: Core, dst: LocalTensor, src: LocalTensor | GlobalTensor, params: LoadData2DParams
) -> None:
    pipe, destination = _path(dst, src)
    if params.if_transpose and (pipe is MTE2 or src.dtype not in B16):
        raise bad_value(
            "if_transpose needs 16-bit data in L1; load_data_with_transpose takes other widths"
        )
    count = params.repeat_times
    if count and core.issue(pipe, Unit.CUBE):
        step = -params.src_stride if params.addr_mode and destination is L1 else params.src_stride
        core.move(
            _fractals(dst, 0, (count, 1 + params.dst_gap)),
            _fractals(src, params.start_index, (count, step)),
            _transpose_b16 if params.if_transpose else None,
        )


def load_2d_v2(
    core: Core, dst: LocalTensor, src: LocalTensor | GlobalTensor, params: LoadData2DParamsV2
) -> None:
    pipe, _ = _path(dst, src)
    m_step, k_step, c0 = params.m_step, params.k_step, c0_of(src.dtype)
    if params.if_transpose:
        if pipe is MTE2:
            raise bad_value("if_transpose needs src in L1")
        if m_step * 16 % c0 or k_step * c0 % 16:
            raise bad_value("to transpose, m_step must be even for 8-bit data, k_step for 32-bit")
    warn_other_chip("LoadData2DParamsV2", "the 950")
    if not (m_step and k_step and core.issue(pipe, Unit.CUBE)):
        return
    first = params.k_start_position * abs(params.src_stride) + params.m_start_position
    source = _fractals(src, first, (k_step, params.src_stride), run=m_step)
    if params.if_transpose:
        output = _fractals(dst, 0, (m_step * 16 // c0, params.dst_stride), run=k_step * c0 // 16)
        core.move(output, source, lambda x: to_nz(from_nz(x, 16 * m_step, c0).T, c0))
    else:
        core.move(_fractals(dst, 0, (k_step, params.dst_stride), run=m_step), source)


def _transpose_b8(x: Array) -> Array:
    return x.reshape(-1, 32, 32).swapaxes(1, 2)


def _transpose_b16(x: Array) -> Array:
    return x.reshape(-1, 16, 16).swapaxes(1, 2)


def _transpose_b32(x: Array) -> Array:
    # A square is 2 x 2 blocks of 8 x 8. Swap the blocks, and transpose each.
    return x.reshape(-1, 2, 2, 8, 8).transpose(0, 2, 1, 4, 3)


_TRANSPOSES = {1: _transpose_b8, 2: _transpose_b16, 4: _transpose_b32}

load_data_with_transpose = Instruction("load_data_with_transpose")


@load_data_with_transpose.form
def _by_squares(
    core: Core, dst: LocalTensor, src: LocalTensor, params: LoadData2dTransposeParams
) -> None:
    dst.placed("dst", L0A, L0B)
    if params.addr_mode:
        warn("addr_mode", "the chip ignores addr_mode here, and always walks forwards")
    joined = _fractals_per_square(dst, src)
    _load_squares(
        core, dst, src, params, params.start_index * joined, params.src_stride * joined, 1
    )


@load_data_with_transpose.form
def _by_fractals(
    core: Core, dst: LocalTensor, src: LocalTensor, params: LoadData2dTransposeParamsV2
) -> None:
    dst.placed("dst", L0B)
    if src.dtype in B32:
        raise unimplemented("LoadData2dTransposeParamsV2 for 32-bit data")
    warn_other_chip("LoadData2dTransposeParamsV2", "the 950")
    step = -params.src_stride if params.addr_mode else params.src_stride
    _load_squares(core, dst, src, params, params.start_index, step, 1 + params.src_frac_gap)


def _fractals_per_square(dst: LocalTensor, src: LocalTensor) -> int:
    src.placed("src", L1)
    src.typed("src", (*B8, float16, *B32))
    same_dtype(dst, src)
    return 1 if src.dtype is float16 else 2


def _load_squares(
    core: Core,
    dst: LocalTensor,
    src: LocalTensor,
    params: LoadData2dTransposeParams | LoadData2dTransposeParamsV2,
    first: int,
    square_step: int,
    fractal_step: int,
) -> None:
    count, joined = params.repeat_times, _fractals_per_square(dst, src)
    if not (count and core.issue(MTE1, Unit.CUBE)):
        return
    output = _fractals(dst, 0, (count, 1 + params.dst_gap), (joined, 1 + params.dst_frac_gap))
    if output.overlaps_itself():
        raise bad_value(
            "the output fractals overlap. dst_gap counts from a repeat's first fractal, so "
            "packed 8-bit or 32-bit output needs dst_gap=1"
        )
    source = _fractals(src, first, (count, square_step), (joined, fractal_step))
    core.move(output, source, _TRANSPOSES[src.dtype.sizeof()])
