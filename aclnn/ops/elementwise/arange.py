"""aclnnArange."""

from collections.abc import Sequence
from math import ceil, isfinite, prod
from typing import Annotated

import l0op
from aclnn.ops.dtypes import ALL_FLOATS, ANY_BASIC, F32, F64, I32, I64
from aclnn.ops.family import Family, listed
from executor import Chip, DType, OpExecutor, Output, Scalar, Tensor, checks, invalid, writes
from l0op.elementwise.arange import arange

_OUTS = listed(*ALL_FLOATS, I32, I64)


class Arange(Family):
    """out = start, start + step, and so on, up to but without end."""

    api = "aclnnArange"

    start: Scalar
    end: Scalar
    step: Scalar
    out: Annotated[Tensor, writes(_OUTS)]

    def _as(self, dtype: DType) -> list[float]:
        return [x.to(dtype).value for x in (self.start, self.end, self.step)]

    def _count(self, out: DType) -> int:
        start, end, step = self._as(_compute_type(out))
        if not abs(step) > 0:
            raise invalid(f"step is {step} for an out in {out}; expected a number other than 0")
        if start > end if step > 0 else start < end:
            raise invalid(f"step is {step}, which leads from {start} away from {end}; negate it")
        if out.is_integer:
            return -int((start - end) // step)
        start, end, step = self._as(F64)
        count = (end - start) / step
        if not isfinite(count):
            raise invalid(f"start is {start}, end {end} and step {step}; expected a finite range")
        return max(ceil(count), 0)

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        dtype = F32 if any(x.dtype.is_float for x in (self.start, self.end, self.step)) else I64
        return [Output(dtype, (self._count(dtype),))]

    def check(self, chip: Chip) -> None:
        for name, x in (("start", self.start), ("end", self.end), ("step", self.step)):
            checks.require_listed(name, x.dtype, ANY_BASIC[chip])
        checks.require_dtype(self.out, _OUTS[chip])
        self._count(self.out.dtype)

    def plan(self, executor: OpExecutor) -> None:
        out, count = self.out, self._count(self.out.dtype)
        if count != out.count:
            executor.warn(
                "arange-size",
                f"the range has {count} elements, and out {list(out.shape)} has {out.count}; "
                f"give it the shape [{count}]",
            )
        if not count or out.is_empty:
            return
        dtype = _compute_type(out.dtype)
        shape = out.shape if count >= out.count else (count,)
        values = arange(shape, self.start.to(dtype), self.step.to(dtype), executor)
        values = l0op.cast(values, out.dtype, executor)
        if count >= out.count:
            l0op.view_copy(values, out, executor)
        else:
            _copy_to_first_elements(values, out, executor)


def _compute_type(out: DType) -> DType:
    return I64 if out.is_integer else F64 if out is F64 else F32


def _copy_to_first_elements(values: Tensor, out: Tensor, executor: OpExecutor) -> None:
    """With any strides, those are some whole slices of each axis in turn."""
    done = offset = 0
    for axis in range(out.rank):
        inner = out.shape[axis + 1 :]
        slices = (values.count - done) // prod(inner)
        if slices:
            shape, strides = (slices, *inner), out.strides[axis:]
            target = executor.create_view(out, shape, strides=strides, offset=offset)
            l0op.view_copy(executor.create_view(values, shape, offset=done), target, executor)
        done += slices * prod(inner)
        offset += slices * out.strides[axis]
