"""The primitives. Each runs at once, unless a jit function is being traced."""

from typing import Any

from aclnn.api.dtypes import DTypeLike, as_dtype
from aclnn.api.streams import Stream
from aclnn.api.tensor import TensorLike
from aclnn.tile.program import primitive
from aclnn.tile.trace import refusing_as
from executor import DType, not_implemented
from l0op import tile
from l0op.tile import CastMode, SaturationMode
from l0op.tile.rules import require_flag


def cast(
    x: TensorLike,
    dtype: DTypeLike,
    mode: CastMode = CastMode.CAST_NONE,
    satmode: SaturationMode = SaturationMode.OFF,
    *,
    out: TensorLike | None = None,
    stream: Stream | None = None,
) -> Any:
    """x as `dtype`. By default a float truncates to an integer, which keeps its low bits."""
    dtype = as_dtype(dtype, "tile.cast")
    return primitive("tile.cast", tile.cast)(x, dtype, mode, satmode, out=out, stream=stream)


def mul(
    a: TensorLike,
    b: TensorLike | float,
    *,
    out: TensorLike | None = None,
    stream: Stream | None = None,
) -> Any:
    """a * b, for a number or a tensor b of a's dtype. Shapes broadcast as in NumPy."""
    return primitive("tile.mul", tile.mul)(a, b, out=out, stream=stream)


def abs(a: TensorLike, *, out: TensorLike | None = None, stream: Stream | None = None) -> Any:
    """The magnitude of each element."""
    return primitive("tile.abs", tile.absolute)(a, out=out, stream=stream)


def amax(
    a: TensorLike,
    dim: int = -1,
    keepdim: bool = False,
    *,
    out: TensorLike | None = None,
    stream: Stream | None = None,
) -> Any:
    """The signed maximum along `dim`; NaN if there is one."""
    return primitive("tile.amax", tile.amax)(a, dim, keepdim, out=out, stream=stream)


def amin(
    a: TensorLike,
    dim: int = -1,
    keepdim: bool = False,
    *,
    out: TensorLike | None = None,
    stream: Stream | None = None,
) -> Any:
    """The signed minimum along `dim`; NaN if there is one."""
    return primitive("tile.amin", tile.amin)(a, dim, keepdim, out=out, stream=stream)


def scalar_div_s(
    a: TensorLike,
    s: float,
    reverse_operand: bool = False,
    *,
    out: TensorLike | None = None,
    stream: Stream | None = None,
) -> Any:
    """a / s, or reversed s / a. It is a true division."""
    return primitive("tile.scalar_div_s", tile.scalar_div_s)(
        a, s, reverse_operand, out=out, stream=stream
    )


def scalar_sub_s(
    a: TensorLike,
    s: float,
    reverse_operand: bool = False,
    *,
    out: TensorLike | None = None,
    stream: Stream | None = None,
) -> Any:
    """a - s, or reversed s - a."""
    return primitive("tile.scalar_sub_s", tile.scalar_sub_s)(
        a, s, reverse_operand, out=out, stream=stream
    )


def scalar_max_s(
    a: TensorLike,
    s: float,
    reverse_operand: bool = False,
    *,
    out: TensorLike | None = None,
    stream: Stream | None = None,
) -> Any:
    """a where a > s, and else s, so NaN gives s. The flag has no effect."""
    return primitive("tile.scalar_max_s", tile.scalar_max_s)(
        a, s, reverse_operand, out=out, stream=stream
    )


def scalar_sub(
    a: TensorLike, b: TensorLike, *, out: TensorLike | None = None, stream: Stream | None = None
) -> Any:
    """a - b, for two tensors of one rank. Only b broadcasts."""
    return primitive("tile.scalar_sub", tile.scalar_sub)(a, b, out=out, stream=stream)


def scalar_div(
    a: TensorLike, b: TensorLike, *, out: TensorLike | None = None, stream: Stream | None = None
) -> Any:
    """a / b, for two tensors of one rank. Only b broadcasts."""
    return primitive("tile.scalar_div", tile.scalar_div)(a, b, out=out, stream=stream)


def matmul(
    a: TensorLike,
    b: TensorLike,
    out_dtype: DTypeLike,
    *,
    a_trans: bool = False,
    b_trans: bool = False,
    c_matrix_nz: bool = False,
    out: TensorLike | None = None,
    stream: Stream | None = None,
) -> Any:
    """a @ b, both of rank 2, 3 or 4. A flag says that its operand is stored transposed."""
    dtype = _result_dtype("tile.matmul", out_dtype, c_matrix_nz)
    return primitive("tile.matmul", tile.matmul)(
        a, b, dtype, a_trans, b_trans, out=out, stream=stream
    )


def batch_matmul(
    a: TensorLike,
    b: TensorLike,
    out_dtype: DTypeLike,
    *,
    a_trans: bool = False,
    b_trans: bool = False,
    c_matrix_nz: bool = False,
    out: TensorLike | None = None,
    stream: Stream | None = None,
) -> Any:
    """As `matmul`, but only of rank 3 or 4. Batch axes of size 1 broadcast."""
    dtype = _result_dtype("tile.batch_matmul", out_dtype, c_matrix_nz)
    return primitive("tile.batch_matmul", tile.batch_matmul)(
        a, b, dtype, a_trans, b_trans, out=out, stream=stream
    )


def _result_dtype(api: str, out_dtype: DTypeLike, c_matrix_nz: bool) -> DType:
    if c_matrix_nz is not False:
        with refusing_as(api):
            require_flag("c_matrix_nz", c_matrix_nz)
            if c_matrix_nz:
                raise not_implemented("a FRACTAL_NZ result")
    return as_dtype(out_dtype, api)
