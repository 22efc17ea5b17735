import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from aclnn import asc
from tests.aclnn.asc.helpers import fails, local, noise, on_vector, same, warns

FLOATS = ["float16", "float32"]
ARITHMETIC = [*FLOATS, "int16", "int32"]
ALL = [*ARITHMETIC, "uint16", "uint32"]
WORDS = [0xF0F0_0000_8001_00FF, 0x8000_0000_0000_0003]


def exactly(function):
    return lambda a, b, d: function(a.astype(np.float64)).astype(a.dtype)


# Each instruction's kind, its dtypes, and its value given src0, src1 or the scalar, and dst.
INSTRUCTIONS = {
    "add": ("binary", ARITHMETIC, lambda a, b, d: a + b),
    "sub": ("binary", ARITHMETIC, lambda a, b, d: a - b),
    "mul": ("binary", ARITHMETIC, lambda a, b, d: a * b),
    "div": ("binary", FLOATS, lambda a, b, d: a / b),
    "max": ("binary", ARITHMETIC, lambda a, b, d: np.where(a > b, a, b)),
    "min": ("binary", ARITHMETIC, lambda a, b, d: np.where(a < b, a, b)),
    "mul_add_dst": ("binary", FLOATS, lambda a, b, d: a * b + d),
    "fused_mul_add": ("binary", FLOATS, lambda a, b, d: a * d + b),
    "fused_mul_add_relu": ("binary", FLOATS, lambda a, b, d: (a * d + b).clip(0)),
    "add_relu": ("binary", [*FLOATS, "int16"], lambda a, b, d: (a + b).clip(0)),
    "sub_relu": ("binary", [*FLOATS, "int16"], lambda a, b, d: (a - b).clip(0)),
    "bitwise_and": ("binary", ["int16", "uint16"], lambda a, b, d: a & b),
    "bitwise_or": ("binary", ["int16", "uint16"], lambda a, b, d: a | b),
    "adds": ("scalar", ARITHMETIC, lambda a, s, d: a + s),
    "muls": ("scalar", ARITHMETIC, lambda a, s, d: a * s),
    "maxs": ("scalar", ARITHMETIC, lambda a, s, d: a.clip(s)),
    "mins": ("scalar", ARITHMETIC, lambda a, s, d: a.clip(None, s)),
    "shift_left": ("scalar", ALL[2:], lambda a, s, d: a * 8),
    "shift_right": ("scalar", ALL[2:], lambda a, s, d: a // 8),
    "leaky_relu": ("scalar", FLOATS, lambda a, s, d: a.clip(0) + a.clip(None, 0) * s),
    "axpy": ("scalar", FLOATS, lambda a, s, d: a * s + d),
    "abs": ("unary", FLOATS, exactly(np.abs)),
    "exp": ("unary", FLOATS, exactly(np.exp)),
    "ln": ("unary", FLOATS, exactly(np.log)),
    "sqrt": ("unary", FLOATS, exactly(np.sqrt)),
    "rsqrt": ("unary", FLOATS, exactly(lambda x: x**-0.5)),
    "reciprocal": ("unary", FLOATS, exactly(lambda x: 1 / x)),
    "relu": ("unary", [*FLOATS, "int32"], lambda a, b, d: a.clip(0)),
    "bitwise_not": ("unary", ["int16", "uint16"], lambda a, b, d: ~a),
    "duplicate": ("fill", ALL, lambda a, s, d: s),
}


def elements(dtype, mask, repeats, block_stride, repeat_stride):
    """The active elements, repeat by repeat."""
    block = 32 // np.dtype(dtype).itemsize
    lanes = [
        lane
        for lane in range(8 * block)
        if (lane < mask if isinstance(mask, int) else mask[lane // 64] >> lane % 64 & 1)
    ]
    return np.array(
        [
            [(r * repeat_stride + i // block * block_stride) * block + i % block for i in lanes]
            for r in range(repeats)
        ],
        int,
    )


def three_tensors(dtype):
    arrays = [noise(1024, dtype, seed) for seed in range(3)]
    arrays = [array / array.dtype.type(7) if dtype in FLOATS else array for array in arrays]
    return arrays, [local(array, address=4096 * i) for i, array in enumerate(arrays)]


@pytest.mark.parametrize("mask", [None, 43, WORDS], ids=["count", "contiguous", "bits"])
@pytest.mark.parametrize("name", INSTRUCTIONS)
def test_every_form_and_dtype(name, mask):
    kind, dtypes, value = INSTRUCTIONS[name]

    @on_vector
    def check(dtype):
        (d, a, b), (dst, src0, src1) = three_tensors(dtype)
        leading, strides = {
            "binary": ([src0, src1], [asc.BinaryRepeatParams(2, 1, 3, 17, 9, 4)]),
            "scalar": ([src0, 3.3], [asc.UnaryRepeatParams(2, 1, 17, 9)]),
            "unary": ([src0], [asc.UnaryRepeatParams(2, 1, 17, 9)]),
            "fill": ([3.3], [2, 17]),
        }[kind]
        if mask is None:
            getattr(asc, name)(dst, *leading, count=333)
            i = j = k = np.arange(333)
        else:
            getattr(asc, name)(dst, *leading, mask, 3, *strides)
            i, j, k = (elements(dtype, mask, 3, *own) for own in [(2, 17), (1, 9), (3, 4)])
        d[i] = value(a[j], b[k] if kind == "binary" else d.dtype.type(3.3), d[i])
        same(dst, d)

    for dtype in dtypes:
        check(dtype)
    with fails("dst is int8", TypeError):
        check("int8")


@settings(max_examples=60)
@given(
    st.lists(st.integers(0, 2**64 - 1), min_size=2, max_size=2) | st.integers(0, 130),
    st.integers(0, 4),
    st.lists(st.integers(0, 2), min_size=3, max_size=3),
    st.lists(st.sampled_from([0, 1, 8]), min_size=3, max_size=3),
    st.lists(st.sampled_from([0, 16, 128]), min_size=3, max_size=3),
)
def test_repeats_run_in_order_however_operands_overlap(mask, repeats, blocks, steps, starts):
    @on_vector
    def check():
        data = noise(1024, "int16")
        ub = local(data)
        params = asc.BinaryRepeatParams(*blocks, *steps)
        asc.sub(*[ub[start:] for start in starts], mask, repeats, params)
        layouts = zip(starts, blocks, steps, strict=True)
        places = [start + elements("int16", mask, repeats, b, r) for start, b, r in layouts]
        for i, j, k in zip(*places, strict=True):
            data[i] = data[j] - data[k]
        same(ub, data)

    check()


@on_vector
def test_the_count_form_also_runs_repeat_by_repeat():
    ub = local(np.zeros(256, np.int32))
    asc.adds(ub[64:], ub, 1, 192)
    same(ub, np.repeat([0, 1, 2, 3], 64))


@on_vector
def test_overflow():
    halves, shorts = local(np.float16([60000] * 16)), local(np.int16([30000] * 16), address=32)
    asc.add(halves, halves, halves, 16)
    asc.add(shorts, shorts, shorts, 16)
    assert (halves.peek()[0], shorts.peek()[0]) == (np.inf, -5536)


def test_subnormals_survive_a_host_that_flushes_them():
    torch = pytest.importorskip("torch")
    tiny = np.uint32([3] * 8).view(np.float32)

    @on_vector
    def kernel():
        tile = local(tiny)
        asc.add(tile, tile, tile, 8)
        same(tile.reinterpret_cast(asc.uint32), [6] * 8)

    flushes = torch.set_flush_denormal(True)
    try:
        kernel()
        assert (tiny + tiny).view(np.uint32).any() != flushes
    finally:
        torch.set_flush_denormal(False)


@on_vector
def test_float16_products_may_accumulate_in_float32():
    dst, src = local(np.ones(16, np.float32)), local(np.float16([255] * 16), address=64)
    asc.mul_add_dst(dst, src, src, 16)
    asc.axpy(dst, src, 255, 16)
    same(dst, [2 * 65025 + 1] * 16)
    with fails("dst is float32 and a source is float16", TypeError):
        asc.add(dst, src, src, 16)


@on_vector
def test_the_mask_register():
    def filled(mask=0, repeats=2, is_set_mask=False):
        dst = local(np.zeros(256, np.float32))
        asc.duplicate(dst, 1, mask, repeats, 1, 8, is_set_mask=is_set_mask)
        return np.flatnonzero(dst.peek()).tolist()

    assert filled() == list(range(128))
    asc.set_vector_mask(2, dtype=asc.float32, mode=asc.MaskMode.NORMAL)
    assert filled() == [0, 1, 64, 65]
    asc.set_vector_mask(0, 0b100, dtype=asc.float32, mode=asc.MaskMode.NORMAL)
    assert filled() == [2, 66]
    assert filled(1, is_set_mask=True) == filled() == [0, 64]
    asc.reset_mask()
    assert filled() == list(range(128))
    asc.set_mask_count()
    asc.set_vector_mask(150, dtype=asc.float32, mode=asc.MaskMode.COUNTER)
    assert filled(repeats=0) == list(range(150))
    assert filled(3, is_set_mask=True) == [0, 1, 2]
    asc.set_mask_norm()
    assert filled() == [0, 1, 64, 65]
    asc.set_mask_count()
    asc.duplicate(local(np.zeros(8, np.float32)), 1, count=0)
    assert filled() == list(range(128))
    with fails("0..255", ValueError):
        filled(repeats=256)


@pytest.mark.parametrize("mask", [43, WORDS])
@on_vector
def test_copy(mask):
    (d, a, _), (dst, src, _) = three_tensors("float16")
    asc.copy(dst, src, mask, 3, asc.CopyRepeatParams(2, 1, 17, 9))
    d[elements("float16", mask, 3, 2, 17)] = a[elements("float16", mask, 3, 1, 9)]
    same(dst, d)


@on_vector
def test_transpose():
    data = noise((16, 16), "float16")
    tensor = local(data)
    asc.transpose(tensor, tensor)
    same(tensor, data.T)
    asc.transpose(
        tensor, tensor, local(np.zeros(32, np.uint8), address=512), asc.TransposeParamsExt()
    )
    same(tensor, data)


@pytest.mark.parametrize("dtype", ["int8", "float32"])
@on_vector
def test_transpose_between_nchw_and_nhwc(dtype):
    data = noise((2, 3, 4, 8), dtype)
    src, dst = local(data), local(0 * data, address=1024)
    scratch = asc.LocalTensor(asc.uint8, addr=2048, tile_size=1024)
    kinds = asc.TransposeType
    asc.transpose(dst, src, scratch, asc.TransposeParamsExt(2, 3, 4, 8, kinds.TRANSPOSE_NCHW2NHWC))
    same(dst, data.transpose(0, 2, 3, 1))
    asc.transpose(dst, dst, scratch, asc.TransposeParamsExt(2, 3, 4, 8, kinds.TRANSPOSE_NHWC2NCHW))
    same(dst, data)
    with fails("TRANSPOSE_ND2ND_ONLY is not implemented", NotImplementedError):
        asc.transpose(dst, src, scratch, asc.TransposeParamsExt(transpose_type=7))


@pytest.mark.parametrize("form", ["views", "addresses", "tensor"])
@pytest.mark.parametrize("repeats", [[1], [0, 1, 2]])
@on_vector
def test_trans_data_to_5hd(form, repeats):
    data, expected = noise((16, 48), "float16"), noise((48, 16), "float16", 1)
    src, dst = local(data), local(expected, address=2048)
    sides = [[dst[16 * i :] for i in range(16)], [src[48 * i :] for i in range(16)]]
    if form != "views":
        sides = [[view.get_phy_addr() for view in side] for side in sides]
    if form == "tensor":
        sides = [local(np.uint64(side), address=4096 + 128 * i) for i, side in enumerate(sides)]
    asc.trans_data_to_5hd(*sides, asc.TransDataTo5HDParams(False, False, len(repeats), 16, 1))
    for r in repeats:
        expected[16 * r : 16 * r + 16] = data.T[16 * r : 16 * r + 16]
    same(dst, expected)


@on_vector
def test_trans_data_to_5hd_has_16_bit_data_only():
    views = [local(noise(8, "float32"))] * 16
    with fails("float32 is not implemented", NotImplementedError):
        asc.trans_data_to_5hd(views, views, asc.TransDataTo5HDParams())
    with fails("must have 16"):
        asc.trans_data_to_5hd(views[1:], views, asc.TransDataTo5HDParams())


@on_vector
def test_a_short_tensor_is_bounded_by_the_buffer():
    ub = local(np.ones(128, np.float16))
    short = asc.LocalTensor(asc.float16, addr=0, tile_size=64)
    with warns("pass the end of the VECIN tensor"):
        asc.adds(short, short, 1, 128)
    same(ub, [2] * 128)
