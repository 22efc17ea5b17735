"""What the executor plans for each kind. ATB's own checks have passed by then."""

from typing import Annotated

import l0op
from executor import DType, Float, Int32, OpExecutor, Spec, Tensor, on_every_chip, reads, writes
from executor.dtypes import HALVES

HALF, INT8 = on_every_chip(*HALVES), on_every_chip(DType.INT8)
FLOAT16, FLOAT = on_every_chip(DType.FLOAT16), on_every_chip(DType.FLOAT)


class Quant(Spec):
    api = "atbElewiseQuant"

    x: Annotated[Tensor, reads(FLOAT16)]
    y: Annotated[Tensor, writes(INT8)]
    input_scale: Float
    input_offset: Int32
    lowest: Int32

    def plan(self, executor: OpExecutor) -> None:
        y = l0op.elewise_quant(self.x, self.input_scale, self.input_offset, self.lowest, executor)
        l0op.view_copy(y, self.y, executor)


class QuantPerChannel(Spec):
    api = "atbElewiseQuantPerChannel"

    x: Annotated[Tensor, reads(HALF)]
    scale: Annotated[Tensor, reads(HALF)]
    offset: Annotated[Tensor | None, reads(INT8)]
    y: Annotated[Tensor, writes(INT8)]
    lowest: Int32

    def plan(self, executor: OpExecutor) -> None:
        y = l0op.elewise_quant_per_channel(self.x, self.scale, self.offset, self.lowest, executor)
        l0op.view_copy(y, self.y, executor)


class DequantPerChannel(Spec):
    api = "atbElewiseDequantPerChannel"

    x: Annotated[Tensor, reads(INT8)]
    scale: Annotated[Tensor, reads(FLOAT16)]
    offset: Annotated[Tensor | None, reads(INT8)]
    y: Annotated[Tensor, writes(FLOAT16)]

    def plan(self, executor: OpExecutor) -> None:
        y = l0op.elewise_dequant_per_channel(self.x, self.scale, self.offset, executor)
        l0op.view_copy(y, self.y, executor)


class DynamicQuant(Spec):
    api = "atbElewiseDynamicQuant"

    x: Annotated[Tensor, reads(HALF)]
    y: Annotated[Tensor, writes(INT8)]
    scale: Annotated[Tensor, writes(FLOAT)]

    def plan(self, executor: OpExecutor) -> None:
        y, scale = l0op.elewise_dynamic_quant(self.x, executor)
        l0op.view_copy(y, self.y, executor)
        l0op.view_copy(scale, self.scale, executor)
