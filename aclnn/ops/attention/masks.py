"""FusedInferAttentionScore's shift and mask. In their layouts, D stands for the keys."""

from typing import NamedTuple

from aclnn.ops.attention import base
from executor import Tensor, checks, invalid
from l0op.attention.heads import Heads


class Corner(NamedTuple):
    """What is read of them. They may have more queries and keys."""

    batches: int
    queries: int
    keys: int


def checked_shift(shift: Tensor | None, heads: int, corner: Corner) -> tuple[Tensor, str] | None:
    if not shift:
        return None
    checks.require_rank(shift, 4, 4)
    _require_corner(shift, "BNSD", heads, corner)
    return shift, "BNSD"


def checked_mask(
    mask: Tensor | None, mode: int, decodes: bool, corner: Corner
) -> tuple[Tensor, str] | None:
    """None also where the mode's formula stands for it."""
    if not mask:
        if mode != base.DEFAULT_MASK:
            raise invalid(f"attenMaskOptional is absent, but sparseMode {mode} needs a mask")
        return None
    checks.require_rank(mask, 2, 4)
    if mode > base.ALL_MASK:
        shape = (1,) * (mask.rank - 2) + base.TRIANGLE
        checks.require_shape(mask, shape, f"the triangle that sparseMode {mode} needs")
        return None
    layout = {2: "BD" if decodes else "SD", 3: "BSD", 4: "BNSD"}[mask.rank]
    _require_corner(mask, layout, 1, corner)
    return mask, layout


def _require_corner(tensor: Tensor, layout: str, heads: int, corner: Corner) -> None:
    found = Heads.of(tensor, layout)
    batches = [corner.batches] if layout == "BD" else sorted({1, corner.batches})
    covers = found.length >= corner.queries and found.size >= corner.keys
    if found.batches not in batches or found.heads != heads or not covers:
        raise invalid(
            f"{tensor.name} has shape {list(tensor.shape)}; expected a batch of "
            f"{checks.one_of(batches)}, {heads} head(s), and at least {corner.queries} queries by "
            f"{corner.keys} keys"
        )
