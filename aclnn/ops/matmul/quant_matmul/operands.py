"""The arguments of any version of the quantized matmul, under V5's names."""

from dataclasses import dataclass

from executor import Tensor
from l0op.matmul.matrix import Matrix


@dataclass(frozen=True)
class Operands:
    """x1 and x2 are as they are stored: the chip's rules on transposes refer to that form."""

    x1: Matrix
    x2: Matrix
    x1_scale: Tensor | None
    x2_scale: Tensor
    x2_offset: Tensor | None
    bias: Tensor | None
    out: Tensor
    y_scale: Tensor | None
    y_offset: Tensor | None
    #: The caller's own flags, which the scales of groups follow.
    transpose_x1: bool
    transpose_x2: bool
    group_size: int

    @property
    def m(self) -> int:
        return self.x1.rows

    @property
    def k(self) -> int:
        return self.x1.columns

    @property
    def n(self) -> int:
        return self.x2.columns

    @property
    def groups(self) -> tuple[int, int, int]:
        """The sizes of a group along m, n and k."""
        return self.group_size >> 32, self.group_size >> 16 & 0xFFFF, self.group_size & 0xFFFF
