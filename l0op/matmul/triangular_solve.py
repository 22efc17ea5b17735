"""TriangularSolve."""

from math import prod

from executor import DType, OpExecutor, Tensor, builtin_kernel, kernel_params, l0_op
from executor.tensor import broadcast_shapes
from l0op.elementwise.cast import cast
from l0op.elementwise.contiguous import contiguous
from l0op.elementwise.fill import broadcast_to


@l0_op("TriangularSolve")
def triangular_solve(
    b: Tensor, a: Tensor, upper: bool, adjoint: bool, unit_diagonal: bool, executor: OpExecutor
) -> Tensor:
    """The x of a @ x = b, found in double precision. The batch axes must broadcast."""
    batch = broadcast_shapes(a.shape[:-2], b.shape[:-2]) or ()
    wide = DType.COMPLEX128 if b.dtype.is_complex else DType.DOUBLE

    def spread(x: Tensor) -> Tensor:
        whole = broadcast_to(cast(x, wide, executor), (*batch, *x.shape[-2:]), executor)
        return contiguous(whole, executor)

    inputs = spread(b), spread(a)
    x = executor.alloc_tensor(inputs[0].shape, wide)
    flags = {"upper": upper, "adjoint": adjoint, "unit_diagonal": unit_diagonal}
    params = kernel_params(
        "triangular_solve_params",
        batches=prod(batch),
        size=b.shape[-2],
        columns=b.shape[-1],
        is_complex=wide.is_complex,
        **flags,
    )
    kernel = builtin_kernel("triangular_solve")
    executor.add_to_launcher_list(
        "TriangularSolve", kernel, inputs, [x], attributes=flags, params=params
    )
    return cast(x, b.dtype, executor)
