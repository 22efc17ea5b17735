"""The 3D load: a window of a feature map's im2col matrix, gathered into fractals."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from aclnn.asc.language.basic.fractals import c0_of, to_nz, to_zz
from aclnn.asc.language.core.dtype import B8, B32, float16
from aclnn.asc.language.core.enums import Hardware
from aclnn.asc.language.core.overloads import instruction
from aclnn.asc.language.core.params import in_range
from aclnn.asc.language.core.scalar import Scalar, as_runtime, element
from aclnn.asc.language.core.tensor import LocalTensor, same_dtype
from aclnn.asc.language.core.types import (
    LoadData3DParamsV1,
    LoadData3DParamsV2,
    LoadData3DParamsV2Pro,
    LoadDataRepeatParam,
)
from aclnn.asc.machine.checker import MTE1
from aclnn.asc.machine.core import Core
from aclnn.asc.machine.diagnostics import bad_value, fault, unimplemented, warn, warn_other_chip
from aclnn.asc.machine.identity import Unit
from aclnn.asc.machine.memory import BLOCK, L0A, L0B, L1, UB, Array, ceil_div, round_up

Pair = tuple[int, int]  # Height, then width.


@instruction
def set_load_data_boundary(core: Core, boundary: int) -> None:
    core.registers.boundary = in_range("boundary", boundary, range(2**32))


@instruction
def set_load_data_padding_value(core: Core, pad_value: float) -> None:
    core.registers.padding = as_runtime(pad_value)


@instruction
def set_load_data_repeat(core: Core, param: LoadDataRepeatParam) -> None:
    if param.repeat_time != param.repeat_stride:
        warn(
            "repeat",
            "pyasc hands repeat_time and repeat_stride to the chip in the wrong order; "
            "here each has the meaning of its name",
        )
    core.registers.load_repeat = (param.repeat_time, param.repeat_stride, param.repeat_mode)


@dataclass
class _Im2col:
    """The virtual matrix: a row for each output pixel, a column for each (c1, kh, kw, c0)."""

    src: LocalTensor
    size: Pair
    pads: tuple[int, ...]  # Left, right, top, bottom.
    kernel: Pair
    stride: Pair
    dilation: Pair
    channels: int
    boundary: int  # In bytes.

    def __post_init__(self) -> None:
        if 0 in self.stride:
            raise bad_value("stride_w and stride_h must be at least 1")
        self.c0 = c0_of(self.src.dtype)
        self.tail = self.channels % self.c0
        if self.tail not in (0, 4, 8, 16):
            tails = [tail for tail in (0, 4, 8, 16) if tail < self.c0]
            raise bad_value(
                f"channel_size is {self.channels}; for {self.src.dtype} its remainder by "
                f"{self.c0} must be in {tails}"
            )
        padded = self.size[0] + sum(self.pads[2:]), self.size[1] + sum(self.pads[:2])
        out_h, self.out_w = (
            (padded[i] - self.dilation[i] * (self.kernel[i] - 1) - 1) // self.stride[i] + 1
            for i in (0, 1)
        )
        if min(out_h, self.out_w) < 1:
            raise bad_value(f"the dilated filter does not fit the padded feature map {padded}")
        self.taps = self.kernel[0] * self.kernel[1]
        self.rows, self.columns = out_h * self.out_w, self.channels * self.taps
        if self.boundary and (self.boundary < 1024 or self.boundary % self.src.dtype.sizeof()):
            raise bad_value(
                f"a boundary of {self.boundary} bytes is undefined; it must be 0, or whole "
                "elements and at least 1024"
            )
        if self.boundary and self.src.address >= self.boundary:
            raise bad_value(f"src starts at byte {self.src.address}, past the boundary")

    def gather(self, core: Core, rows: Array, columns: Array) -> tuple[Array, Array | None, Array]:
        """The values at rows x columns, which are undefined, and which exist at all.

        Columns come in whole blocks, so the work is done on the longest runs that stay adjacent.
        """
        run = math.gcd(self.c0, self.tail, self.boundary // self.src.dtype.sizeof())
        offsets, inside = self._locate(rows[:, None], columns[::run])
        exists = (rows[:, None] < self.rows) & (columns < self.columns)
        inside &= exists[:, ::run]
        values = np.empty((len(rows), len(columns)), self.src.dtype.numpy)
        values.reshape(-1, 2)[:] = _padding(core, self.src)
        holes = None
        if inside.any():
            offsets = offsets[inside]
            if self.boundary:
                size = self.src.dtype.sizeof()
                beyond = self.src.address + offsets * size >= self.boundary
                offsets -= beyond * (self.boundary // size)
            found, missing = core.carry(self.src.scattered(offsets, run))
            values.reshape(*inside.shape, run)[inside] = found
            if missing is not None:
                holes = np.zeros(values.shape, bool)
                holes.reshape(*inside.shape, run)[inside] = missing
        return values, holes, exists

    def _locate(self, rows: Array, columns: Array) -> tuple[Array, Array]:
        """Each cell's element in src, and whether it is in the image rather than the padding."""
        (height, width), c0 = self.size, self.c0
        group, within = np.divmod(columns, self.taps * c0)
        # The channels after the last full group are packed, `tail` to a pixel.
        depth = np.where(group < self.channels // c0, c0, self.tail or c0)
        tap, channel = np.divmod(within, depth)
        h = rows // self.out_w * self.stride[0] - self.pads[2]
        h = h + tap // self.kernel[1] * self.dilation[0]
        w = rows % self.out_w * self.stride[1] - self.pads[0]
        w = w + tap % self.kernel[1] * self.dilation[1]
        offsets = group * height * width * c0 + (h * width + w) * depth + channel
        return offsets, (h >= 0) & (h < height) & (w >= 0) & (w < width)


def _padding(core: Core, src: LocalTensor) -> Array:
    """The padding register's bits, as an even and an odd element."""
    value = core.registers.padding
    if value is None:
        return np.zeros(2, src.dtype.numpy)
    if value and value.dtype is not src.dtype:
        warn(
            "padding",
            f"the padding value is {value.dtype}, and the chip takes its bits as {src.dtype}; "
            f"pass asc.number(value, asc.{src.dtype})",
        )
    bits = element(value, value.dtype).tobytes() * (2 if value.dtype.sizeof() == 1 else 1)
    size = max(src.dtype.sizeof(), 2)
    return np.frombuffer(bits.ljust(size, b"\0")[:size], src.dtype.numpy)


def _check_operands(dst: LocalTensor, src: LocalTensor, *places: Hardware) -> Hardware:
    src.placed("src", L1)
    same_dtype(dst, src)
    return dst.placed("dst", *places)


def _set_registers(
    core: Core, src: LocalTensor, params: LoadData3DParamsV1 | LoadData3DParamsV2
) -> None:
    core.registers.feature_map = (params.l1_h, params.l1_w, params.pad_list)
    core.registers.padding = Scalar(params.pad_value, src.dtype)


def load_3d_v1(core: Core, dst: LocalTensor, src: LocalTensor, params: LoadData3DParamsV1) -> None:
    p = params
    to_l0b = _check_operands(dst, src, L0A, L0B, UB) is L0B
    src.typed("src", (float16,) if to_l0b else (*B8, float16))
    if p.c_size:
        raise unimplemented("LoadData3DParamsV1 with c_size=1")
    warn_other_chip("LoadData3DParamsV1", "the first 910 and the 310P")
    _set_registers(core, src, p)
    c0 = c0_of(src.dtype)
    matrix = _Im2col(
        src,
        (p.l1_h, p.l1_w),
        p.pad_list,
        (p.filter_h, p.filter_w),
        (p.stride_h, p.stride_w),
        (p.dilation_filter_h, p.dilation_filter_w),
        channels=c0 << 20,  # This form has no channel count.
        boundary=core.registers.boundary * BLOCK,
    )
    out_h, off_h = divmod(p.left_top_h + p.pad_list[2], p.stride_h)
    out_w, off_w = divmod(p.left_top_w + p.pad_list[0], p.stride_w)
    if off_h or off_w or min(out_h, out_w) < 0:
        raise bad_value("left_top_w and left_top_h must be the corner of a window on the grid")
    if not core.issue(MTE1, Unit.CUBE):
        return
    output = dst.region(16 * c0, [(p.repeat_time, p.jump_stride * 16 * c0)])
    block = (p.c1_index * p.filter_h + p.fetch_filter_h) * p.filter_w + p.fetch_filter_w
    along_m, along_k = (p.repeat_time, 1) if p.repeat_mode else (1, p.repeat_time)
    rows = out_h * matrix.out_w + out_w + np.arange(16 * along_m)
    parts = matrix.gather(core, rows, block * c0 + np.arange(c0 * along_k))
    if to_l0b:
        core.write(output, *_arranged(parts, lambda x: to_zz(x, c0).swapaxes(2, 3)))
    else:
        core.write(output, *_arranged(parts, lambda x: to_zz(x, c0)))


def load_3d_v2(core: Core, dst: LocalTensor, src: LocalTensor, params: LoadData3DParamsV2) -> None:
    p = params
    _set_registers(core, src, p)
    window = (p.k_extension, p.m_extension, p.k_start_pt, p.m_start_pt)
    filters = (p.stride_w, p.stride_h, p.filter_w, p.filter_h)
    _load_window(core, dst, src, p, window, (*filters, p.dilation_filter_w, p.dilation_filter_h))


def load_3d_v2_pro(
    core: Core, dst: LocalTensor, src: LocalTensor, params: LoadData3DParamsV2Pro
) -> None:
    window = tuple(params.ext_config >> shift & 0xFFFF for shift in (0, 16, 32, 48))
    _load_window(core, dst, src, params, window, tuple(params.filter_config.to_bytes(8, "little")))


def _load_window(
    core: Core,
    dst: LocalTensor,
    src: LocalTensor,
    params: LoadData3DParamsV2 | LoadData3DParamsV2Pro,
    window: tuple[int, ...],
    filters: tuple[int, ...],
) -> None:
    to_l0b = _check_operands(dst, src, L0A, L0B) is L0B
    transposes = params.en_transpose and not to_l0b
    src.typed("src", (float16, *B32) if to_l0b or transposes else (*B8, float16, *B32))
    if params.f_matrix_ctrl:
        raise bad_value("f_matrix_ctrl selects a register that pyasc cannot set")
    if core.registers.feature_map is None:
        raise fault(
            "LoadData3DParamsV2Pro takes the feature map's size from an earlier load with "
            "LoadData3DParamsV2, and there was none (one with k_extension=0 will do)"
        )
    height, width, pads = core.registers.feature_map
    k_extension, m_extension, k_start, m_start = window
    stride_w, stride_h, filter_w, filter_h, dilation_w, dilation_h = filters[:6]
    kernel = filter_h + 256 * params.filter_size_h, filter_w + 256 * params.filter_size_w
    times, jump, along_k = core.registers.load_repeat
    if 0 in (height, width, params.channel_size, *kernel, k_extension, m_extension, times):
        return
    matrix = _Im2col(
        src,
        (height, width),
        pads,
        kernel,
        (stride_h, stride_w),
        (dilation_h, dilation_w),
        params.channel_size,
        core.registers.boundary,
    )
    c0 = matrix.c0
    if k_start % c0:
        raise bad_value(f"k_start_pt is {k_start}; it must be a multiple of {c0}")
    m_times, k_times = (1, times) if along_k else (times, 1)
    _check_extension("k_extension", k_start, k_extension, k_times, c0, matrix.columns)
    if src.dtype not in B32 or m_times > 1:
        _check_extension("m_extension", m_start, m_extension, m_times, 16, matrix.rows)
    if not core.issue(MTE1, Unit.CUBE):
        return
    height = round_up(m_extension * m_times, c0 if to_l0b else 16)
    width = round_up(k_extension * k_times, 16 if to_l0b or transposes else c0)
    output = dst.region(height * width)
    rows = _indices(m_start, m_extension, m_times, jump * 16, height, matrix.rows)
    columns = _indices(k_start, k_extension, k_times, jump * c0, width, matrix.columns)
    parts = matrix.gather(core, rows, columns)
    if to_l0b:
        core.write(output, *_arranged(parts, lambda x: to_nz(x.T, c0)))
    else:
        core.write(output, *_arranged(parts, lambda x: to_zz(x.T if transposes else x, c0)))


def _check_extension(name: str, start: int, length: int, times: int, unit: int, total: int) -> None:
    reaches_last = ceil_div(start + length, unit) >= ceil_div(total, unit)
    if length % unit and (times > 1 or not reaches_last):
        raise bad_value(
            f"{name} is {length}; it must be a multiple of {unit}, unless a load without "
            "repeats reaches the matrix's last fractal"
        )


def _indices(start: int, length: int, times: int, step: int, padded: int, absent: int) -> Array:
    """The repeats' indices end to end, padded to whole fractals with one that does not exist."""
    indices = np.full(padded, absent)
    indices[: length * times] = (start + step * np.arange(times)[:, None] + np.arange(length)).flat
    return indices


def _arranged(parts: tuple[Array, Array | None, Array], arrange: Any) -> list[Any]:
    values, holes, exists = parts
    where = None if exists.all() else exists
    return [None if part is None else arrange(part) for part in (values, holes, where)]
