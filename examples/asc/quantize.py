"""Quantizes float16 to int8 on eight vector cores, with double buffering.

The queues make every event: while one tile is computed, the next is on its way in.
"""

import numpy as np

from aclnn import asc

CORES = 8
TILE = 2048


@asc.jit
def quantize_kernel(x, y, scale, offset, tiles_per_core):
    start = asc.get_block_idx() * tiles_per_core * TILE
    x_gm = asc.GlobalTensor()
    y_gm = asc.GlobalTensor()
    x_gm.set_global_buffer(x + start)
    y_gm.set_global_buffer(y + start)

    pipe = asc.TPipe()
    inputs = asc.TQue(asc.TPosition.VECIN, 2)
    outputs = asc.TQue(asc.TPosition.VECOUT, 2)
    scratch = asc.TBuf(asc.TPosition.VECCALC)
    pipe.init_buffer(inputs, 2, TILE * x.dtype.sizeof())
    pipe.init_buffer(outputs, 2, TILE)
    pipe.init_buffer(scratch, 2 * TILE)

    for i in range(tiles_per_core):
        copy_in(inputs, x_gm[i * TILE :])
        compute(inputs, outputs, scratch, x.dtype, scale, offset)
        copy_out(outputs, y_gm[i * TILE :])


@asc.jit
def copy_in(inputs, source):
    tile = inputs.alloc_tensor(source.dtype)
    asc.data_copy(tile, source, TILE)
    inputs.enque(tile)


@asc.jit
def compute(inputs, outputs, scratch, dtype: asc.ConstExpr, scale, offset):
    values = inputs.deque(dtype)
    codes = outputs.alloc_tensor(asc.int8)
    asc.adv.quant(codes, values, scale, offset, TILE, scratch.get(asc.uint8))
    outputs.enque(codes)
    inputs.free_tensor(values)


@asc.jit
def copy_out(outputs, destination):
    codes = outputs.deque(asc.int8)
    asc.data_copy(destination, codes, TILE)
    outputs.free_tensor(codes)


def main():
    tiles_per_core, scale, offset = 4, 40.0, 0.9
    x = np.random.default_rng(0).standard_normal(CORES * tiles_per_core * TILE).astype(np.float16)
    y = np.zeros(x.shape, np.int8)
    quantize_kernel[CORES](x, y, scale, offset, tiles_per_core)

    expected = np.clip(np.rint(x * np.float16(scale) + np.float16(offset)), -128, 127)
    np.testing.assert_array_equal(y, expected)
    print(f"{y.size} codes match NumPy")


if __name__ == "__main__":
    main()
