"""Rules that pyasc's own programs break and get away with. Each warns, or raises if strict."""

import numpy as np
import pytest

import aclnn
from aclnn import asc
from tests.aclnn.asc.helpers import E, P, bind, fails, noise, reports, same, sync


def queues(length, *positions):
    pipe, made = asc.TPipe(), [asc.TQue(position, 1) for position in positions]
    for queue in made:
        pipe.init_buffer(queue, 1, length)
    return made


def through(queue, tensor):
    queue.enque(tensor)
    return queue.deque(tensor.dtype)


@asc.jit
def elementwise(x, y, share, tile, work: asc.ConstExpr):
    inputs, outputs = queues(tile * x.dtype.sizeof(), P.VECIN, P.VECOUT)
    for start in range(asc.get_block_idx() * share, (asc.get_block_idx() + 1) * share, tile):
        source, result = inputs.alloc_tensor(x.dtype), outputs.alloc_tensor(x.dtype)
        asc.data_copy(source, bind(x)[start:], tile)
        work(result, through(inputs, source))
        inputs.free_tensor(source)
        asc.data_copy(bind(y)[start:], through(outputs, result), tile)
        outputs.free_tensor(result)


def tolerated(launch, *topics):
    with reports() as messages:
        launch()
    assert {next(topic for topic in topics if topic in text) for text in messages} == set(topics)
    aclnn.set_strict(True)
    if topics:
        with fails("|".join(topics)):
            launch()


@pytest.mark.parametrize("size", [1, 1000, 9999])
def test_whole_tiles_run_past_the_end_and_over_other_cores(size):
    x, arena = noise(size, "float32"), np.zeros(size + 1000, np.float32)

    def double(result, source):
        asc.add(result, source, source, 512)

    topics = ["leave argument"] + ["race between cores"] * (size > 1)
    tolerated(lambda: elementwise[16](x, arena[:size], -(-size // 16), 512, double), *topics)
    same(arena, np.r_[2 * x, [0] * 1000])


@pytest.mark.parametrize(
    ("dtype", "topics"), [("float32", []), ("int16", ["pass the end", "uninitialized"])]
)
def test_a_full_bit_mask_on_64_elements(dtype, topics):
    x, y = noise(64, dtype), np.zeros(64, dtype)

    def double(result, source):
        asc.add(result, source, source, [2**64 - 1] * 2, 1, asc.BinaryRepeatParams())

    tolerated(lambda: elementwise[1](x, y, 64, 64, double), *topics)
    same(y, 2 * x)


@pytest.mark.parametrize(
    ("size", "copied", "topics"),
    [(1, 0, ["so only 0", "pass the end", "uninitialized"]), (9999, 256, ["so only 9992"])],
)
def test_counts_round_down_to_whole_blocks(size, copied, topics):
    x, y = noise(size, "float32"), np.zeros(size, np.float32)

    def copy_1024_bytes(result, source):
        asc.duplicate(result, 0, size)
        asc.copy(result, source, 64, 4, asc.CopyRepeatParams(1, 1, 8, 8))

    tolerated(lambda: elementwise[1](x, y, size, size, copy_1024_bytes), *topics)
    same(y, np.r_[x[:copied], [0] * (size - copied)])


def test_rebuilding_the_pipe_in_a_loop_is_legal():
    @asc.jit
    def kernel(x):
        pipe, queue = asc.TPipe(), asc.TQue(P.VECIN, 1)
        for i in range(20):
            pipe.destroy()
            pipe.init()
            pipe.init_buffer(queue, 1, 32)
            tile = queue.alloc_tensor(x.dtype)
            tile.set_buffer_len(4096)
            asc.data_copy(tile, bind(x)[8 * i :], 8)
            sync(E.MTE2_V)
            asc.muls(tile, tile, 3, 8)
            sync(E.V_MTE3)
            asc.data_copy(bind(x)[8 * i :], tile, 8)
            queue.free_tensor(tile)
            pipe.reset()

    x = noise(160, "int32")
    kernel[1](x)
    same(x, 3 * noise(160, "int32"))


def test_another_queues_event_orders_the_whole_pipe():
    @asc.jit
    def kernel(x, y):
        inputs, outputs = queues(256, P.VECIN, P.VECOUT)
        source, result = inputs.alloc_tensor(x.dtype), outputs.alloc_tensor(x.dtype)
        asc.data_copy(source, bind(x), 64)
        asc.data_copy(result, bind(y), 64)
        asc.axpy(through(outputs, result), through(inputs, source), 2.5, 64)
        asc.data_copy(bind(y), through(outputs, result), 64)

    x, y = noise(64, "float32"), np.ones(64, np.float32)
    kernel[1](x, y)
    same(y, 2.5 * x + 1)


def test_address_tables_are_filled_with_no_event():
    def transpose(result, source):
        tables = [asc.TQue(P.VECCALC, 1) for _ in range(2)]
        for queue in tables:
            asc.get_tpipe_ptr().init_buffer(queue, 1, 128)
        for _ in range(2):
            filled = [queue.alloc_tensor(asc.uint64) for queue in tables]
            for queue, table, tensor in zip(tables, filled, (result, source), strict=True):
                for i in range(16):
                    table.set_value(i, tensor[16 * i].get_phy_addr())
                queue.free_tensor(table)
            asc.trans_data_to_5hd(*filled, asc.TransDataTo5HDParams())

    x, y = noise((16, 16), "float16"), np.zeros((16, 16), np.float16)
    elementwise[1](x, y, 256, 256, transpose)
    same(y, x.T)


def test_a_runtime_int_fills_a_float_tensor():
    def fill(result, _):
        asc.duplicate(result, asc.number(42, asc.int32), count=8)

    y = np.zeros(8, np.float32)
    elementwise[1](y.copy(), y, 8, 8, fill)
    same(y, [42] * 8)


def test_aipp_settings_leave_data_copy_alone():
    @asc.jit
    def kernel(x):
        settings = asc.AippParams(asc.int8, swap_params=asc.AippSwapParams(is_swap_rb=True))
        asc.set_aipp_functions(bind(x), asc.AippInputFormat.RGB888_U8, settings)
        asc.set_aipp_functions(bind(x), bind(x), asc.AippInputFormat.YUV420SP_U8, settings)
        tile = asc.LocalTensor(asc.uint8, tile_size=96)
        asc.data_copy(tile, bind(x), 96)
        same(tile, noise(96, "uint8"))

    kernel[1](noise(96, "uint8"))


def test_float32_quant_differs_from_float32_arithmetic_in_a_few_codes():
    @asc.jit
    def kernel(x, y):
        source = asc.LocalTensor(x.dtype, P.VECIN, 0, 16384)
        codes = asc.LocalTensor(y.dtype, P.VECOUT, 65536, 16384)
        asc.data_copy(source, bind(x), 16384)
        sync(E.MTE2_V)
        asc.adv.quant(codes, source, 2.0, 0.9)
        sync(E.V_MTE3)
        asc.data_copy(bind(y), codes, 16384)

    x, y = np.linspace(-4, 4, 16384, dtype=np.float32), np.zeros(16384, np.int8)
    kernel[1](x, y)
    assert 0.0008 < np.mean(y != np.rint(x * 2 + np.float32(0.9))) < 0.002
