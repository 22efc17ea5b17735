"""aclnn.weight_quant_matmul."""

from math import prod
from typing import Any

from aclnn.api.apply import call_with_output, fill_outputs
from aclnn.api.calls import call
from aclnn.api.dtypes import DTypeLike
from aclnn.api.habits import as_factors, as_offsets, reshaped
from aclnn.api.outputs import dtype_of, prepare_output, shape_of
from aclnn.api.settings import current_chip
from aclnn.api.streams import Stream
from aclnn.api.tensor import Tensor, TensorLike, require_tensor
from aclnn.ops.matmul.quant_matmul.one_call import codes_as, swapped, with_folded_rows
from executor import Chip, DType
from executor.dtypes import HALVES

__all__ = ["weight_quant_matmul"]


def weight_quant_matmul(
    x: TensorLike,
    weight: TensorLike,
    scale: TensorLike,
    offset: TensorLike | None = None,
    bias: TensorLike | None = None,
    group_size: int = 0,
    *,
    weight_dtype: DTypeLike | None = None,
    out: TensorLike | None = None,
    stream: Stream | None = None,
) -> Any:
    """aclnnWeightQuantBatchMatmulV2 in one call: x @ ((weight + offset) * scale) + bias.

    x is (..., k), and weight is (k, n) or the `.T` of an (n, k) one; an int32 weight holds eight
    int4 in each element. With a `group_size`, scale is (groups, n).
    `weight_dtype` names the hifloat8 or fp4 codes that a uint8 weight holds.
    """
    is_nz = isinstance(weight, Tensor) and weight.storage_format.is_nz
    is_nz_api = is_nz and current_chip() is Chip.A950
    api = "aclnnWeightQuantBatchMatmul" + ("Nz" if is_nz_api else "V2")
    dtype = found if (found := dtype_of(x)) in HALVES else DType.FLOAT16
    scale = as_factors(api, "antiquantScale", scale, stream, dtype)
    offset = as_offsets(api, "antiquantOffsetOptional", offset, scale, stream, dtype)
    bias_dtype = dtype if dtype is DType.FLOAT16 else DType.FLOAT
    bias = as_factors(api, "biasOptional", bias, stream, bias_dtype)
    weight = codes_as(api, "weight", weight, weight_dtype)
    if group_size and current_chip() is Chip.A950:
        scale, offset = (_laid_out_as(api, weight, each, stream) for each in (scale, offset))
    values = [x, weight, scale, offset, None, None, bias, group_size, None]
    if len(shape := shape_of(x)) not in (0, 2) and len(shape_of(weight)) == 2:
        # The chips take only matrices.
        values[0] = reshaped(api, "x", x, (prod(shape[:-1]), shape[-1]), stream)
        out, _ = prepare_output(api, out, x, dtype, (*shape[:-1], _columns(api, values)))
        values[-1] = with_folded_rows(api, require_tensor(api, "y", out), shape[:-1])
    else:
        (out,) = fill_outputs(api, values, x, () if out is None else (out,))
    call(api, tuple(values), stream)
    return out


def _laid_out_as(api: str, weight: TensorLike, factors: TensorLike, stream: Stream | None) -> Any:
    """The chip wants the factors of groups transposed exactly when the weight is."""
    if dtype_of(factors) not in HALVES or {len(shape_of(weight)), len(shape_of(factors))} != {2}:
        return factors
    views = (require_tensor(api, "weight", each) for each in (weight, factors))
    wanted, found = (view.strides[0] == 1 != view.strides[1] for view in views)
    if wanted == found or 1 in shape_of(factors):
        return factors
    copy = call_with_output("aclnnPermute", (factors, (1, 0) if wanted else (0, 1)), None, stream)
    return swapped(require_tensor(api, "antiquantScale", copy)) if wanted else copy


def _columns(api: str, values: list[Any]) -> int:
    """n, which a packed weight does not show."""
    no_rows = values[0]._replace(shape=(0, values[0].shape[1]))
    (empty,) = fill_outputs(api, [no_rows, *values[1:]], None)
    return shape_of(empty)[1]
