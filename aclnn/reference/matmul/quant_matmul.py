"""aclnnQuantMatmulV3, V4, V5 and WeightNz."""

import numpy as np

from aclnn.reference import formats
from aclnn.reference.formats import Array, Floats
from aclnn.reference.values import Values
from executor import Chip, DType


def quant_matmul_v3(
    chip: Chip,
    x1: Values,
    x2: Values,
    scale: Values,
    offset: Values | None,
    bias: Values | None,
    transpose_x1: bool,
    transpose_x2: bool,
    out: Values,
) -> list[Values | None]:
    return quant_matmul_v4(chip, x1, x2, scale, offset, None, bias, transpose_x1, transpose_x2, out)


def quant_matmul_v5(
    chip: Chip,
    x1: Values,
    x2: Values,
    x1_scale: Values | None,
    x2_scale: Values,
    y_scale: Values | None,
    x1_offset: Values | None,
    x2_offset: Values | None,
    y_offset: Values | None,
    bias: Values | None,
    transpose_x1: bool,
    transpose_x2: bool,
    group_size: int,
    out: Values,
) -> list[Values | None]:
    flags = transpose_x1, transpose_x2
    return quant_matmul_v4(chip, x1, x2, x2_scale, x2_offset, x1_scale, bias, *flags, out)


def quant_matmul_v4(
    chip: Chip,
    x1: Values,
    x2: Values,
    scale: Values,
    offset: Values | None,
    pertoken_scale: Values | None,
    bias: Values | None,
    transpose_x1: bool,
    transpose_x2: bool,
    out: Values,
) -> list[Values | None]:
    """`offset` plays no part: the offset that counts is the one in the scale word."""
    if not x1.codes.size or not x2.codes.size:
        # Nothing is written, and Ascend950 does not even look at the shape of `out`.
        return [None]
    a, b = (
        x.floats().swapaxes(-1, -2) if transposed else x.floats()
        for x, transposed in ((x1, transpose_x1), (x2, transpose_x2))
    )
    token = pertoken_scale.floats()[:, None] if pertoken_scale else None
    with np.errstate(all="ignore"):
        if x1.dtype is DType.INT8:
            codes = _dequantize_integers(chip, integer_sums(a, b), scale, token, bias, out.dtype)
        else:
            codes = _dequantize_floats(_float_sums(a, b), scale, token, bias, out.dtype)
    return [Values(out.dtype, codes.reshape(out.shape))]


def integer_sums(a: Array, b: Array) -> Array:
    """a @ b of 8-bit integers, wrapped to int32. float64 holds every partial sum exactly."""
    exact: Array = a.astype(np.float64) @ b.astype(np.float64)
    return exact.astype(np.int64).astype(np.int32)


def _float_sums(a: Floats, b: Floats) -> Floats:
    """In float32 and in the order of k; the chip's own order is not specified."""
    sums = np.zeros((), np.float32)
    for k in range(a.shape[-1]):
        sums = sums + a[..., :, k, None] * b[..., None, k, :]
    return sums


def _top_19_bits(bits: Array) -> Floats:
    return (bits.astype(np.uint32) & np.uint32(0xFFFFE000)).view(np.float32)


def _is_word(scale: Values) -> bool:
    return scale.dtype in (DType.UINT64, DType.INT64)


def _dequantize_integers(
    chip: Chip, sums: Array, scale: Values, token: Floats | None, bias: Values | None, dtype: DType
) -> Array:
    if bias and bias.dtype is DType.INT32:
        sums, bias = sums + bias.codes, None
    if dtype is DType.INT32:
        return sums
    y = sums.astype(np.float32)
    if _is_word(scale):
        y = y * _top_19_bits(scale.codes)
        return _requantize(y, scale.codes) if dtype is DType.INT8 else _saturated(dtype, y)
    s = scale.floats()
    if chip is Chip.A950 and s.size == 1 and token is None and bias is None:
        s = _top_19_bits(s.view(np.uint32))
    y = y * s
    if token is not None:
        y = y * token
    if bias:
        y = y + bias.floats()
    return _saturated(dtype, y) if chip is Chip.A310P else formats.encode(dtype, y)


def _saturated(dtype: DType, y: Floats) -> Array:
    largest = np.float32(formats.LARGEST_HALVES[dtype])
    return formats.encode(dtype, np.clip(np.nan_to_num(y), -largest, largest))


def _requantize(y: Floats, words: Array) -> Array:
    words = words.astype(np.int64)
    offset = (words >> 37 & 0xFF) - (words >> 37 & 0x100)
    q = np.clip(np.rint(np.nan_to_num(y)), -256, 255).astype(np.int64) + offset
    return np.where(words >> 46 & 1, np.clip(q, -128, 127), np.clip(q, 0, 255)).astype(np.int8)


def _dequantize_floats(
    y: Floats, scale: Values, token: Floats | None, bias: Values | None, dtype: DType
) -> Array:
    if token is None:
        y = (y + bias.floats() if bias else y) * _top_19_bits(scale.codes)
    elif token.size == scale.codes.size == 1 and bias is None:
        y = y * _top_19_bits((scale.floats() * token).view(np.uint32))
    else:
        y = y * scale.floats() * token
        y = y + bias.floats() if bias else y
    return formats.encode(dtype, y)
