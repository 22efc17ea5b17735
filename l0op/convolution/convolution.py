"""Conv2D and Conv2DTranspose, in one or two dimensions."""

from collections.abc import Sequence

from executor import Chip, DType, OpExecutor, Tensor, builtin_kernel, kernel_params
from executor.tensor import reach
from l0op.convolution.windows import Windows, attributes_of
from l0op.matmul.float_gemm import Arithmetic
from l0op.views import require_inside_storage


def convolution(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    axes: Sequence[Windows],
    groups: int,
    transposed: bool,
    arithmetic: Arithmetic,
    dtype: DType,
    executor: OpExecutor,
) -> Tensor:
    """As in PyTorch. Each input is float32, float16 or bfloat16, and is read where it lies."""
    forward = "Conv2DV2" if executor.chip is Chip.A950 else "Conv2D"
    op_type = "Conv2DTranspose" if transposed else forward
    executor.l0_calls.append((op_type, (x, weight, bias)))
    for tensor in filter(None, (x, weight, bias)):
        require_inside_storage(tensor)
    # The weight's first axis holds the groups.
    in_first = weight.shape[0] // groups
    first, second, *taps = _as_planes(weight)
    out_channels = weight.shape[1] if transposed else in_first
    shape = x.shape[0], groups * out_channels, *(axis.results for axis in axes)
    y = executor.alloc_tensor(shape, dtype)
    x_low, x_high = reach(x.shape, x.strides)
    params = kernel_params(
        "convolution_params",
        images=x.shape[0],
        groups=groups,
        in_channels=x.shape[1] // groups,
        out_channels=out_channels,
        axes=[Windows(1, 1), *axes][-2:],
        x_strides=_as_planes(x),
        x_low=x_low,
        x_high=x_high,
        weight_strides=[
            in_first * first,
            *((second, first) if transposed else (first, second)),
            *taps,
        ],
        bias_stride=bias.strides[0] if bias and bias.count > 1 else 0,
        x_dtype=x.dtype,
        weight_dtype=weight.dtype,
        bias_dtype=bias.dtype if bias else 0,
        y_dtype=dtype,
        operand_rounding=arithmetic.operands,
        y_rounding=arithmetic.result,
        transposed=transposed,
    )
    attributes = {**attributes_of(axes), "groups": groups}
    executor.add_to_launcher_list(
        op_type,
        builtin_kernel("convolution"),
        [x, weight, bias],
        [y],
        attributes=attributes,
        params=params,
    )
    return y


def _as_planes(tensor: Tensor) -> list[int]:
    """Four strides: a line is a plane of one row. Those that do not matter are kept harmless."""
    strides = [each * (size > 1) for size, each in zip(tensor.shape, tensor.strides, strict=True)]
    if tensor.rank == 3:
        strides.insert(2, 0)
    if tensor.shape[-1] == 1:
        strides[3] = strides[2]
    return strides
