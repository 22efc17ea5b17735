import numpy as np
import pytest

from aclnn import asc
from tests.aclnn.asc.helpers import E, P, fails, in_gm, on_cube, on_vector, reports, same, sync


def queue_of(pipe, position=P.VECIN, depth=1, count=2, length=64):
    queue = asc.TQue(position, depth)
    pipe.init_buffer(que=queue, num=count, len=length)
    return queue


@on_vector
def test_buffers_are_adjacent_whole_blocks_and_taken_in_turn():
    pipe, buffer = asc.TPipe(), asc.TBuf(P.VECCALC)
    queue, in_l1 = queue_of(pipe, length=33), queue_of(pipe, P.B1)
    pipe.init_buffer(buf=buffer, num=100)
    addresses = []
    for _ in range(3):
        tensor = queue.alloc_tensor(asc.int16)
        addresses.append(tensor.get_phy_addr())
        queue.free_tensor(tensor)
    assert addresses == [0, 64, 0]
    assert (tensor.get_size(), in_l1.alloc_tensor(asc.int8).get_phy_addr()) == (32, 0)
    assert (buffer.get(asc.int32).get_phy_addr(), buffer.get(asc.int32).get_size()) == (128, 32)
    assert buffer.get(asc.int32, 5).get_length() == 20
    assert buffer.get_with_offset(8, 96, asc.int32).get_phy_addr(1) == 228
    with fails("aligned to 32"):
        buffer.get_with_offset(1, 8, asc.int32)
    with fails("overrun"):
        buffer.get(asc.int32, 33)


@on_vector
def test_the_pipes_limits():
    with fails("no TPipe"):
        asc.get_tpipe_ptr()
    pipe = asc.TPipe()
    assert asc.get_tpipe_ptr() is pipe
    with fails("one TPipe"):
        asc.TPipe()
    with fails("len is 0"):
        queue_of(pipe, length=0)
    with fails("do not fit in UB"):
        queue_of(pipe, length=96 * 1024 + 1)
    with fails("The forms are"):
        pipe.init_buffer(asc.TQue(), 64)
    queue_of(pipe, count=63)
    with fails("at most 64"):
        queue_of(pipe)
    pipe.reset()
    assert queue_of(pipe).alloc_tensor(asc.int8).get_phy_addr() == 0


@on_vector
def test_a_queue_is_first_in_first_out_and_keeps_tags():
    queue = queue_of(asc.TPipe(), depth=2)

    def state():
        tests = queue.has_tensor_in_que(), queue.vacant_in_que(), queue.has_idle_buffer()
        return (*tests, queue.get_tensor_count_in_que())

    assert state() == (False, True, True, 0)
    for tag in (7, 8):
        tensor = queue.alloc_tensor(asc.int8)
        assert tensor.get_user_tag() == -1
        tensor.set_user_tag(tag)
        tensor.set_size(3)
        queue.enque(tensor)
    assert state() == (True, False, False, 2)
    tensors = [queue.deque(asc.int16) for _ in range(2)]
    assert [(t.get_user_tag(), t.get_size()) for t in tensors] == [(7, 32), (8, 32)]


@on_vector
def test_misuse_that_would_hang_or_corrupt():
    pipe = asc.TPipe()
    queue, other = queue_of(pipe), queue_of(pipe)
    first, second = queue.alloc_tensor(asc.int8), queue.alloc_tensor(asc.int8)
    with fails("all 2 buffers"):
        queue.alloc_tensor(asc.int8)
    with fails("empty"):
        queue.deque(asc.int8)
    queue.enque(first)
    for call, tensor, message in [
        (queue.enque, first, "already in the queue"),
        (queue.enque, second, "its depth is 1"),
        (queue.free_tensor, first, "still in the queue"),
        (other.enque, second, "does not belong"),
        (other.free_tensor, second, "does not belong"),
    ]:
        with fails(message):
            call(tensor)
    queue.free_tensor(queue.deque(asc.int8))
    for call in (queue.enque, queue.free_tensor):
        with fails("already free"):
            call(first)
    with fails("init_buffer first"):
        asc.TQue().alloc_tensor(asc.int8)


