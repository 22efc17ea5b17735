"""SwiGlu and GeGluV2: one half of an axis, activated, times the other."""

from executor import DType, OpExecutor, Tensor
from executor.tensor import Shape, dense_strides
from l0op.elementwise.cast import cast
from l0op.elementwise.engine import compute
from l0op.views import require_inside_storage


def halved(shape: Shape, axis: int) -> Shape:
    return (*shape[:axis], shape[axis] // 2, *shape[axis + 1 :])


def swi_glu(x: Tensor, axis: int, executor: OpExecutor) -> Tensor:
    halves = _halves(x, axis, executor)
    return compute("SwiGlu", "swi_glu", halves, executor, attributes={"dim": axis})


def ge_glu(
    x: Tensor, axis: int, executor: OpExecutor, *, uses_tanh: bool, activates_left: bool
) -> tuple[Tensor, Tensor]:
    """The product, and the activated half."""
    left, right = _halves(x, axis, executor)
    gate, value = (left, right) if activates_left else (right, left)
    gelu = compute(
        "GeGluV2",
        "gelu_tanh" if uses_tanh else "gelu_erf",
        [gate],
        executor,
        # Only FLOAT16 is rounded before the product.
        result=x.dtype if x.dtype is DType.FLOAT16 else DType.FLOAT,
        attributes={"dim": axis, "approximate": int(uses_tanh), "activate_left": activates_left},
    )
    return compute("GeGluV2", "mul", [value, gelu], executor), cast(gelu, x.dtype, executor)


def _halves(x: Tensor, axis: int, executor: OpExecutor) -> list[Tensor]:
    require_inside_storage(x)
    shape = halved(x.shape, axis)
    strides = dense_strides(x.shape) if x.is_contiguous else x.strides
    return [
        executor.create_view(x, shape, strides=strides, offset=start * strides[axis])
        for start in (0, shape[axis])
    ]
