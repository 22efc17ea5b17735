"""aclnnDynamicBlockQuant and V2, and aclnnGroupQuant."""

from typing import Annotated

import l0op
from aclnn.ops.dtypes import INDICES
from aclnn.ops.family import Family
from aclnn.ops.quantization.base import (
    CONST,
    FLOAT,
    NOT_310P,
    DstType,
    Generated,
    Mode,
    narrowed,
    require_dst_type,
    require_for,
)
from aclnn.ops.quantization.packing import (
    deliver_bytes,
    packed_output,
    require_room_for,
    unpacked_dtype,
)
from aclnn.ops.refusals import refusing_with, require_one_of_shapes
from executor import (
    FLOAT8S,
    FLOATS,
    Chip,
    DataType,
    Double,
    DType,
    Int64,
    OpExecutor,
    Output,
    Tensor,
    attribute,
    by_chip,
    checks,
    invalid,
    on_every_chip,
    reads,
    writes,
)
from executor.dtypes import HALVES
from executor.status import INNER_NULLPTR, TILING_ERROR
from l0op.quantization.block_quant import Tiles, dynamic_block_quant, group_quant

_CODES = by_chip(a950=(DType.INT8, *FLOAT8S), a2=(DType.INT8,))
_ROW_BLOCKS = {Chip.A950: (1, 64, 128, 256, 512), Chip.A2: (1,)}
_COLUMN_BLOCKS = {Chip.A950: (64, 128, 192, 256), Chip.A2: (128,)}
_HIFLOAT8_TOPS = 0, 15, 56, 224, 32768
_INTEGERS = DType.INT8, DType.INT4, DType.INT32


class DynamicBlockQuant(Generated):
    """Quantizes each tile of a matrix, with a scale found from its largest magnitude."""

    api = "aclnnDynamicBlockQuant"
    chips = NOT_310P

    x: Annotated[Tensor, reads(by_chip(a950=FLOATS, a2=HALVES))]
    min_scale: Double
    round_mode_optional: Mode
    dst_type: DstType
    row_block_size: Int64
    col_block_size: Int64
    y_out: Annotated[Tensor, writes(_CODES, c_type=CONST)]
    scale_out: Annotated[Tensor, writes(FLOAT, c_type=CONST)]

    @property
    def _top(self) -> float:
        return narrowed(getattr(self, "dst_type_max", 0))

    def _checked_tiles(self, chip: Chip) -> Tiles:
        checks.require_rank(self.x, 2, 3)
        checks.require_listed("rowBlockSize", self.row_block_size, _ROW_BLOCKS[chip])
        checks.require_listed("colBlockSize", self.col_block_size, _COLUMN_BLOCKS[chip])
        return Tiles(self.row_block_size, self.col_block_size)

    def check_tiling(self, chip: Chip) -> None:
        x, y, tiles = self.x, self.y_out, self._checked_tiles(chip)
        checks.require_same_shape(y, x)
        reason = "one for each tile of {} x {}".format(*tiles)
        checks.require_shape(self.scale_out, tiles.scale_shape(x.shape), reason)
        require_dst_type(self.dst_type, y)
        if not narrowed(self.min_scale) >= 0:
            raise invalid(f"minScale is {self.min_scale:g}; expected 0 or more")
        is_hifloat8 = y.dtype is DType.HIFLOAT8
        if chip is Chip.A950:
            mode = "rint" if self.round_mode_optional is None else self.round_mode_optional
            require_for("roundMode", mode, ["round" if is_hifloat8 else "rint"], y.dtype)
        require_for("dstTypeMax", self._top, _HIFLOAT8_TOPS if is_hifloat8 else [0], y.dtype)

    def infer_outputs(self, chip: Chip) -> list[Output]:
        checks.require_listed("dstType", self.dst_type, _CODES[Chip.A950])
        with refusing_with(TILING_ERROR):
            scales = self._checked_tiles(Chip.A950).scale_shape(self.x.shape)
        return [Output(self.dst_type, self.x.shape), Output(DType.FLOAT, scales)]

    def plan(self, executor: OpExecutor) -> None:
        if not self.has_results:
            return
        x, tiles = l0op.contiguous(self.x, executor), self._checked_tiles(executor.chip)
        settings = narrowed(self.min_scale), self.dst_type, tiles, self._top
        y, scale = dynamic_block_quant(x, *settings, executor)
        deliver_bytes(y, self.y_out, executor)
        deliver_bytes(scale, self.scale_out, executor)


class DynamicBlockQuantV2(DynamicBlockQuant):
    """aclnnDynamicBlockQuant with dstTypeMax, the value that hifloat8 tiles are scaled to reach."""

    api = "aclnnDynamicBlockQuantV2"

    dst_type_max: Double


class GroupQuant(Family):
    """y = x * scale + offset, rounded, where each group of rows has its own row of scales."""

    api = "aclnnGroupQuant"
    chips = NOT_310P
    accepts = on_every_chip(*FLOATS)

    x: Annotated[Tensor, reads()]
    scale: Annotated[Tensor, reads()]
    group_index: Annotated[Tensor, reads(on_every_chip(*INDICES))]
    offset_optional: Annotated[Tensor | None, reads()]
    dst_type: Annotated[DataType, attribute("int32_t")]
    y: Annotated[Tensor, writes(on_every_chip(*_INTEGERS))]

    def check(self, chip: Chip) -> None:
        x, scale, ends, offset = self.x, self.scale, self.group_index, self.offset_optional
        for tensor, allowed in (x, FLOATS), (scale, FLOATS), (ends, INDICES), (self.y, _INTEGERS):
            checks.require_dtype(tensor, allowed)
        checks.require_same_dtype(offset, scale)
        require_dst_type(self.dst_type, self.y)
        checks.require_rank(x, 2, 2)
        checks.require_rank(ends, 1, 1)
        checks.require_shape(scale, (ends.count, x.shape[1]), "a row like x's for each group")
        if offset and offset.count > 1:
            raise invalid(f"{offset.name} has {offset.count} elements; expected one for all of x")
        require_room_for(self.y, x)
        if x.is_empty:
            return
        with refusing_with(INNER_NULLPTR):
            if ends.is_empty:
                raise invalid("groupIndex is empty; expected the end of at least one group")
            require_one_of_shapes(offset, [(), (1,)], "one for all of x")

    def infer_outputs(self, chip: Chip) -> list[Output]:
        checks.require_listed("dstType", self.dst_type, _INTEGERS)
        return [packed_output(self.dst_type, self.x.shape)]

    def plan(self, executor: OpExecutor) -> None:
        if self.x.is_empty:
            return
        x, scale, ends = (
            l0op.contiguous(t, executor) for t in (self.x, self.scale, self.group_index)
        )
        dtype = unpacked_dtype(self.dst_type)
        deliver_bytes(
            group_quant(x, scale, ends, self.offset_optional, dtype, executor), self.y, executor
        )
