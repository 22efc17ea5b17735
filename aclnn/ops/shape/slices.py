"""aclnnSlice, aclnnSliceV2, aclnnFlip and aclnnRoll."""

from collections.abc import Iterable
from typing import Annotated

import l0op
from aclnn.ops.axes import axes_of, axis_of
from aclnn.ops.dtypes import BASIC
from aclnn.ops.family import listed
from aclnn.ops.refusals import MAX_RANK
from aclnn.ops.shape.base import Rearrangement, basic_without
from executor import DType, Int64, IntArray, OpExecutor, Tensor, checks, invalid, reads
from executor.dtypes import COMPLEXES, WIDE_UNSIGNED
from executor.tensor import Shape
from l0op.shape.slices import reverse, roll, strided_slice
from l0op.views import with_axes_split


class _Slice(Rearrangement):
    accepts = listed(*basic_without(DType.DOUBLE, DType.INT16))
    why_that_shape = "as the slice has"

    def cuts(self) -> Iterable[tuple[int, int, int, int]]:
        """Each has an axis, a start, an end and a step."""
        raise NotImplementedError

    def _taken(self) -> dict[int, range]:
        checks.require_rank(self.x, 1, MAX_RANK)
        taken = {}
        for axis, start, end, step in self.cuts():
            if step <= 0:
                raise invalid(f"the step along axis {axis} is {step}; expected 1 or more")
            taken[axis] = range(self.x.shape[axis])[start:end:step]
        return taken

    def result_shape(self) -> Shape:
        taken = self._taken()
        return tuple(len(taken.get(axis, range(size))) for axis, size in enumerate(self.x.shape))

    def move(self, x: Tensor, out: Tensor, executor: OpExecutor) -> None:
        strided_slice(x, self._taken(), out, executor)


class Slice(_Slice):
    """A copy of self[start:end:step] along `dim`, whose ends wrap and clamp as in Python."""

    api = "aclnnSlice"

    dim: Int64
    start: Int64
    end: Int64
    step: Int64

    def cuts(self) -> Iterable[tuple[int, int, int, int]]:
        return [(axis_of(self.dim, self.x), self.start, self.end, self.step)]


class SliceV2(_Slice):
    """aclnnSlice along each of several axes."""

    api = "aclnnSliceV2"

    starts: IntArray
    ends: IntArray
    axes: IntArray
    steps: IntArray

    def cuts(self) -> Iterable[tuple[int, int, int, int]]:
        for name in "starts", "ends", "steps":
            if (length := len(getattr(self, name))) != len(self.axes):
                raise invalid(f"{name} has {length} entries; expected {len(self.axes)}, as axes")
        axes = self.axes and axes_of(self.axes, self.x)
        return zip(axes, self.starts, self.ends, self.steps, strict=True)


class Flip(Rearrangement):
    """self, reversed along each of `dims`."""

    api = "aclnnFlip"
    accepts = listed(*BASIC, *COMPLEXES, a950=WIDE_UNSIGNED)

    dims: IntArray

    def result_shape(self) -> Shape:
        axes_of(self.dims, self.x)
        return self.x.shape

    def move(self, x: Tensor, out: Tensor, executor: OpExecutor) -> None:
        reverse(x, [dim % x.rank for dim in self.dims if x.rank], out, executor)


class Roll(Rearrangement):
    """x, rotated by a shift along each of `dims`; without dims, by one shift as if it were flat."""

    api = "aclnnRoll"
    accepts = listed(
        *basic_without(DType.DOUBLE, DType.INT16),
        DType.UINT32,
        a950=(DType.INT16, DType.COMPLEX64),
        a2=(DType.INT16,),
    )
    why_that_shape = "as x"

    x: Annotated[Tensor, reads()]
    shifts: IntArray
    dims: IntArray

    def result_shape(self) -> Shape:
        if len(self.shifts) != (len(self.dims) or 1):
            raise invalid(
                f"shifts is {list(self.shifts)} and dims is {list(self.dims)}; expected one shift "
                "for each dim, or one shift and no dims"
            )
        if self.dims and not self.x.rank:
            raise invalid(f"x has rank 0, and dims is {list(self.dims)}; expected no dims")
        return self.x.shape

    def move(self, x: Tensor, out: Tensor, executor: OpExecutor) -> None:
        if self.dims:
            shifts = [0] * x.rank
            for dim, shift in zip(self.dims, self.shifts, strict=True):
                shifts[axis_of(dim, x)] += shift
            roll(x, shifts, out, executor)
            return
        flat = executor.alloc_tensor((x.count,), x.dtype)
        roll(
            l0op.reshape(l0op.contiguous(x, executor), [-1], executor), self.shifts, flat, executor
        )
        l0op.view_copy(with_axes_split(flat, [x.shape], executor), out, executor)
