"""data_copy: bursts of blocks, ND to NZ, and results out of L0C."""

import numpy as np

from aclnn.asc.language.basic.fixpipe import drain
from aclnn.asc.language.basic.fractals import c0_of, to_nz
from aclnn.asc.language.core.dtype import B8, B16, B32, float16, float32, int32
from aclnn.asc.language.core.enums import BlockMode, CO2Layout, DeqScale, Hardware, QuantModes
from aclnn.asc.language.core.overloads import Instruction
from aclnn.asc.language.core.params import in_range
from aclnn.asc.language.core.tensor import BaseTensor, GlobalTensor, LocalTensor, same_dtype
from aclnn.asc.language.core.types import (
    DataCopyCO12DstParams,
    DataCopyEnhancedParams,
    DataCopyParams,
    FixpipeParamsV220,
    Nd2NzParams,
)
from aclnn.asc.machine.checker import FIX, MTE1, MTE2, MTE3, V
from aclnn.asc.machine.core import Core
from aclnn.asc.machine.diagnostics import bad_value, fault, unimplemented, warn, warn_other_chip
from aclnn.asc.machine.identity import Unit
from aclnn.asc.machine.memory import BIAS, BLOCK, GM, L0C, L1, UB, ceil_div

Tensor = LocalTensor | GlobalTensor

_PATHS = {
    (GM, UB): (MTE2, Unit.VECTOR),
    (GM, L1): (MTE2, Unit.CUBE),
    (UB, GM): (MTE3, Unit.VECTOR),
    (UB, UB): (V, Unit.VECTOR),
    (UB, L1): (MTE3, Unit.VECTOR),
    (L1, GM): (MTE3, Unit.CUBE),
    (L1, BIAS): (MTE1, Unit.CUBE),
}
_DESTINATIONS = {src: [to for start, to in _PATHS if start is src] for src, _ in _PATHS}

data_copy = Instruction("data_copy")


@data_copy.form
def _counted(core: Core, dst: Tensor, src: Tensor, count: int) -> None:
    path = _path(dst, src)
    same_dtype(dst, src)
    unit = _burst_unit(path[1])
    length, rest = divmod(in_range("count", count, range(2**32)) * src.dtype.sizeof(), unit)
    if rest:
        warn(
            "rounded down",
            f"{count} elements of {src.dtype} are not a multiple of {unit} bytes, so only "
            f"{length * unit // src.dtype.sizeof()} are copied",
        )
    _copy_bursts(core, dst, src, path, 1, length, 0, 0)


@data_copy.form
def _bursts(core: Core, dst: Tensor, src: Tensor, repeat_params: DataCopyParams) -> None:
    path, p = _path(dst, src), repeat_params
    if (path[1], src.dtype, dst.dtype) != (BIAS, float16, float32):
        same_dtype(dst, src)
    _copy_bursts(core, dst, src, path, p.block_count, p.block_len, p.src_stride, p.dst_stride)


def _path(dst: BaseTensor, src: BaseTensor) -> tuple[Hardware, Hardware]:
    source = src.placed("src", GM, UB, L1)
    return source, dst.placed("dst", *_DESTINATIONS[source])


def _burst_unit(destination: Hardware) -> int:
    return 2 * BLOCK if destination is BIAS else BLOCK


