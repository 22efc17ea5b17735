"""The arguments of any version of the weight-only matmul."""

from dataclasses import dataclass

from executor import Tensor
from l0op.matmul.matrix import Matrix


@dataclass(frozen=True)
class Operands:
    """x and weight are as they are stored: the chip's rules on transposes refer to that form."""

    x: Matrix
    weight: Matrix
    scale: Tensor
    offset: Tensor | None
    quant_scale: Tensor | None
    quant_offset: Tensor | None
    bias: Tensor | None
    group_size: int
    y: Tensor

    @property
    def k(self) -> int:
        return self.x.columns

    @property
    def n(self) -> int:
        return self.weight.columns
