"""The launches behind ScatterElements, ScatterUpdate, IndexPut, IndexFill and InplaceIndexAdd."""

from enum import IntEnum
from math import prod

from executor import DType, OpExecutor, Tensor, builtin_kernel
from executor.dtypes import HALVES
from executor.tensor import dense_strides
from l0op.elementwise.engine import copy_into
from l0op.indexing.gather import gather
from l0op.indexing.selection import Lookup, Selection, selection_params

# A table this many times the selection is not worth widening whole.
_SPARSE = 8


class Combine(IntEnum):
    """What becomes of an element and its update. The numbers are those of Scatter's `reduce`."""

    ASSIGN = 0
    ADD = 1
    MULTIPLY = 2
    MAX = 3
    MIN = 4


def scatter(
    op_type: str,
    table: Tensor,
    selection: Selection,
    updates: Tensor,
    combine: Combine,
    executor: OpExecutor,
) -> None:
    """Changes only the selected elements of any view `table`. `updates` broadcasts to them.

    16-bit floats are combined in float32, which `updates` may then be, and rounded once.
    """
    if combine and table.dtype in HALVES:
        is_sparse = _SPARSE * prod(selection.shape) < table.count
        widen = _combine_selected if is_sparse else _combine_whole
        widen(op_type, table, selection, _as(DType.FLOAT, updates, executor), combine, executor)
        return
    inputs = [updates, *(lookup.tensor for lookup in selection.lookups), table]
    attributes = {
        "axes": [lookup.axis for lookup in selection.lookups],
        "reduction": combine.name.lower(),
    }
    params = selection_params(selection, table, updates, scatters=True, combine=combine)
    executor.l0_calls.append((op_type, tuple(inputs)))
    executor.add_to_launcher_list(
        op_type, builtin_kernel("scatter"), inputs, [table], attributes=attributes, params=params
    )


def _as(dtype: DType, x: Tensor, executor: OpExecutor) -> Tensor:
    if x.dtype is dtype:
        return x
    y = executor.alloc_tensor(x.shape, dtype)
    copy_into("Cast", x, y, executor)
    return y


def _combine_whole(
    op_type: str,
    table: Tensor,
    selection: Selection,
    updates: Tensor,
    combine: Combine,
    executor: OpExecutor,
) -> None:
    wide = _as(DType.FLOAT, table, executor)
    scatter(op_type, wide, selection, updates, combine, executor)
    copy_into("Cast", wide, table, executor)


def _combine_selected(
    op_type: str,
    table: Tensor,
    selection: Selection,
    updates: Tensor,
    combine: Combine,
    executor: OpExecutor,
) -> None:
    """Widens a copy of the selected elements, and combines duplicates in the last of them, which
    then wins when all are written back."""
    old = executor.alloc_tensor(selection.shape, table.dtype)
    gather("Gather", table, selection.unchecked(), old, executor)
    last = _last_duplicates(table, selection, executor)
    # The axes along which indices vary go first and become one, which `last` indexes.
    varying = [axis for axis, size in enumerate(last.shape) if size > 1]
    others = [axis for axis, size in enumerate(last.shape) if size == 1]
    rows = executor.alloc_tensor((last.count, *(old.shape[axis] for axis in others)), DType.FLOAT)
    order = varying + others
    strides = dict(zip(order, dense_strides([old.shape[axis] for axis in order]), strict=True))
    wide = executor.create_view(rows, old.shape, strides=[strides[axis] for axis in sorted(order)])
    copy_into("Cast", old, wide, executor)
    row_axes = tuple(None if axis in varying else 1 + others.index(axis) for axis in sorted(order))
    into_last = Selection(old.shape, row_axes, (Lookup(0, last, last.shape, wraps=False),))
    scatter(op_type, rows, into_last, updates, combine, executor)
    scatter(op_type, table, selection, _as(table.dtype, wide, executor), Combine.ASSIGN, executor)


def _last_duplicates(table: Tensor, selection: Selection, executor: OpExecutor) -> Tensor:
    """For each index, the row-major number of the last one with the same target."""
    shape = tuple(map(max, zip(*(lookup.shape for lookup in selection.lookups), strict=True)))
    last = executor.alloc_tensor(shape, DType.INT64)
    slots = executor.alloc_tensor((2 << last.count.bit_length(), 2), DType.INT64)
    # Only its strides are used: the table's own may give two elements one address.
    dense = executor.alloc_tensor(table.shape, table.dtype)
    params = selection_params(selection.unchecked()._replace(shape=shape), dense, last, False)
    inputs = [None, *(lookup.tensor for lookup in selection.lookups)]
    kernel = builtin_kernel("last_duplicates")
    executor.add_to_launcher_list(
        "LastDuplicates", kernel, inputs, [last], params=params, scratch=[slots]
    )
    return last
