import numpy as np
import pytest

from aclnn import asc
from tests.aclnn.asc.helpers import fails, in_gm, local, on_cube, on_vector, same, sync, warns

DTYPES = ["int8", "float16", "float32", "int64"]


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("runs", [asc.DataCopyExtParams, asc.DataCopyParams])
@on_vector
def test_runs_come_in_padded_and_leave_exactly(dtype, runs):
    size = np.dtype(dtype).itemsize
    block, source = 32 // size, np.arange(1, 40).astype(dtype)
    tile = local(np.full(8 * block, -1, dtype))
    pad = asc.DataCopyPadExtParams(tile.dtype, True, block, 1, 99)
    asc.data_copy_pad(tile, in_gm(source)[1:], runs(2, 3 * size, 2 * size, 1), pad)
    rows = [
        [99] * block + data + [99] * (block - 3) + [-1] * block for data in ([2, 3, 4], [7, 8, 9])
    ]
    same(tile, rows)
    sync()
    target = np.zeros(9, dtype)
    asc.data_copy_pad(in_gm(target)[1:], tile[block:], runs(2, 3 * size, 2, size))
    same(target, [0, 2, 3, 4, 0, 7, 8, 9, 0])


@on_vector
def test_with_no_paddings_the_rest_of_a_block_repeats_the_first_element():
    tile, source = local(np.zeros(16, np.float32)), in_gm(np.arange(1, 7, dtype=np.float32))
    asc.data_copy_pad(
        tile, source, asc.DataCopyExtParams(2, 12), asc.DataCopyPadParams(True, 0, 0, 9)
    )
    same(tile, [[1, 2, 3, 1, 1, 1, 1, 1], [4, 5, 6, 4, 4, 4, 4, 4]])


@on_vector
def test_padding_without_is_pad_is_undefined():
    tile, source = local(np.zeros(8, np.float32)), in_gm(np.ones(3, np.float32))
    asc.data_copy_pad(
        tile, source, asc.DataCopyExtParams(1, 12), asc.DataCopyPadParams(False, 0, 2)
    )
    sync()
    asc.adds(tile, tile, 1, 3)
    with warns("nothing wrote 5 of these 8"):
        asc.adds(tile, tile, 1, 8)


def test_cores_may_share_a_block_of_global_memory_but_not_a_byte():
    @asc.jit
    def kernel(y, length):
        target = asc.GlobalTensor()
        target.set_global_buffer(y + asc.get_block_idx() * 3)
        asc.data_copy_pad(target, local(np.ones(32, np.int8)), asc.DataCopyExtParams(1, length))

    kernel[3](np.zeros(10, np.int8), 3)
    with warns("race between cores"):
        kernel[3](np.zeros(10, np.int8), 4)


@on_vector
def test_refusals():
    tile, source = local(np.zeros(64, np.float32)), in_gm(np.ones(3, np.float32))
    run, pad = asc.DataCopyExtParams(1, 12), asc.DataCopyPadParams()
    with fails("each may take 32"):
        asc.data_copy_pad(tile, source, run, asc.DataCopyPadParams(True, 9))
    with fails("aligned to 32"):
        asc.data_copy_pad(tile[1:], source, run, pad)
    with fails("pad_params is for int32"):
        asc.data_copy_pad(tile, source, run, asc.DataCopyPadExtParams(asc.int32))
    with fails("block_count is 4096"):
        asc.DataCopyExtParams(4096)
    with warns("leave argument array"):
        asc.data_copy_pad(tile, source, asc.DataCopyExtParams(1, 16), pad)


@on_cube
def test_a_cube_core_skips_it():
    target = np.zeros(8, np.float32)
    with warns("a cube core skips"):
        asc.data_copy_pad(in_gm(target), local(target + 1), asc.DataCopyExtParams(1, 12))
    assert not target.any()
