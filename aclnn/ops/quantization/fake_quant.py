"""aclnnFakeQuantPerTensorAffineCachemask and aclnnFakeQuantPerChannelAffineCachemask."""

from collections.abc import Sequence
from typing import Annotated

import l0op
from aclnn.ops.axes import axis_of, extent_of
from aclnn.ops.family import Family
from aclnn.ops.quantization.base import NOT_310P
from aclnn.ops.refusals import MAX_RANK
from aclnn.ops.steps import deliver
from executor import (
    Chip,
    DType,
    Float,
    Int64,
    OpExecutor,
    Output,
    Scalar,
    Tensor,
    checks,
    invalid,
    on_every_chip,
    reads,
    writes,
)
from executor.status import INNER_NULLPTR
from l0op.elementwise.cast import USUAL
from l0op.elementwise.fill import fill
from l0op.quantization.fake_quant import fake_quant_affine_cachemask

_REAL = DType.FLOAT, DType.FLOAT16
_ZERO_POINTS = DType.INT32, *_REAL


class _FakeQuant(Family):
    chips = NOT_310P
    absent_status = null_status = INNER_NULLPTR
    accepts = on_every_chip(*_REAL)

    x: Annotated[Tensor, reads(name="self")]
    scale: Annotated[Tensor, reads()]
    zero_point: Annotated[Tensor, reads(on_every_chip(DType.INT32))]
    out: Annotated[Tensor, writes()]
    mask: Annotated[Tensor, writes(on_every_chip(DType.BOOL))]

    def _check_all_but_channels(self, zero_points: Sequence[DType], low: int, high: int) -> None:
        checks.require_dtype(self.x, _REAL)
        checks.require_dtype(self.scale, _REAL)
        checks.require_dtype(self.zero_point, zero_points)
        checks.require_dtype(self.out, [dtype for dtype in USUAL if not dtype.is_complex])
        checks.require_dtype(self.mask, [DType.BOOL])
        checks.require_rank(self.x, 0, MAX_RANK)
        checks.require_same_shape(self.out, self.x)
        checks.require_same_shape(self.mask, self.x)
        if low > high:
            raise invalid(f"quantMin is {low}; expected at most quantMax, {high}")

    def infer_outputs(self, chip: Chip) -> list[Output]:
        return [Output(self.x.dtype, self.x.shape), Output(DType.BOOL, self.x.shape)]

    def _deliver(self, y: Tensor, mask: Tensor, executor: OpExecutor) -> None:
        deliver(y, self.out, executor)
        l0op.view_copy(mask, self.mask, executor)


class FakeQuantPerTensorAffineCachemask(_FakeQuant):
    """out = self, quantized and restored; mask says where its code needed no clamping."""

    api = "aclnnFakeQuantPerTensorAffineCachemask"

    fake_quant_enabled: Float
    quant_min: Int64
    quant_max: Int64

    def check(self, chip: Chip) -> None:
        self._check_all_but_channels([DType.INT32], self.quant_min, self.quant_max)
        for tensor in self.scale, self.zero_point:
            if tensor.count != 1:
                raise invalid(f"{tensor.name} has {tensor.count} elements; expected 1")

    def plan(self, executor: OpExecutor) -> None:
        x = self.x
        if x.is_empty:
            return
        if self.fake_quant_enabled < 1:
            self._deliver(x, fill(x.shape, Scalar.of(True), executor), executor)
            return
        scale, zero_point = (executor.create_view(t, ()) for t in (self.scale, self.zero_point))
        channels, limits = x.shape[0] if x.rank else 1, (self.quant_min, self.quant_max)
        y, mask = fake_quant_affine_cachemask(x, scale, zero_point, channels, limits, executor)
        self._deliver(y, mask, executor)


class FakeQuantPerChannelAffineCachemask(_FakeQuant):
    """aclnnFakeQuantPerTensorAffineCachemask with a scale for each index of `axis`."""

    api = "aclnnFakeQuantPerChannelAffineCachemask"

    zero_point: Annotated[Tensor, reads(on_every_chip(*_ZERO_POINTS))]
    axis: Int64
    quant_min: Int64
    quant_max: Int64

    def check(self, chip: Chip) -> None:
        self._check_all_but_channels(_ZERO_POINTS, self.quant_min, self.quant_max)
        extent = extent_of(self.x, axis_of(self.axis, self.x, "axis"))
        for tensor in self.scale, self.zero_point:
            checks.require_shape(tensor, [extent], f"one for each index of axis {self.axis}")

    def plan(self, executor: OpExecutor) -> None:
        x, channels = self.x, self.scale.count
        if x.is_empty:
            return
        shape = (channels, *[1] * len(x.shape[self.axis :][1:])) if x.rank else ()
        scale, zero_point = (
            executor.create_view(l0op.contiguous(tensor, executor), shape)
            for tensor in (self.scale, self.zero_point)
        )
        limits = self.quant_min, self.quant_max
        y, mask = fake_quant_affine_cachemask(x, scale, zero_point, channels, limits, executor)
        self._deliver(y, mask, executor)
