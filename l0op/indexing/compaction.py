"""NonZero and MaskedSelectV3. Each writes densely, and returns a tensor that holds the count."""

from collections.abc import Mapping

from executor import DType, OpExecutor, Tensor, builtin_kernel, kernel_params, l0_op
from executor.tensor import Shape
from kernels_c import lib
from l0op.elementwise.engine import copy_into


@l0_op("NonZero")
def nonzero(x: Tensor, y: Tensor, transposes: bool, executor: OpExecutor) -> Tensor:
    """The coordinates of x's nonzero elements, as [count, rank] or transposed."""
    mask = _mask(x, x.shape, executor)
    return _compact("NonZero", mask, None, y, transposes, executor)


@l0_op("MaskedSelectV3")
def masked_select(x: Tensor, mask: Tensor, shape: Shape, y: Tensor, executor: OpExecutor) -> Tensor:
    """x and mask broadcast to `shape`, and x is cast to y's dtype."""
    elements = _dense(x, shape, y.dtype, executor)
    return _compact("MaskedSelectV3", _mask(mask, shape, executor), elements, y, False, executor)


def mask_coordinates(
    masks: Mapping[int, Tensor], length: int | None, executor: OpExecutor
) -> dict[int, list[Tensor]]:
    """For each mask, by its place in the list of indices, an index tensor for each of its axes.

    The masks must select `length` elements, or one. With no length they need only agree, and the
    tensors end in -1s.
    """
    room = max(mask.count for mask in masks.values()) if length is None else length
    operands, coordinates = [], {}
    for item, mask in masks.items():
        rows = executor.alloc_tensor((max(room, mask.count), mask.rank), DType.INT64)
        operands += [nonzero(mask, rows, False, executor), rows]
        coordinates[item] = [
            executor.create_view(rows, (room,), strides=(mask.rank,), offset=axis)
            for axis in range(mask.rank)
        ]
    params = kernel_params(
        "mask_broadcast_params",
        mask_count=len(masks),
        ranks=[mask.rank for mask in masks.values()],
        items=list(masks),
        length=room,
        is_exact=length is not None,
    )
    executor.add_to_launcher_list(
        "BroadcastMasks", builtin_kernel("broadcast_masks"), operands, operands[1::2], params=params
    )
    return coordinates


def _dense(x: Tensor, shape: Shape, dtype: DType, executor: OpExecutor) -> Tensor:
    if (x.shape, x.dtype) == (shape, dtype) and x.is_contiguous:
        return x
    y = executor.alloc_tensor(shape, dtype)
    copy_into("Contiguous" if x.dtype is dtype else "Cast", x, y, executor)
    return y


def _mask(x: Tensor, shape: Shape, executor: OpExecutor) -> Tensor:
    return _dense(x, shape, x.dtype if x.dtype.bits == 8 else DType.BOOL, executor)


def _compact(
    op_type: str,
    mask: Tensor,
    elements: Tensor | None,
    y: Tensor,
    transposes: bool,
    executor: OpExecutor,
) -> Tensor:
    shape = mask.shape or (1,)
    count = executor.alloc_tensor((), DType.INT64)
    chunk_starts = executor.alloc_tensor((-(-mask.count // lib.COMPACTION_CHUNK),), DType.INT64)
    params = kernel_params(
        "compaction_params",
        rank=len(shape),
        element_size=y.dtype.bits // 8,
        shape=shape,
        count=mask.count,
        capacity=y.count if elements else y.count // len(shape),
        transposes=transposes,
    )
    executor.add_to_launcher_list(
        op_type,
        builtin_kernel("compact"),
        [mask, elements],
        [y, count],
        params=params,
        scratch=[chunk_starts],
    )
    return count
