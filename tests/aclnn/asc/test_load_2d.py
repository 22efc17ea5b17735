import numpy as np
import pytest

from aclnn import asc
from tests.aclnn.asc.helpers import P, c0_of, fails, in_gm, local, noise, on_cube, same, sync, warns

WIDTHS = ["int8", "float16", "float32"]


def fractals(count, dtype, seed=0):
    return noise((count, 16, c0_of(dtype)), dtype, seed)


def source(data, position):
    return in_gm(data) if position is P.GM else local(data, position, 1 << 16)


@pytest.mark.parametrize("dtype", ["float16", "int16", "uint32", "float32"])
@pytest.mark.parametrize(("position", "unit"), [(P.A1, 32), (P.A2, 512), (P.B2, 512)])
@on_cube
def test_init_const_value(dtype, position, unit):
    expected = noise((12, unit // np.dtype(dtype).itemsize), dtype)
    dst = local(expected, position)
    asc.init_const_value(dst, asc.InitConstValueParams(3, 2, 1, np.dtype(dtype).type(7)))
    expected[[0, 1, 3, 4, 6, 7]] = 7
    same(dst, expected)


@on_cube
def test_init_const_value_converts_another_type_and_refuses_bytes():
    dst = local(np.zeros(16, np.float16), P.A1)
    with warns("init_value is float32 and dst is float16"):
        asc.init_const_value(dst, asc.InitConstValueParams(1, 1, 0, 2.5))
    same(dst, [2.5] * 16)
    with fails("dst is int8", TypeError):
        asc.init_const_value(dst.reinterpret_cast(asc.int8), asc.InitConstValueParams(1, 1))


@pytest.mark.parametrize("dtype", WIDTHS)
@pytest.mark.parametrize("addr_mode", [0, 1])
@pytest.mark.parametrize(
    "path", [(P.A1, P.A2), (P.B1, P.B2), (P.GM, P.A1), (P.GM, P.A2), (P.GM, P.B2)]
)
@on_cube
def test_2d(dtype, addr_mode, path):
    data, expected = fractals(12, dtype), fractals(6, dtype, 1)
    dst = local(expected, path[1])
    asc.load_data(dst, source(data, path[0]), asc.LoadData2DParams(5, 3, 2, 0, 1, False, addr_mode))
    expected[[0, 2, 4]] = data[[5, 3, 1] if addr_mode and path == (P.GM, P.A1) else [5, 7, 9]]
    same(dst, expected)


@on_cube
def test_2d_default_stride_rereads_one_fractal_and_zero_repeats_do_nothing():
    data = fractals(3, "int16")
    dst, src = local(0 * data, P.A2), local(data, P.A1)
    asc.load_data(dst, src, asc.LoadData2DParams(repeat_times=0))
    same(dst, 0 * data)
    asc.load_data(dst, src, asc.LoadData2DParams(repeat_times=3))
    same(dst, data[[0, 0, 0]])


@on_cube
def test_2d_transposes_16_bit_fractals_from_l1_only():
    data, params = fractals(2, "float16"), asc.LoadData2DParams(0, 2, 1, if_transpose=True)
    dst = local(0 * data, P.B2)
    asc.load_data(dst, local(data, P.B1), params)
    same(dst, data.transpose(0, 2, 1))
    with fails("16-bit data in L1"):
        asc.load_data(dst, in_gm(data), params)
    with fails("16-bit data in L1"):
        asc.load_data(dst.reinterpret_cast(asc.int8), local(fractals(2, "int8"), P.B1), params)
    with fails("dst is float16 and src is int16", TypeError):
        asc.load_data(dst, local(fractals(2, "int16"), P.B1), params)


@pytest.mark.parametrize("dtype", WIDTHS)
@pytest.mark.parametrize(
    ("path", "transposes", "src_stride"),
    [
        ((P.B1, P.B2), False, 5),
        ((P.B1, P.B2), True, 5),
        ((P.A1, P.A2), False, -5),
        ((P.GM, P.A1), False, 5),
        ((P.GM, P.B2), False, 5),
    ],
)
@on_cube
def test_2d_v2(dtype, path, transposes, src_stride):
    c0, data, expected = c0_of(dtype), fractals(40, dtype), fractals(64, dtype, 1).ravel()
    dst = local(expected, path[1])
    params = asc.LoadData2DParamsV2(1, 3, 2, 4, src_stride, 9, transposes)
    with warns("950 only"):
        asc.load_data(dst, source(data, path[0]), params)
    i, j = np.indices((32, 4 * c0))
    matrix = data[3 * 5 + j // c0 * src_stride + 1 + i // 16, i % 16, j % c0]
    matrix = matrix.T if transposes else matrix
    i, j = np.indices(matrix.shape)
    expected[(j // c0 * 9 + i // 16) * 16 * c0 + i % 16 * c0 + j % c0] = matrix
    same(dst, expected)


@on_cube
def test_2d_v2_with_too_small_a_stride_lets_the_last_strip_win():
    data = fractals(4, "float16")
    dst = local(0 * data, P.B2)
    with warns("950 only"):
        asc.load_data(dst, local(data, P.B1), asc.LoadData2DParamsV2(0, 0, 2, 2, 2, 1))
    same(dst, data[[0, 2, 3]])
    with fails("m_step must be even"):
        bytes_in = local(fractals(4, "int8"), P.B1)
        params = asc.LoadData2DParamsV2(0, 0, 1, 1, 1, 1, True)
        asc.load_data(dst.reinterpret_cast(asc.int8), bytes_in, params)


def transposed_square(parts):
    if len(parts) == 1:
        return [parts[0].T]
    if parts[0].itemsize == 1:
        return np.vsplit(np.vstack(parts).T, 2)
    return np.hsplit(np.hstack(parts).T, 2)


@pytest.mark.parametrize("dtype", [*WIDTHS, "uint8", "int32"])
@pytest.mark.parametrize("position", [P.A2, P.B2])
@pytest.mark.parametrize(("gap", "fractal_gap"), [(1, 0), (0, 2)])
@on_cube
def test_with_transpose(dtype, position, gap, fractal_gap):
    q, data, expected = 1 + (dtype != "float16"), fractals(12, dtype), fractals(8, dtype, 1)
    dst = local(expected, position)
    params = asc.LoadData2dTransposeParams(1, 3, 2, gap, fractal_gap)
    asc.load_data_with_transpose(dst, local(data, P.A1), params)
    for r in range(3):
        for f, out in enumerate(transposed_square([data[(1 + 2 * r) * q + f] for f in range(q)])):
            expected[r * (1 + gap) + f * (1 + fractal_gap)] = out
    same(dst, expected)


@pytest.mark.parametrize("dtype", ["int8", "float16"])
@pytest.mark.parametrize("direction", [1, -1])
@on_cube
def test_with_transpose_v2(dtype, direction):
    q, data, expected = 1 + (dtype != "float16"), fractals(12, dtype), fractals(6, dtype, 1)
    dst = local(expected, P.B2)
    params = asc.LoadData2dTransposeParamsV2(3, 3, 1, 1, 0, 4, int(direction < 0))
    with warns("950 only"):
        asc.load_data_with_transpose(dst, local(data, P.B1), params)
    for r in range(3):
        parts = [data[3 + direction * r + 5 * f] for f in range(q)]
        expected[2 * r : 2 * r + q] = transposed_square(parts)
    same(dst, expected)


@on_cube
def test_with_transpose_refusals():
    data = fractals(4, "int32")
    dst, src = local(0 * data, P.B2), local(data, P.B1)
    with fails("dst_gap=1"):
        asc.load_data_with_transpose(dst, src, asc.LoadData2dTransposeParams(0, 2, 1))
    with fails("32-bit data is not implemented", NotImplementedError):
        asc.load_data_with_transpose(dst, src, asc.LoadData2dTransposeParamsV2(0, 1))
    with fails("dst is at position A2"):
        asc.load_data_with_transpose(local(data, P.A2), src, asc.LoadData2dTransposeParamsV2())
    sync()
    with warns("ignores addr_mode"):
        asc.load_data_with_transpose(dst, src, asc.LoadData2dTransposeParams(0, 2, 1, 1, 0, 1))
    same(dst[256:], transposed_square([data[2], data[3]]))
