"""APIs that only exist in place: fills and copy."""

from typing import Annotated, ClassVar

import l0op
from aclnn.ops import promotion
from aclnn.ops.dtypes import BASIC, BOOL, I8, I32, I64, NUMBERS, U8, U16
from aclnn.ops.elementwise.base import Operand, converted
from aclnn.ops.family import CONST_SELF_REF, Family, listed
from aclnn.ops.refusals import MAX_RANK, require_broadcasts_to
from aclnn.ops.steps import dense_as
from executor import (
    FLOAT4S,
    FLOAT8S,
    FLOATS,
    Chip,
    DType,
    OpExecutor,
    Scalar,
    Tensor,
    checks,
    invalid,
    late_failure,
    reads,
    updates,
)
from executor.chips import DTypesByChip
from executor.dtypes import WIDE_UNSIGNED
from l0op.elementwise import operations as ops
from l0op.elementwise.fill import broadcast_to, fill


class Overwriting(Family):
    """selfRef = contents()."""

    accepts: ClassVar[DTypesByChip]
    allows_in_place = True

    x: Annotated[Tensor, updates(name="selfRef")]

    def contents(self, executor: OpExecutor) -> Tensor:
        raise NotImplementedError

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.x, self.accepts[chip])
        checks.require_rank(self.x, 0, MAX_RANK)

    def plan(self, executor: OpExecutor) -> None:
        if not self.x.is_empty:
            l0op.view_copy(self.contents(executor), self.x, executor)


class InplaceZero(Overwriting):
    """selfRef = 0."""

    api = "aclnnInplaceZero"
    header = "aclnn_zero.h"
    accepts = listed(*NUMBERS, U16, a950=(*FLOAT8S, *FLOAT4S))

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.x, self.accepts[chip])

    def contents(self, executor: OpExecutor) -> Tensor:
        dtype = self.x.dtype
        if dtype.bits >= 16:
            return fill(self.x.shape, Scalar.of(0).to(dtype), executor, "ZerosLike")
        # No scalar has an 8-bit or 4-bit float dtype, but their zeros are zero bytes.
        zeros = fill((dtype.bytes_for(self.x.count),), Scalar(U8, 0), executor, "ZerosLike")
        return executor.create_view(zeros, self.x.shape, dtype=dtype)


class InplaceOne(Overwriting):
    """selfRef = 1."""

    api = "aclnnInplaceOne"
    header = "aclnn_ones.h"
    spelled = {"x": CONST_SELF_REF}
    accepts = listed(*BASIC)

    def contents(self, executor: OpExecutor) -> Tensor:
        return fill(self.x.shape, Scalar.of(1).to(self.x.dtype), executor, "OnesLike")


class InplaceFillScalar(Overwriting):
    """selfRef = value."""

    api = "aclnnInplaceFillScalar"
    header = "aclnn_fill_scalar.h"
    accepts = listed(*NUMBERS, a950=WIDE_UNSIGNED, a2=WIDE_UNSIGNED)

    value: Scalar

    def check(self, chip: Chip) -> None:
        super().check(chip)
        promotion.common(self.x.dtype, self.value.dtype)

    def contents(self, executor: OpExecutor) -> Tensor:
        return fill(self.x.shape, self.value.to(self.x.dtype), executor)


class InplaceFillTensor(Overwriting):
    """selfRef = the one element of value."""

    api = "aclnnInplaceFillTensor"
    header = "aclnn_fill_tensor.h"
    accepts = listed(*NUMBERS)

    value: Annotated[Tensor, reads()]

    def check(self, chip: Chip) -> None:
        super().check(chip)
        if self.value.shape not in ((), (1,)):
            raise invalid(f"value has shape {list(self.value.shape)}; expected [] or [1]")

    def contents(self, executor: OpExecutor) -> Tensor:
        value = executor.create_view(l0op.cast(self.value, self.x.dtype, executor), ())
        return fill(self.x.shape, value, executor)


class MaskedFill(Overwriting):
    accepts = listed(*FLOATS, I8, I32, I64, BOOL)

    mask: Annotated[Tensor, reads(listed(BOOL))]

    def check(self, chip: Chip) -> None:
        super().check(chip)
        checks.require_dtype(self.mask, (BOOL,))
        require_broadcasts_to(self.mask, self.x)

    def filled_with(self, value: Operand, executor: OpExecutor) -> Tensor:
        x, mask = l0op.contiguous(self.x, executor), l0op.contiguous(self.mask, executor)
        value = converted(value, x.dtype, executor)
        return ops.masked_fill(mask, value, x, executor, dtype=x.dtype)


class InplaceMaskedFillScalar(MaskedFill):
    """selfRef = value, where mask is true."""

    api = "aclnnInplaceMaskedFillScalar"
    header = "aclnn_masked_fill_scalar.h"

    value: Scalar

    def contents(self, executor: OpExecutor) -> Tensor:
        return self.filled_with(self.value, executor)


class InplaceMaskedFillTensor(MaskedFill):
    """selfRef = value, a tensor of rank 0, where mask is true."""

    api = "aclnnInplaceMaskedFillTensor"
    header = "aclnn_masked_fill_tensor.h"

    value: Annotated[Tensor, reads()]

    def check(self, chip: Chip) -> None:
        super().check(chip)
        checks.require_dtype(self.value, self.accepts[chip])
        checks.require_rank(self.value, 0, 0)

    def contents(self, executor: OpExecutor) -> Tensor:
        return self.filled_with(self.value, executor)


class InplaceCopy(Overwriting):
    """selfRef = src, cast and broadcast."""

    api = "aclnnInplaceCopy"
    header = "aclnn_copy.h"
    accepts = listed(*NUMBERS, *WIDE_UNSIGNED, *FLOAT8S, DType.FLOAT8_E8M0)

    src: Annotated[Tensor, reads()]

    def check(self, chip: Chip) -> None:
        super().check(chip)
        checks.require_dtype(self.src, self.accepts[chip])
        require_broadcasts_to(self.src, self.x)

    def contents(self, executor: OpExecutor) -> Tensor:
        dtypes = {self.src.dtype, self.x.dtype}
        if len(dtypes) > 1 and dtypes & {*FLOAT8S} and executor.chip is not Chip.A950:
            raise late_failure(
                f"{executor.chip} has no cast from {self.src.dtype} to {self.x.dtype}; it copies "
                "8-bit floats only to their own dtype"
            )
        src = dense_as(self.src, self.x.dtype, executor)
        return broadcast_to(src, self.x.shape, executor)
