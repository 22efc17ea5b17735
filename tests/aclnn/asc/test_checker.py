import sys
import warnings

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import aclnn
from aclnn import asc
from aclnn.asc.runtime.config import KernelType
from tests.aclnn.asc.helpers import (
    FORM_2,
    E,
    P,
    bind,
    fails,
    in_gm,
    in_kernel,
    line,
    local,
    noise,
    on_cube,
    on_vector,
    reports,
    same,
    sync,
    warns,
)


def fresh(position=P.VECIN, address=0, size=64, dtype=asc.float32):
    return asc.LocalTensor(dtype, position, address, size)


def ones(size=64):
    return in_gm(np.ones(size, np.float32))


@on_vector
def test_a_race_names_both_lines_and_the_event():
    tile = fresh()
    _, first = asc.data_copy(tile, ones(), 64), line()
    with reports() as messages:
        for _ in range(3):
            _, second = asc.adds(fresh(address=256), tile, 1, 64), line()
    assert messages == [
        f"adds at {second}: race: PIPE_V reads bytes of UB that data_copy at {first} writes on "
        "PIPE_MTE2, and nothing orders the two. Put set_flag and wait_flag of HardEvent.MTE2_V "
        "between them"
    ]


@on_vector
def test_a_flag_covers_only_what_came_before_its_set():
    tile = fresh()
    asc.set_flag(E.MTE2_V, 3)
    asc.data_copy(tile, ones(), 64)
    asc.wait_flag(E.MTE2_V, 3)
    with warns("HardEvent.MTE2_V"):
        asc.adds(tile, tile, 1, 64)


@on_vector
def test_bytes_that_only_interleave_do_not_race():
    tile = local(np.zeros(64, np.float32))
    asc.data_copy(tile, ones(), asc.DataCopyParams(4, 1, 0, 1))
    asc.duplicate(tile[8:], 2, 32, 1, 2, 8)
    same(tile, np.tile(np.repeat([1, 2], 8), 4))
    with warns("race"):
        asc.duplicate(tile, 2, [1 << 7], 1, 1, 8)


@settings(max_examples=150)
@given(
    st.lists(
        st.tuples(st.sampled_from(["MTE2", "V", "MTE3"]), st.integers(0, 2))
        | st.sampled_from(["MTE2_V", "V_MTE2", "V_MTE3", "MTE3_V", "MTE2_MTE3", "MTE3_MTE2"]),
        max_size=10,
    )
)
def test_races_are_those_of_the_happens_before_graph(program):
    before = {pipe: set() for pipe in ("MTE2", "V", "MTE3")}
    accesses, expected = [], False
    for step in program:
        if isinstance(step, str):
            source, target = step.split("_")
            before[target] |= before[source] | {a for a in accesses if a[1] == source}
            continue
        pipe, block = step
        for access in accesses:
            harmless = access[1] == pipe and pipe != "MTE2"  # Two reads, or auto_sync's barrier.
            expected |= access[2] == block and not harmless and access not in before[pipe]
        accesses.append((len(accesses), pipe, block))

    @on_vector
    def run():
        ub = local(np.zeros(24, np.float32))
        for step in program:
            if isinstance(step, str):
                sync(E[step])
            elif step[0] == "V":
                asc.duplicate(ub[8 * step[1] :], 1, 8)
            else:
                pair = ub[8 * step[1] :], ones()
                asc.data_copy(*(pair if step[0] == "MTE2" else pair[::-1]), 8)

    with reports() as messages:
        run()
    assert bool(messages) == expected


@on_vector
def test_a_pipe_needs_a_barrier_against_itself():
    tile = fresh()
    asc.data_copy(tile, ones(), 64)
    asc.pipe_barrier(asc.PipeID.PIPE_MTE2)
    asc.data_copy(tile, ones(), 64)
    with warns(r"pipe_barrier\(PipeID.PIPE_MTE2\)"):
        asc.data_copy(tile, ones(), 64)


@on_vector
def test_what_the_scalar_pipe_waits_for_precedes_everything():
    tile = fresh()
    asc.data_copy(tile, ones(), 64)
    sync(E.MTE2_S)
    asc.adds(tile, tile, 1, 64)
    same(tile, [2] * 64)


