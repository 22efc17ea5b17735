"""FRACTAL_NZ: a matrix cut into strips of C0 columns, each padded with zeros to 16 rows a block."""

from collections.abc import Sequence

import numpy as np

from aclnn.reference.formats import Array
from executor import DType, Format


def block_width(dtype: DType, format: Format = Format.FRACTAL_NZ) -> int:
    """C0: what the format's name says, or else as many elements as fill 32 bytes."""
    _, named, width = format.name.partition("_C0_")
    return int(width) if named else 256 // dtype.bits


def blocked_shape(shape: Sequence[int], width: int) -> tuple[int, ...]:
    *batch, rows, columns = shape
    return (*batch, -(-columns // width), -(-rows // 16), 16, width)


def to_blocks(matrices: Array, width: int) -> Array:
    *batch, rows, columns = matrices.shape
    stored = blocked_shape(matrices.shape, width)
    strips, blocks = stored[-4:-2]
    padded = np.zeros((*batch, blocks * 16, strips * width), matrices.dtype)
    padded[..., :rows, :columns] = matrices
    return padded.reshape(*batch, blocks * 16, strips, width).swapaxes(-3, -2).reshape(stored)


def from_blocks(stored: Array, shape: Sequence[int]) -> Array:
    *batch, strips, blocks, _, width = stored.shape
    by_row = stored.reshape(*batch, strips, blocks * 16, width).swapaxes(-3, -2)
    return by_row.reshape(*batch, blocks * 16, strips * width)[..., : shape[-2], : shape[-1]]
