"""Selection: which elements of a table some index tensors pick, and the launch that walks them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import prod
from typing import NamedTuple

from executor import Tensor, kernel_params
from executor.tensor import Shape, broadcast_shapes, padded

# Elements that are worth another thread, and the bytes of a target that it should have to itself.
_GRAIN = 32768
_OWN_BYTES = 256


class Lookup(NamedTuple):
    """Indices into one axis of the table. `shape` places the tensor among the selection's axes."""

    axis: int
    tensor: Tensor
    shape: Shape
    wraps: bool
    #: Whether a value out of range is the caller's mistake, and so is reported.
    is_checked: bool = True


class Selection(NamedTuple):
    shape: Shape
    #: For each axis, the table's axis that it runs along; None where only indices do.
    table_axes: tuple[int | None, ...]
    lookups: tuple[Lookup, ...]
    #: Whether a bad index ends the run, and is not merely skipped.
    asserts: bool = False

    def unchecked(self) -> Selection:
        return self._replace(lookups=tuple(k._replace(is_checked=False) for k in self.lookups))


def arrange_axes(rank: int, indexed: Sequence[int], index_rank: int) -> tuple[int | None, ...]:
    """NumPy's rule: the indices' axes replace the ordered `indexed` if adjacent, else go first."""
    kept = [axis for axis in range(rank) if axis not in indexed]
    place = indexed[0] if indexed[-1] - indexed[0] < len(indexed) else 0
    return (*kept[:place], *[None] * index_rank, *kept[place:])


def slices_at(table_shape: Shape, indices: Mapping[int, Tensor], wraps: bool) -> Selection:
    """Advanced indexing, by a tensor for each of some axes, in order. They must broadcast."""
    common = broadcast_shapes(*(index.shape for index in indices.values()))
    assert common is not None
    table_axes = arrange_axes(len(table_shape), list(indices), len(common))
    sizes = iter(common)
    shape = tuple(next(sizes) if axis is None else table_shape[axis] for axis in table_axes)
    after = (1,) * (table_axes[::-1].index(None) if common else 0)
    lookups = tuple(
        Lookup(axis, index, padded(index.shape + after, len(shape)), wraps)
        for axis, index in indices.items()
    )
    return Selection(shape, table_axes, lookups)


def elements_at(dim: int, index: Tensor) -> Selection:
    """Each element of `index` stands for its own coordinate along `dim`."""
    shape = index.shape or (1,)
    table_axes = tuple(None if axis == dim else axis for axis in range(len(shape)))
    return Selection(shape, table_axes, (Lookup(dim, index, shape, wraps=True),))


def _byte_strides(x: Tensor, shape: Shape) -> list[int]:
    """For x seen as `shape`, which differs only by axes of size 1. Those get 0, to broadcast."""
    size = x.dtype.bits // 8
    strides = (
        stride * size for extent, stride in zip(x.shape, x.strides, strict=True) if extent > 1
    )
    return [next(strides) if extent > 1 else 0 for extent in shape]


class _Axis(NamedTuple):
    size: int
    #: Whether two elements along it can have one target.
    collides: bool
    #: Of the table, the slices, and each index.
    strides: tuple[int, ...]


def _merged(axes: Sequence[_Axis]) -> list[_Axis]:
    merged: list[_Axis] = []
    for axis in axes:
        if axis.size == 1:
            continue
        spans = tuple(axis.size * stride for stride in axis.strides)
        if merged and merged[-1][1:] == (axis.collides, spans):
            axis = axis._replace(size=merged.pop().size * axis.size)
        merged.append(axis)
    return merged


def _split_axis(axes: Sequence[_Axis]) -> int:
    """The outermost axis that can keep many threads busy, or else the longest."""
    return max(range(len(axes)), key=lambda i: 0 if axes[i].collides else min(axes[i].size, 16))


def selection_params(
    selection: Selection, table: Tensor, slices: Tensor, scatters: bool, combine: int = 0
) -> bytes:
    """`slices` broadcasts to the selection's shape, leading axes of size 1 aside."""
    shape, lookups = selection.shape, selection.lookups
    extents = table.shape or (1,)
    steps = _byte_strides(table, extents)
    lined_up = padded(slices.shape, len(shape))[max(slices.rank - len(shape), 0) :]
    columns = [
        [0 if axis is None else steps[axis] for axis in selection.table_axes],
        _byte_strides(slices, lined_up),
        *(_byte_strides(lookup.tensor, lookup.shape) for lookup in lookups),
    ]
    collides = [scatters and axis is None for axis in selection.table_axes]
    axes = _merged(list(map(_Axis, shape, collides, zip(*columns, strict=True))))
    unit = _Axis(1, False, (0,) * len(columns))
    if not axes or axes[-1].collides or any(axes[-1].strides[2:]):
        axes.append(unit)
    axes = [unit] * (3 - len(axes)) + axes
    split = _split_axis(axes)
    target_stride = abs(axes[split].strides[0 if scatters else 1])
    table_strides, slice_strides, *index_strides = zip(*(a.strides for a in axes), strict=True)
    return kernel_params(
        "selection_params",
        rank=len(axes),
        index_count=len(lookups),
        dtype=slices.dtype,
        combine=combine,
        shape=[axis.size for axis in axes],
        table_strides=table_strides,
        slice_strides=slice_strides,
        split_axis=split,
        grain=max(_GRAIN * axes[split].size // prod(shape), _OWN_BYTES // (target_stride or 1), 1),
        asserts=selection.asserts,
        indices=[
            {
                "extent": extents[lookup.axis],
                "step": steps[lookup.axis],
                "strides": strides,
                "axis": lookup.axis,
                "is_64_bit": lookup.tensor.dtype.bits == 64,
                "wraps": lookup.wraps,
                "name": lookup.tensor.name.encode()[:23] if lookup.is_checked else b"",
            }
            for lookup, strides in zip(lookups, index_strides, strict=True)
        ],
    )
