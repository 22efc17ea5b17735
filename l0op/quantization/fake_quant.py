"""FakeQuantAffineCachemask."""

from executor import Chip, DType, OpExecutor, Tensor, late_failure
from l0op.elementwise.engine import compute


def fake_quant_affine_cachemask(
    x: Tensor,
    scale: Tensor,
    zero_point: Tensor,
    channels: int,
    limits: tuple[int, int],
    executor: OpExecutor,
) -> tuple[Tensor, Tensor]:
    """(y, mask). The scale and the zero point broadcast to x; the chip sees `channels` of each."""
    is_half = x.dtype is scale.dtype is DType.FLOAT16
    dtype = DType.FLOAT16 if is_half else DType.FLOAT
    if zero_point.dtype not in (DType.INT32, dtype):
        raise late_failure(
            f"{zero_point.name} is {zero_point.dtype}; expected INT32, or {dtype}, in which "
            f"{x.dtype} and a {scale.dtype} scale are computed"
        )
    if executor.chip is Chip.A950:
        values = "fake_divided" if channels == 1 else "fake_fused"
    else:
        values = "fake_shift_last" if zero_point.dtype is DType.INT32 else "fake_shift_first"
    mask = values + ("_mask16" if is_half and executor.chip is Chip.A2 else "_mask")
    y, is_inside = (
        compute(
            "FakeQuantAffineCachemask",
            operation,
            [x, scale, zero_point, *limits],
            executor,
            dtype=DType.FLOAT,
            result=result,
            attributes={"quant_min": limits[0], "quant_max": limits[1]},
        )
        for operation, result in ((values, dtype), (mask, DType.BOOL))
    )
    return y, is_inside
