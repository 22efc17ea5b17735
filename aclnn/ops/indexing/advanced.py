"""aclnnIndex and aclnnIndexPutImpl: NumPy's advanced indexing. An empty item stands for `:`."""

from collections.abc import Sequence
from typing import Annotated

from aclnn.ops.dtypes import BASIC, INDICES
from aclnn.ops.family import Family, listed
from aclnn.ops.indexing.base import Indexing, require_ranks
from aclnn.ops.refusals import MAX_RANK
from executor import (
    Bool,
    Chip,
    DType,
    OpExecutor,
    Output,
    Tensor,
    TensorList,
    checks,
    invalid,
    late_failure,
    reads,
    updates,
)
from executor.tensor import Shape, broadcast_shapes, padded
from l0op.indexing.compaction import mask_coordinates
from l0op.indexing.gather import gather
from l0op.indexing.scatter import Combine, scatter
from l0op.indexing.selection import Selection, arrange_axes, slices_at
from l0op.views import as_stored

_ITEM_DTYPES = (*INDICES, DType.BOOL)


class Subscript:
    """A list of indices, checked against the tensor that it applies to."""

    def __init__(self, x: Tensor, indices: TensorList) -> None:
        self.x = x
        #: The items that are present, by their place in the list, with the axes that they index.
        self.items: dict[int, tuple[Tensor, range]] = {}
        axis = 0
        for place, item in enumerate(indices):
            axes = range(axis, axis + (item.rank if _is_mask(item) else 1))
            axis = axes.stop
            if not item.is_empty:
                checks.require_dtype(item, _ITEM_DTYPES)
                checks.require_rank(item, _is_mask(item), MAX_RANK)
                self.items[place] = item, axes
        if axis > x.rank:
            raise invalid(f"indices covers {axis} axes, but {x.name} {list(x.shape)} has {x.rank}")
        self.masks = {place: item for place, (item, _) in self.items.items() if _is_mask(item)}
        shapes = [item.shape for item, _ in self.items.values() if not _is_mask(item)]
        common = broadcast_shapes((1,) if self.masks else (), *shapes)
        if common is None:
            raise invalid(f"indices has the shapes {list(map(list, shapes))}; they must broadcast")
        #: What the items broadcast to, if each mask has one true element.
        self.common = common

    def require_landing_shapes(self, masks_only: bool) -> None:
        for item, axes in self.items.values():
            if _is_mask(item) or not masks_only:
                shape = self.x.shape[axes.start : axes.stop]
                checks.require_shape(item, shape, f"as the axes of {self.x.name} that it indexes")

    def _table_axes(self) -> Sequence[int | None]:
        indexed = [axis for _, axes in self.items.values() for axis in axes]
        return arrange_axes(self.x.rank, indexed, len(self.common))

    def true_count(self, other: Shape) -> int:
        """What the masks must select, by the integer items or else a shape like the result's."""
        from_end = self._table_axes()[::-1].index(None) + 1 if self.masks else 0
        told = other[-from_end] if 0 < from_end <= len(other) else 1
        return told if self.common[-1:] in ((), (1,)) else self.common[-1]

    def result_shape(self, true_count: int = 1) -> Shape:
        sizes = iter((*self.common[:-1], true_count) if self.masks else self.common)
        shape = [next(sizes) if axis is None else self.x.shape[axis] for axis in self._table_axes()]
        if len(shape) > MAX_RANK:
            raise invalid(f"the indexed shape {shape} has rank {len(shape)}; expected at most 8")
        return tuple(shape)

    def selection(self, true_count: int | None, executor: OpExecutor) -> Selection:
        masks = {place: as_stored(mask, executor) for place, mask in self.masks.items()}
        coordinates = mask_coordinates(masks, true_count, executor) if masks else {}
        by_axis: dict[int, Tensor] = {}
        for place, (item, axes) in self.items.items():
            tensors = coordinates.get(place) or [as_stored(item, executor)]
            by_axis.update(zip(axes, tensors, strict=True))
        selection = slices_at(self.x.shape, by_axis, wraps=true_count is not None)
        if true_count is None:
            return selection.unchecked()
        return selection._replace(asserts=executor.chip is Chip.A2)


