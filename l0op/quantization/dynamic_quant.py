"""DynamicQuant, DynamicQuantV2, and the tile layer's Quant, which shares their kernel."""

from executor import (
    FLOAT8S,
    FLOATS,
    Chip,
    DType,
    OpExecutor,
    Tensor,
    by_chip,
    l0_op,
    late_failure,
)
from executor.checks import one_of
from executor.dtypes import HALVES
from executor.tensor import Shape
from kernels_c import lib
from l0op.quantization.operands import require_operand, require_whole_bytes
from l0op.quantization.stages import LARGEST, Launch, Operand, by_columns, finding_scales

MODES = ("pertoken", "pertensor", "perchannel")
SOURCES = by_chip(a950=HALVES, a2=HALVES, a310p=(DType.FLOAT16,))
TARGETS = by_chip(
    a950=(DType.INT8, DType.INT4, *FLOAT8S), a2=(DType.INT8, DType.INT4), a310p=(DType.INT8,)
)

_MOST_GROUPS = 1024
_ARITHMETIC = {
    Chip.A950: lib.ARITHMETIC_950,
    Chip.A2: lib.ARITHMETIC_A2,
    Chip.A310P: lib.ARITHMETIC_310P,
}
# float32(1e-6)
_LEAST_DST_TYPE_MAX = 9.999999974752427e-07


def scale_shape(x_shape: Shape, quant_mode: str) -> Shape:
    if quant_mode == "pertensor":
        return (1,)
    return x_shape[:-2] + x_shape[-1:] if quant_mode == "perchannel" else x_shape[:-1]


@l0_op("DynamicQuant")
def dynamic_quant(
    x: Tensor,
    smooth_scales: Tensor | None,
    group_index: Tensor | None,
    dst_type: DType,
    executor: OpExecutor,
) -> tuple[Tensor, Tensor]:
    """(y, scale), symmetric and per token. All inputs must be contiguous."""
    inputs = x, smooth_scales, group_index
    y, scale = _queue("DynamicQuant", inputs, {"dst_type": dst_type}, executor, dst_type)
    return y, scale


@l0_op("DynamicQuantV2")
def dynamic_quant_v2(
    x: Tensor,
    smooth_scales: Tensor | None,
    group_index: Tensor | None,
    dst_type: DType,
    is_symmetrical: bool,
    quant_mode: str,
    dst_type_max: float,
    executor: OpExecutor,
) -> tuple[Tensor, Tensor, Tensor | None]:
    """(y, scale, offset), with no offset if symmetric. All inputs must be contiguous."""
    modes = MODES if executor.chip is Chip.A950 else MODES[:1]
    if quant_mode not in modes:
        raise late_failure(f"DynamicQuantV2 got mode {quant_mode}; expected {one_of(modes)}")
    if dst_type_max < 0 or dst_type_max > LARGEST[DType.HIFLOAT8]:
        raise late_failure(f"dstTypeMax is {dst_type_max:g}; expected 0 to 32768")
    attributes = {
        "dst_type": dst_type,
        "is_symmetrical": is_symmetrical,
        "quant_mode": quant_mode,
        "dst_type_max": dst_type_max,
    }
    inputs, settings = (x, smooth_scales, group_index), (is_symmetrical, quant_mode, dst_type_max)
    y, scale, *offset = _queue("DynamicQuantV2", inputs, attributes, executor, dst_type, *settings)
    return y, scale, offset[0] if offset else None


