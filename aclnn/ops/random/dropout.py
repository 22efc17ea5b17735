"""Dropout. A mask has a bit for each element, lowest first; 1 keeps the element."""

from collections.abc import Sequence
from math import prod
from typing import Annotated

import l0op
from aclnn.ops.dtypes import ANY_FLOAT, U8
from aclnn.ops.family import Family, listed
from aclnn.ops.random.base import Random, SeededByNumbers
from aclnn.ops.random.choices import require_probability
from aclnn.ops.refusals import MAX_RANK
from aclnn.ops.steps import deliver, fill_output
from executor import (
    Chip,
    DataType,
    Double,
    DType,
    Int64,
    IntArray,
    OpExecutor,
    Output,
    Scalar,
    Tensor,
    checks,
    invalid,
    reads,
    writes,
)
from l0op.elementwise import operations as ops
from l0op.elementwise.arange import arange
from l0op.random.philox import Generator, uniform
from l0op.reduction.reduce import reduce_sum


def _mask_bytes(count: int) -> int:
    return -(-count // 128) * 16


def _check_mask(mask: Tensor, count: int) -> None:
    checks.require_dtype(mask, [U8])
    if mask.count != _mask_bytes(count):
        raise invalid(
            f"{mask.name} has {mask.count} bytes; expected {_mask_bytes(count)}: a bit for each of "
            f"{count} elements, rounded up to 128 bits"
        )


def _bit_values(executor: OpExecutor) -> Tensor:
    places = arange((8,), Scalar(DType.INT64, 0), Scalar(DType.INT64, 1), executor)
    return l0op.cast(ops.left_shift(Scalar(DType.INT64, 1), places, executor), U8, executor)


def _draw_mask(out: Tensor, prob: float, generator: Generator, executor: OpExecutor) -> Tensor:
    """Writes `out`, and returns its bits as BOOL."""
    keeps = ops.greater_equal(uniform((out.count, 8), generator, executor), prob, executor)
    bits = ops.mul(l0op.cast(keeps, U8, executor), _bit_values(executor), executor)
    mask = reduce_sum(bits, [1], False, U8, executor)
    l0op.view_copy(executor.create_view(mask, out.shape), out, executor)
    return keeps


def _drop(x: Tensor, keeps: Tensor, prob: float, out: Tensor, executor: OpExecutor) -> None:
    if prob == 1:
        fill_output(out, 0, executor)
        return
    y = l0op.contiguous(x, executor)
    if prob:
        scaled = ops.muls(y, Scalar(DType.FLOAT, 1 / (1 - prob)), executor)
        y = ops.select(executor.create_view(keeps, y.shape), scaled, 0.0, executor, dtype=y.dtype)
    deliver(y, out, executor)


def _check_dropout(x: Tensor, mask: Tensor, out: Tensor, chip: Chip) -> None:
    checks.require_dtype(x, ANY_FLOAT[chip])
    checks.require_dtype(out, ANY_FLOAT[chip])
    checks.require_rank(x, 0, MAX_RANK)
    checks.require_same_shape(out, x)
    _check_mask(mask, x.count)


class DropoutGenMaskV2(Family):
    """A mask for a tensor of that shape, in which each bit is 0 with probability prob."""

    api = "aclnnDropoutGenMaskV2"
    header = "aclnn_dropout_gen_mask.h"
    variables = 3

    shape: IntArray
    prob: Double
    seed: Int64
    offset: Int64
    prob_data_type: DataType
    out: Annotated[Tensor, writes(listed(U8))]

    def _count(self) -> int:
        if min(self.shape, default=0) < 0:
            raise invalid(f"shape is {list(self.shape)}; no size may be negative")
        return prod(self.shape)

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(U8, (_mask_bytes(self._count()),))]

    def check(self, chip: Chip) -> None:
        require_probability("prob", self.prob)
        _check_mask(self.out, self._count())

    def plan(self, executor: OpExecutor) -> None:
        if self.out.is_empty:
            return
        seed, offset = executor.variable("seed", 2), executor.variable("offset", 1)
        _draw_mask(self.out, self.prob, Generator(seed, offset, None, False), executor)


class DropoutDoMask(Family):
    """out = self / (1 - prob) where the mask's bit is 1, and 0 elsewhere."""

    api = "aclnnDropoutDoMask"

    x: Annotated[Tensor, reads(ANY_FLOAT, name="self")]
    mask: Annotated[Tensor, reads(listed(U8))]
    prob: Double
    out: Annotated[Tensor, writes(ANY_FLOAT)]

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(self.x.dtype, self.x.shape)]

    def check(self, chip: Chip) -> None:
        require_probability("prob", self.prob)
        _check_dropout(self.x, self.mask, self.out, chip)

    def plan(self, executor: OpExecutor) -> None:
        if not self.x.is_empty:
            mask = executor.create_view(l0op.contiguous(self.mask, executor), (self.mask.count, 1))
            bits = ops.bitwise_and(mask, _bit_values(executor), executor)
            _drop(self.x, l0op.cast(bits, DType.BOOL, executor), self.prob, self.out, executor)


class _Dropout(Random):
    input: Annotated[Tensor, reads(ANY_FLOAT)]
    optional_noise_shape: Annotated[Tensor | None, reads(listed(DType.INT64))]
    p: Double
    out: Annotated[Tensor, writes(ANY_FLOAT)]
    mask_out: Annotated[Tensor, writes(listed(U8))]

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        x = self.input
        return [Output(x.dtype, x.shape), Output(U8, (_mask_bytes(x.count),))]

    def check(self, chip: Chip) -> None:
        if self.optional_noise_shape:
            raise invalid("optionalNoiseShape is given, and the chip takes only null")
        require_probability("p", self.p)
        _check_dropout(self.input, self.mask_out, self.out, chip)

    def plan(self, executor: OpExecutor) -> None:
        if not self.input.is_empty:
            keeps = _draw_mask(self.mask_out, self.p, self.generator(False, executor), executor)
            _drop(self.input, keeps, self.p, self.out, executor)


class DropoutV3(SeededByNumbers, _Dropout):
    """aclnnDropoutGenMaskV2 and aclnnDropoutDoMask in one call."""

    api = "aclnnDropoutV3"
