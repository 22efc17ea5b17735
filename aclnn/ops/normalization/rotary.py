"""aclnnRotaryPositionEmbedding."""

from collections.abc import Sequence
from typing import Annotated

from aclnn.ops.normalization.base import Normalization, require_one_dtype
from aclnn.ops.refusals import refusing_with
from aclnn.ops.steps import deliver
from executor import Chip, Int64, OpExecutor, Output, Tensor, checks, invalid, reads, writes
from executor.status import INNER_NULLPTR
from l0op.normalization.rotary import rotary_position_embedding

_HALF, _QUARTER = 0, 2
_LONGEST, _LONGEST_HALVES_BEFORE_950 = 1024, 896


class RotaryPositionEmbedding(Normalization):
    """out = x * cos + turned(x) * sin, where `mode` says which elements of a row are pairs."""

    api = "aclnnRotaryPositionEmbedding"

    x: Annotated[Tensor, reads()]
    cos: Annotated[Tensor, reads()]
    sin: Annotated[Tensor, reads()]
    mode: Int64
    out: Annotated[Tensor, writes()]

    def check(self, chip: Chip) -> None:
        with refusing_with(INNER_NULLPTR):
            require_one_dtype(chip, self.x, self.cos, self.sin, self.out)
            checks.require_rank(self.x, 3 if chip is Chip.A950 else 4, 4)
            checks.require_listed("mode", self.mode, range(4 if chip is Chip.A950 else 2))
            checks.require_same_shape(self.out, self.x)
            checks.require_same_shape(self.sin, self.cos)
            self._check_cos()
            self._check_length(chip)

    def _check_cos(self) -> None:
        x, cos = self.x, self.cos
        broadcasts = all(n in (1, full) for n, full in zip(cos.shape, x.shape, strict=False))
        if cos.rank != x.rank or cos.shape[-1] != x.shape[-1] or not broadcasts:
            raise invalid(
                f"cos has shape {list(cos.shape)}; expected x's {list(x.shape)}, where any size "
                "but the last may be 1"
            )

    def _check_length(self, chip: Chip) -> None:
        length, multiple = self.x.shape[-1], 4 if self.mode == _QUARTER else 2
        is_short = chip is not Chip.A950 and self.mode == _HALF
        longest = _LONGEST_HALVES_BEFORE_950 if is_short else _LONGEST
        if length % multiple or length > longest:
            raise invalid(
                f"the last size of x is {length}; expected a multiple of {multiple} up to {longest}"
            )

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(self.x.dtype, self.x.shape)]

    def plan(self, executor: OpExecutor) -> None:
        if self.x.is_empty:
            return
        y = rotary_position_embedding(self.x, self.cos, self.sin, self.mode, self.out, executor)
        if y is not self.out:
            deliver(y, self.out, executor)
