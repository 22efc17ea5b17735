"""FlatQuant: each matrix of x is multiplied from both sides, and then quantized as one row."""

from executor import DType, OpExecutor, Tensor, l0_op
from kernels_c import lib
from l0op.matmul.float_gemm import Arithmetic, float_gemm
from l0op.quantization.mx_quant import Mx
from l0op.quantization.stages import Launch, finding_scales


@l0_op("FlatQuant")
def flat_quant(
    x: Tensor,
    p1: Tensor,
    p2: Tensor | None,
    clip_ratio: float,
    dst_type: DType,
    dst_type_max: float,
    executor: OpExecutor,
) -> tuple[Tensor, Tensor]:
    """(out, quant_scale) as INT4 or FLOAT4_E2M1. The inputs may be strided."""
    slices, length = x.shape[0], x.shape[1] * x.shape[2]
    if p2:
        x = float_gemm("FlatQuant", x, p2, None, Arithmetic(), x.dtype, executor)
    # Whatever the dtype of x.
    dtype = DType.FLOAT16 if dst_type is DType.INT4 else DType.BF16
    z = float_gemm("FlatQuant", p1, x, None, Arithmetic(), dtype, executor)
    if dst_type is DType.INT4:
        y = executor.alloc_tensor(x.shape, dst_type)
        scale = executor.alloc_tensor([slices], DType.FLOAT)
        quantizer = finding_scales(lib.ARITHMETIC_CLIPPED, y, scale, clip_ratio=clip_ratio)
    else:
        mx = Mx(dst_type, scale_alg=2 if dst_type_max else 0, dst_type_max=dst_type_max)
        y, scale = mx.alloc((slices, length), -1, executor)
        quantizer = mx.quantizer(dtype, y, scale, keeps_tiny=True)
    attributes = {"clip_ratio": clip_ratio, "dst_dtype": dst_type, "dst_type_max": dst_type_max}
    Launch("FlatQuant", [z], [y, scale], attributes).over_rows(z, length, [quantizer], executor)
    return y, scale