@on_vector
def test_global_memory_races_too():
    tile, out = local(np.ones(64, np.float32)), ones()
    asc.data_copy(out, tile, 64)
    with warns("argument array .* HardEvent.MTE3_MTE2"):
        asc.data_copy(fresh(address=256), out, 64)
    with warns("HardEvent.MTE3_S"):
        out.get_value(0)


def test_one_array_under_two_names_is_one_memory():
    @asc.jit
    def kernel(x, y):
        asc.data_copy(fresh(), bind(x), 64)
        bind(y).set_value(0, 1)

    data = np.zeros(64, np.float32)
    with warns("HardEvent.MTE2_S"):
        kernel[1](data, data)


@pytest.mark.parametrize("auto_sync", [True, False])
def test_auto_sync_covers_the_vector_and_scalar_pipes(auto_sync):
    @in_kernel(auto_sync=auto_sync)
    def kernel():
        tile = local(np.zeros(64, np.float32))
        tile.set_value(0, 1)
        asc.adds(tile, tile, 1, 64)
        asc.adds(tile, tile, 1, 8)
        assert tile.get_value(0) == 3

    with reports() as messages:
        kernel()
    cures = {text.split("Put ")[1].removesuffix(" between them") for text in messages}
    events = {f"set_flag and wait_flag of HardEvent.{name}" for name in ("S_V", "V_S")}
    assert cures == (set() if auto_sync else {"pipe_barrier(PipeID.PIPE_V)", *events})


def cube_operands(size):
    ones = np.ones(size * 16, np.float16)
    return fresh(P.CO1, size=size * size), local(ones, P.A2), local(ones, P.B2)


@pytest.mark.parametrize(("size", "races"), [(48, True), (64, False)])
@on_cube
def test_only_small_mmads_need_a_barrier(size, races):
    operands = cube_operands(size)
    with reports() as messages:
        for _ in range(2):
            asc.mmad(*operands, asc.MmadParams(size, size, 16, **FORM_2))
    assert ["PipeID.PIPE_M)" in text for text in messages] == [True] * races


@pytest.mark.parametrize(("on_mmad", "on_fixpipe"), [(3, 3), (2, 2), (3, 0), (0, 3)])
@on_cube
def test_unit_flags_on_both_sides_replace_the_events(on_mmad, on_fixpipe):
    operands = cube_operands(16)
    with reports() as messages:
        for _ in range(2):
            asc.mmad(*operands, asc.MmadParams(16, 16, 16, **FORM_2 | {"unit_flag": on_mmad}))
            params = asc.FixpipeParamsV220(16, 16, 16, 16, unit_flag=on_fixpipe)
            asc.fixpipe(ones(256), operands[0], params)
    assert bool(messages) == (0 in (on_mmad, on_fixpipe))


@on_cube
def test_pipes_with_no_event_of_their_own_get_a_route():
    out, sums = ones(256), local(np.ones(256, np.float32), P.CO1)
    asc.data_copy(out, local(np.ones(64, np.float32), P.A1), 64)
    with warns("HardEvent.MTE3_MTE2 followed by HardEvent.MTE2_FIX"):
        asc.fixpipe(out, sums, asc.FixpipeParamsV220(16, 16, 16, 16))


def test_flags():
    @on_vector
    def hangs():
        asc.set_flag(E.MTE2_V, 1)
        with fails(f"wait_flag at {__file__}:.* would hang.* flag 0 of HardEvent.MTE2_V"):
            asc.wait_flag(E.MTE2_V, 0)
        with warns("still set by set_flag at"):
            asc.set_flag(E.MTE2_V, 1)
        asc.wait_flag(E.MTE2_V, 1)
        with fails("0..7", ValueError):
            asc.set_flag(E.MTE2_V, 8)

    with warns("still set when the kernel ends"):
        hangs()


@on_vector
def test_reading_what_nothing_wrote():
    tile = fresh()
    asc.duplicate(tile, 1, 13)
    with warns("nothing wrote 3 of these 16 elements.* byte 52 of UB"):
        asc.adds(fresh(address=256), tile, 1, 16)
    with warns("get_value at .* uninitialized"):
        assert np.isnan(float(tile.get_value(13)))
    moved = fresh(address=512)
    asc.data_copy(moved, tile, 16)
    asc.adds(moved, moved, 1, 13)
    sync()
    with warns("byte 564 of UB"):
        asc.data_copy(ones(), moved, 16)
    with warns("nothing wrote 8 of these 8"):
        asc.data_copy(fresh(address=1024), tile[32:], 8)


