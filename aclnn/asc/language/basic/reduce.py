"""Reductions. A sum is a pairwise tree over adjacent lanes, rounded at every level."""

from collections.abc import Callable

import numpy as np

from aclnn.asc.language.basic.lanes import Lanes, Mask, Operand, lanes_per_repeat
from aclnn.asc.language.core.dtype import FLOATS, uint8, uint32
from aclnn.asc.language.core.enums import ReduceOrder
from aclnn.asc.language.core.overloads import Instruction, instruction
from aclnn.asc.language.core.params import in_range
from aclnn.asc.language.core.tensor import LocalTensor, same_dtype
from aclnn.asc.machine.checker import V
from aclnn.asc.machine.core import Core
from aclnn.asc.machine.identity import Unit
from aclnn.asc.machine.memory import BLOCK, UB, Array

# Takes values and their active flags, and reduces the last axis.
Reduction = Callable[[Array, Array], Array]

_STRIDES = range(2**16)


def _tree_sum(values: Array, active: Array | None = None) -> Array:
    while values.shape[-1] > 1:
        if values.shape[-1] % 2:
            values = np.concatenate([values, np.zeros_like(values[..., :1])], axis=-1)
        values = values[..., 0::2] + values[..., 1::2]
    return values[..., 0]


def _maximum(values: Array, active: Array) -> Array:
    return np.asarray(values.max(axis=-1, where=active, initial=-np.inf))


def _minimum(values: Array, active: Array) -> Array:
    return np.asarray(values.min(axis=-1, where=active, initial=np.inf))


def _index_of(best: Array, values: Array, active: Array) -> Array:
    """The first active lane that holds the extreme, as bits to store in a float element."""
    found = ((values == best[..., None]) | np.isnan(values)) & active
    return np.asarray(found.argmax(axis=-1)).astype(f"u{values.itemsize}").view(values.dtype)


def _gather(
    core: Core, lanes: Lanes, dst: LocalTensor, result_elements: int, src: Operand
) -> Array | None:
    """The source by (repeat, lane), with 0 in inactive lanes; None if nothing is to be done."""
    src.tensor.typed("src", FLOATS)
    same_dtype(dst, src.tensor)
    dst.placed("dst", UB, alignment=result_elements * dst.dtype.sizeof())
    src.tensor.placed("src", UB)
    if lanes.empty or not core.issue(V, Unit.VECTOR):
        return None
    region = src.region(lanes)
    values = np.zeros(lanes.active.shape, dst.dtype.numpy)
    values[lanes.active] = core.read(region).reshape(-1)
    return values


def _source(src: LocalTensor, block_stride: int, repeat_stride: int) -> Operand:
    in_range("src_blk_stride", block_stride, _STRIDES)
    return Operand(src, block_stride, in_range("src_rep_stride", repeat_stride, _STRIDES))


def _clobber(core: Core, scratch: LocalTensor, partials: Array) -> None:
    """The chip keeps each repeat's result in the scratch tensor."""
    scratch.placed("shared_tmp_buffer", UB)
    core.write(
        scratch.reinterpret_cast(uint8).region(partials.nbytes), partials.copy().view(np.uint8)
    )


reduce_sum = Instruction("reduce_sum")


@reduce_sum.form
def _sum_counted(
    core: Core, dst: LocalTensor, src: LocalTensor, shared_tmp_buffer: LocalTensor, count: int
) -> None:
    lanes = Lanes.counted(core, lanes_per_repeat(src), count)
    if (values := _gather(core, lanes, dst, 1, Operand(src))) is not None:
        sums = _tree_sum(values)
        _clobber(core, shared_tmp_buffer, sums[-1:])
        core.write(dst.region(1), np.add.accumulate(sums)[-1])


@reduce_sum.form
def _sum_masked(
    core: Core,
    dst: LocalTensor,
    src: LocalTensor,
    shared_tmp_buffer: LocalTensor,
    mask: Mask,
    repeat_time: int,
    src_rep_stride: int,
) -> None:
    lanes = Lanes.masked(core, lanes_per_repeat(src), mask, repeat_time)
    if (values := _gather(core, lanes, dst, 1, _source(src, 1, src_rep_stride))) is not None:
        sums = _tree_sum(values)
        _clobber(core, shared_tmp_buffer, sums)
        core.write(dst.region(1), _tree_sum(sums))


def _overall_extreme(name: str, reduction: Reduction) -> Instruction:
    def run(
        core: Core, lanes: Lanes, dst: LocalTensor, src: Operand, scratch: LocalTensor, index: bool
    ) -> None:
        if (values := _gather(core, lanes, dst, 2, src)) is None:
            return
        _clobber(core, scratch, reduction(values, lanes.active))
        values, active = values.reshape(1, -1), lanes.active.reshape(1, -1)
        best = reduction(values, active)
        result = np.concatenate([best, _index_of(best, values, active)]) if index else best
        core.write(dst.region(result.size), result)

    def counted(
        core: Core,
        dst: LocalTensor,
        src: LocalTensor,
        shared_tmp_buffer: LocalTensor,
        count: int,
        cal_index: bool = False,
    ) -> None:
        lanes = Lanes.counted(core, lanes_per_repeat(src), count)
        run(core, lanes, dst, Operand(src), shared_tmp_buffer, cal_index)

    def masked(
        core: Core,
        dst: LocalTensor,
        src: LocalTensor,
        shared_tmp_buffer: LocalTensor,
        mask: Mask,
        repeat_time: int,
        src_rep_stride: int,
        cal_index: bool = False,
    ) -> None:
        lanes = Lanes.masked(core, lanes_per_repeat(src), mask, repeat_time)
        run(core, lanes, dst, _source(src, 1, src_rep_stride), shared_tmp_buffer, cal_index)

    return Instruction(name, counted, masked)


