"""aclnnInplaceMaskedScatter."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

import l0op
from aclnn.ops.dtypes import BASIC
from aclnn.ops.family import Family, listed
from aclnn.ops.indexing.base import require_ranks
from aclnn.ops.refusals import require_broadcasts_to
from aclnn.ops.steps import dense_as
from executor import Chip, DType, OpExecutor, Output, Scalar, Tensor, checks, reads, updates
from l0op.elementwise import operations as ops
from l0op.elementwise.fill import broadcast_to
from l0op.indexing.gather import gather
from l0op.indexing.selection import Lookup, Selection
from l0op.reduction.cumsum import cumsum

_ELEMENTS, _MASKS = listed(*BASIC), listed(DType.BOOL, DType.UINT8)


class InplaceMaskedScatter(Family):
    """Where mask is true, selfRef takes the elements of source, one after another."""

    api = "aclnnInplaceMaskedScatter"
    header = "aclnn_masked_scatter.h"
    accepts = _ELEMENTS

    self_ref: Annotated[Tensor, updates()]
    mask: Annotated[Tensor, reads(_MASKS)]
    source: Annotated[Tensor, reads()]

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return []

    def check(self, chip: Chip) -> None:
        x = self.self_ref
        checks.require_dtype(x, _ELEMENTS[chip])
        checks.require_dtype(self.mask, _MASKS[chip])
        checks.require_same_dtype(self.source, x)
        require_ranks(x, self.mask, self.source)
        require_broadcasts_to(self.mask, x)

    def plan(self, executor: OpExecutor) -> None:
        x, line = self.self_ref, (self.self_ref.count,)
        if x.is_empty or self.source.is_empty:
            return
        mask = dense_as(self.mask, DType.BOOL, executor)
        mask = executor.create_view(broadcast_to(mask, x.shape, executor), line)
        earlier = cumsum(l0op.cast(mask, DType.INT64, executor), 0, True, False, executor)
        places = ops.select(mask, earlier, Scalar(DType.INT64, 0), executor, dtype=DType.INT64)
        lookup = Lookup(0, replace(places, name="the count of mask"), line, wraps=False)
        source = executor.create_view(l0op.contiguous(self.source, executor), (self.source.count,))
        taken = executor.alloc_tensor(line, x.dtype)
        gather("Gather", source, Selection(line, (None,), (lookup,)), taken, executor)
        mask, taken = (executor.create_view(each, x.shape) for each in (mask, taken))
        result = ops.select(mask, taken, l0op.contiguous(x, executor), executor, dtype=x.dtype)
        l0op.view_copy(result, x, executor)
