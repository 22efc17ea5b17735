"""Launches the float GEMM on quantized operands, which it decodes as it reads them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

from executor import DType, OpExecutor, Tensor, builtin_kernel, kernel_params, late_failure
from executor.fractal_nz import BLOCK_ROWS
from executor.tensor import broadcast_shapes
from kernels_c import lib
from l0op.matmul.epilogue import Epilogue, batch_fields, batch_steps, kernel_dtype, readable
from l0op.matmul.float_gemm import Rounding
from l0op.matmul.matrix import Matrix, is_transposed_view
from l0op.views import require_inside_storage


class Summation(IntEnum):
    """How products become a sum. The kernel's parameter block says what each computes."""

    FLOATS = lib.SUM_FLOATS
    IN_ORDER = lib.SUM_IN_ORDER
    INTEGERS = lib.SUM_INTEGERS
    BLOCKS = lib.SUM_BLOCKS
    ASYMMETRIC = lib.SUM_ASYMMETRIC
    NIBBLES = lib.SUM_NIBBLES


@dataclass(frozen=True)
class Groups:
    """Scales or offsets: one for each line, which is a row of x1 or a column of x2, and group of k.

    They are read through their strides. An axis of size 1 is broadcast.
    """

    tensor: Tensor
    #: Whether the axis of the lines comes before that of the groups. A vector has only lines.
    lines_first: bool = False
    #: Whether a last axis of 2 holds neighbouring groups, as in MX.
    paired: bool = False
    #: The lines that share each number: a power of two.
    lines: int = 1

    def __str__(self) -> str:
        return str(self.tensor)

    @property
    def rank(self) -> int:
        return 3 if self.paired else 2

    def layout(self) -> dict[str, int]:
        tensor = self.tensor
        if not is_transposed_view(tensor):
            require_inside_storage(tensor)
        steps = [step * (size > 1) for size, step in zip(tensor.shape, tensor.strides, strict=True)]
        first, second, *pair = [0, *steps][-self.rank :]
        line, group = (first, second) if self.lines_first and tensor.rank > 1 else (second, first)
        return {
            "line_stride": line,
            "pair_stride": group if pair else 2 * group,
            "group_stride": pair[0] if pair else group,
            "dtype": DType.FLOAT8_E8M0 if tensor.dtype.bits == 8 else kernel_dtype(tensor),
            "line_shift": self.lines.bit_length() - 1,
        }


@dataclass(frozen=True)
class Coded:
    """An operand whose elements are worth (code + offset) * scale."""

    matrix: Matrix
    scales: Groups | None = None
    offsets: Groups | None = None
    #: The elements along k that share a scale: a multiple of 32, or 0 for all.
    group: int = 0
    rounding: Rounding = Rounding.EXACT
    #: Whether code + offset is rounded too.
    rounds_sum: bool = False
    #: Whether the rounded element is then rounded to FLOAT8_E4M3FN.
    to_e4m3: bool = False

    def layout(self, stored: Matrix, along_k: bool, k: int) -> dict[str, object]:
        pitch, blocks = stored.inner, {}
        if stored.is_nz:
            pitch = stored.block_width
            stride = stored.nz_shape[-3] * BLOCK_ROWS * pitch
            blocks = {"block_width": pitch, "block_stride": stride}
        return {
            "codes": {
                "row_stride": pitch if along_k else 1,
                "column_stride": 1 if along_k else pitch,
                "dtype": stored.dtype,
                "rounding": self.rounding,
                **blocks,
            },
            "scales": self.scales.layout() if self.scales else {},
            "offsets": self.offsets.layout() if self.offsets else {},
            "group": self.group or -(-k // 32) * 32,
            "rounds_sum": self.rounds_sum,
            "to_e4m3": self.to_e4m3,
        }


def coded_gemm(
    op_type: str,
    x1: Coded,
    x2: Coded,
    summation: Summation,
    epilogue: Epilogue,
    dtype: DType,
    executor: OpExecutor,
    attributes: Mapping[str, object] | None = None,
) -> Tensor:
    """x1 times x2, as (batch.., m, n) of `dtype`. x1 may be 16-bit floats, with no scales.

    The caller has checked the shapes of the scales, the offsets and the epilogue.
    """
    batch = broadcast_shapes(x1.matrix.batch, x2.matrix.batch)
    m, k, n = x1.matrix.rows, x1.matrix.columns, x2.matrix.columns
    is_ragged = any(each.matrix.inner * each.matrix.dtype.bits % 8 for each in (x1, x2))
    if batch is None or k != x2.matrix.rows or not m * k * n or is_ragged or x1.matrix.is_nz:
        raise late_failure(f"{op_type} cannot multiply {x1.matrix} by {x2.matrix}")
    left, right = readable(x1.matrix, executor), readable(x2.matrix, executor)
    inputs = [left.tensor, right.tensor, *epilogue.inputs(executor)]
    steps = [batch_steps(each) for each in inputs]
    for groups in x1.scales, x2.scales, x2.offsets:
        inputs.append(groups.tensor if groups else None)
        steps.append(batch_steps(inputs[-1], groups.rank if groups else 2))
    folds = not left.transposed and not x1.scales
    params = kernel_params(
        "coded_matmul_params",
        k=k,
        n=n,
        x1=x1.layout(left, not left.transposed, k),
        x2=x2.layout(right, right.transposed, k),
        summation=summation,
        **batch_fields(batch, m, steps, epilogue.fields(dtype), folds),
    )
    y = executor.alloc_tensor((*batch, m, n), dtype)
    transposes = {"transpose_x1": x1.matrix.transposed, "transpose_x2": x2.matrix.transposed}
    shown = attributes or {"dtype": dtype, **transposes, "group_size": x2.group}
    executor.add_to_launcher_list(
        op_type, builtin_kernel("coded_matmul"), inputs, [y], attributes=shown, params=params
    )
    return y
