import numpy as np
import pytest

from aclnn import asc
from tests.aclnn.asc.helpers import P, fails, in_gm, local, noise, nz, on_cube, same, warns

Q = asc.QuantModes
NZ = asc.FixpipeConfig.cfg_nz()


def word(scale, offset=0, signed=True, shift=None):
    fields = int(np.float32(scale).view(np.uint32)) | (offset & 511) << 37 | signed << 46
    return fields if shift is None else fields | (shift - 1) << 32 | 1 << 36


def convert(values, dtype, mode, *scales, **fields):
    """Sends one row of values through fixpipe."""
    src = local(np.resize(values, 16), P.CO1)
    out, n = np.zeros(len(values), dtype), len(values)
    asc.fixpipe(in_gm(out), src, *scales, asc.FixpipeParamsV220(n, 1, 16, n, mode, **fields))
    return out


@pytest.mark.parametrize("dtype", ["float32", "int32"])
@on_cube
def test_row_major(dtype):
    data, out = noise(4096, dtype), noise(2000, dtype, 1)
    expected = out.copy()
    params = asc.FixpipeParamsV220(21, 19, 32, 30, nd_num=2, src_nd_stride=6, dst_nd_stride=700)
    asc.fixpipe(in_gm(out), local(data, P.CO1)[16:], params, asc.FixpipeConfig.cfg_row_major)
    t, i, j = np.indices((2, 19, 21))
    expected[t * 700 + i * 30 + j] = data[16 + t * 6 * 256 + nz(i, j, 32, 16)]
    same(out, expected)


@pytest.mark.parametrize(
    ("dtype", "fields", "width"),
    [
        ("float32", {}, 16),
        ("float32", {"is_channel_split": True}, 8),
        ("float16", {"quant_pre": Q.F322F16}, 16),
        ("int8", {"quant_pre": Q.QF322B8_PRE, "deq_scalar": word(1)}, 32),
    ],
)
@pytest.mark.parametrize("to_l1", [False, True])
@on_cube
def test_nz(dtype, fields, width, to_l1):
    data, out = noise(1536, "float32"), noise(8192, dtype, 1)
    expected, dst = out.copy(), local(out, P.A1) if to_l1 else in_gm(out)
    asc.fixpipe(dst, local(data, P.CO1), asc.FixpipeParamsV220(48, 19, 32, 50, **fields), NZ)
    i, j = np.indices((19, 48))
    group = np.where(j < 48 // width * width, width, 16)
    expected[j // width * 50 * 32 // out.itemsize + i * group + j % width] = data[nz(i, j, 32, 16)]
    same(dst, expected)


@on_cube
def test_worked_example():
    assert word(0.1, -3) == 0x7FA03DCCCCCD
    out = convert(np.int32([100, 15, -1000, 2000]), "int8", Q.REQ8, deq_scalar=0x7FA03DCCCCCD)
    same(out, [7, -2, -103, 127])


@on_cube
def test_conversions():
    floats = np.float32([2049, 2051, 1e5, -3])
    same(convert(floats, "float16", Q.F322F16), [2048, 2052, np.inf, -3])
    same(convert(floats, "float32", Q.NoQuant, relu_en=True), [2049, 2051, 1e5, 0])
    same(convert(np.float32([257, 259, -1]), "uint16", Q.F322BF16), [0x4380, 0x4382, 0xBF80])
    # The scale's low 13 bits are cut, and the offset is for 8-bit results only.
    cut = convert(np.int32([1, 3]), "float16", Q.DEQF16, deq_scalar=word(0.1, 5))
    same(cut, np.float16([0.0999755859375, 0.2999267578125]))
    shifted = convert(np.int32([-7, 2**20]), "float16", Q.DEQF16, deq_scalar=word(0.5, shift=2))
    same(shifted, [-1, 16384])
    floats = np.float32([0.5, 1.5, np.nan, -1000, 1000])
    unsigned = convert(floats, "uint8", Q.QF322B8_PRE, deq_scalar=word(1, 100, signed=False))
    same(unsigned, [100, 102, 100, 0, 255])
    same(convert(floats, "int8", Q.QF322B8_PRE, deq_scalar=word(1, -200))[3:], [-128, 55])
    with warns("bit 46"):
        same(convert(floats, "int8", Q.QF322B8_PRE, deq_scalar=word(1, signed=False))[3:], [0, -1])


@pytest.mark.parametrize(
    ("source", "dtype", "mode", "expected"),
    [
        ("int32", "float16", Q.VDEQF16, [5, 20, -30]),
        ("int32", "int8", Q.VREQ8, [6, 22, -33]),
        ("float32", "int8", Q.VQF322B8_PRE, [6, 22, -33]),
    ],
)
@on_cube
def test_each_column_has_its_word(source, dtype, mode, expected):
    scales = local(np.uint64([word(0.5, 1), word(2, 2), word(-3, -3)]), P.C1)
    same(convert(np.full(3, 10, source), dtype, mode, scales), expected)


@on_cube
def test_refusals():
    sums = np.int32([1])
    with fails("NoQuant does not turn int32 into float16; DEQF16 or VDEQF16 does", TypeError):
        convert(sums, "float16", Q.NoQuant)
    with fails("finite and normal"):
        convert(sums, "float16", Q.DEQF16)
    with fails("needs a cbuf_workspace"):
        convert(sums, "float16", Q.VDEQF16)
    with fails("channel split"):
        convert(sums, "int32", Q.NoQuant, is_channel_split=True)
    src, out = local(noise(512, "int32"), P.CO1), in_gm(np.zeros(512, np.int32))
    with fails("multiple of 16"):
        asc.fixpipe(out, src, asc.FixpipeParamsV220(20, 16, 16, 32), NZ)
    with fails("aligned to 32 bytes"):
        asc.fixpipe(out[1:], src, asc.FixpipeParamsV220(16, 16, 16, 32), NZ)
    with fails("950 only"):
        column_major = asc.FixpipeConfig(asc.CO2Layout.COLUMN_MAJOR)
        asc.fixpipe(out, src, asc.FixpipeParamsV220(16, 16, 16, 32), column_major)


@on_cube
def test_data_copy_from_co1_is_a_fixpipe():
    data = noise((2, 16, 16), "int32")
    src, out, rows = local(data, P.CO1), np.zeros(512, np.float16), np.zeros((16, 32), np.int32)
    params = asc.DataCopyCO12DstParams(32, 16, 16, 16, Q.DEQF16, relu_pre=1)
    with fails("set_fix_pipe_pre_quant_flag"):
        asc.data_copy(in_gm(out), src, params)
    asc.set_fix_pipe_pre_quant_flag(word(0.5))
    asc.data_copy(in_gm(out), src, params)
    same(out, np.maximum(data.ravel(), 0) / 2)
    with warns("nz2nd_en"):
        asc.data_copy(in_gm(rows), src, asc.DataCopyCO12DstParams(32, 16, 32, 16, nz2nd_en=True))
    same(rows, np.hstack(data))
    with fails("per-column"):
        asc.data_copy(in_gm(out), src, asc.DataCopyCO12DstParams(32, 16, 16, 16, Q.VDEQF16))
