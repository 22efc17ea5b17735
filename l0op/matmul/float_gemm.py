"""Launches the float GEMM kernel, for every L0 op that is built on it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from math import prod

from executor import DType, OpExecutor, Tensor, builtin_kernel, kernel_params, late_failure
from executor.fractal_nz import BLOCK_ROWS, block_width, blocked_shape
from executor.tensor import Shape, broadcast_shapes, dense_strides, padded
from kernels_c import lib
from l0op.matmul.matrix import Matrix
from l0op.views import require_inside_storage


class Rounding(IntEnum):
    """What the GEMM rounds a value to: an operand as it is read, or a finished sum."""

    EXACT = lib.GEMM_EXACT
    FLOAT16 = lib.GEMM_TO_FLOAT16
    BF16 = lib.GEMM_TO_BFLOAT16
    HF32_10 = lib.GEMM_TO_HF32_10
    HF32_11 = lib.GEMM_TO_HF32_11

    def __str__(self) -> str:
        return self.name

    @classmethod
    def to(cls, dtype: DType) -> "Rounding":
        return {DType.FLOAT16: cls.FLOAT16, DType.BF16: cls.BF16}.get(dtype, cls.EXACT)


@dataclass(frozen=True)
class Arithmetic:
    """How a float product is rounded. The sums themselves are float32."""

    operands: Rounding = Rounding.EXACT
    result: Rounding = Rounding.EXACT
    #: Whether each sum takes its products one by one, unfused. It is slower and less accurate.
    in_order: bool = False


@dataclass(frozen=True)
class _Operand:
    """A batch of matrices, by the strides of the kernel's `gemm_layout`."""

    tensor: Tensor
    batch_strides: Shape
    row_stride: int
    column_stride: int
    block_width: int = 0
    block_stride: int = 0

    def layout(self, rounding: Rounding) -> dict[str, int]:
        return {
            "row_stride": self.row_stride,
            "column_stride": self.column_stride,
            "block_width": self.block_width,
            "block_stride": self.block_stride,
            "dtype": self.tensor.dtype,
            "rounding": rounding,
        }

    def transposed(self) -> "_Operand":
        return replace(self, row_stride=self.column_stride, column_stride=self.row_stride)


def float_gemm(
    op_type: str,
    left: Tensor,
    right: Tensor,
    bias: Tensor | None,
    arithmetic: Arithmetic,
    dtype: DType,
    executor: OpExecutor,
    attributes: Mapping[str, object] | None = None,
) -> Tensor:
    """(batch.., m, k) times (batch.., k, n), plus a bias of n elements, as `dtype`.

    Each is float32, float16 or bfloat16, and is read where it lies: strided, or as FRACTAL_NZ.
    """
    batch = broadcast_shapes(left.shape[:-2], right.shape[:-2])
    (m, k), n = left.shape[-2:], right.shape[-1]
    if batch is None or len(batch) > lib.GEMM_BATCH_RANK or k != right.shape[-2] or not m * k * n:
        raise late_failure(f"{op_type} cannot multiply {left} by {right}")
    y = executor.alloc_tensor((*batch, m, n), dtype)
    first, second = _operand(left), _operand(right)
    axes = list(padded(batch, lib.GEMM_BATCH_RANK))
    if n == 1 and m > 1 and bias is None:
        # A column lies in memory as a row does, and then the matrix is the one to be read in place.
        first, second, m, n = second.transposed(), first.transposed(), 1, m
    # Batch axes that share one weight become more rows, so that the weight is read once.
    for axis in reversed(range(len(axes))):
        step = first.batch_strides[axis]
        if axes[axis] == 1:
            continue
        if second.batch_strides[axis] or first.block_width:
            break
        if m == 1:
            first = replace(first, row_stride=step)
        if step != m * first.row_stride:
            break
        m, axes[axis] = m * axes[axis], 1
    if bias and not bias.is_contiguous:
        require_inside_storage(bias)
    params = kernel_params(
        "mat_mul_params",
        m=m,
        k=k,
        n=n,
        batch=axes,
        left_strides=first.batch_strides,
        right_strides=second.batch_strides,
        left=first.layout(arithmetic.operands),
        right=second.layout(arithmetic.operands),
        bias={"column_stride": bias.strides[-1], "dtype": bias.dtype} if bias else {},
        y_dtype=dtype,
        y_rounding=arithmetic.result,
        in_order=arithmetic.in_order,
    )
    inputs = first.tensor, second.tensor, bias
    executor.add_to_launcher_list(
        op_type, builtin_kernel("mat_mul"), inputs, [y], attributes=attributes, params=params
    )
    return y


def _operand(tensor: Tensor) -> _Operand:
    stored = Matrix(tensor).as_stored()
    if not stored.is_nz:
        if not stored.tensor.is_contiguous:
            require_inside_storage(tensor)
        *steps, row_stride, column_stride = tensor.strides
        return _Operand(tensor, _batch_strides(tensor, steps), row_stride, column_stride)
    # The view alone gives the blocks: hosts pass a storage shape that leaves out the padding.
    width = block_width(tensor.dtype)
    blocks = blocked_shape(stored.tensor.shape, width)
    steps = [step * prod(blocks[-4:]) for step in dense_strides(tensor.shape[:-2])]
    whole = replace(tensor, storage_shape=blocks)
    block_stride = blocks[-3] * BLOCK_ROWS * width
    operand = _Operand(whole, _batch_strides(tensor, steps), width, 1, width, block_stride)
    return operand.transposed() if stored.transposed else operand


def _batch_strides(tensor: Tensor, steps: list[int]) -> Shape:
    own = [step if size > 1 else 0 for size, step in zip(tensor.shape, steps, strict=False)]
    return (*[0] * (lib.GEMM_BATCH_RANK - len(own)), *own)
