"""Many published ranges of indices end at the extent itself, one past the last element."""

from dataclasses import dataclass, replace

import numpy as np

from aclnn.conformance.drafts.draft import Draft, Outline
from aclnn.conformance.drafts.fills import Fill
from aclnn.conformance.drafts.rules import on_atk, refused_if_null
from aclnn.reference.formats import Array
from executor import DType
from executor.tensor import Shape

_CLIPPED = "is clipped to the extent that it indexes"


@dataclass(frozen=True)
class _Clipped:
    fill: Fill
    lowest: int
    extent: int

    def __call__(self, rng: np.random.Generator, dtype: DType, shape: Shape) -> Array:
        drawn = self.fill(rng, dtype, shape)
        inside = np.clip(drawn.astype(np.int64), self.lowest, max(self.extent - 1, 0))
        return np.asarray(inside, drawn.dtype)


def _clipped(index: Outline, lowest: int, extent: int) -> Outline:
    if not index.fill or not index.dtype.is_integer:
        return index
    return replace(index, fill=_Clipped(index.fill, lowest, extent))


def _clip_index(draft: Draft) -> None:
    extents, dim = draft.tensor("self").shape or (1,), draft.arguments["dim"]
    if isinstance(dim, int) and -len(extents) <= dim < len(extents):
        draft.repair(
            "index", _clipped(draft.tensor("index"), -extents[dim], extents[dim]), _CLIPPED
        )


def _clip_indices(draft: Draft) -> None:
    items, extents = draft.arguments["indices"] or (), draft.tensor("selfRef").shape
    clipped = [item and _clipped(item, -n, n) for item, n in zip(items, extents, strict=False)]
    draft.repair("indices", (*clipped, *items[len(clipped) :]), _CLIPPED)


def _clip_classes(draft: Draft) -> None:
    classes = draft.arguments["numClasses"] or 0
    draft.repair("self", _clipped(draft.tensor("self"), 0, classes), _CLIPPED)


on_atk("aclnnGather", refused_if_null("index"))
on_atk("aclnnGather aclnnScatter aclnnScatterAdd aclnnScatterValue", _clip_index)
on_atk("aclnnIndexPutImpl", _clip_indices)
on_atk("aclnnOneHot", _clip_classes)
