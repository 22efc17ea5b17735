"""aclnnQuantMatmulV3, V4, V5 and WeightNz."""

import numpy as np

from aclnn.reference import formats
from aclnn.reference.bounds import Bounded, allowed_error
from aclnn.reference.formats import Array, Floats
from aclnn.reference.matmul.codes import elements, is_word, requantized, saturated, top_19_bits
from aclnn.reference.matmul.grouped_matmul import Product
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
    has_y_offset = y_offset is not None and y_offset.codes.size > 0
    has_groups = len(x2_scale.shape) > 1 and (not x1_scale or len(x1_scale.shape) > 1)
    is_a_row = x1.dtype.is_integer and not x1_scale
    if not (has_y_offset or (has_groups and not is_a_row)) or not x1.codes.size * x2.codes.size:
        return quant_matmul_v4(chip, x1, x2, x2_scale, x2_offset, x1_scale, bias, *flags, out)
    product = Product(*_operands(x1, x2, *flags), *flags, out.dtype)
    with np.errstate(all="ignore"):
        if not x1_scale:
            assert y_scale
            y = product.through_e4m3(x2_scale, y_scale)
        elif y_offset and has_y_offset:
            y = product.by_nibbles(x1_scale, x2_scale, y_offset)
        elif x2_offset:
            y = product.with_group_offsets(x1_scale, x2_scale, x2_offset)
        elif x2_scale.dtype is DType.FLOAT8_E8M0:
            y = product.with_mx_scales(x1_scale, x2_scale, bias)
        else:
            y = product.in_blocks(x1_scale, x2_scale, bias, exact=x1.dtype.is_integer)
    return [
        Bounded(y.dtype, y.codes.reshape(out.shape), allowed=allowed_error(y).reshape(out.shape))
    ]


def _operands(
    x1: Values, x2: Values, transpose_x1: bool, transpose_x2: bool
) -> tuple[Floats, Floats]:
    a = elements(x1, None, transposed=transpose_x1)
    return a, elements(x2, a.shape[-1], transposed=transpose_x2)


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
    a, b = _operands(x1, x2, transpose_x1, transpose_x2)
    token = pertoken_scale.floats()[:, None] if pertoken_scale else None
    with np.errstate(all="ignore"):
        if x1.dtype.is_integer:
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


def _dequantize_integers(
    chip: Chip, sums: Array, scale: Values, token: Floats | None, bias: Values | None, dtype: DType
) -> Array:
    if bias and bias.dtype is DType.INT32:
        sums, bias = sums + bias.codes, None
    if dtype is DType.INT32:
        return sums
    y = sums.astype(np.float32)
    if is_word(scale):
        if dtype is DType.INT8:
            return requantized(y, scale.codes)
        return saturated(dtype, y * top_19_bits(scale.codes))
    s = scale.floats()
    if chip is Chip.A950 and s.size == 1 and token is None and bias is None:
        s = top_19_bits(s.view(np.uint32))
    y = y * s
    if token is not None:
        y = y * token
    if bias:
        y = y + bias.floats()
    return saturated(dtype, y) if chip is Chip.A310P else formats.encode(dtype, y)


def _dequantize_floats(
    y: Floats, scale: Values, token: Floats | None, bias: Values | None, dtype: DType
) -> Array:
    if token is None:
        y = (y + bias.floats() if bias else y) * top_19_bits(scale.codes)
    elif token.size == scale.codes.size == 1 and bias is None:
        y = y * top_19_bits((scale.floats() * token).view(np.uint32))
    else:
        y = y * scale.floats() * token
        y = y + bias.floats() if bias else y
    return formats.encode(dtype, y)
