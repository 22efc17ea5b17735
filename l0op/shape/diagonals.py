"""Tril, Triu and Eye. Each writes any view y of the result's shape."""

from executor import DType, OpExecutor, Scalar, Tensor, builtin_kernel, kernel_params, l0_op
from l0op.elementwise.engine import compute_into, copy_into
from l0op.views import window

# Shorter rows are quicker to mask than to copy and clear one by one.
_LONG_ROW = 64


@l0_op("Tril")
def tril(x: Tensor, diagonal: int, y: Tensor, executor: OpExecutor) -> None:
    _triangle("Tril", x, diagonal + 1, True, y, executor)


@l0_op("Triu")
def triu(x: Tensor, diagonal: int, y: Tensor, executor: OpExecutor) -> None:
    _triangle("Triu", x, diagonal, False, y, executor)


@l0_op("Eye")
def eye(y: Tensor, executor: OpExecutor) -> None:
    size = min(y.shape)
    diagonal = executor.create_view(y, (size,), strides=(sum(y.strides) if size > 1 else 1,))
    for value, part in (0, y), (1, diagonal):
        copy_into("Eye", Scalar.of(value).to(y.dtype), part, executor, {"value": value})


def _triangle(
    op_type: str, x: Tensor, border: int, keeps_left: bool, y: Tensor, executor: OpExecutor
) -> None:
    rows, columns = x.shape[-2:]
    if columns < _LONG_ROW or not (x.is_contiguous and y.is_contiguous):
        _mask(op_type, x, border, (-1, 0) if keeps_left else (0, -1), y, executor)
        return
    params = kernel_params(
        "triangle_params",
        matrices=x.count // (rows * columns),
        rows=rows,
        columns=columns,
        element_size=x.dtype.bits // 8,
        border=min(max(border, -rows), columns),
        keeps_left=keeps_left,
    )
    kernel = builtin_kernel("triangle")
    executor.add_to_launcher_list(op_type, kernel, [x], [y], params=params, in_place=True)


def _mask(
    op_type: str, x: Tensor, border: int, masks: tuple[int, int], y: Tensor, executor: OpExecutor
) -> None:
    """Ands the bits of x with masks[0] on the diagonals below `border`, and masks[1] on the rest.

    One mask for each diagonal is enough: every row sees them one place further to the right.
    """
    rows, columns = x.shape[-2:]
    bits = DType[f"INT{x.dtype.bits}"]
    diagonals = range(rows + columns - 1)
    by_diagonal = executor.alloc_tensor((len(diagonals),), bits)
    cut = max(border + rows - 1, 0)
    for mask, part in zip(masks, (diagonals[:cut], diagonals[cut:]), strict=True):
        copy_into("Fill", Scalar(bits, mask), window(by_diagonal, 0, part, executor), executor)
    matrix = executor.create_view(by_diagonal, (rows, columns), strides=(-1, 1), offset=rows - 1)
    x, y = (executor.create_view(t, t.shape, strides=t.strides, dtype=bits) for t in (x, y))
    compute_into(op_type, "bitwise_and", [x, matrix], y, executor, dtype=bits)
