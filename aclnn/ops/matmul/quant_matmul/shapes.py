"""The quantized matmul's rules on shapes and formats."""

from math import prod

from aclnn.ops.matmul.quant_matmul.operands import Operands
from aclnn.ops.refusals import require_one_of_shapes
from executor import Chip, DType, Format, checks, invalid
from executor.tensor import Shape, broadcast_shapes
from l0op.matmul.matrix import Matrix

LONGEST_INNER_AXIS = 65535


def batch_of(given: Operands) -> Shape:
    first, second = given.x1.batch, given.x2.batch
    if (batch := broadcast_shapes(first, second)) is None:
        raise invalid(
            f"the batch axes of x1, {list(first)}, and of x2, {list(second)}, do not broadcast"
        )
    return batch


def check_shapes(chip: Chip, given: Operands) -> None:
    x1, x2, m, n = given.x1, given.x2, given.m, given.n
    if x1.columns != x2.rows:
        raise invalid(
            f"x1 has k = {x1.columns} and x2 has k = {x2.rows}: after any transposes, x1 is "
            f"{[m, x1.columns]} and x2 is {[x2.rows, n]}"
        )
    batch = batch_of(given)
    if chip is not Chip.A950:
        _check_inner_axes(chip, given)
    for x in x1, x2:
        if x.dtype.bits == 4 and x.inner % 2:
            raise invalid(
                f"{x.tensor.name} has {x.inner} 4-bit elements in a row; expected an even number"
            )
    spread_out = [] if batch else [(m, 1, n)]
    require_one_of_shapes(given.out, [(*batch, m, n), *spread_out], "as the product of x1 and x2")


def _check_inner_axes(chip: Chip, given: Operands) -> None:
    scale = given.x2_scale
    per_token = given.x1_scale is not None and given.x1_scale.rank == scale.rank == 1
    if chip is Chip.A2 and per_token and scale.dtype in (DType.FLOAT, DType.BF16):
        return
    for x in given.x1, given.x2:
        if x.inner > LONGEST_INNER_AXIS:
            raise invalid(
                f"{x.tensor.name} has {x.inner} elements along its inner axis; expected at "
                f"most {LONGEST_INNER_AXIS}"
            )


def check_formats(given: Operands) -> None:
    factors = given.x1_scale, given.x2_scale, given.y_scale, given.y_offset, given.bias
    for tensor in given.x1.tensor, *factors, given.out:
        checks.require_plain_format(tensor)
    if not given.x2.is_nz:
        checks.require_plain_format(given.x2.tensor)
    if given.x2_offset and given.x2_offset.storage_format is not Format.ND:
        offset = given.x2_offset
        raise invalid(f"{offset.name} has format {offset.storage_format}; expected ND")


def check_nz_storage(x2: Matrix, *, only_the_count: bool) -> None:
    stored, expected = x2.tensor.storage_shape, x2.nz_shape
    if only_the_count:
        fits = prod(stored) == prod(expected)
    else:
        k_axis = -4 if x2.transposed else -3
        fits = 4 <= len(stored) <= 8 and stored[k_axis] == expected[k_axis]
    if not fits or prod(stored) < prod(expected):
        raise invalid(
            f"x2 has storage shape {list(stored)}; expected {list(expected)}, the FRACTAL_NZ "
            f"blocks of {list(x2.tensor.shape)}"
        )


def check_nz_rules(chip: Chip, given: Operands) -> None:
    if chip is Chip.A310P and not given.x2.transposed:
        raise invalid("x2 is FRACTAL_NZ and stored as (k, n); expected (n, k), with transposeX2")
    dtypes = given.x1.dtype, given.x2.dtype
    if chip is not Chip.A950 or dtypes == (DType.FLOAT8_E4M3FN, DType.FLOAT4_E2M1):
        return
    if 1 in (given.k, given.n):
        raise invalid(f"x2 is FRACTAL_NZ with k = {given.k} and n = {given.n}; neither may be 1")
    for dtype in DType.FLOAT8_E5M2, DType.INT4:
        if dtype in dtypes:
            raise invalid(f"x2 is FRACTAL_NZ, so neither x1 nor x2 may be {dtype}")
    has_two_scales = given.x1_scale and given.x1_scale.dtype is DType.FLOAT
    if given.x1.transposed and dtypes[0].is_float and (has_two_scales or dtypes[0].bits == 4):
        raise invalid(
            "x1 is transposed, which with an NZ x2 neither 4-bit floats nor 8-bit floats with two "
            "FLOAT scales can be"
        )


def check_not_empty(chip: Chip, given: Operands) -> None:
    for matrix in given.x1, given.x2:
        tensor = matrix.tensor
        if 0 in (tensor.shape[-2:] if chip is Chip.A950 else tensor.shape):
            raise invalid(f"{tensor.name} {list(tensor.shape)} is empty")
