"""aclnnRepeat, and the five forms of aclnnRepeatInterleave."""

from collections.abc import Sequence
from typing import Annotated

import l0op
from aclnn.ops.axes import axis_of
from aclnn.ops.dtypes import BASIC, INDICES
from aclnn.ops.family import Family, listed
from aclnn.ops.refusals import MAX_RANK
from aclnn.ops.shape.base import Rearrangement, basic_without
from aclnn.ops.steps import deliver
from executor import (
    FLOAT8S,
    Chip,
    DType,
    Int64,
    IntArray,
    OpExecutor,
    Output,
    Tensor,
    checks,
    invalid,
    reads,
    writes,
)
from executor.dtypes import COMPLEXES, WIDE_UNSIGNED
from executor.parameters import Parameter
from executor.tensor import Shape, padded
from l0op.shape.repeat import repeat_by_counts, repeat_evenly, repeated_positions, tile
from l0op.views import as_stored, fitted

_INTERLEAVE_HEADER = "aclnn_repeat_interleave.h"


class Repeat(Rearrangement):
    """self, laid end to end repeats[i] times along axis i. Extra repeats add leading axes."""

    api = "aclnnRepeat"
    accepts = listed(*BASIC, *WIDE_UNSIGNED, *COMPLEXES, a950=FLOAT8S, a310p=(DType.BF16,))
    why_that_shape = "which is self's times repeats"

    repeats: IntArray

    def result_shape(self) -> Shape:
        x, repeats = self.x, self.repeats
        if not x.rank <= len(repeats) <= MAX_RANK or min(repeats, default=0) < 0:
            raise invalid(
                f"repeats is {list(repeats)}; expected {x.rank} to {MAX_RANK} counts for self "
                f"{list(x.shape)}, none negative"
            )
        sizes = padded(x.shape, len(repeats))
        return tuple(size * count for size, count in zip(sizes, repeats, strict=True))

    def is_idle(self) -> bool:
        return self.x.is_empty or self.out.is_empty or 0 in self.repeats

    def move(self, x: Tensor, out: Tensor, executor: OpExecutor) -> None:
        tile(x, self.repeats, out, executor)


class _Interleave(Rearrangement):
    header = _INTERLEAVE_HEADER
    accepts = listed(*basic_without(DType.DOUBLE), a950=WIDE_UNSIGNED)
    why_that_shape = "with outputSize on the repeated axis"

    output_size: Int64

    @classmethod
    def _arrange(cls, parameters: list[Parameter]) -> list[Parameter]:
        order = ["x", "repeats", "dim", "output_size", "out"]
        return super()._arrange(sorted(parameters, key=lambda each: order.index(each.field)))

    def axis(self) -> int | None:
        """None if self is flattened."""
        return None

    def extent(self) -> int:
        axis = self.axis()
        return self.x.count if axis is None else self.x.shape[axis]

    def shape_with(self, size: int) -> Shape:
        shape, axis = self.x.shape, self.axis()
        return (size,) if axis is None else (*shape[:axis], size, *shape[axis + 1 :])

    def is_idle(self) -> bool:
        return self.x.is_empty or self.out.is_empty


class _AlongDim(_Interleave):
    dim: Int64

    def axis(self) -> int:
        checks.require_rank(self.x, 1, MAX_RANK)
        return axis_of(self.dim, self.x)

    def is_idle(self) -> bool:
        return self.x.is_empty or self.output_size == 0


class _Evenly(_Interleave):
    repeats: Int64

    def result_shape(self) -> Shape:
        if self.repeats < 0:
            raise invalid(f"repeats is {self.repeats}; expected 0 or more")
        return self.shape_with(self.extent() * self.repeats)

    def check_shape(self, shape: Shape) -> None:
        size, total = self.output_size, self.extent() * self.repeats
        # The chip only copies then, and ViewCopy notices a wrong shape later.
        if self.repeats == 1 and size > 0:
            return
        if size != total:
            raise invalid(
                f"outputSize is {size}; expected {total}, for {self.repeats} repeats of "
                f"{self.extent()} positions"
            )
        super().check_shape(shape)

    def plan(self, executor: OpExecutor) -> None:
        if not self.is_idle():
            out = fitted(as_stored(self.out, executor), self.result_shape(), executor)
            repeat_evenly(as_stored(self.x, executor), self.repeats, self.axis(), out, executor)


class _ByCounts(_Interleave):
    repeats: Annotated[Tensor, reads(listed(*INDICES))]

    def result_shape(self) -> Shape:
        return self.shape_with(_not_negative(self.output_size))

    def check(self, chip: Chip) -> None:
        repeats = self.repeats
        checks.require_dtype(repeats, INDICES)
        checks.require_rank(repeats, 0, 1)
        super().check(chip)
        if repeats.count not in (1, self.extent()):
            raise invalid(
                f"repeats has {repeats.count} counts; expected 1, or {self.extent()}: one for each "
                "position that is repeated"
            )

    def move(self, x: Tensor, out: Tensor, executor: OpExecutor) -> None:
        if (axis := self.axis()) is None:
            x, axis = l0op.reshape(l0op.contiguous(x, executor), [-1], executor), 0
        repeat_by_counts(x, as_stored(self.repeats, executor), axis, out, executor)


class RepeatInterleave(_ByCounts):
    """Element i of the flattened self, repeats[i] times. outputSize is their sum."""

    api = "aclnnRepeatInterleave"


class RepeatInterleaveWithDim(_ByCounts, _AlongDim):
    """Slice i of self along `dim`, repeats[i] times. outputSize is their sum."""

    api = "aclnnRepeatInterleaveWithDim"


class RepeatInterleaveInt(_Evenly):
    """Each element of the flattened self, `repeats` times. outputSize is the result's length."""

    api = "aclnnRepeatInterleaveInt"


class RepeatInterleaveIntWithDim(_Evenly, _AlongDim):
    """Each slice of self along `dim`, `repeats` times. outputSize is the result's extent there."""

    api = "aclnnRepeatInterleaveIntWithDim"


class RepeatInterleaveTensor(Family):
    """Each number i from 0 on, repeats[i] times. outputSize is their sum."""

    api = "aclnnRepeatInterleaveTensor"
    header = _INTERLEAVE_HEADER
    accepts = listed(*INDICES)

    repeats: Annotated[Tensor, reads()]
    output_size: Int64
    out: Annotated[Tensor, writes()]

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(self.repeats.dtype, (_not_negative(self.output_size),))]

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.repeats, INDICES)
        checks.require_same_dtype(self.out, self.repeats)
        checks.require_rank(self.repeats, 0, 1)

    def plan(self, executor: OpExecutor) -> None:
        if self.repeats.is_empty or self.out.is_empty:
            return
        checks.require_shape(self.out, [self.output_size], "as outputSize says")
        repeats = as_stored(self.repeats, executor)
        positions = repeated_positions(repeats, repeats.count, self.output_size, 0, executor)
        deliver(positions, self.out, executor)


def _not_negative(output_size: int) -> int:
    if output_size < 0:
        raise invalid(f"outputSize is {output_size}; expected the sum of the repeats")
    return output_size
