"""A W8A8 layer on the cube: float16((x @ weight.T + bias) * scales), tile by tile.

The events are written by hand. L1 and L0 each hold two tiles, and the event's id is the slot.
"""

import numpy as np

from aclnn import asc
from aclnn.asc import HardEvent, TPosition
from aclnn.asc.runtime.config import KernelType


@asc.jit(kernel_type=KernelType.AIC_ONLY)
def matmul_kernel(x, weight, bias, scales, y, m, n, k, tile: asc.ConstExpr[int]):
    x_gm = global_tensor(x)
    weight_gm = global_tensor(weight)
    y_gm = global_tensor(y)
    area = tile * tile
    x_l1 = asc.LocalTensor(asc.int8, TPosition.A1, 0, 2 * area)
    weight_l1 = asc.LocalTensor(asc.int8, TPosition.B1, 2 * area, 2 * area)
    bias_l1 = asc.LocalTensor(asc.int32, TPosition.C1, 4 * area, n)
    scales_l1 = asc.LocalTensor(asc.uint64, TPosition.C1, 4 * area + 4 * n, n)
    x_l0 = asc.LocalTensor(asc.int8, TPosition.A2, 0, 2 * area)
    weight_l0 = asc.LocalTensor(asc.int8, TPosition.B2, 0, 2 * area)
    bias_table = asc.LocalTensor(asc.int32, TPosition.C2, 0, tile)
    sums = asc.LocalTensor(asc.int32, TPosition.CO1, 0, area)

    to_nz = asc.Nd2NzParams(1, tile, tile, 0, k, tile, 1, 0)
    one_row = asc.LoadData2DParams(repeat_times=tile // 32, src_stride=tile // 16)
    whole_tile = asc.LoadData2DParams(repeat_times=area // 512, src_stride=1)
    add = asc.MmadParams(
        tile, tile, tile, unit_flag=0, cmatrix_source=False, cmatrix_init_val=False
    )
    dequantize = asc.FixpipeParamsV220(tile, tile, tile, n, asc.QuantModes.VDEQF16)

    asc.data_copy(bias_l1, global_tensor(bias), n)
    asc.data_copy(scales_l1, global_tensor(scales), n)
    # Every buffer starts out free.
    asc.set_flag(HardEvent.FIX_M, 0)
    for slot in range(2):
        asc.set_flag(HardEvent.MTE1_MTE2, slot)
        asc.set_flag(HardEvent.M_MTE1, slot)

    for index in range(asc.get_block_idx(), (m // tile) * (n // tile), asc.get_block_num()):
        row = index // (n // tile) * tile
        column = index % (n // tile) * tile
        for step in range(k // tile):
            slot = step % 2
            at = slot * area
            asc.wait_flag(HardEvent.MTE1_MTE2, slot)
            asc.data_copy(x_l1[at:], x_gm[row * k + step * tile :], to_nz)
            asc.data_copy(weight_l1[at:], weight_gm[column * k + step * tile :], to_nz)
            asc.set_flag(HardEvent.MTE2_MTE1, slot)

            asc.wait_flag(HardEvent.MTE2_MTE1, slot)
            asc.wait_flag(HardEvent.M_MTE1, slot)
            for i in range(tile // 16):  # From Nz to Zz, one row of fractals at a time.
                asc.load_data(x_l0[at + i * 16 * tile :], x_l1[at + i * 512 :], one_row)
            asc.load_data(weight_l0[at:], weight_l1[at:], whole_tile)  # Nz of [n, k] is Zn.
            if step == 0:
                asc.data_copy(bias_table, bias_l1[column:], tile)
            asc.set_flag(HardEvent.MTE1_MTE2, slot)
            asc.set_flag(HardEvent.MTE1_M, slot)

            asc.wait_flag(HardEvent.MTE1_M, slot)
            if step == 0:
                asc.wait_flag(HardEvent.FIX_M, 0)
                asc.mmad(sums, x_l0[at:], weight_l0[at:], bias_table, add)
            else:
                if area < 10 * 256:  # So small an mmad may overtake the one before it.
                    asc.pipe_barrier(asc.PipeID.PIPE_M)
                asc.mmad(sums, x_l0[at:], weight_l0[at:], add)
            asc.set_flag(HardEvent.M_MTE1, slot)

        asc.set_flag(HardEvent.M_FIX, 0)
        asc.wait_flag(HardEvent.M_FIX, 0)
        asc.fixpipe(y_gm[row * n + column :], sums, scales_l1[column:], dequantize)
        asc.set_flag(HardEvent.FIX_M, 0)

    asc.wait_flag(HardEvent.FIX_M, 0)
    for slot in range(2):
        asc.wait_flag(HardEvent.MTE1_MTE2, slot)
        asc.wait_flag(HardEvent.M_MTE1, slot)


@asc.jit
def global_tensor(address):
    tensor = asc.GlobalTensor()
    tensor.set_global_buffer(address)
    return tensor


def matmul(x, weight, bias, scales, tile=128, cores=2):
    """x is [m, k] and weight [n, k], with every extent a multiple of `tile`, itself of 32."""
    (m, k), n = x.shape, len(weight)
    y = np.zeros((m, n), np.float16)
    words = scales.view(np.uint32).astype(np.uint64)
    matmul_kernel[cores](x, weight, bias, words, y, m, n, k, tile)
    return y


def random_layer(m, n, k):
    random = np.random.default_rng(0)
    x = random.integers(-128, 128, (m, k), np.int8)
    weight = random.integers(-128, 128, (n, k), np.int8)
    bias = random.integers(-9999, 9999, n, np.int32)
    # The chip keeps 10 bits of a scale's mantissa, as many as a float16 has.
    scales = random.uniform(1e-4, 1e-3, n).astype(np.float16).astype(np.float32)
    return x, weight, bias, scales


def reference(x, weight, bias, scales):
    sums = x.astype(np.float64) @ weight.T.astype(np.float64) + bias
    return (sums.astype(np.float32) * scales).astype(np.float16)


def main(size=384, tile=128):
    layer = random_layer(size, size, size)
    np.testing.assert_array_equal(matmul(*layer, tile), reference(*layer))
    print(f"{size} x {size} x {size} matches NumPy")


if __name__ == "__main__":
    main()
