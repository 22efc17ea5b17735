"""A pyasc kernel among the wheel's operators."""

import asc
import asc.lib.runtime as rt
import torch
from asc.runtime import config


@asc.jit
def add_one(x, y):
    x_gm, y_gm = asc.GlobalTensor(), asc.GlobalTensor()
    x_gm.set_global_buffer(x)
    y_gm.set_global_buffer(y)
    tile = asc.LocalTensor(x.dtype, asc.TPosition.VECIN, 0, 8)
    asc.data_copy(tile, x_gm, 8)
    asc.pipe_barrier(asc.PipeID.PIPE_ALL)
    asc.adds(tile, tile, 1, 8)
    asc.pipe_barrier(asc.PipeID.PIPE_ALL)
    asc.data_copy(y_gm, tile, 8)


def test_a_kernel_reads_and_writes_the_wheels_tensors():
    config.set_platform(config.Backend.NPU)
    x = torch.arange(8.0, device="npu") * 2
    never_used = torch.empty(9 << 20, device="npu")[-8:]
    add_one[1, rt.current_stream()](x, never_used)
    assert (never_used + 1).tolist() == list(range(2, 18, 2))
