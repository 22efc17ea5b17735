import numpy as np
import pytest

from aclnn import asc
from tests.aclnn.asc.helpers import (
    FORM_2,
    E,
    P,
    c0_of,
    cd,
    fails,
    in_gm,
    local,
    noise,
    nz,
    on_cube,
    same,
    sync,
    up,
    warns,
    zn,
    zz,
)

SUMS = {"int8": "int32", "float16": "float32", "float32": "float32"}


def params(m, n, k, **fields):
    return asc.MmadParams(m, n, k, **FORM_2 | fields)


def junk(size, dtype):
    return np.full(size, np.nan if "float" in str(dtype) else 99, dtype)


def left(a):
    (m, k), c0 = a.shape, c0_of(a.dtype)
    stored = junk(up(m, 16) * up(k, c0), a.dtype)
    stored[zz(*np.indices(a.shape), cd(k, c0), c0)] = a
    return local(stored, P.A2)


def right(b, position=P.B2):
    (k, n), c0 = b.shape, c0_of(b.dtype)
    stored = junk(up(n, 16) * up(k, c0), b.dtype)
    stored[zn(*np.indices(b.shape), cd(n, 16), c0)] = b
    return local(stored, position)


def in_nz(c):
    stored = np.full(up(len(c), 16) * up(c.shape[1], 16), 77, c.dtype)
    stored[nz(*np.indices(c.shape), up(len(c), 16), 16)] = c
    return stored


def problem(dtype, m=20, n=35, k=45):
    a, b, old = noise((m, k), dtype), noise((k, n), dtype, 1), noise((m, n), SUMS[dtype], 2)
    return a, b, old, a.astype(old.dtype) @ b.astype(old.dtype)


@on_cube
def test_worked_example():
    a, b, _, product = problem("float16", 32, 32, 48)
    a1, b1 = (asc.LocalTensor(asc.float16, P.A1, at, 1536) for at in (0, 3072))
    a2, b2 = (asc.LocalTensor(asc.float16, position, 0, 1536) for position in (P.A2, P.B2))
    c, out = asc.LocalTensor(asc.float32, P.CO1, 0, 1024), np.zeros((32, 32), np.float32)
    asc.data_copy(a1, in_gm(a), asc.Nd2NzParams(1, 32, 48, 0, 48, 32, 1, 0))
    asc.data_copy(b1, in_gm(b), asc.Nd2NzParams(1, 48, 32, 0, 32, 48, 1, 0))
    sync(E.MTE2_MTE1)
    for i in range(2):
        asc.load_data(a2[i * 768 :], a1[i * 256 :], asc.LoadData2DParams(0, 3, 2, 0, 0, False, 0))
    for i in range(3):
        asc.load_data(b2[i * 512 :], b1[i * 256 :], asc.LoadData2DParams(0, 2, 3, 0, 0, True, 0))
    sync(E.MTE1_M)
    asc.mmad(c, a2, b2, params(32, 32, 48))
    sync(E.M_FIX)
    asc.fixpipe(in_gm(out), c, asc.FixpipeParamsV220(32, 32, 32, 32))
    assert a1.peek()[788] == a2.peek()[1044] == a[17, 20]
    assert b2.peek()[788] == b[20, 17]
    assert c.peek()[785] == product[17, 17]
    same(out, product)


@pytest.mark.parametrize("dtype", SUMS)
@pytest.mark.parametrize("start", ["zero", "dst", "is_bias", "table", "bias", "bias in CO1"])
@on_cube
def test_every_start_on_a_ragged_shape(dtype, start):
    a, b, old, product = problem(dtype)
    dst, bias = local(in_nz(old), P.CO1), noise(64, old.dtype, 3)
    table, matrix = local(bias, P.C2), local(in_nz(2 * old), P.CO1, 16384)
    adds = params(20, 35, 45, cmatrix_init_val=False)
    arguments, initial = {
        "zero": ([params(20, 35, 45)], 0),
        "dst": ([adds], old),
        "is_bias": ([asc.MmadParams(20, 35, 45, True, 0, False, False, False)], old),
        "table": ([params(20, 35, 45, cmatrix_init_val=False, cmatrix_source=True)], bias[:35]),
        "bias": ([table[16:], adds], bias[16:51]),
        "bias in CO1": ([matrix, adds], 2 * old),
    }[start]
    asc.mmad(dst, left(a), right(b), *arguments)
    same(dst, in_nz(product + initial))


@on_cube
def test_the_default_drops_the_bias():
    a, b, old, product = problem("int8")
    dst = local(in_nz(old), P.CO1)
    with warns("bias is dropped"):
        asc.mmad(dst, left(a), right(b), local(old[0], P.C2), params(20, 35, 45))
    same(dst, in_nz(product))


@on_cube
def test_one_row_is_a_flat_vector():
    a, b, old, product = problem("float16", m=1)
    dst = local(in_nz(old), P.CO1)
    asc.mmad(dst, local(a, P.A2), right(b), params(1, 35, 45))
    same(dst, in_nz(product))


@pytest.mark.parametrize(("k", "value"), [(1024, -128), (1041, 127)])
@on_cube
def test_int8_sums_are_exact_and_accumulation_saturates(k, value):
    a, b = left(np.full((16, k), value, np.int8)), right(np.full((k, 16), value, np.int8))
    dst = local(np.tile(np.int32([1, 2**31 - 5]), 128), P.CO1)
    asc.mmad(dst, a, b, params(16, 16, k, cmatrix_init_val=False))
    same(dst, [k * value**2 + 1, 2**31 - 1] * 128)