@on_vector
def test_undefined_data_spoils_bytes_that_were_defined():
    tile, partly = fresh(), fresh(address=256)
    asc.duplicate(partly, 1, 1)
    asc.duplicate(tile, 1, 8)
    asc.adds(tile, tile, 1, 8)
    asc.data_copy(tile, partly, 8)
    with warns("7 of these 8"):
        asc.adds(tile, tile, 1, 8)


@pytest.mark.parametrize(
    ("m", "rows_out", "reporter"), [(5, 5, ""), (16, 5, ""), (16, 6, "fixpipe")]
)
@on_cube
def test_padding_may_be_undefined_until_it_leaves_the_core(m, rows_out, reporter):
    a, b = noise((5, 16), "float16"), noise((16, 16), "float16", 1)
    a1, a2 = (fresh(position, size=256, dtype=asc.float16) for position in (P.A1, P.A2))
    sums, out = fresh(P.CO1, size=256), np.zeros((16, 16), np.float32)
    with reports() as messages:
        asc.data_copy(a1, in_gm(a), asc.Nd2NzParams(1, 5, 16, 0, 16, 16, 1, 0))
        sync()
        asc.load_data(a2, a1, asc.LoadData2DParams())
        sync()
        asc.mmad(sums, a2, local(b.T, P.B2), asc.MmadParams(m, 16, 16, **FORM_2))
        sync()
        asc.fixpipe(in_gm(out), sums, asc.FixpipeParamsV220(16, rows_out, 16, 16))
    assert "".join(text.split()[0] for text in messages) == reporter
    same(out[:5], a.astype(np.float32) @ b)


@on_cube
def test_the_cube_reports_operands_that_nothing_wrote():
    sums, a, _ = cube_operands(16)
    with warns("load_data at .* uninitialized"):
        asc.load_data(fresh(P.A2, 1024, 128), fresh(P.A1, size=128), asc.LoadData2DParams())
    with warns("filter and dst"):
        params = asc.MmadParams(16, 16, 16, **FORM_2 | {"cmatrix_init_val": False})
        asc.mmad(sums, a, fresh(P.B2, 1024, 256, asc.float16), params)


@pytest.mark.parametrize(
    ("position", "kib"),
    [(P.VECIN, 192), (P.A1, 512), (P.A2, 64), (P.B2, 64), (P.CO1, 128), (P.C2, 1)],
)
@on_cube
def test_buffers_have_the_chips_sizes(position, kib):
    warnings.filterwarnings("ignore", ".*a cube core has no UB")
    whole = fresh(position, size=kib * 1024, dtype=asc.uint8)
    whole.set_value(kib * 1024 - 1, 1)
    for index in (-1, kib * 1024):
        with fails("buffer overrun"):
            whole.set_value(index, 1)
    with fails("buffer overrun"):
        fresh(position, 32, kib * 1024, asc.uint8)


@on_vector
def test_position_and_alignment():
    tile = local(np.ones(64, np.float32))
    with fails(rf"adds at {__file__}:\d+: dst is at position A1; it must be in UB \(VECIN"):
        asc.adds(fresh(P.A1), tile, 1, 8)
    with fails("byte 4 of UB; it must be aligned to 32 bytes"):
        asc.data_copy(tile[1:], ones(), 8)


@pytest.mark.parametrize("offset", [-(2**70), -(2**40), -100, -4, 4, 100, 2**40, 2**70])
def test_no_kernel_can_leave_its_arguments(offset):
    @asc.jit
    def kernel(x, seen, offset: asc.ConstExpr[int]):
        tile = fresh(dtype=asc.int32)
        asc.data_copy(tile, bind(x + offset), 16)
        sync()
        asc.data_copy(bind(seen), tile, 16)
        asc.data_copy(bind(x + offset), local(np.full(16, -1, np.int32), address=256), 16)

    arena, seen = np.arange(300, dtype=np.int32), np.zeros(16, np.int32)
    with warns("leave argument x, which has 64"):
        kernel[1](arena[140:156], seen, offset)
    inside = [140 + i for i in range(offset, offset + 16) if 0 <= i < 16]
    assert [value for value in seen if value < 300] == inside
    assert np.flatnonzero(arena != np.arange(300)).tolist() == inside


