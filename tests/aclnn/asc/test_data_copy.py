import numpy as np
import pytest

from aclnn import asc
from tests.aclnn.asc.helpers import (
    P,
    c0_of,
    fails,
    in_gm,
    local,
    noise,
    on_cube,
    on_vector,
    same,
    sync,
    up,
    warns,
)

VECTOR_PATHS = [(P.GM, P.VECIN), (P.VECOUT, P.GM), (P.VECIN, P.VECOUT), (P.VECOUT, P.A1)]
CUBE_PATHS = [(P.GM, P.A1), (P.B1, P.GM)]


def at(data, position, address=0):
    return in_gm(data) if position is P.GM else local(data, position, address)


@pytest.mark.parametrize("path", VECTOR_PATHS + CUBE_PATHS)
@pytest.mark.parametrize("form", ["count", "bursts", "enhanced"])
def test_plain_paths(path, form):
    def body():
        data, expected = noise((12, 16), "int16"), noise((12, 16), "int16", 1)
        src, dst = at(data, path[0]), at(expected.copy(), path[1], 1024)
        if form == "count":
            asc.data_copy(dst, src, count=48)
            expected[:3] = data[:3]
        else:
            extra = [asc.DataCopyEnhancedParams()] * (form == "enhanced")
            asc.data_copy(dst, src, asc.DataCopyParams(3, 2, 1, 2), *extra)
            expected[[0, 1, 4, 5, 8, 9]] = data[[0, 1, 3, 4, 6, 7]]
        same(dst, expected)

    (on_vector if path in VECTOR_PATHS else on_cube)(body)()


@on_cube
def test_the_bias_table_moves_64_bytes_at_a_time():
    data = noise(128, "int32")
    src, dst = local(data, P.C1), local(0 * data, P.C2)
    with warns("only 16 are copied"):
        asc.data_copy(dst, src, 24)
    same(dst, np.r_[data[:16], [0] * 16])
    sync()
    asc.data_copy(dst, src, asc.DataCopyParams(2, 1, 1, 1))
    same(dst, np.r_[data[:16], [0] * 16, data[24:40], 0])
    with fails("leave BIAS, which has 1024"):
        asc.data_copy(asc.LocalTensor(asc.int32, P.C2), asc.LocalTensor(asc.int32, P.C1), 272)


@on_cube
def test_the_bias_table_widens_float16():
    data = noise(64, "float16") / 8
    src, dst = local(data, P.C1), local(np.zeros(64, np.float32), P.C2)
    asc.data_copy(dst, src, asc.DataCopyParams(2, 1))
    same(dst, data)
    with fails("must be the same", TypeError):
        asc.data_copy(dst, src, 32)


@pytest.mark.parametrize("dtype", ["int8", "float16", "float32"])
@pytest.mark.parametrize(("c0_stride", "n_stride"), [(8, 1), (1, 6)])
@pytest.mark.parametrize("position", [P.A1, P.VECIN])
def test_nd_to_nz(dtype, c0_stride, n_stride, position):
    def body():
        c0, data, expected = c0_of(dtype), noise(1000, dtype), noise(2048, dtype, 1)
        dst = local(expected, position)
        params = asc.Nd2NzParams(2, 5, 37, 301, 41, c0_stride, n_stride, 1024)
        asc.data_copy(dst, in_gm(data)[3:], params)
        t, i, j = np.indices((2, 5, up(37, c0)))
        values = np.where(j < 37, data[3 + t * 301 + i * 41 + j], 0)
        expected[t * 1024 + (j // c0 * c0_stride + i * n_stride) * c0 + j % c0] = values
        same(dst, expected)

    (on_cube if position is P.A1 else on_vector)(body)()


@pytest.mark.parametrize(
    ("mode", "taken"),
    [(asc.BlockMode.BLOCK_MODE_MATRIX, 256), (asc.BlockMode.BLOCK_MODE_VECTOR, 16)],
)
@on_cube
def test_co1_to_co2(mode, taken):
    data, expected = noise((5, 256), "float32"), noise(1100, "float16", 1)
    dst, enhanced = local(expected, P.CO2), asc.DataCopyEnhancedParams(mode, is_relu_in=True)
    with warns("310P only"):
        asc.data_copy(dst, local(data, P.CO1), asc.DataCopyParams(2, 2, 1, 1), enhanced)
    for block, first in enumerate([0, 3]):
        start = block * (2 * taken + 16)
        expected[start : start + 2 * taken] = np.maximum(data[first : first + 2, :taken], 0).ravel()
    same(dst, expected)
    with fails("BLOCK_MODE_NORMAL is not implemented", NotImplementedError):
        asc.data_copy(dst, local(data, P.CO1), asc.DataCopyParams(), asc.DataCopyEnhancedParams())


@on_cube
def test_refusals():
    data = noise(512, "int8")
    with fails("dst is at position A2; it must be in UB .* or L1"):
        asc.data_copy(local(data, P.A2), in_gm(data), 512)
    with fails("dst is at position GM"):
        asc.data_copy(in_gm(data), in_gm(data), 512)
    with warns("write some blocks twice"):
        asc.data_copy(local(data, P.A1), in_gm(data), asc.Nd2NzParams(1, 4, 64, 0, 64, 2, 1, 0))
    with fails("overruns L1"):
        endless = asc.Nd2NzParams(4095, 16384, 65535, 0, 1, 1, 1, 0)
        asc.data_copy(local(data, P.A1), in_gm(data), endless)
