"""What the operators on one tensor of planes share."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from aclnn.ops.convolution import geometry
from aclnn.ops.family import Family, listed
from aclnn.ops.refusals import require_same_format
from executor import FLOATS, Chip, OpExecutor, Output, Tensor, checks, invalid, reads, writes
from executor.chips import DTypesByChip
from l0op import view_copy
from l0op.convolution.windows import Windows


class Pool(Family):
    """`out` is like `self`, with one element for each window over the last two axes."""

    accepts: ClassVar[DTypesByChip] = listed(*FLOATS)

    x: Annotated[Tensor, reads(name="self")]
    out: Annotated[Tensor, writes()]

    def axes(self, chip: Chip) -> Sequence[Windows]:
        """Checks the attributes that it reads."""
        raise NotImplementedError

    def pool(self, axes: Sequence[Windows], executor: OpExecutor) -> Tensor:
        raise NotImplementedError

    def check(self, chip: Chip) -> None:
        x = self.x
        checks.require_dtype(x, self.accepts[chip])
        checks.require_same_dtype(self.out, x)
        shape = self.infer_outputs(chip)[0].shape
        checks.require_plain_format(x)
        if self.needs_format_tags:
            geometry.require_tag(x, [geometry.TAGS[x.rank]])
        require_same_format(self.out, x)
        checks.require_shape(self.out, shape, "one element for each window")

    def infer_outputs(self, chip: Chip) -> list[Output]:
        geometry.require_planes(self.x)
        shape = *self.x.shape[:-2], *(axis.results for axis in self.axes(chip))
        return [Output(self.x.dtype, shape, self.x.format)]

    def plan(self, executor: OpExecutor) -> None:
        if not self.out.is_empty:
            view_copy(self.pool(self.axes(executor.chip), executor), self.out, executor)


def require_half_padding(name: str, padding: Sequence[int], kernel: Sequence[int]) -> None:
    if any(2 * pad > size for pad, size in zip(padding, kernel, strict=True)):
        raise invalid(
            f"{name} is {list(padding)}; expected at most half the kernel, {list(kernel)}"
        )