def test_cores_that_share_bytes_race():
    @asc.jit
    def kernel(out, step):
        bind(out).set_value(asc.get_block_idx() * step, 1)

    kernel[4](np.zeros(4, np.int8), 1)
    with warns("vector core 1 writes bytes of argument out that vector core 0 writes"):
        kernel[2](np.zeros(4, np.int8), 0)


def test_strict_mode_raises_and_a_failed_launch_writes_nothing():
    @asc.jit
    def kernel(head, whole):
        bind(whole).set_value(0, 1)
        bind(head).set_value(1, 2)
        bind(head).set_value(8, 3)

    data = np.zeros(16, np.int32)
    aclnn.set_strict(True)
    with fails("set_value at .* buffer overrun"):
        kernel[1](data[:8], data)
    assert not data.any()


@pytest.mark.parametrize("how", ["option", "LocalTensorAuto"])
def test_derived_events_turn_the_checker_off(how):
    @asc.jit(kernel_type=KernelType.AIV_ONLY, insert_sync=how == "option" or None)
    def kernel(x):
        pipe, queue = asc.TPipe(), asc.TQue(P.VECIN, 1)
        pipe.init_buffer(queue, 1, 256)
        for i in range(1000 if how != "option" else 2):
            result = fresh(address=512) if how == "option" else automatic()
            if i < 2:
                asc.data_copy(queue.alloc_tensor(x.dtype), bind(x), 64)
                asc.wait_flag(E.MTE2_V)
                tile = queue.deque(x.dtype)
                asc.adds(result, tile, 1, 64)
                queue.free_tensor(tile)
                asc.data_copy(bind(x), result, 64)

    def automatic():
        return asc.LocalTensorAuto(asc.float32, (8, 8))

    data = np.zeros(64, np.float32)
    kernel[1](data)
    same(data, [2] * 64)


@asc.jit
def automatic_copy(tile):
    copy = asc.LocalTensorAuto(asc.float32, 64)
    asc.data_copy(copy, tile, 64)
    return copy


@pytest.mark.parametrize("module", [None, sys.modules[__name__]], ids=["global", "attribute"])
def test_an_automatic_tensor_in_a_later_device_function_derives_every_event(module):
    by_name = asc.jit(lambda tile: automatic_copy(tile))
    step = by_name if module is None else asc.jit(lambda tile: module.automatic_copy(tile))

    @asc.jit
    def kernel(x):
        tile = fresh()
        asc.data_copy(tile, bind(x), 64)
        asc.adds(tile, tile, 1, 64)
        asc.data_copy(bind(x), step(tile), 64)

    data = np.zeros(64, np.float32)
    kernel[1](data)
    same(data, [1] * 64)


@pytest.mark.parametrize(
    "access",
    [
        lambda tensor: asc.duplicate(tensor[-8:], 0, 8),
        lambda tensor: asc.duplicate(tensor[-8:], 0, [5], 1, 1, 8),
        lambda tensor: tensor.set_value(-1, 0),
    ],
)
@on_vector
def test_a_negative_index_does_not_count_from_the_end(access):
    with warns("buffer overrun: .* begin before the start of the VECIN tensor at bytes 256 to 512"):
        access(fresh(address=256))


def test_an_interrupted_launch_leaves_its_arguments():
    interruption = KeyboardInterrupt()

    @asc.jit
    def kernel(x):
        bind(x).set_value(0, 1)
        raise interruption

    data = np.zeros(1, np.int32)
    with pytest.raises(KeyboardInterrupt):
        kernel[1](data)
    assert not data.any()


@on_vector
def test_automatic_tensors_are_distinct():
    tensors = asc.LocalTensorAuto(asc.int16, 16), asc.LocalTensorAuto(asc.int16, 16)
    assert abs(int(tensors[0].get_phy_addr()) - int(tensors[1].get_phy_addr())) == 32
    with fails("no room"):
        asc.LocalTensorAuto(asc.int8, (192, 1024))
