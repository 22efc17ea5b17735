"""An int8 matmul whose weights keep two of every four along k, stored compressed."""

import numpy as np

from aclnn import asc
from aclnn.asc import HardEvent, TPosition
from aclnn.asc.runtime.config import KernelType

M, N, K = 48, 64, 128
KEPT = N * K // 2


@asc.jit(kernel_type=KernelType.AIC_ONLY)
def sparse_kernel(x, kept, index, y):
    x_gm = asc.GlobalTensor()
    kept_gm = asc.GlobalTensor()
    index_gm = asc.GlobalTensor()
    y_gm = asc.GlobalTensor()
    x_gm.set_global_buffer(x)
    kept_gm.set_global_buffer(kept)
    index_gm.set_global_buffer(index)
    y_gm.set_global_buffer(y)
    x_l1 = asc.LocalTensor(asc.int8, TPosition.A1, 0, M * K)
    kept_l1 = asc.LocalTensor(asc.int8, TPosition.B1, M * K, KEPT)
    index_l1 = asc.LocalTensor(asc.uint8, TPosition.B1, M * K + KEPT, KEPT // 4)
    x_l0 = asc.LocalTensor(asc.int8, TPosition.A2, 0, M * K)
    kept_l0 = asc.LocalTensor(asc.int8, TPosition.B2, 0, KEPT)
    sums = asc.LocalTensor(asc.int32, TPosition.CO1, 0, M * N)

    asc.data_copy(x_l1, x_gm, asc.Nd2NzParams(1, M, K, 0, K, M, 1, 0))
    asc.data_copy(kept_l1, kept_gm, KEPT)
    asc.data_copy(index_l1, index_gm, KEPT // 4)
    asc.set_flag(HardEvent.MTE2_MTE1, 0)
    asc.wait_flag(HardEvent.MTE2_MTE1, 0)

    one_row = asc.LoadData2DParams(repeat_times=K // 32, src_stride=M // 16)
    for i in range(M // 16):
        asc.load_data(x_l0[i * 16 * K :], x_l1[i * 512 :], one_row)
    every_fractal = asc.LoadData2DParams(repeat_times=KEPT // 512)
    asc.load_data_with_sparse(kept_l0, kept_l1, index_l1, every_fractal)
    asc.set_flag(HardEvent.MTE1_M, 0)
    asc.wait_flag(HardEvent.MTE1_M, 0)

    shape = asc.MmadParams(M, N, K, unit_flag=0, cmatrix_source=False, cmatrix_init_val=True)
    asc.mmad_with_sparse(sums, x_l0, kept_l0, shape)
    asc.set_flag(HardEvent.M_FIX, 0)
    asc.wait_flag(HardEvent.M_FIX, 0)

    asc.fixpipe(y_gm, sums, asc.FixpipeParamsV220(N, M, M, N))


def compress(weight):
    """[n, k] weights as the kept values in Zn order, and their 2-bit codes in the same order."""
    groups = weight.reshape(N, K // 4, 4)
    places = np.sort(np.argsort(groups == 0, axis=2, kind="stable")[..., :2], axis=2)
    kept = np.take_along_axis(groups, places, axis=2)
    codes = places - [0, 1]
    kept, codes = (part.reshape(N, -1, 32).transpose(1, 0, 2).ravel() for part in (kept, codes))
    return kept, (codes.reshape(-1, 4) << [0, 2, 4, 6]).sum(axis=1).astype(np.uint8)


def main():
    random = np.random.default_rng(0)
    x = random.integers(-128, 128, (M, K), np.int8)
    survives = random.permuted(np.tile([True, True, False, False], (N * K // 4, 1)), axis=1)
    weight = random.integers(-128, 128, (N, K), np.int8) * survives.reshape(N, K)
    y = np.zeros((M, N), np.int32)
    sparse_kernel[1](x, *compress(weight), y)

    np.testing.assert_array_equal(y, x.astype(np.int32) @ weight.T.astype(np.int32))
    print(f"{M} x {N} x {K} matches NumPy")


if __name__ == "__main__":
    main()
