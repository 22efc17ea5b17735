"""The APIs that read by indices or a mask. An index out of range reads 0."""

from collections.abc import Sequence

import numpy as np

from aclnn.reference.cast import converted
from aclnn.reference.formats import Array
from aclnn.reference.values import Values
from executor import Chip, DType


def resolved(index: Array, extent: int, wraps: bool) -> Array:
    """The positions along an axis, with `extent`, one past its end, for those out of range."""
    wide = np.asarray(index, np.int64)
    is_inside = (wide >= (-extent if wraps else 0)) & (wide < extent)
    return np.where(is_inside, wide % extent, extent)


def with_margin(array: Array, axes: Sequence[int]) -> Array:
    """A copy with one more slice, of zeros, at the end of each of `axes`."""
    array = np.atleast_1d(array)
    wide = np.zeros([size + (i in axes) for i, size in enumerate(array.shape)], array.dtype)
    wide[tuple(map(slice, array.shape))] = array
    return wide


def along(dim: int, index: Values, x: Values) -> tuple[int, tuple[Array, ...]]:
    """The axis, and the subscript of x, in which each index is its own coordinate along dim."""
    extents, indices = x.shape or (1,), np.atleast_1d(index.codes)
    axis = dim % len(extents)
    subscript: list[Array] = list(np.indices(indices.shape, sparse=True))
    subscript[axis] = resolved(indices, extents[axis], wraps=True)
    return axis, tuple(subscript)


def subscript_of(indices: Sequence[Values], x: Values) -> tuple[list[int], tuple[Array, ...]]:
    """The indexed axes, and what NumPy would be given."""
    items: list[Array | None] = []
    for item in indices:
        if not item.codes.size:
            items.append(None)
        else:
            items += np.nonzero(item.codes) if item.dtype is DType.BOOL else [item.codes]
    subscript = [
        slice(None) if item is None else resolved(item, extent, wraps=True)
        for item, extent in zip(items, x.shape, strict=False)
    ]
    axes = [axis for axis, item in enumerate(items) if item is not None]
    return axes, tuple(subscript)  # type: ignore[arg-type]


def _take(x: Values, dim: int, index: Values, out: Values, wraps: bool) -> list[Values | None]:
    if not x.codes.size or not index.codes.size:
        return [None]
    extents = x.shape or (1,)
    axis = dim % len(extents)
    positions = resolved(index.codes if x.shape else index.codes.flat[0], extents[axis], wraps)
    return [
        Values(x.dtype, np.take(with_margin(x.codes, [axis]), positions, axis).reshape(out.shape))
    ]


def gather_v2(chip: Chip, x: Values, dim: int, index: Values, out: Values) -> list[Values | None]:
    return _take(x, dim, index, out, wraps=True)


def index_select(
    chip: Chip, x: Values, dim: int, index: Values, out: Values
) -> list[Values | None]:
    return _take(x, dim, index, out, wraps=False)


def embedding(chip: Chip, weight: Values, indices: Values, out: Values) -> list[Values | None]:
    return _take(weight, 0, indices, out, wraps=False)


def gather(chip: Chip, x: Values, dim: int, index: Values, out: Values) -> list[Values | None]:
    if not index.codes.size:
        return [None]
    axis, subscript = along(dim, index, x)
    return [Values(x.dtype, with_margin(x.codes, [axis])[subscript].reshape(index.shape))]


def index(chip: Chip, x: Values, indices: Sequence[Values], out: Values) -> list[Values | None]:
    if not x.codes.size or not out.codes.size:
        return [None]
    axes, subscript = subscript_of(indices, x)
    return [Values(x.dtype, np.asarray(with_margin(x.codes, axes)[subscript]))]


def nonzero(chip: Chip, x: Values, out: Values) -> list[Values]:
    if not x.codes.size or not out.codes.size:
        return [out]
    return [Values(DType.INT64, np.argwhere(x.numbers() != 0))]


def nonzero_v2(chip: Chip, x: Values, out: Values) -> list[Values]:
    [rows] = nonzero(chip, x, out)
    return [out if rows is out else Values(DType.INT64, rows.codes.T)]


def masked_select(chip: Chip, x: Values, mask: Values, out: Values) -> list[Values]:
    elements, is_true = np.broadcast_arrays(converted(x, out.dtype).codes, mask.codes != 0)
    return [Values(out.dtype, elements[is_true])]