def _copy_bursts(
    core: Core,
    dst: BaseTensor,
    src: BaseTensor,
    path: tuple[Hardware, Hardware],
    count: int,
    length: int,
    src_gap: int,
    dst_gap: int,
) -> None:
    if path[1] is BIAS:
        dst.typed("dst", (int32, float32))
    if not (count and length and core.issue(*_PATHS[path])):
        return
    unit, src_size, dst_size = _burst_unit(path[1]), src.dtype.sizeof(), dst.dtype.sizeof()
    run = length * unit // src_size
    output = dst.region(run, [(count, run + dst_gap * unit // dst_size)])
    # Storing float16 values in a float32 region widens them.
    core.move(output, src.region(run, [(count, run + src_gap * BLOCK // src_size)]))


@data_copy.form
def _nd_to_nz(core: Core, dst: LocalTensor, src: Tensor, intri_params: Nd2NzParams) -> None:
    if isinstance(src, LocalTensor):
        raise unimplemented("data_copy with Nd2NzParams from local memory")
    p = intri_params
    path = GM, dst.placed("dst", L1, UB)
    src.typed("src", B8 + B16 + B32)
    same_dtype(dst, src)
    if not (p.nd_num and p.n_value and p.d_value and core.issue(*_PATHS[path])):
        return
    c0 = c0_of(src.dtype)
    strips = ceil_div(p.d_value, c0)
    grid = [(p.nd_num, p.dst_nz_matrix_stride), (strips, p.dst_nz_c0_stride * c0)]
    if p.dst_nz_n_stride == 1:
        output = dst.region(p.n_value * c0, grid)
    else:
        output = dst.region(c0, [*grid, (p.n_value, p.dst_nz_n_stride * c0)])
    if output.overlaps_itself():
        warn("overlap", "these strides write some blocks twice, so their contents are undefined")
    rows = [(p.nd_num, p.src_nd_matrix_stride), (p.n_value, p.src_d_value)]
    values = core.read(src.region(p.d_value, rows))
    if p.d_value % c0:
        padded = np.zeros((p.nd_num, p.n_value, strips * c0), values.dtype)
        padded[..., : p.d_value] = values
        values = padded
    core.write(output, to_nz(values, c0))


@data_copy.form
def _from_l0c(
    core: Core, dst: Tensor, src: LocalTensor, intri_params: DataCopyCO12DstParams
) -> None:
    p = intri_params
    if p.quant_pre.name.startswith("V"):
        raise bad_value(
            f"pyasc cannot give data_copy the per-column scales of {p.quant_pre.name}; "
            "use fixpipe with a cbuf_workspace"
        )
    unscaled = (QuantModes.NoQuant, QuantModes.F322F16, QuantModes.F322BF16)
    if p.quant_pre not in unscaled and core.registers.quant_word is None:
        raise fault(f"{p.quant_pre.name} needs a scale: call set_fix_pipe_pre_quant_flag first")
    if p.nz2nd_en:
        warn("nz2nd", "nz2nd_en needs a register that pyasc cannot set; use fixpipe on the chip")
    params = FixpipeParamsV220(
        p.n_size,
        p.m_size,
        p.src_stride,
        p.dst_stride,
        p.quant_pre,
        core.registers.quant_word or 0,
        relu_en=bool(p.relu_pre),
        is_channel_split=p.channel_split,
    )
    drain(core, dst, src, None, params, CO2Layout.ROW_MAJOR if p.nz2nd_en else CO2Layout.NZ)


@data_copy.form
def _enhanced(
    core: Core,
    dst: Tensor,
    src: Tensor,
    repeat_params: DataCopyParams,
    enhanced_params: DataCopyEnhancedParams,
) -> None:
    if src.allocation.memory.kind is not L0C:
        _bursts(core, dst, src, repeat_params)
        return
    p, mode = repeat_params, enhanced_params.block_mode
    if mode not in (BlockMode.BLOCK_MODE_MATRIX, BlockMode.BLOCK_MODE_VECTOR):
        raise unimplemented(f"data_copy from CO1 in {mode.name}")
    if enhanced_params.deq_scale is not DeqScale.DEQ_NONE:
        raise unimplemented(f"data_copy from CO1 with DeqScale.{enhanced_params.deq_scale.name}")
    src.placed("src", L0C)
    dst.placed("dst", UB)
    src.typed("src", (float32, int32))
    dst.typed("dst", (float32, float16) if src.dtype is float32 else (int32,))
    warn_other_chip("data_copy from CO1 to CO2", "the first 910 and the 310P")
    # Those chips have no FIX pipe: there, the events of a CO1 queue order V against M.
    core.checker.order(FIX, V)
    if not (p.block_count and p.block_len and core.issue(V, Unit.CUBE)):
        return
    taken = 256 if mode is BlockMode.BLOCK_MODE_MATRIX else 16
    fractals = [(p.block_count, (p.block_len + p.src_stride) * 256), (p.block_len, 256)]
    values, holes = core.carry(src.region(taken, fractals))
    run = p.block_len * taken
    output = dst.region(run, [(p.block_count, run + p.dst_stride * c0_of(dst.dtype))])
    core.write(output, np.maximum(values, 0) if enhanced_params.is_relu_in else values, holes)
    core.checker.order(V, FIX)
