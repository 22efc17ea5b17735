"""Matrix: an operand of a matmul, which may be stored transposed."""

from dataclasses import dataclass, replace

from executor import DType, Format, Tensor
from executor.fractal_nz import block_width, blocked_shape
from executor.tensor import Shape, is_dense


@dataclass(frozen=True)
class Matrix:
    """A batch of matrices, and whether the product takes each of them transposed."""

    tensor: Tensor
    transposed: bool = False

    @property
    def batch(self) -> Shape:
        return self.tensor.shape[:-2]

    @property
    def rows(self) -> int:
        return self.tensor.shape[-1 if self.transposed else -2]

    @property
    def columns(self) -> int:
        return self.tensor.shape[-2 if self.transposed else -1]

    @property
    def is_nz(self) -> bool:
        return self.tensor.storage_format is Format.FRACTAL_NZ

    @property
    def nz_shape(self) -> Shape:
        """The storage shape that FRACTAL_NZ gives 8-bit matrices of this shape."""
        return blocked_shape(self.tensor.shape, block_width(DType.INT8))

    def swapped(self) -> "Matrix":
        """The same operand, through a view with its last two axes exchanged."""
        shape, strides = ((*s[:-2], s[-1], s[-2]) for s in (self.tensor.shape, self.tensor.strides))
        return Matrix(replace(self.tensor, shape=shape, strides=strides), not self.transposed)

    def as_multiplied(self) -> Tensor:
        """A view of shape (batch.., rows, columns)."""
        return self.swapped().tensor if self.transposed else self.tensor

    def as_stored(self) -> "Matrix":
        """A transposed view of dense matrices becomes those matrices, so that it needs no copy."""
        swapped = self.swapped()
        shape, strides = swapped.tensor.shape, swapped.tensor.strides
        is_view = strides[-2:] == (shape[-1], 1) and shape[-2:] != (1, 1)
        return swapped if is_view and is_dense(shape, strides) else self
