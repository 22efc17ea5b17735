"""DynamicBlockQuant and GroupQuant: a scale for each tile, or scales for each group of rows."""

from typing import NamedTuple

from executor import Chip, DType, OpExecutor, Tensor, l0_op
from executor.tensor import Shape
from kernels_c import lib
from l0op.quantization.stages import Launch, by_columns, finding_scales, given_scales


class Tiles(NamedTuple):
    row_block_size: int
    col_block_size: int

    def scale_shape(self, shape: Shape) -> Shape:
        *batch, rows, columns = shape
        return (*batch, -(-rows // self.row_block_size), -(-columns // self.col_block_size))


@l0_op("DynamicBlockQuant")
def dynamic_block_quant(
    x: Tensor,
    min_scale: float,
    dst_type: DType,
    tiles: Tiles,
    dst_type_max: float,
    executor: OpExecutor,
) -> tuple[Tensor, Tensor]:
    y = executor.alloc_tensor(x.shape, dst_type)
    scale = executor.alloc_tensor(tiles.scale_shape(x.shape), DType.FLOAT)
    quantizer = finding_scales(
        lib.ARITHMETIC_QUOTIENT if executor.chip is Chip.A950 else lib.ARITHMETIC_BLOCK_A2,
        y,
        scale,
        kind=lib.BY_BLOCK,
        block=tiles.col_block_size,
        top=dst_type_max or None,
        least_factor=min_scale,
    )
    attributes = {"min_scale": min_scale, "dst_type": dst_type, **tiles._asdict()}
    launch = Launch(
        "DynamicBlockQuant", [x], [y, scale], attributes | {"dst_type_max": dst_type_max}
    )
    if 1 in (tiles.row_block_size, x.shape[-2]):
        launch.over_rows(x, x.shape[-1], [quantizer], executor)
    else:
        launch.over_columns(x, x.rank - 2, tiles.row_block_size, quantizer, executor)
    return y, scale


@l0_op("GroupQuant")
def group_quant(
    x: Tensor,
    scale: Tensor,
    group_index: Tensor,
    offset: Tensor | None,
    dst_type: DType,
    executor: OpExecutor,
) -> Tensor:
    y = executor.alloc_tensor(x.shape, dst_type)
    quantizer = given_scales(y, by_columns(scale, group_index), by_columns(offset), divides=False)
    launch = Launch("GroupQuant", [x, scale, group_index, offset], [y], {"dst_type": dst_type})
    groups = lib.EXACT_GROUP_ENDS, group_index
    launch.over_rows(x, x.shape[-1], [quantizer], executor, groups=groups)
    return y
