"""What the quantized matmuls' references share: packed operands, and scale words."""

import numpy as np

from aclnn.reference import formats
from aclnn.reference.formats import Array, Floats
from aclnn.reference.values import Values
from executor import DType

_CARRIED = {DType.INT32: DType.INT4, DType.FLOAT: DType.FLOAT4_E2M1}


def elements(x: Values, k: int | None, *, transposed: bool) -> Floats:
    """x2 as (batch.., k, n). With no `k` it is x1, as (batch.., m, k).

    A carrier is packed along k, unless it has that length already.
    """
    codes = x.codes.swapaxes(-1, -2) if transposed else x.codes
    if x.dtype not in _CARRIED:
        return formats.decode(x.dtype, codes)
    axis = -1 if k in (None, codes.shape[-2]) else -2
    rows, dtype = codes.swapaxes(axis, -1), _CARRIED[x.dtype]
    nibbles = formats.from_bytes(dtype, formats.to_bytes(x.dtype, rows))
    return formats.decode(dtype, nibbles.reshape(*rows.shape[:-1], -1).swapaxes(axis, -1))


def top_19_bits(bits: Array) -> Floats:
    return (bits.astype(np.uint32) & np.uint32(0xFFFFE000)).view(np.float32)


def is_word(scale: Values) -> bool:
    return scale.dtype in (DType.UINT64, DType.INT64)


def saturated(dtype: DType, y: Floats) -> Array:
    largest = np.float32(formats.LARGEST_HALVES[dtype])
    return formats.encode(dtype, np.clip(np.nan_to_num(y), -largest, largest))


def requantized(y: Floats, words: Array) -> Array:
    scaled, words = y * top_19_bits(words), words.astype(np.int64)
    offset = (words >> 37 & 0xFF) - (words >> 37 & 0x100)
    q = np.clip(np.rint(np.nan_to_num(scaled)), -256, 255).astype(np.int64) + offset
    clamped: Array = np.where(words >> 46 & 1, np.clip(q, -128, 127), np.clip(q, 0, 255))
    return clamped.astype(np.int8)
