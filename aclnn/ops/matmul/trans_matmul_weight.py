"""aclnnTransMatmulWeight, and the two functions that say how much room it needs."""

from collections.abc import Sequence
from dataclasses import replace
from math import prod
from typing import Annotated

import aclnn.api.tensor
import l0op
from aclnn.api.calls import call, query
from aclnn.api.dtypes import DTypeLike
from aclnn.api.outputs import new_bytes
from aclnn.api.streams import Stream
from aclnn.api.tensor import TensorLike, require_tensor
from aclnn.ops.refusals import MAX_RANK
from executor import (
    Chip,
    DataType,
    DType,
    Format,
    IntArray,
    OpExecutor,
    Query,
    Spec,
    Tensor,
    by_chip,
    checks,
    invalid,
    updates,
)
from executor.dtypes import HALVES
from executor.fractal_nz import blocked_shape
from executor.plan import LARGEST_SIZE
from executor.tensor import Shape

__all__ = [
    "aclnnCalculateMatmulWeightSize",
    "aclnnCalculateMatmulWeightSizeV2",
    "trans_matmul_weight",
]

_HEADER = "aclnn_trans_matmul_weight.h"
_ALL = (*HALVES, DType.INT8, DType.UINT8, DType.FLOAT8_E4M3FN, DType.HIFLOAT8)
WEIGHTS = by_chip(a950=_ALL, a2=_ALL, a310p=(DType.FLOAT16, DType.INT8))


def _stored_shape(shape: Shape, dtype: DType) -> Shape:
    return blocked_shape(shape, 16 if dtype in HALVES else 32)


def _highest_rank(chip: Chip) -> int:
    return 6 if chip is Chip.A2 else 2


def _weight_size(shape: Shape, dtype: DType, highest_rank: int, smallest: int) -> list[int]:
    if not 2 <= len(shape) <= highest_rank:
        expected = "2" if highest_rank == 2 else f"2 to {highest_rank}"
        raise invalid(f"tensorShape {list(shape)} has {len(shape)} sizes; expected {expected}")
    if min(shape) < smallest:
        raise invalid(f"tensorShape is {list(shape)}; expected no size below {smallest}")
    size = prod(_stored_shape(shape, dtype))
    if size > LARGEST_SIZE:
        raise invalid(f"the size of tensorShape {list(shape)} overflows")
    return [size]


class CalculateMatmulWeightSize(Query):
    """The elements that a FLOAT16 weight of this shape takes as FRACTAL_NZ."""

    api = "aclnnCalculateMatmulWeightSize"
    header = _HEADER

    tensor_shape: IntArray

    def answer(self, chip: Chip) -> Sequence[int]:
        return _weight_size(self.tensor_shape, DType.FLOAT16, _highest_rank(chip), smallest=0)


class CalculateMatmulWeightSizeV2(Query):
    """The elements that a weight of this shape and dtype takes as FRACTAL_NZ."""

    api = "aclnnCalculateMatmulWeightSizeV2"
    header = _HEADER

    tensor_shape: IntArray
    data_type: DataType

    def answer(self, chip: Chip) -> Sequence[int]:
        return _weight_size(self.tensor_shape, self.data_type, 6, smallest=1)


class TransMatmulWeight(Spec):
    """Converts an ND weight to FRACTAL_NZ in place. Its memory must have the padded size."""

    api = "aclnnTransMatmulWeight"
    header = _HEADER
    takes_blocked_formats = True

    mm_weight_ref: Annotated[Tensor, updates(WEIGHTS)]

    def check(self, chip: Chip) -> None:
        weight = self.mm_weight_ref
        checks.require_dtype(weight, WEIGHTS[chip])
        if weight.storage_format is not Format.ND:
            hint = ", so it has been converted already" * weight.storage_format.is_nz
            raise invalid(f"mmWeightRef has format {weight.storage_format}{hint}; expected ND")
        if weight.is_empty:
            checks.require_rank(weight, 0, MAX_RANK)
        else:
            checks.require_rank(weight, 2, 6 if weight.dtype is DType.INT8 else _highest_rank(chip))

    def plan(self, executor: OpExecutor) -> None:
        weight = self.mm_weight_ref
        if weight.is_empty:
            return
        if not weight.is_contiguous:
            executor.warn(
                "strided-weight",
                f"{weight} keeps its strides, which will not describe its blocks, so a matmul may "
                "misread it; make it dense first, with aclnnPermute",
            )
        blocks = l0op.trans_data(l0op.contiguous(weight, executor), Format.FRACTAL_NZ, executor)
        converted = executor.retag(
            weight, storage_format=Format.FRACTAL_NZ, storage_shape=blocks.storage_shape
        )
        l0op.tensor_move(blocks, converted, executor)


def aclnnCalculateMatmulWeightSize(tensorShape: Sequence[int]) -> int:
    """The elements that a float16 weight of this shape takes as FRACTAL_NZ."""
    return query("aclnnCalculateMatmulWeightSize", tensorShape)[0]


def aclnnCalculateMatmulWeightSizeV2(tensorShape: Sequence[int], dataType: DTypeLike) -> int:
    """The elements that a weight of this shape and dtype takes as FRACTAL_NZ."""
    return query("aclnnCalculateMatmulWeightSizeV2", tensorShape, dataType)[0]


def trans_matmul_weight(
    weight: TensorLike, *, stream: Stream | None = None
) -> aclnn.api.tensor.Tensor:
    """A FRACTAL_NZ copy of `weight`, by aclnnTransMatmulWeight, which every chip has."""
    view = require_tensor("aclnnTransMatmulWeight", "weight", weight)
    dtype, shape = view.dtype, view.shape
    stored = _stored_shape(shape, dtype) if len(shape) >= 2 else shape
    buffer = new_bytes("aclnnTransMatmulWeight", dtype, stored)
    copy = aclnn.api.tensor.Tensor.from_buffer(buffer, dtype, shape)
    # Phase 1 alone, so that a weight which is refused is not copied first.
    query("aclnnTransMatmulWeight", replace(copy, storage_format=view.storage_format))
    call("aclnnPermute", (weight, tuple(range(len(shape))), copy), stream)
    call("aclnnTransMatmulWeight", (copy,), stream)
    return replace(copy, storage_format=Format.FRACTAL_NZ, storage_shape=stored)
