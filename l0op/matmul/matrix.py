"""Matrix: an operand of a matmul, which may be stored transposed."""

from dataclasses import dataclass

from executor import DType, Format, Tensor
from executor.fractal_nz import block_width, blocked_shape
from executor.tensor import Shape, is_dense

#: As a quantized operand, each element of these dtypes is eight 4-bit codes of the inner axis.
CARRIED = {DType.INT32: DType.INT4, DType.FLOAT: DType.FLOAT4_E2M1}


@dataclass(frozen=True)
class Matrix:
    """A batch of matrices, and whether the product takes each of them transposed."""

    tensor: Tensor
    transposed: bool = False
    is_carrier: bool = False
    #: FRACTAL_NZ's C0, in elements, if it is not the usual one.
    width: int = 0

    @classmethod
    def of_codes(cls, tensor: Tensor, transposed: bool = False, width: int = 0) -> "Matrix":
        """A quantized operand, as it is stored."""
        return cls(tensor, transposed, tensor.dtype in CARRIED, width).as_stored()

    def __str__(self) -> str:
        return f"{self.tensor}{' transposed' * self.transposed}"

    @property
    def dtype(self) -> DType:
        return CARRIED[self.tensor.dtype] if self.is_carrier else self.tensor.dtype

    @property
    def batch(self) -> Shape:
        return self.tensor.shape[:-2]

    @property
    def inner(self) -> int:
        return self.tensor.shape[-1] * (8 if self.is_carrier else 1)

    @property
    def rows(self) -> int:
        return self.inner if self.transposed else self.tensor.shape[-2]

    @property
    def columns(self) -> int:
        return self.tensor.shape[-2] if self.transposed else self.inner

    @property
    def is_nz(self) -> bool:
        return self.tensor.storage_format is Format.FRACTAL_NZ

    @property
    def block_width(self) -> int:
        return self.width or block_width(self.dtype)

    @property
    def nz_shape(self) -> Shape:
        """The storage shape that FRACTAL_NZ gives this tensor."""
        return blocked_shape(self.tensor.shape, self.block_width // (8 if self.is_carrier else 1))

    def swapped(self) -> "Matrix":
        """The same operand, through a view with its last two axes exchanged."""
        shape, strides = ((*s[:-2], s[-1], s[-2]) for s in (self.tensor.shape, self.tensor.strides))
        tensor = self.tensor.viewed(shape, strides)
        return Matrix(tensor, not self.transposed, self.is_carrier, self.width)

    def as_multiplied(self) -> Tensor:
        """A view of shape (batch.., rows, columns)."""
        return self.swapped().tensor if self.transposed else self.tensor

    def as_stored(self) -> "Matrix":
        """A transposed view of dense matrices becomes those matrices, so that it needs no copy."""
        return self.swapped() if is_transposed_view(self.tensor) else self


def is_transposed_view(tensor: Tensor) -> bool:
    """Whether it is dense once its last two axes are exchanged."""
    if tensor.rank < 2:
        return False
    *batch, rows, columns = tensor.shape
    return (
        tensor.strides[-2:] == (1, rows)
        and (rows, columns) != (1, 1)
        and is_dense((*batch, columns, rows), (*tensor.strides[:-2], rows, 1))
    )
