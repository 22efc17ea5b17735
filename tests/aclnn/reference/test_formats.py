"""The reference formats against two libraries that share nothing with them."""

import en_dtypes
import ml_dtypes
import numpy as np
import pytest

from aclnn.reference import formats
from executor import DType

PEERS = {
    DType.BF16: ml_dtypes.bfloat16,
    DType.FLOAT8_E4M3FN: ml_dtypes.float8_e4m3fn,
    DType.FLOAT8_E5M2: ml_dtypes.float8_e5m2,
    DType.HIFLOAT8: en_dtypes.hifloat8,
    DType.FLOAT4_E2M1: ml_dtypes.float4_e2m1fn,
    DType.FLOAT4_E1M2: en_dtypes.float4_e1m2,
}
LARGEST = {DType.FLOAT8_E4M3FN: 448, DType.FLOAT8_E5M2: 57344, DType.HIFLOAT8: 32768}
EVERY_CODE = np.arange(2**16, dtype=np.uint16)
BFLOAT16S = EVERY_CODE.view(ml_dtypes.bfloat16).astype(np.float32)
RANDOM_BITS = np.random.default_rng(0).integers(0, 2**32, 2**17, np.uint32).view(np.float32)
INPUTS = np.concatenate([EVERY_CODE.view(np.float16).astype(np.float32), BFLOAT16S, RANDOM_BITS])

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def peer_codes(dtype, values):
    return values.astype(PEERS[dtype]).view(formats.code_type(dtype))


@pytest.mark.parametrize("dtype", PEERS, ids=str)
def test_every_code_decodes_as_the_peer(dtype):
    codes = np.arange(2**dtype.bits).astype(formats.code_type(dtype))
    assert codes.dtype.kind == "u"
    expected = codes.view(PEERS[dtype]).astype(np.float32)
    np.testing.assert_array_equal(formats.decode(dtype, codes), expected)


@pytest.mark.parametrize("dtype", [DType.BF16, *LARGEST], ids=str)
def test_encoding_without_saturation_is_the_peers(dtype):
    ours, theirs = formats.encode(dtype, INPUTS, saturate=False), peer_codes(dtype, INPUTS)
    nan = np.isnan(formats.decode(dtype, theirs))
    np.testing.assert_array_equal(ours[~nan], theirs[~nan])
    assert np.isnan(formats.decode(dtype, ours[nan])).all()


@pytest.mark.parametrize("dtype", LARGEST, ids=str)
def test_saturation_is_clipping_first(dtype):
    clipped = np.clip(np.nan_to_num(INPUTS), -LARGEST[dtype], LARGEST[dtype])
    np.testing.assert_array_equal(formats.encode(dtype, INPUTS), peer_codes(dtype, clipped))


@pytest.mark.parametrize("dtype", [DType.FLOAT4_E2M1, DType.FLOAT4_E1M2], ids=str)
def test_fp4_is_the_peers_from_bfloat16(dtype):
    finite = BFLOAT16S[np.isfinite(BFLOAT16S)]
    expected = formats.decode(dtype, peer_codes(dtype, finite))
    np.testing.assert_array_equal(formats.decode(dtype, formats.encode(dtype, finite)), expected)


@pytest.mark.parametrize("dtype", [DType.FLOAT4_E2M1, DType.FLOAT4_E1M2], ids=str)
def test_the_fp4_grid_in_every_mode(dtype):
    grid = np.unique(np.arange(16, dtype=np.uint8).view(PEERS[dtype]).astype(float))
    values = INPUTS[abs(INPUTS) <= grid[-1]]
    below = grid[np.searchsorted(grid, values, side="right") - 1]
    above = grid[np.searchsorted(grid, values)]
    inward, outward = np.where(values < 0, [above, below], [below, above])
    expected = {
        "rint": values.astype(PEERS[dtype]).astype(float),
        "round": np.where(abs(values) < abs(below + above) / 2, inward, outward),
        "floor": below,
        "ceil": above,
        "trunc": inward,
    }
    for rounding, numbers in expected.items():
        found = formats.on_fp4_grid(dtype, values, rounding)
        np.testing.assert_array_equal(found, numbers, rounding)
        np.testing.assert_array_equal(np.signbit(found), np.signbit(values), rounding)


def test_e8m0_is_the_peers_powers_of_two():
    codes, dtype = np.arange(256, dtype=np.uint8), DType.FLOAT8_E8M0
    powers = codes.view(ml_dtypes.float8_e8m0fnu).astype(np.float32)
    np.testing.assert_array_equal(formats.decode(dtype, codes), powers)
    for factor in 1, 1.99:
        np.testing.assert_array_equal(formats.encode(dtype, powers * np.float32(factor)), codes)


def test_fp4_rounds_twice_from_float32():
    just_above_a_tie = np.float32([2.501])
    assert (
        formats.decode(DType.FLOAT4_E2M1, formats.encode(DType.FLOAT4_E2M1, just_above_a_tie)) == 2
    )


@pytest.mark.parametrize(
    ("rounding", "expected"),
    [
        ("rint", [2, 4, -2, -3]),
        ("round", [3, 4, -3, -3]),
        ("floor", [2, 3, -3, -3]),
        ("ceil", [3, 4, -2, -2]),
        ("trunc", [2, 3, -2, -2]),
    ],
)
def test_integer_roundings(rounding, expected):
    values = np.float32([2.5, 3.5, -2.5, -2.7])
    assert formats.encode(DType.INT8, values, rounding=rounding).tolist() == expected


def test_int4_packs_the_first_element_low():
    codes = np.int8([1, -2, 3, -4, 5, -6, 7, -8])
    packed = formats.to_bytes(DType.INT4, codes)
    assert packed.tobytes().hex() == "e1c3a587"
    np.testing.assert_array_equal(formats.from_bytes(DType.INT4, packed), codes)