@l0_op("TileQuant")
def tile_quant(
    x: Tensor, smooth_factor: Tensor | None, is_symmetry: bool, executor: OpExecutor
) -> tuple[Tensor, Tensor]:
    """The tile layer's Quant, fused: int8 codes, and scales of shape [..., 1].

    Both inputs must be contiguous. The smooth factor is one row, or has a value for each of x.
    """
    require_operand("TileQuant", x, FLOATS)
    require_operand("TileQuant", smooth_factor, [DType.FLOAT])
    if not x.shape or x.is_empty:
        raise late_failure(f"TileQuant got {x}; expected at least one axis and one element")
    if smooth_factor and (
        (smooth_factor.shape or (1,))[-1] != x.shape[-1]
        or smooth_factor.count not in (x.shape[-1], x.count)
    ):
        raise late_failure(f"TileQuant got {smooth_factor}; expected one row or all of {x}")
    q = executor.alloc_tensor(x.shape, DType.INT8)
    scale = executor.alloc_tensor((*x.shape[:-1], 1), DType.FLOAT)
    factors = None
    if smooth_factor:
        factors = Operand(smooth_factor, has_every_row=smooth_factor.count == x.count)
    quantizer = finding_scales(lib.ARITHMETIC_TILE, q, scale, smooth=factors, symmetric=is_symmetry)
    launch = Launch("TileQuant", [x, smooth_factor], [q, scale], {"is_symmetry": is_symmetry})
    launch.over_rows(x, x.shape[-1], [quantizer], executor)
    return q, scale


def _queue(
    op_type: str,
    inputs: tuple[Tensor, Tensor | None, Tensor | None],
    attributes: dict[str, object],
    executor: OpExecutor,
    dst_type: DType,
    symmetric: bool = True,
    mode: str = "pertoken",
    dst_type_max: float = 0,
) -> list[Tensor]:
    (x, smooth, groups), chip = inputs, executor.chip
    require_operand(op_type, x, SOURCES[chip])
    if x.rank < 2 or x.is_empty:
        raise late_failure(f"{op_type} got {x}; expected at least two axes and one element")
    if dst_type not in TARGETS[chip]:
        raise late_failure(f"{op_type} cannot make {dst_type}; expected {one_of(TARGETS[chip])}")
    require_whole_bytes(op_type, x, dst_type)
    if chip is Chip.A310P and x.shape[-1] % 32:
        raise late_failure(
            f"the rows of {x} have {x.shape[-1]} elements; expected a multiple of 32"
        )
    if chip is Chip.A310P or not smooth:
        smooth = groups = None
    else:
        _check_smoothing(op_type, x, smooth, groups, mode)

    y = executor.alloc_tensor(x.shape, dst_type)
    shape = scale_shape(x.shape, mode)
    scales = [executor.alloc_tensor(shape, DType.FLOAT) for _ in range(1 if symmetric else 2)]
    has_top = dst_type is DType.HIFLOAT8 and not dst_type_max < _LEAST_DST_TYPE_MAX
    quantizer = finding_scales(
        _ARITHMETIC[chip],
        y,
        *scales,
        kind=lib.BY_TENSOR if mode == "pertensor" else lib.BY_LINE,
        smooth=by_columns(smooth, groups),
        symmetric=symmetric,
        top=dst_type_max if has_top else None,
    )
    launch = Launch(op_type, [x, smooth, groups], [y, *scales], attributes)
    if mode == "perchannel":
        launch.over_columns(x, x.rank - 2, x.shape[-2], quantizer, executor)
    else:
        length = x.count if mode == "pertensor" and not smooth else x.shape[-1]
        launch.over_rows(x, length, [quantizer], executor, groups=(lib.GROUP_ENDS, groups))
    return [y, *scales]


def _check_smoothing(
    op_type: str, x: Tensor, smooth: Tensor, groups: Tensor | None, mode: str
) -> None:
    require_operand(op_type, smooth, [x.dtype])
    require_operand(op_type, groups, [DType.INT32])
    expected = [x.shape[-2 if mode == "perchannel" else -1]]
    if groups:
        if mode == "perchannel":
            raise late_failure(f"{op_type} takes no groups per channel, and got {groups}")
        if groups.rank != 1 or not 1 <= groups.count <= _MOST_GROUPS:
            raise late_failure(f"{op_type} got {groups}; expected 1 to {_MOST_GROUPS} group ends")
        expected.insert(0, groups.count)
    if list(smooth.shape) != expected:
        raise late_failure(f"{op_type} got {smooth}; expected shape {expected}")
