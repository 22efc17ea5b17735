"""Sort and TopKV2. Both are stable, put NaN above everything, and give values and INT64 indices."""

from executor import DType, OpExecutor, Tensor, builtin_kernel, kernel_params, l0_op
from kernels_c import lib
from l0op.elementwise.contiguous import contiguous
from l0op.reduction.walk import plan_walk

#: Candidates beyond k that make it worth sorting them to raise the bar.
_SPARE_CANDIDATES = 128


@l0_op("Sort")
def sort(x: Tensor, axis: int, descending: bool, executor: OpExecutor) -> tuple[Tensor, Tensor]:
    return _first("Sort", x, x.shape[axis] if x.shape else 1, axis, descending, executor)


@l0_op("TopKV2")
def topk(
    x: Tensor, k: int, axis: int, largest: bool, executor: OpExecutor
) -> tuple[Tensor, Tensor]:
    return _first("TopKV2", x, k, axis, largest, executor)


def _first(
    op_type: str, x: Tensor, k: int, axis: int, descending: bool, executor: OpExecutor
) -> tuple[Tensor, Tensor]:
    if x.rank > lib.WALK_MAX_RANK:
        x = contiguous(x, executor)
    shape = [k if a == axis else size for a, size in enumerate(x.shape)]
    values = executor.alloc_tensor(shape, x.dtype)
    indices = executor.alloc_tensor(shape, DType.INT64)
    walk = plan_walk(x, [axis], values.strides, along=True)
    capacity = min(walk.steps, 2 * k + _SPARE_CANDIDATES)
    room = walk.groups, 2 * capacity, lib.SORT_ENTRY_BYTES
    params = kernel_params(
        "sort_params", walk=walk, k=k, capacity=capacity, dtype=x.dtype, descending=descending
    )
    executor.add_to_launcher_list(
        op_type,
        builtin_kernel("sort"),
        [x],
        [values, indices],
        attributes={"axis": axis, "k": k, "descending": descending},
        params=params,
        scratch=[executor.alloc_tensor(room, DType.UINT8)] * (capacity > lib.SORT_LOCAL_ENTRIES),
    )
    return values, indices