@on_cube
def test_floats_round_once():
    a = np.zeros((2, 8), np.float32)
    a[:, :3] = [[2**24, 1, 1], [np.inf, -np.inf, 0]]
    dst = local(np.zeros(256, np.float32), P.CO1)
    asc.mmad(dst, left(a), right(np.ones((8, 1), np.float32)), params(2, 1, 8))
    same(dst.peek()[[0, 16]], [2**24 + 2, np.nan])


@on_cube
def test_zero_sizes_do_nothing_and_wrong_operands_are_refused():
    a, b, old, _ = problem("int8")
    dst, fm, weight = local(in_nz(old), P.CO1), left(a), right(b)
    asc.mmad(dst, fm, weight, asc.MmadParams())
    asc.mmad(dst, fm, weight, params(20, 35, 0))
    same(dst, in_nz(old))
    with fails(r"fm is at position B2; it must be in L0A \(A2\)"):
        asc.mmad(dst, weight, fm, params(16, 16, 32))
    with fails("dst is float32; it must be int32", TypeError):
        asc.mmad(dst.reinterpret_cast(asc.float32), fm, weight, params(16, 16, 32))
    with fails("aligned to 1024 bytes"):
        asc.mmad(dst[128:], fm, weight, params(16, 16, 32))
    with warns("full precision"):
        asc.set_hf32_mode(True)
    asc.set_mm_layout_transform(True)


@pytest.mark.parametrize(
    ("args", "kwargs", "expected"),
    [
        ((16, 16, 16), {}, (16, False, 0, True)),
        ((16, 16, 16, 3, False, False), {}, (16, False, 3, False)),
        ((), {"m": 16, "n": 16, "k": 16, "is_bias": True}, (16, True, 0, True)),
        ((16, 16, 16), {"cmatrix_init_val": False}, (16, False, 0, False)),
    ],
)
def test_params_that_pyasc_compiles_to_nothing_keep_their_meaning(args, kwargs, expected):
    with warns("m = n = k = 0"):
        made = asc.MmadParams(*args, **kwargs)
    assert (made.k, made.is_bias, made.unit_flag, made.cmatrix_init_val) == expected


def load_sparse(kept, codes, address=0):
    """`kept` and `codes` are [k / 2, n]."""
    src = right(kept, P.B1)
    stored = np.zeros(src.peek().size, np.uint8)
    stored[zn(*np.indices(kept.shape), cd(kept.shape[1], 16), 32)] = codes
    index = local(sum(stored[i::4] << 2 * i for i in range(4)), P.B1, 32768)
    dst = asc.LocalTensor(asc.int8, P.B2, address, stored.size)
    asc.load_data_with_sparse(dst, src, index, asc.LoadData2DParams(0, stored.size // 512))
    sync()
    return dst, index


@on_cube
def test_sparse_worked_example():
    weight, index = load_sparse(np.int8([[5], [-2], [3], [4]]), [[1], [2], [0], [0]])
    dst = local(np.zeros(256, np.int32), P.CO1)
    with warns("multiples of 64"):
        asc.mmad_with_sparse(
            dst, left(np.arange(1, 9, dtype=np.int8)[None]), weight, params(1, 1, 8)
        )
    assert (index.peek()[0], dst.peek()[0]) == (0x09, 41)


@pytest.mark.parametrize("m", [1, 20])
@on_cube
def test_sparse_accumulates_with_any_codes(m):
    a, kept, old = noise((m, 128), "int8"), noise((64, 35), "int8", 1), noise((m, 35), "int32")
    codes = np.random.default_rng(0).integers(0, 3, kept.shape)
    weight, _ = load_sparse(kept, codes, address=2048)
    dst = local(in_nz(old), P.CO1)
    asc.mmad_with_sparse(dst, left(a), weight, params(m, 35, 128, cmatrix_init_val=False))
    p = np.arange(64)[:, None]
    chosen = a[:, 4 * (p // 2) + p % 2 + codes].astype(np.int32)
    same(dst, in_nz(old + (chosen * kept).sum(axis=1, dtype=np.int32)))


@on_cube
def test_sparse_load_starts_at_its_index():
    kept, index = noise((2, 512), "int8"), np.repeat(np.uint8([0xFF, 0]), 128)
    weight, dst = asc.LocalTensor(asc.int8, P.B2, 0, 512), local(np.zeros(256, np.int32), P.CO1)
    sources, a = (local(kept, P.B1), local(index, P.B1, 1024)), left(np.ones((16, 64), np.int8))
    asc.load_data_with_sparse(weight, *sources, asc.LoadData2DParams(start_index=1))
    sync()
    asc.mmad_with_sparse(dst, a, weight, params(16, 16, 64))
    same(dst, kept[1].reshape(16, 32).sum(axis=1))
    sync()
    asc.load_data_with_sparse(weight, *sources, asc.LoadData2DParams(start_index=0))
    sync()
    with fails("code 3"):
        asc.mmad_with_sparse(dst, a, weight, params(16, 16, 64))
    with fails("multiple of 4"):
        asc.mmad_with_sparse(dst, a, weight, params(16, 16, 62))
