"""A float16 matmul of any shape through asc.adv.Matmul, tiled by the host library."""

import numpy as np

from aclnn import asc
from aclnn.asc.lib import host


@asc.jit
def kernel(a, b, c, workspace, tiling: asc.adv.TCubeTiling):
    shares_down = tiling.m.ceildiv(tiling.single_core_m)
    row = asc.get_block_idx() % shares_down * tiling.single_core_m
    column = asc.get_block_idx() // shares_down * tiling.single_core_n
    a_gm, b_gm, c_gm = asc.GlobalTensor(), asc.GlobalTensor(), asc.GlobalTensor()
    a_gm.set_global_buffer(a + row * tiling.k_a)
    b_gm.set_global_buffer(b + column)
    c_gm.set_global_buffer(c + row * tiling.n + column)
    matmul = asc.adv.Matmul(
        asc.adv.MatmulType(asc.TPosition.GM, asc.CubeFormat.ND, a.dtype),
        asc.adv.MatmulType(asc.TPosition.GM, asc.CubeFormat.ND, b.dtype),
        asc.adv.MatmulType(asc.TPosition.GM, asc.CubeFormat.ND, c.dtype),
    )
    # Cube cores stop here, to serve. The rest runs on the vector cores, two in each group.
    asc.adv.register_matmul(asc.TPipe(), workspace, matmul, tiling)
    if asc.get_block_idx() < tiling.used_core_num:
        if tiling.m - row < tiling.single_core_m:
            matmul.set_tail(tail_m=tiling.m - row)
        if tiling.n - column < tiling.single_core_n:
            matmul.set_tail(tail_n=tiling.n - column)
        matmul.set_tensor_a(a_gm)
        matmul.set_tensor_b(b_gm)
        matmul.iterate_all(c_gm)
        matmul.end()


def matmul(a: np.ndarray, b: np.ndarray, vector_cores: int = 48) -> np.ndarray:
    (m, k), n = a.shape, b.shape[1]
    builder = host.MultiCoreMatmulTiling(host.get_ascendc_platform())
    builder.set_a_type(host.TPosition.GM, host.CubeFormat.ND, host.DataType.DT_FLOAT16, False)
    builder.set_b_type(host.TPosition.GM, host.CubeFormat.ND, host.DataType.DT_FLOAT16, False)
    builder.set_c_type(host.TPosition.GM, host.CubeFormat.ND, host.DataType.DT_FLOAT)
    builder.set_shape(m, n, k)
    builder.set_dim(vector_cores)
    tiling = asc.adv.TCubeTiling()
    if builder.get_tiling(tiling):
        raise ValueError("there is no legal tiling; the warning names the rule")
    c, workspace = np.empty((m, n), np.float32), np.empty(16 << 20, np.uint8)
    kernel[asc.ceildiv(tiling.used_core_num, 2)](a, b, c, workspace, tiling)
    return c


def main() -> None:
    random = np.random.default_rng(0)
    a, b = (random.uniform(-1, 1, shape).astype(np.float16) for shape in ((100, 75), (75, 240)))
    expected = a.astype(np.float64) @ b.astype(np.float64)
    np.testing.assert_allclose(matmul(a, b), expected, rtol=1e-6)
    print("100 x 75 by 75 x 240: the results match NumPy's")


if __name__ == "__main__":
    main()
