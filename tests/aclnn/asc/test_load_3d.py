import itertools
import warnings

import numpy as np
import pytest

from aclnn import asc
from tests.aclnn.asc.helpers import (
    P,
    c0_of,
    cd,
    fails,
    local,
    noise,
    on_cube,
    same,
    sync,
    up,
    warns,
    zn,
    zz,
)

HEIGHT, WIDTH, PADS, KERNEL, STRIDE, DILATION = 11, 9, (1, 2, 3, 0), (3, 2), (2, 1), (1, 3)
SHARED = {
    "pad_list": PADS,
    "l1_h": HEIGHT,
    "l1_w": WIDTH,
    "filter_h": KERNEL[0],
    "filter_w": KERNEL[1],
    "stride_h": STRIDE[0],
    "stride_w": STRIDE[1],
    "dilation_filter_h": DILATION[0],
    "dilation_filter_w": DILATION[1],
}
FILTER_CONFIG = 0x01_03_03_02_02_01
ROWS, OUT_WIDTH = 54, 9


def feature_map(dtype, channels, pad=5):
    """An image in L1, and its im2col matrix made by padding and slicing."""
    image = noise((HEIGHT, WIDTH, channels), dtype)
    groups = [image[..., c : c + c0_of(dtype)] for c in range(0, channels, c0_of(dtype))]
    columns = []
    for group, kh, kw in itertools.product(groups, range(KERNEL[0]), range(KERNEL[1])):
        padded = np.pad(group, [PADS[2:], PADS[:2], (0, 0)], constant_values=pad)
        taken = padded[kh * DILATION[0] :: STRIDE[0], kw * DILATION[1] :: STRIDE[1]]
        columns.append(taken[: ROWS // OUT_WIDTH, :OUT_WIDTH].reshape(ROWS, -1))
    return local(np.concatenate([group.ravel() for group in groups]), P.A1), np.hstack(columns)


def target(dtype, position):
    contents = noise(32768 // np.dtype(dtype).itemsize, dtype, 1)
    return local(contents, position), contents


def place(expected, window, position, transposes=False, extent=None):
    (rows, columns), c0 = extent or window.shape, c0_of(window.dtype)
    i, j = np.indices(window.shape)
    if position is P.B2:
        expected[zn(i, j, cd(columns, 16), c0)] = window
    elif transposes:
        expected[zz(j, i, up(rows, 16) // c0, c0)] = window
    else:
        expected[zz(i, j, cd(columns, c0), c0)] = window
    return expected


def v2(**fields):
    return asc.LoadData3DParamsV2(**SHARED | {"pad_value": 5} | fields)


@on_cube
def test_worked_example():
    image = np.zeros((9, 16), np.float16)
    image[:, 0] = np.arange(1, 10)
    dst = local(np.zeros(1024, np.float16), P.A2)
    params = asc.LoadData3DParamsV2((1, 0, 1, 0), 3, 3, 16, 64, 9, filter_w=2, filter_h=2)
    asc.load_data(dst, local(image, P.A1), params)
    rows = dst.peek().reshape(4, 16, 16)[:, :9, 0].T.astype(int)
    assert " ".join("".join(map(str, row)) for row in rows) == (
        "0001 0012 0023 0104 1245 2356 0407 4578 5689"
    )
    same(dst.peek()[[64, 320, 576, 832]], [1, 2, 4, 5])


@pytest.mark.parametrize(
    ("dtype", "position", "transposes"),
    [
        ("int8", P.A2, False),
        *itertools.product(["float16", "float32"], [P.A2, P.B2], [False, True]),
    ],
)
@pytest.mark.parametrize(("groups", "tail"), [(2, 0), (0, 4), (1, 4)])
@pytest.mark.parametrize("whole", [False, True])
@on_cube
def test_v2(dtype, position, transposes, groups, tail, whole):
    c0 = c0_of(dtype)
    src, matrix = feature_map(dtype, groups * c0 + tail)
    dst, expected = target(dtype, position)
    m_start, k_start = (0, 0) if whole else (7, c0 * bool(groups))
    window = matrix if whole else matrix[7:39, k_start : k_start + 3 * c0]
    params = v2(
        channel_size=groups * c0 + tail,
        m_extension=window.shape[0],
        k_extension=window.shape[1],
        m_start_pt=m_start,
        k_start_pt=k_start,
        en_transpose=transposes,
    )
    asc.load_data(dst, src, params)
    same(dst, place(expected, window, position, transposes))


@on_cube
def test_cells_beyond_the_matrix_are_left_alone():
    src, matrix = feature_map("float16", 16)
    dst, expected = target("float16", P.A2)
    params = v2(channel_size=16, m_start_pt=32, m_extension=48, k_start_pt=64, k_extension=64)
    asc.load_data(dst, src, params)
    same(dst, place(expected, matrix[32:, 64:], P.A2, extent=(48, 64)))


@pytest.mark.parametrize("mode", [0, 1])
@on_cube
def test_repeats(mode):
    src, matrix = feature_map("float16", 16)
    dst, expected = target("float16", P.A2)
    asc.set_load_data_repeat(asc.LoadDataRepeatParam(2, 2, mode))
    asc.load_data(dst, src, v2(channel_size=16, m_extension=16, k_extension=16))
    repeated = np.r_[0:16, 32:48]
    same(dst, place(expected, matrix[:16, repeated] if mode else matrix[repeated, :16], P.A2))
    with warns("wrong order"):
        asc.set_load_data_repeat(asc.LoadDataRepeatParam(0, 1))
    asc.load_data(dst, src, v2(channel_size=16, m_extension=16, k_extension=16, m_start_pt=3))
    same(dst, expected)


def pro(channels):
    return asc.LoadData3DParamsV2Pro(
        channels, ext_config=0x10_0020_0020_0040, filter_config=FILTER_CONFIG
    )


@pytest.mark.parametrize("dtype", ["int8", "float16", "float32"])
@on_cube
def test_v2_pro_takes_the_map_and_the_padding_from_registers(dtype):
    src, matrix = feature_map(dtype, 32, pad=3)
    dst, expected = target(dtype, P.A2)
    with fails("earlier load"):
        asc.load_data(dst, src, pro(32))
    asc.load_data(dst, src, v2(k_extension=0))
    asc.set_load_data_padding_value(asc.number(3, src.dtype))
    asc.load_data(dst, src, pro(32))
    same(dst, place(expected, matrix[16:48, 32:96], P.A2))


@on_cube
def test_padding_is_raw_bits_and_a_new_pipe_zeroes_it():
    src, matrix = feature_map("float16", 16, pad=0)
    dst, expected = target("float16", P.A2)
    place(expected, matrix[16:48, 32:96], P.A2)
    asc.load_data(dst, src, v2(k_extension=0))
    asc.TPipe()
    asc.load_data(dst, src, pro(16))
    same(dst, expected)
    sync()
    asc.set_load_data_padding_value(2.0)
    with warns("padding value is float32"):
        asc.load_data(dst, src, pro(16))
    same(dst, expected)


@pytest.mark.parametrize("version", [1, 2])
@on_cube
def test_the_boundary_makes_l1_a_ring(version):
    warnings.filterwarnings("ignore", ".*310P only")
    data = noise((32, 16), "float16")
    ring, dst = local(data, P.A1), local(0 * data[:16], P.A2)
    v1_params = asc.LoadData3DParamsV1(l1_w=16)
    params = v1_params if version == 1 else asc.LoadData3DParamsV2((0,) * 4, 1, 16, 16, 16, 16)
    unit = 32 if version == 1 else 1
    asc.set_load_data_boundary(1024 // unit)
    asc.load_data(dst, ring[24 * 16 :], params)
    same(dst, data[np.r_[24:32, 0:8]])
    with fails("past the boundary"):
        asc.load_data(dst, ring[512:], params)
    asc.set_load_data_boundary(512 // unit)
    with fails("at least 1024"):
        asc.load_data(dst, ring, params)


@pytest.mark.parametrize(
    ("dtype", "position"), [("int8", P.A2), ("float16", P.B2), ("float16", P.VECIN)]
)
@pytest.mark.parametrize("mode", [0, 1])
@on_cube
def test_v1(dtype, position, mode):
    c0 = c0_of(dtype)
    src, matrix = feature_map(dtype, 3 * c0)
    dst, expected = target(dtype, position)
    corner = {"left_top_h": -1, "left_top_w": 1}  # Output pixel (1, 2).
    tap = {"c1_index": 1, "fetch_filter_h": 2, "fetch_filter_w": 1}  # Column block 11.
    repeats = {"jump_stride": 2, "repeat_mode": mode, "repeat_time": 3}
    with warns("310P only"):
        asc.load_data(
            dst, src, asc.LoadData3DParamsV1(**SHARED, **corner, **tap, **repeats, pad_value=5)
        )
    for r in range(3):
        row, block = (11 + 16 * r, 11) if mode else (11, 11 + r)
        part = matrix[row : row + 16, block * c0 : (block + 1) * c0]
        fractal = expected.reshape(-1, 16, c0)[2 * r]
        (fractal.T if position is P.B2 else fractal)[: len(part)] = part
    same(dst, expected)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"channel_size": 1}, "channel_size is 1"),
        ({"stride_w": 0}, "at least 1"),
        ({"k_start_pt": 8}, "k_start_pt is 8"),
        ({"k_extension": 24}, "k_extension is 24"),
        ({"m_extension": 20}, "m_extension is 20"),
        ({"filter_size_w": True}, "does not fit"),
        ({"f_matrix_ctrl": True}, "cannot set"),
        ({"k_extension": 65520, "m_extension": 65520}, "overruns"),
    ],
)
@on_cube
def test_v2_refusals(fields, message):
    src, _ = feature_map("float16", 16)
    params = v2(**{"channel_size": 16, "k_extension": 16, "m_extension": 16} | fields)
    with fails(message):
        asc.load_data(target("float16", P.A2)[0], src, params)


@on_cube
def test_other_refusals():
    src, dst = feature_map("int8", 32)[0], target("int8", P.A2)[0]
    with fails("src is int8", TypeError):
        asc.load_data(dst, src, v2(en_transpose=True))
    with fails("src is int8", TypeError):
        asc.load_data(target("int8", P.B2)[0], src, v2())
    with warns("310P only"), fails("on the grid"):
        asc.load_data(dst, src, asc.LoadData3DParamsV1(**SHARED, left_top_h=0))
    with fails("c_size=1 is not implemented", NotImplementedError):
        asc.load_data(dst, src, asc.LoadData3DParamsV1(c_size=1))
