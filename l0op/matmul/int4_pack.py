"""The work of aclnnConvertWeightToINT4Pack, which on the chip is the host's."""

from dataclasses import replace
from math import prod

from executor import DType, OpExecutor, Tensor, builtin_kernel, kernel_params, l0_op
from executor.fractal_nz import BLOCK_ROWS
from l0op.matmul.matrix import Matrix


@l0_op("Int4Pack")
def int4_pack(weight: Tensor, packed: Matrix, executor: OpExecutor) -> None:
    """From dense INT32 or FLOAT values, straight into the caller's tensor."""
    *batch, rows, columns = weight.shape
    target, width, padded_rows = packed.tensor, columns, rows
    if packed.is_nz:
        target = replace(target, storage_shape=packed.nz_shape)
        width, padded_rows = packed.block_width, packed.nz_shape[-3] * BLOCK_ROWS
    params = kernel_params(
        "int4_pack_params",
        batches=prod(batch),
        rows=rows,
        columns=columns,
        width=width,
        padded_rows=padded_rows,
        is_float=weight.dtype is DType.FLOAT,
    )
    kernel = builtin_kernel("int4_pack")
    executor.add_to_launcher_list("Int4Pack", kernel, [weight], [target], params=params)
