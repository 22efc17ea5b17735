"""Barriers and flags between cores: what they order, and what hangs."""

import threading

import numpy as np
import pytest

from aclnn import asc
from aclnn.asc.runtime.config import KernelType
from tests.aclnn.asc.helpers import E, P, bind, fails, reports, same, sync, warns

VECTORS = {"kernel_type": KernelType.MIX_AIV_1_0}
MIXED = {"kernel_type": KernelType.MIX_AIC_1_2}
PIPES = asc.PipeID


@asc.jit
def publish(x, slot, value):
    tile = asc.LocalTensor(asc.int32, P.VECOUT, 0, 8)
    sync(E.MTE3_V)
    asc.duplicate(tile, value, 8)
    sync(E.V_MTE3)
    asc.data_copy(bind(x + slot * 8), tile, 8)


@asc.jit
def fetch(x, slot):
    tile = asc.LocalTensor(asc.int32, P.VECIN, 32, 8)
    asc.data_copy(tile, bind(x + slot * 8), 8)
    return tile.get_value(0)


def slots(count):
    return np.zeros((count, 8), np.int32)


def scratch():
    return asc.LocalTensor(asc.int32, P.VECCALC, 1024, 512)


@asc.jit
def rotate(x, flags, rounds, barrier: asc.ConstExpr, second: asc.ConstExpr = True):
    me = asc.get_block_idx()
    publish(x, me, me + 1)
    for _ in range(rounds):
        barrier(flags)
        value = fetch(x, (me + 1) % asc.get_block_num())
        if second:
            barrier(flags)
        publish(x, me, value)


def by_flags(flags):
    sync()
    asc.cross_core_set_flag(3, 0, PIPES.PIPE_MTE3)
    asc.cross_core_wait_flag(3, 0, PIPES.PIPE_S)


BARRIERS = {
    "hardware": (lambda flags: asc.sync_all(), VECTORS),
    "software": (lambda flags: asc.sync_all(bind(flags), scratch()), {}),
    "mode 0": (by_flags, VECTORS),
}


@pytest.mark.parametrize("name", BARRIERS)
def test_a_barrier_orders_all_cores_and_each_one_is_needed(name):
    (barrier, options), x, threads = BARRIERS[name], slots(5), threading.active_count()
    rotate[5](x, slots(5), 3, barrier, **options)
    same(x[:, 0], [4, 5, 1, 2, 3])
    with warns("race between cores"):
        rotate[5](x, slots(5), 1, barrier, False, **options)
    for thread in threading.enumerate():
        if thread.name == "asc-core":
            thread.join(10)
    assert threading.active_count() <= threads


@pytest.mark.parametrize("pipe", [PIPES.PIPE_MTE3, PIPES.PIPE_V])
@pytest.mark.parametrize("mode", [0, 1])
def test_a_flag_follows_only_the_work_of_its_pipe(pipe, mode):
    @asc.jit(**MIXED)
    def kernel(x):
        if asc.ascend_is_aiv():
            me = asc.get_block_idx()
            publish(x, me, me + 1)
            asc.cross_core_set_flag(0, mode, pipe)
            asc.cross_core_wait_flag(0, mode, pipe)
            assert fetch(x, me ^ 1) == (me ^ 1) + 1

    with reports() as messages:
        kernel[2](slots(4))
    assert ["race between cores" in each for each in messages] == [True] * (pipe is PIPES.PIPE_V)


def test_mode_1_orders_only_its_own_group():
    @asc.jit(**MIXED)
    def kernel(x):
        if asc.ascend_is_aiv():
            publish(x, asc.get_block_idx(), 1)
            asc.cross_core_set_flag(0, 1, PIPES.PIPE_MTE3)
            asc.cross_core_wait_flag(0, 1, PIPES.PIPE_S)
            fetch(x, 0)

    with warns("vector core [23] reads .* vector core 0 writes"):
        kernel[2](slots(4))


