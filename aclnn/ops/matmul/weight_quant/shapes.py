"""The weight-only matmul's rules on shapes, strides and formats."""

from math import prod

from aclnn.ops.dtypes import FP4, I8
from aclnn.ops.matmul.quant_matmul.shapes import LONGEST_INNER_AXIS
from aclnn.ops.matmul.weight_quant.operands import Operands
from aclnn.ops.refusals import require_one_of_shapes
from executor import FLOAT8S, Chip, DType, checks, invalid
from executor.tensor import Shape, broadcast_shapes, is_dense
from l0op.matmul.epilogue import WORDS
from l0op.matmul.matrix import is_transposed_view

_MOST_GROUPED_ON_310P = 512_000_000


def result_shape(given: Operands) -> Shape:
    x, weight = given.x, given.weight
    if given.k != weight.rows:
        packed = ", with 8 codes in each element" * weight.is_carrier
        raise invalid(
            f"x has k = {given.k} and weight has k = {weight.rows}: x is {[x.rows, given.k]}, and "
            f"weight is {[weight.rows, given.n]}{packed}"
        )
    if (batch := broadcast_shapes(x.batch, weight.batch)) is None:
        raise invalid(
            f"the batch axes of x, {list(x.batch)}, and of weight, {list(weight.batch)}, do not "
            "broadcast"
        )
    return (*batch, x.rows, given.n)


def check_shapes(chip: Chip, given: Operands) -> None:
    for tensor in given.x.tensor, given.weight.tensor:
        if tensor.is_empty:
            raise invalid(f"{tensor.name} {list(tensor.shape)} is empty")
    shape, n = result_shape(given), given.n
    checks.require_shape(given.y, shape, "as the product of x and weight")
    if given.weight.dtype.bits == 4 and given.weight.inner % 2:
        raise invalid(
            f"weight has {given.weight.inner} 4-bit elements in a row; expected an even number"
        )
    _check_groups(given)
    batched = [(*shape[:-2], 1, n)] if len(shape) > 2 else []
    require_one_of_shapes(given.bias, [(n,), (1, n), *batched], "one for each column")
    require_one_of_shapes(
        given.quant_scale, [(1,), (n,), (1, n)], "for the tensor or for each column"
    )
    if given.quant_offset:
        if not given.quant_scale:
            raise invalid("quantOffsetOptional is given without quantScaleOptional")
        checks.require_same_shape(given.quant_offset, given.quant_scale)
    _check_limits(chip, given)


def _check_groups(given: Operands) -> None:
    size, k, n, scale, dtype = given.group_size, given.k, given.n, given.scale, given.weight.dtype
    if size and (size % 32 or not 32 <= size < k):
        raise invalid(
            f"antiquantGroupSize is {size}; expected 0, or a multiple of 32 below k = {k}"
        )
    if size:
        reason = f"one for each group of {size} along k and each column"
        checks.require_shape(scale, (-(-k // size), n), reason)
    else:
        reason = "for the tensor or for each column, as antiquantGroupSize is 0"
        require_one_of_shapes(scale, [(1,), (1, 1), (n,), (1, n)], reason)
    checks.require_same_shape(given.offset, scale)
    if (dtype in FLOAT8S or scale.dtype in WORDS) and (size or scale.count != n):
        what = f"a {dtype} weight" if dtype in FLOAT8S else f"a {scale.dtype} antiquantScale"
        raise invalid(f"{what} needs one scale for each column, and an antiquantGroupSize of 0")
    if dtype is FP4 and (not size or (scale.dtype.bits == 8 and size != 32)):
        expected = "32" if scale.dtype.bits == 8 else "groups"
        raise invalid(
            f"antiquantGroupSize is {size}; a {dtype} weight with these scales needs {expected}"
        )


def _check_limits(chip: Chip, given: Operands) -> None:
    sizes, m = {"k": given.k, "n": given.n}, given.x.rows
    if chip is Chip.A2 and given.x.transposed:
        sizes["m"] = m
    if chip is Chip.A2 or (chip is Chip.A950 and given.weight.is_nz and given.weight.dtype is I8):
        for name, size in sizes.items():
            if size > LONGEST_INNER_AXIS:
                raise invalid(f"{name} is {size}; expected at most {LONGEST_INNER_AXIS}")
    if chip is Chip.A310P and given.group_size and m * given.k > _MOST_GROUPED_ON_310P:
        raise invalid(f"m * k is {m * given.k}; with groups, at most {_MOST_GROUPED_ON_310P}")


def check_strides(chip: Chip, given: Operands) -> None:
    """The API has no flags, so it finds each transpose from the strides."""
    x, weight, factors = given.x, given.weight, (given.scale, given.offset)
    for tensor in x.tensor, weight.tensor, *factors:
        if tensor and not is_dense(tensor.shape, tensor.strides) and not is_transposed_view(tensor):
            raise invalid(
                f"{tensor.name} has strides {list(tensor.strides)}; expected a contiguous tensor, "
                "or a transposed view of one"
            )
    for tensor in given.quant_scale, given.quant_offset, given.bias, given.y:
        if tensor and not tensor.is_contiguous:
            raise invalid(f"{tensor.name} has strides {list(tensor.strides)}; make it contiguous")
    if chip is Chip.A950 and x.transposed and 1 not in x.tensor.shape:
        raise invalid("x is a transposed view; make it contiguous")
    for tensor in factors:
        if not tensor or tensor.rank < 2 or tensor.count == 1:
            continue
        if chip is Chip.A950:
            agrees = is_transposed_view(tensor) == weight.transposed
        else:
            agrees = weight.transposed or tensor.is_contiguous
        if not agrees:
            raise invalid(
                f"{tensor.name} has strides {list(tensor.strides)}; it must be a transposed view "
                f"exactly when weight is, and weight is{'' if weight.transposed else ' not'}"
            )


def check_nz(chip: Chip, given: Operands) -> None:
    weight, size = given.weight, given.group_size
    stored, blocks = weight.tensor.storage_shape, weight.nz_shape
    if prod(stored) < prod(blocks):
        raise invalid(f"weight has storage shape {list(stored)}; expected {list(blocks)}")
    is_int4, per_tensor = weight.dtype is DType.INT4, given.scale.count < given.n
    if chip is Chip.A950:
        rules = {
            f"cannot be {weight.dtype}": weight.dtype not in FLOAT8S,
            "of INT8 needs one scale for each column": weight.dtype is not I8
            or not (size or per_tensor),
            "of INT4 cannot be transposed": not (is_int4 and weight.transposed),
        }
    elif is_int4 and size:
        rules = {
            "of INT4 in groups cannot be transposed, nor can x": not (
                weight.transposed or given.x.transposed
            ),
            "of INT4 needs groups of 64 or 128 that divide k": size in (64, 128)
            and given.k % size == 0,
            "of INT4 in groups needs n to be a multiple of 64": given.n % 64 == 0,
        }
    else:
        rules = {"of INT4 without groups must be transposed": not is_int4 or weight.transposed}
    rules["of INT4 cannot have one scale for the tensor"] = not (is_int4 and per_tensor)
    rules["of INT4 cannot have quantScaleOptional"] = not (is_int4 and given.quant_scale)
    for rule, holds in rules.items():
        if not holds:
            raise invalid(f"a FRACTAL_NZ weight {rule}")