def _by_groups(
    core: Core,
    lanes: Lanes,
    dst: LocalTensor,
    dst_rep_stride: int,
    src: Operand,
    groups: int,
    reduction: Reduction,
) -> None:
    """Gives `groups` results a repeat. A group with no active lane writes nothing."""
    in_range("dst_rep_stride", dst_rep_stride, _STRIDES)
    alignment = min(groups, BLOCK // dst.dtype.sizeof())
    if (values := _gather(core, lanes, dst, alignment, src)) is None:
        return
    active = lanes.active.reshape(lanes.repeats, groups, -1)
    results, written = reduction(values.reshape(active.shape), active), active.any(axis=-1)
    offsets = np.arange(lanes.repeats)[:, None] * groups * dst_rep_stride + np.arange(groups)
    core.write(dst.scattered(offsets[written]), results[written])


@instruction
def whole_reduce_sum(
    core: Core,
    dst: LocalTensor,
    src: LocalTensor,
    mask: Mask,
    repeat_time: int,
    dst_rep_stride: int,
    src_blk_stride: int,
    src_rep_stride: int,
    is_set_mask: bool = True,
) -> None:
    lanes = Lanes.masked(core, lanes_per_repeat(src), mask, repeat_time, is_set_mask)
    source = _source(src, src_blk_stride, src_rep_stride)
    _by_groups(core, lanes, dst, dst_rep_stride, source, 1, _tree_sum)


def _whole_extreme(name: str, reduction: Reduction) -> Instruction:
    def form(
        core: Core,
        dst: LocalTensor,
        src: LocalTensor,
        mask: Mask,
        repeat_time: int,
        dst_rep_stride: int,
        src_blk_stride: int,
        src_rep_stride: int,
        order: ReduceOrder = ReduceOrder.ORDER_VALUE_INDEX,
        is_set_mask: bool = True,
    ) -> None:
        in_range("dst_rep_stride", dst_rep_stride, _STRIDES)
        lanes = Lanes.masked(core, lanes_per_repeat(src), mask, repeat_time, is_set_mask)
        source = _source(src, src_blk_stride, src_rep_stride)
        alone = order in (ReduceOrder.ORDER_ONLY_VALUE, ReduceOrder.ORDER_ONLY_INDEX)
        if (values := _gather(core, lanes, dst, 1 if alone else 2, source)) is None:
            return
        best = reduction(values, lanes.active)
        index = _index_of(best, values, lanes.active)
        if order is ReduceOrder.ORDER_ONLY_INDEX:
            dst = dst.reinterpret_cast(uint32)
            dst.placed("dst", UB, alignment=4)
            columns = [index.view(f"u{index.itemsize}")]
        elif order is ReduceOrder.ORDER_ONLY_VALUE:
            columns = [best]
        else:
            columns = [best, index] if order is ReduceOrder.ORDER_VALUE_INDEX else [index, best]
        region = dst.region(len(columns), [(lanes.repeats, len(columns) * dst_rep_stride)])
        core.write(region, np.stack(columns, axis=-1))

    return Instruction(name, form)


def _by_blocks(name: str, reduction: Reduction) -> Instruction:
    def form(
        core: Core,
        dst: LocalTensor,
        src: LocalTensor,
        repeat: int,
        mask: Mask,
        dst_rep_stride: int,
        src_blk_stride: int,
        src_rep_stride: int,
    ) -> None:
        lanes = Lanes.masked(core, lanes_per_repeat(src), mask, repeat)
        source = _source(src, src_blk_stride, src_rep_stride)
        _by_groups(core, lanes, dst, dst_rep_stride, source, 8, reduction)

    return Instruction(name, form)


@instruction
def pair_reduce_sum(
    core: Core,
    dst: LocalTensor,
    src: LocalTensor,
    repeat_time: int,
    mask: Mask,
    dst_rep_stride: int,
    src_blk_stride: int,
    src_rep_stride: int,
    is_set_mask: bool = True,
) -> None:
    lanes = Lanes.masked(core, lanes_per_repeat(src), mask, repeat_time, is_set_mask)
    source = _source(src, src_blk_stride, src_rep_stride)
    _by_groups(core, lanes, dst, dst_rep_stride, source, lanes.width // 2, _tree_sum)


reduce_max = _overall_extreme("reduce_max", _maximum)
reduce_min = _overall_extreme("reduce_min", _minimum)
whole_reduce_max = _whole_extreme("whole_reduce_max", _maximum)
whole_reduce_min = _whole_extreme("whole_reduce_min", _minimum)
block_reduce_sum = _by_blocks("block_reduce_sum", _tree_sum)
block_reduce_max = _by_blocks("block_reduce_max", _maximum)
block_reduce_min = _by_blocks("block_reduce_min", _minimum)