def test_mode_2_goes_both_ways_and_works_in_more_groups_than_the_chip_has():
    @asc.jit(**MIXED)
    def kernel(x, sums):
        me, totals = asc.get_block_idx(), bind(sums)
        if asc.ascend_is_aic():
            asc.cross_core_wait_flag(1, 2, PIPES.PIPE_S)
            totals.set_value(me, bind(x).get_value(16 * me) + bind(x).get_value(16 * me + 8))
            asc.cross_core_set_flag(2, 2, PIPES.PIPE_S)
        else:
            publish(x, me, me)
            asc.cross_core_set_flag(1, 2, PIPES.PIPE_MTE3)
            asc.cross_core_wait_flag(2, 2, PIPES.PIPE_S)
            publish(x, me, totals.get_value(me // 2))

    x = slots(52)
    kernel[26](x, np.zeros(26, np.int32))
    same(x[:, 0], (4 * np.arange(26) + 1).repeat(2))


def test_order_passes_along_a_chain_of_flags_in_memory():
    @asc.jit
    def kernel(x, flags):
        me, last = asc.get_block_idx(), asc.get_block_num() - 1
        if me == last:
            publish(x, 0, 7)
        else:
            asc.ib_wait(bind(flags), scratch(), me + 1, 0)
            publish(x, me + 1, fetch(x, 0) + me)
        asc.ib_set(bind(flags), scratch(), me, 0)

    x = slots(4)
    kernel[4](x, slots(4))
    same(x[:, 0], [7, 7, 8, 9])
    with warns("must hold zeros"):
        kernel[4](x, slots(4) + 1)


def test_a_barrier_can_take_in_the_cube_cores():
    @asc.jit(**MIXED)
    def kernel(x, everyone: asc.ConstExpr):
        if asc.ascend_is_aic():
            bind(x).set_value(0, 5)
        asc.sync_all(is_aiv_only=not everyone)
        if asc.ascend_is_aiv():
            assert fetch(x, 0) == 5

    kernel[1](slots(1), True)
    with warns("that cube core 0 writes"):
        kernel[1](slots(1), False)


def test_a_hang_gives_the_line_where_each_core_waits_and_leaves_the_arguments():
    @asc.jit(**VECTORS)
    def kernel(x):
        publish(x, asc.get_block_idx(), 1)
        if asc.get_block_idx() == 2:
            asc.cross_core_wait_flag(7, 0, PIPES.PIPE_S)
        elif asc.get_block_idx() < 5:
            asc.sync_all()

    x, first = slots(6), kernel.__wrapped__.__code__.co_firstlineno
    with fails("would hang") as caught:
        kernel[6](x)
    assert str(caught.value).split("\n  ")[1:] == [
        f"vector cores 0 to 1, 3 to 4: waiting in sync_all at {__file__}:{first + 6} for vector "
        "cores 2, 5",
        f"vector core 2: waiting in cross_core_wait_flag at {__file__}:{first + 4} for flag 7 "
        "from vector cores 0 to 5",
    ]
    assert not x.any()


def test_a_barrier_of_more_cores_than_the_chip_has_hangs():
    kernel = asc.jit(lambda: asc.sync_all(), **VECTORS)
    kernel[48]()
    with fails("2 more vector cores cannot start: the chip has 48"):
        kernel[50]()


def test_an_error_on_one_core_ends_those_that_wait():
    @asc.jit(**VECTORS)
    def kernel(x):
        publish(x, asc.get_block_idx(), 6 // (asc.get_block_idx() - 2))
        asc.sync_all()

    x = slots(4)
    with fails("division by zero"):
        kernel[4](x)
    assert not x.any()


def test_what_the_chip_would_not_run():
    with warns("MIX_AIV_1_0"):
        asc.jit(lambda: asc.sync_all())[2]()
    with warns("more than 15 times"):
        asc.jit(lambda: [asc.cross_core_set_flag(0, 0, 5) for _ in range(16)] and None)[1](
            **VECTORS
        )
    for call, message in [
        (lambda: asc.cross_core_set_flag(11, 0, 5), "flag_id is 11"),
        (lambda: asc.cross_core_wait_flag(0, 3, 0), "mode_id is 3"),
        (lambda: asc.cross_core_set_flag(0, 2, 5), "needs MIX_AIC_1_1"),
        (lambda: asc.sync_all(ub_workspace=scratch()), "both"),
    ]:
        with fails(message, ValueError):
            asc.jit(call, **VECTORS)[1]()
