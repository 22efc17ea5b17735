"""fixpipe: results leave L0C, optionally through ReLU and a change of format."""

import types

import numpy as np

from aclnn.asc.language.basic import conversions
from aclnn.asc.language.basic.fractals import c0_of, to_nz
from aclnn.asc.language.core.dtype import (
    B8,
    float16,
    float32,
    int8,
    int16,
    int32,
    uint16,
    uint64,
)
from aclnn.asc.language.core.enums import CO2Layout, QuantModes
from aclnn.asc.language.core.overloads import Instruction, instruction
from aclnn.asc.language.core.scalar import convert
from aclnn.asc.language.core.tensor import BaseTensor, GlobalTensor, LocalTensor
from aclnn.asc.language.core.types import FixpipeConfig, FixpipeParamsV220
from aclnn.asc.machine.checker import FIX
from aclnn.asc.machine.core import Core, warn_undefined
from aclnn.asc.machine.diagnostics import bad_type, bad_value, warn
from aclnn.asc.machine.identity import Unit
from aclnn.asc.machine.memory import BLOCK, GM, L0C, L1, Array, ceil_div

# Each mode's source dtype and result dtypes. asc has no bfloat16, so 16-bit integers carry it.
_DTYPES = {
    QuantModes.F322F16: (float32, (float16,)),
    QuantModes.F322BF16: (float32, (uint16, int16)),
    QuantModes.DEQF16: (int32, (float16,)),
    QuantModes.VDEQF16: (int32, (float16,)),
    QuantModes.QF322B8_PRE: (float32, B8),
    QuantModes.VQF322B8_PRE: (float32, B8),
    QuantModes.REQ8: (int32, B8),
    QuantModes.VREQ8: (int32, B8),
}
_PER_COLUMN = (QuantModes.VDEQF16, QuantModes.VQF322B8_PRE, QuantModes.VREQ8)
_ROW_MAJOR = FixpipeConfig.cfg_row_major()

# pyasc also takes FixpipeConfig.cfg_nz itself, uncalled.
Config = FixpipeConfig | types.MethodType

fixpipe = Instruction("fixpipe")


@fixpipe.form
def _plain(
    core: Core,
    dst: GlobalTensor | LocalTensor,
    src: LocalTensor,
    params: FixpipeParamsV220,
    config: Config = _ROW_MAJOR,
) -> None:
    drain(core, dst, src, None, params, _layout(config))


@fixpipe.form
def _with_column_scales(
    core: Core,
    dst: GlobalTensor | LocalTensor,
    src: LocalTensor,
    cbuf_workspace: LocalTensor,
    params: FixpipeParamsV220,
    config: Config = _ROW_MAJOR,
) -> None:
    drain(core, dst, src, cbuf_workspace, params, _layout(config))


@instruction
def set_fix_pipe_pre_quant_flag(core: Core, config: int) -> None:
    core.registers.quant_word = convert(config, uint64)


def _layout(config: Config) -> CO2Layout:
    return (config if isinstance(config, FixpipeConfig) else config()).layout


def drain(
    core: Core,
    dst: BaseTensor,
    src: LocalTensor,
    scales: LocalTensor | None,
    params: FixpipeParamsV220,
    layout: CO2Layout,
) -> None:
    _check_layout(dst, src, params, layout)
    _check_mode(dst, src, scales, params.quant_pre)
    m, n, matrices = params.m_size, params.n_size, params.nd_num
    if not (m and n and matrices and core.issue(FIX, Unit.CUBE, unit_flag=params.unit_flag > 0)):
        return
    matrices = matrices if layout is CO2Layout.ROW_MAJOR else 1
    strips = [(matrices, params.src_nd_stride * 256), (ceil_div(n, 16), params.src_stride * 16)]
    source = src.region(m * 16, strips)
    values, holes = core.fetch(source)
    if holes is not None:
        holes.reshape(matrices, -1, m, 16)[:, -1, :, n % 16 or 16 :] = False
        if holes.any():
            warn_undefined(source, holes)
    values = values.reshape(matrices, -1, m, 16).swapaxes(1, 2).reshape(matrices, m, -1)[..., :n]
    if params.relu_en:
        values = np.where(values < 0, 0, values)
    if scales is None:
        words = np.array([params.deq_scalar], np.uint64)
    else:
        words = core.read(scales.region(n))
    values = convert_sums(values, params.quant_pre, words, dst)
    if layout is CO2Layout.ROW_MAJOR:
        rows = [(matrices, params.dst_nd_stride), (m, params.dst_stride)]
        core.write(dst.region(n, rows), values)
    else:
        _write_nz(core, dst, values[0], params)