@on_vector
def test_depth_0_works_in_place():
    queue, tensor = queue_of(asc.TPipe(), depth=0), asc.LocalTensor(asc.int32)
    queue.alloc_tensor(tensor)
    asc.data_copy(tensor, in_gm(np.arange(16, dtype=np.int32)), 16)
    queue.enque(tensor)
    other = asc.LocalTensor(asc.int32, addr=4096)
    queue.deque(other)
    asc.adds(other, other, 1, 16)
    same(tensor, np.arange(1, 17))


@pytest.mark.parametrize(
    ("positions", "forward", "backward"),
    [
        ([P.VECIN], E.MTE2_V, E.V_MTE2),
        ([P.VECOUT], E.V_MTE3, E.MTE3_V),
        *[([position], E.MTE2_MTE1, E.MTE1_MTE2) for position in (P.A1, P.B1, P.C1)],
        *[([position], E.MTE1_M, E.M_MTE1) for position in (P.A2, P.B2, P.C2)],
        ([P.CO1], E.M_FIX, E.FIX_M),
        ([P.VECCALC], None, None),
        ([P.VECIN, P.VECOUT], E.MTE2_MTE3, E.MTE3_MTE2),
    ],
)
@on_vector
def test_each_queue_draws_its_events_from_the_pipe(positions, forward, backward):
    def taken():
        return [event for event in E if pipe.fetch_event_id(event)] or [None]

    pipe, queue = asc.TPipe(), (asc.TQue if len(positions) == 1 else asc.TQueBind)(*positions, 1)
    pipe.init_buffer(queue, 1, 64)
    queue.enque(queue.alloc_tensor(asc.int8))
    assert taken() == [forward]
    tensor = queue.deque(asc.int8)
    assert tensor.get_position() == positions[0]
    queue.free_tensor(tensor)
    assert taken() == [backward]


@on_cube
def test_event_ids():
    pipe = asc.TPipe()
    assert [pipe.alloc_event_id(E.M_MTE1) for _ in range(5)] == [3, 4, 5, 6, 7]
    with fails("all 8 ids"):
        pipe.alloc_event_id(E.M_MTE1)
    pipe.release_event_id(5, E.M_MTE1)
    assert pipe.fetch_event_id(E.M_MTE1) == pipe.alloc_event_id(event=E.M_MTE1) == 5


@pytest.mark.parametrize(
    ("method", "races"), [("destroy", False), ("reset", False), ("init", True)]
)
@on_vector
def test_only_destroy_and_reset_wait_for_freed_buffers(method, races):
    pipe = asc.TPipe()
    queue = queue_of(pipe)
    tensor = queue.alloc_tensor(asc.int32)
    asc.duplicate(tensor, 1, 16)
    queue.free_tensor(tensor)
    getattr(pipe, method)()
    with reports() as messages:
        asc.data_copy(tensor, in_gm(np.zeros(16, np.int32)), 16)
    assert bool(messages) == races


@on_vector
def test_tensor_views():
    allocator = asc.LocalMemAllocator()
    first, second = (allocator.alloc(P.VECOUT, asc.int32, 10) for _ in range(2))
    assert (second.get_phy_addr(), allocator.get_cur_addr()) == (64, 128)
    second[2:][1].set_value(1, -2.7)
    assert second.get_value(4) == -2
    assert second.reinterpret_cast(asc.uint16).get_value(8) == 65534
    assert (second[4].get_size(), second[4].get_length()) == (6, 24)
    first.set_addr_with_offset(second, 4)
    assert first.get_value(0) == -2
    with fails("start only"):
        first[0:4]
    with pytest.raises(TypeError):
        first[0] = 1
    with fails("not in UB"):
        allocator.alloc(P.A1, asc.int8, 1)

    data = np.arange(8, dtype=np.int16)
    tensor = asc.GlobalTensor()
    with fails("no buffer yet"):
        tensor.get_value(0)
    tensor.set_global_buffer(in_gm(data).get_phy_addr(2) + 1, 4)
    tensor.set_l2_cache_hint()
    sync()
    tensor[1:].set_value(0, tensor.get_value(0) * 10)
    assert (data[4], tensor.get_size(), tensor.dtype) == (30, 4, asc.int16)
