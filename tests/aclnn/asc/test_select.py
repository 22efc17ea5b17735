"""compare, select, gather, brcb and bilinear_interpolation, against their definitions."""

import operator

import numpy as np
import pytest

from aclnn import asc
from tests.aclnn.asc.helpers import P, fails, local, noise, on_vector, same, warns

MODES = asc.SelMode
A, B, C, D = 0, 4096, 8192, 12288


def bit(tensor, index):
    return tensor.peek()[index // 8] >> index % 8 & 1


@pytest.mark.parametrize("mode", asc.CMPMODE)
@pytest.mark.parametrize("dtype", ["float16", "float32"])
@on_vector
def test_compare_writes_a_bit_for_each_element(mode, dtype):
    x, y, test = (
        noise(256, dtype) // 9,
        noise(256, dtype, 1) // 9,
        getattr(operator, mode.name.lower()),
    )
    x[5] = np.nan
    bits, left = local(np.full(64, 77, np.uint8), address=C), local(x)
    asc.compare(bits, left, local(y, address=B), mode, 256)
    same([bit(bits, i) for i in range(256)], test(x, y))
    asc.compare_scalar(bits, left, 1, mode, 256)
    same([bit(bits, i) for i in range(256)], test(x, 1))
    same(bits.peek()[32:], 77)


@on_vector
def test_compare_by_repeats_follows_the_sources_strides():
    x, y = noise(256, "float32"), noise(64, "float32", 1)
    bits = local(np.zeros(32, np.uint8), address=C)
    strides = asc.BinaryRepeatParams(src0_rep_stride=16, src1_rep_stride=0)
    asc.compare(bits, local(x), local(y, address=B), asc.CMPMODE.GT, 64, 2, strides)
    same([bit(bits, i) for i in range(128)], (x.reshape(4, 64)[::2] > y).ravel())


@pytest.mark.parametrize("mode", MODES)
@on_vector
def test_select(mode):
    x, y = noise(150, "float32"), noise(150, "float32", 1)
    bits, out = local(noise(32, "uint8"), address=C), local(np.full(152, 0.5, "f"), address=D)
    is_scalar = mode is MODES.VSEL_TENSOR_SCALAR_MODE
    other = 7.0 if is_scalar else local(y, address=B)
    chosen = [bit(bits, i % 64 if mode is MODES.VSEL_CMPMASK_SPR else i) for i in range(150)]
    expected = np.where(chosen, x, 7 if is_scalar else y)
    asc.select(out, bits, local(x), other, mode, 3, 2, asc.BinaryRepeatParams())
    same(out, np.where((np.arange(128) % 64 < 3), expected[:128], 0.5))
    asc.select(out, bits, local(x), other, mode, 150)
    same(out, [*expected, 0.5, 0.5])


@on_vector
def test_select_masks_undefined_padding_away():
    x, out = asc.LocalTensor(asc.float32, P.VECIN, 0, 8), local(np.zeros(8, "f"), address=D)
    asc.duplicate(x, 2, 3)
    asc.select(out, local(np.uint8([0b111]), address=C), x, 0.0, MODES.VSEL_TENSOR_SCALAR_MODE, 8)
    asc.adds(out, out, 1, 8)
    same(out, [3] * 3 + [1] * 5)


@pytest.mark.parametrize("dtype", ["float16", "int32"])
@on_vector
def test_gather_counts_bytes(dtype):
    table, size = np.arange(300).astype(dtype), np.dtype(dtype).itemsize
    indices, width = np.random.default_rng(0).integers(0, 290, 256), 256 // size
    offsets, out = (
        local(np.uint32(indices * size), address=B),
        local(np.full(512, -1, dtype), address=C),
    )
    asc.gather(out, local(table), offsets, 2 * size, 5, 2, 16)
    same(out.peek()[2 * width :][:6], [*indices[width:][:5] + 2, -1])
    asc.gather(out, local(table), offsets, 10 * size, 200)
    same(out, indices[:200] + 10)


@on_vector
def test_brcb_fills_a_block_with_each_element():
    out = local(np.full(40 * 8, -1, np.float32), address=B)
    asc.brcb(out, local(np.arange(16, dtype=np.float32)), 2, asc.BrcbRepeatParams(2, 17))
    blocks = np.full(40, -1)
    blocks[0:16:2], blocks[17:33:2] = range(8), range(8, 16)
    same(out, blocks.repeat(8))


@pytest.mark.parametrize("by_block", [False, True])
@on_vector
def test_bilinear_interpolation_rounds_each_step(by_block):
    random = np.random.default_rng(0)
    image, weights = (random.uniform(-9, 9, n).astype(np.float16) for n in (1024, 48))
    blocks, expected = random.integers(0, 64, 48), np.zeros((2, 16, 16), np.float16)
    for step in range(6):
        for b in range(8):
            weight = weights[8 * step + b if by_block else step]
            expected[step // 3, 2 * b] += image.reshape(64, 16)[blocks[8 * step + b]] * weight
    pipe, buffer = asc.TPipe(), asc.TBuf(P.VECCALC)
    pipe.init_buffer(buffer, 64)
    out, scratch = local(np.zeros(512, np.float16), address=D), buffer.alloc_tensor(asc.uint8)
    sources = (
        local(image, address=B),
        local(np.uint32(blocks * 32), address=C),
        local(weights, address=64),
    )
    asc.bilinear_interpolation(out, *sources, 128, 3, by_block, 2, 256, 2, scratch)
    buffer.free_tensor(scratch)
    same(out, expected)


@on_vector
def test_refusals():
    x, bits = local(np.zeros(64, np.float32)), local(np.zeros(32, np.uint8), address=B)
    out, whole = local(np.zeros(64, "f"), address=C), local(np.zeros(64, np.int32), address=D)
    for call, message in [
        (lambda: asc.compare(bits, x, x, asc.CMPMODE.LT, 8), "multiple of 256 bytes"),
        (lambda: asc.compare(bits, whole, whole, asc.CMPMODE.LT, 64), "src0 is int32"),
        (
            lambda: asc.compare(x, x, asc.CMPMODE.LT, 64, asc.BinaryRepeatParams()),
            "not implemented",
        ),
        (lambda: asc.select(out, bits, x, x, MODES.VSEL_TENSOR_SCALAR_MODE, 8), "be a number"),
        (lambda: asc.select(out, x, x, x, MODES.VSEL_CMPMASK_SPR, 8), "unsigned"),
        (lambda: asc.gather(out, x, local(np.uint32([2]), address=D), 0, 1), "multiple of 4"),
        (lambda: asc.gather(out, x, local(np.uint32([2**20]), address=D), 0, 1), "leave UB"),
        (lambda: asc.brcb(x, x, 1, asc.BrcbRepeatParams()), "overlaps"),
    ]:
        with fails(message):
            call()
    asc.TPipe().init_buffer(asc.TBuf(P.VECCALC), 190 << 10)
    with warns("takes 8192 bytes of UB; 2048 are free"):
        asc.select(out, bits, x, x, MODES.VSEL_TENSOR_TENSOR_MODE, 8)