def _check_layout(
    dst: BaseTensor, src: LocalTensor, params: FixpipeParamsV220, layout: CO2Layout
) -> None:
    src.placed("src", L0C, alignment=2 * BLOCK)
    if layout is CO2Layout.COLUMN_MAJOR:
        raise bad_value("CO2Layout.COLUMN_MAJOR exists on the 950 only")
    if params.is_channel_split and (layout, src.dtype, dst.dtype) != (
        CO2Layout.NZ,
        float32,
        float32,
    ):
        raise bad_value("channel split needs the NZ layout, and float32 in both src and dst")
    if layout is CO2Layout.ROW_MAJOR:
        dst.placed("a row-major dst", GM)
        if params.m_size > 8192:
            raise bad_value(f"m_size is {params.m_size}; for row-major it must be in 0..8192")
        return
    dst.placed("an NZ dst", GM, L1, alignment=BLOCK)
    multiple = 8 if params.is_channel_split else 16
    if params.n_size % multiple:
        raise bad_value(f"n_size is {params.n_size}; for NZ it must be a multiple of {multiple}")


def _check_mode(
    dst: BaseTensor, src: LocalTensor, scales: LocalTensor | None, mode: QuantModes
) -> None:
    src.typed("src", (float32, int32))
    source, results = _DTYPES.get(mode, (src.dtype, (src.dtype,)))
    if src.dtype is not source or dst.dtype not in results:
        fitting = [m.name for m, (s, r) in _DTYPES.items() if src.dtype is s and dst.dtype in r]
        fitting += ["NoQuant"] * (src.dtype is dst.dtype)
        raise bad_type(
            f"quant_pre {mode.name} does not turn {src.dtype} into {dst.dtype}; "
            f"{' or '.join(fitting) or 'no mode'} does"
        )
    if (scales is None) == (mode in _PER_COLUMN):
        verb = "needs a" if scales is None else "takes no"
        raise bad_value(f"quant_pre {mode.name} {verb} cbuf_workspace")
    if scales is not None:
        scales.typed("cbuf_workspace", (uint64,))
        scales.placed("cbuf_workspace", L1)


def convert_sums(values: Array, mode: QuantModes, words: Array, dst: BaseTensor) -> Array:
    """`words` holds the quantization word of every column, or one for them all."""
    if mode is QuantModes.NoQuant:
        return values
    if mode is QuantModes.F322F16:
        return conversions.cast(values, float16)
    if mode is QuantModes.F322BF16:
        return conversions.bfloat16_bits(values).view(dst.dtype.numpy)
    fields = words.view(np.int64)
    scale = (fields & 0xFFFFE000).astype(np.uint32).view(np.float32)
    abnormal = ~(np.isfinite(scale) & (np.abs(scale) >= 2.0**-126))
    if abnormal.any():
        word = int(words[abnormal][0])
        raise bad_value(f"the scale in quantization word {word:#x} must be finite and normal")
    shifts = fields >> 36 & 1
    if values.dtype == np.int32 and shifts.any():
        shifted = np.clip(values >> (fields >> 32 & 15) + 1, -32768, 32767)
        values = np.where(shifts, shifted, values)
    product = values.astype(np.float32) * scale
    if dst.dtype is float16:
        return conversions.cast(product, float16)
    signed = fields >> 46 & 1
    if (signed != (dst.dtype is int8)).any():
        warn("sign", f"bit 46 of the quantization word does not select the range of {dst.dtype}")
    offset = (fields >> 37 & 511 ^ 256) - 256
    codes = np.clip(conversions.cast(product, int16), -256, 255) + offset
    return np.asarray(np.clip(codes, -128 * signed, 255 - 128 * signed)).astype(dst.dtype.numpy)


def _write_nz(core: Core, dst: BaseTensor, matrix: Array, params: FixpipeParamsV220) -> None:
    m, n = matrix.shape
    width = 8 if params.is_channel_split else max(16, c0_of(dst.dtype))
    strips, pitch = n // width, params.dst_stride * c0_of(dst.dtype)
    if strips:
        whole = to_nz(matrix[:, : strips * width], width)
        core.write(dst.region(m * width, [(strips, pitch)]), whole)
    if n % width:  # A last, odd group of 8-bit columns stays 16 wide.
        core.write(dst.region(m * 16, offset=strips * pitch), matrix[:, -16:])