def _is_mask(item: Tensor) -> bool:
    return item.dtype is DType.BOOL and not item.is_empty


class Index(Indexing):
    """self[indices], as NumPy reads it."""

    api = "aclnnIndex"
    accepts = listed(*BASIC, a950=[DType.COMPLEX64], a310p=[DType.BF16])

    indices: Annotated[TensorList, reads(listed(*_ITEM_DTYPES))]

    def _subscript(self) -> Subscript:
        subscript = Subscript(self.x, self.indices)
        if not subscript.items:
            raise invalid("no item of indices has elements, and an empty one stands for `:`")
        return subscript

    def check(self, chip: Chip) -> None:
        super().check(chip)
        for tensor in self.x, *self.indices, self.out:
            checks.require_plain_format(tensor)
        if self.x.is_empty or self.out.is_empty:
            return
        subscript = self._subscript()
        subscript.require_landing_shapes(masks_only=True)
        shape = subscript.result_shape(subscript.true_count(self.out.shape))
        checks.require_shape(self.out, shape, "which is that of self[indices]")

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        subscript = self._subscript()
        if subscript.masks:
            raise invalid(
                "the result's shape depends on the elements of a mask in indices; give out, or "
                "turn the mask into indices with aclnnNonzeroV2"
            )
        return [Output(self.x.dtype, subscript.result_shape())]

    def plan(self, executor: OpExecutor) -> None:
        if not self.x.is_empty and not self.out.is_empty:
            subscript = self._subscript()
            selection = subscript.selection(subscript.true_count(self.out.shape), executor)
            x, out = as_stored(self.x, executor), as_stored(self.out, executor)
            gather("Index", x, selection, out, executor)


class IndexPutImpl(Family):
    """selfRef[indices] = values, or with accumulate +=, which counts every duplicate."""

    api = "aclnnIndexPutImpl"
    accepts = listed(*BASIC, a310p=[DType.BF16])
    spelled = {"accumulate": "const bool accumulate", "unsafe": "const bool unsafe"}

    x: Annotated[Tensor, updates(name="selfRef")]
    indices: Annotated[TensorList, reads(listed(*_ITEM_DTYPES))]
    values: Annotated[Tensor, reads()]
    accumulate: Bool
    unsafe: Bool

    def check(self, chip: Chip) -> None:
        x, values = self.x, self.values
        checks.require_dtype(x, self.accepts[chip])
        checks.require_same_dtype(values, x)
        require_ranks(x, values)
        subscript = Subscript(x, self.indices)
        if subscript.masks:
            subscript.require_landing_shapes(masks_only=False)
        if x.is_empty or values.is_empty or not subscript.items:
            return
        shape = subscript.result_shape(subscript.true_count(values.shape))
        if broadcast_shapes(shape, values.shape) != padded(shape, values.rank):
            raise late_failure(
                f"values {list(values.shape)} does not broadcast to {list(shape)}, "
                "the shape of selfRef[indices]"
            )

    def plan(self, executor: OpExecutor) -> None:
        subscript = Subscript(self.x, self.indices)
        if self.x.is_empty or self.values.is_empty or not subscript.items:
            return
        count = subscript.true_count(self.values.shape)
        # One value serves any number of true elements.
        is_open = count == 1 and len(subscript.masks) == len(subscript.items)
        selection = subscript.selection(None if is_open else count, executor)
        x, values = as_stored(self.x, executor), as_stored(self.values, executor)
        combine = Combine.ADD if self.accumulate else Combine.ASSIGN
        scatter("IndexPutV2", x, selection, values, combine, executor)
