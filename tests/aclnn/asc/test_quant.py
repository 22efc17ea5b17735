import numpy as np
import pytest

from aclnn import asc
from tests.aclnn.asc.helpers import P, fails, local, noise, on_cube, on_vector, same, warns


def operands(values, room=512):
    dst = local(np.full(len(values), 55, np.int8), P.VECOUT, 1 << 17)
    return dst, local(values), local(np.zeros(room, np.uint8), P.VECCALC, 168 << 10)


@pytest.mark.parametrize("dtype", ["float16", "float32"])
@on_vector
def test_worked_example_and_extremes(dtype):
    values = np.array([0.3, 0.8, 1.3, -3.22, 100, -100, 6e4, -np.inf, np.nan], dtype)
    dst, src, scratch = operands(values)
    asc.adv.quant(dst, src, 2.0, 0.9, temp_buffer=scratch, reuse_source=True)
    same(dst, [2, 2, 4, -6, 127, -128, 127, -128, 0])
    same(src, values)


@pytest.mark.parametrize("sign", [0, 0x8000])
@on_vector
def test_every_float16(sign):
    values = (np.arange(0x8000, dtype=np.uint16) | sign).view(np.float16)
    dst, src, _ = operands(values)
    asc.adv.quant(dst, src, 0.37, -1.3)
    product = (values.astype(np.float64) * float(np.float16(0.37))).astype(np.float16)
    total = (product.astype(np.float64) + float(np.float16(-1.3))).astype(np.float16)
    same(dst, np.nan_to_num(np.rint(total).clip(-128, 127)))


@on_vector
def test_float32_goes_through_float16():
    dst, src, _ = operands(np.float32([2.5004, 3.4996]))
    asc.adv.quant(dst, src, 1, 0)
    same(dst, [2, 4])
    # Float32 makes this scale a tie, which then rounds to 1; a float16 source gets 1 + 2**-10.
    for dtype, expected in (("float32", 100), ("float16", 101)):
        dst, src, _ = operands(np.array([100.5], dtype))
        asc.adv.quant(dst, src, 1 + 2**-11 + 2**-30, 0)
        same(dst, [expected])


@pytest.mark.parametrize(
    ("count", "config", "written"),
    [(13, None, 13), (0, None, 0), (13, (40, 0, 0, 128), 40), (13, (40, 0, 0, 0), 13)],
)
@on_vector
def test_count_and_config(count, config, written):
    values = noise(64, "float16")
    dst, src, scratch = operands(values)
    asc.adv.quant(dst, src, 1, 0, count, scratch, config=config and asc.adv.QuantConfig(*config))
    same(dst, np.r_[values[:written], [55] * (64 - written)])


@on_vector
def test_the_temporary_buffer_is_clobbered_chunk_by_chunk():
    values = noise(80, "float16")
    dst, src, scratch = operands(values, room=96)
    asc.adv.quant(dst, src, 1, 0, temp_buffer=scratch)
    same(dst, values)
    same(scratch.reinterpret_cast(asc.float16), np.r_[values[64:], values[48:64], [0] * 16])


@on_vector
def test_with_no_temporary_buffer_the_ub_above_the_pipe_is_clobbered():
    pipe, buffer = asc.TPipe(), asc.TBuf(P.VECCALC)
    pipe.init_buffer(buffer, 128)
    src, above = local(np.ones(32, np.float16)), local(np.zeros(32, np.float16), address=128)
    asc.set_mask_count()
    asc.adv.quant(buffer.get_with_offset(32, 64, asc.int8), src, 3, 0)
    same(above, [3] * 32)
    asc.duplicate(above, 1, 2, 1, 1, 8)
    same(above, [1, 1, 3])


@on_vector
def test_refusals():
    dst, src, scratch = operands(noise(64, "float16"))
    with fails("count is 65, and src has 64"):
        asc.adv.quant(dst, src, 1, 0, 65)
    with fails("at least 64"):
        asc.adv.quant(dst, src, 1, 0, 64, scratch[480:])
    with fails("overlaps"):
        asc.adv.quant(dst, src, 1, 0, 64, src.reinterpret_cast(asc.uint8))
    with fails("calc_count is 65"):
        asc.adv.quant(dst, src, 1, 0, 64, scratch, config=asc.adv.QuantConfig(65, 0, 0, 512))
    with fails("work_local_size is 513"):
        asc.adv.quant(dst, src, 1, 0, 64, scratch, config=asc.adv.QuantConfig(64, 0, 0, 513))
    with fails("dst is float16", TypeError):
        asc.adv.quant(src, src, 1, 0)
    same(dst, [55] * 64)


@on_cube
def test_a_cube_core_does_nothing():
    dst, src, _ = operands(noise(32, "float16"))
    with warns("skips this vector instruction"):
        asc.adv.quant(dst, src, 1, 0)
    same(dst, [55] * 32)
