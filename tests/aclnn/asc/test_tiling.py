"""The host's tiling library."""

import pytest
from hypothesis import given, settings, strategies as st

import aclnn
from aclnn import asc
from aclnn.asc.lib import host
from tests.aclnn.asc.helpers import cd, warns

GM, ND, TYPES = host.TPosition.GM, host.CubeFormat.ND, host.DataType
SIZES = {TYPES.DT_INT8: 1, TYPES.DT_FLOAT16: 2, TYPES.DT_BF16: 2, TYPES.DT_FLOAT: 4}
CLASSES = [host.MatmulApiTiling, host.MultiCoreMatmulTiling, host.BatchMatmulTiling]
extents = st.integers(1, 5000)
bases = st.sampled_from([-1, -1, 16, 48, 128])


def builder(*shape, kind=host.MultiCoreMatmulTiling):
    made = kind(host.PlatformAscendCManager.get_instance("Ascend910B3"))
    assert made.set_shape(*shape) == 0
    return made


def solved(made):
    tiling = asc.adv.TCubeTiling()
    assert made.get_tiling(tiling) == 0
    return tiling


@settings(max_examples=150)
@given(
    extents,
    extents,
    extents,
    st.integers(1, 48),
    st.sampled_from(list(SIZES)),
    bases,
    bases,
    st.booleans(),
)
def test_every_tiling_is_legal(m, n, k, dim, dtype, base_m, base_n, flips_b):
    made, size = builder(m, n, k), SIZES[dtype]
    made.set_a_type(GM, ND, dtype, False)
    made.set_b_type(GM, ND, dtype, flips_b)
    made.set_dim(dim)
    made.set_fix_split(base_m, base_n, -1)
    made.enable_bias(True)
    t = solved(made)
    assert 0 < t.single_core_m <= m and 0 < t.single_core_n <= n and t.single_core_k == k
    assert t.used_core_num == cd(m, t.single_core_m) * cd(n, t.single_core_n) <= dim
    assert t.base_m % 16 == t.base_n % 16 == t.base_k % (32 // size if flips_b else 16) == 0
    assert base_m in (-1, t.base_m) and base_n in (-1, t.base_n)
    assert max(t.base_m * t.db_l0a, t.base_n * t.db_l0b) * t.base_k * size <= 64 << 10
    assert 0 < t.base_m * t.base_n * 4 * t.db_l0c <= 128 << 10
    assert (t.depth_a1, t.depth_b1) == (t.step_m * t.step_k_a, t.step_n * t.step_k_b)
    assert m % t.single_core_m == n % t.single_core_n == 0
    assert made.get_single_shape() == (t.single_core_m, t.single_core_n, k)
    assert made.get_core_num() == (t.used_core_num, m // t.single_core_m, n // t.single_core_n)


def test_more_cores_come_before_squarer_shares_and_tiles_divide_them():
    made = builder(768, 320, 64)
    made.set_dim(16)
    t = solved(made)
    assert (t.used_core_num, t.single_core_m, t.single_core_n) == (16, 96, 160)
    assert (t.base_m, t.base_n, t.base_k) == (96, 80, 32)


@pytest.mark.parametrize("kind", CLASSES)
def test_settings_reach_their_fields(kind):
    made = builder(32, 16, 8, kind=kind)
    assert made.set_fix_split(32, 16, 8) == 0
    assert (made.get_base_m(), made.get_base_n(), made.get_base_k()) == (32, 16, 8)
    assert made.set_org_shape(64, 48, 24, 12) == made.set_batch_info_for_normal(2, 6, 3, 4, 5) == 0
    params = host.MatmulConfigParams(traverse=host.MatrixTraverse.FIRSTN)
    assert made.set_matmul_config_params(params) is None
    t = solved(made)
    assert (t.m, t.n, t.k_a, t.k_b, t.single_core_m, t.single_core_k) == (64, 48, 24, 12, 32, 8)
    assert (t.iterate_order, t.a_layout_info_s, t.b_layout_info_s, t.c_layout_info_b) == (
        1,
        3,
        4,
        6,
    )
    assert len(t.pack()) == 49 * 4


def test_ranges_and_given_shares_are_kept():
    made = builder(512, 512, 512)
    made.set_dim(64)
    made.set_split_range(70, -1, 16, -1, 144, -1)
    made.set_single_range(min_m=256)
    made.set_align_split(1, 128, 1)
    t = solved(made)
    assert (t.single_core_m, t.single_core_n, t.base_m, t.base_n, t.base_k) == (
        256,
        128,
        64,
        144,
        16,
    )
    made = builder(512, 512, 512)
    made.set_single_shape(100, 512, 256)
    assert (made.get_single_shape(), solved(made).used_core_num) == ((100, 512, 256), 12)


def test_free_bases_shrink_to_fit_beside_fixed_ones():
    made = builder(1024, 1024, 1024)
    made.set_fix_split(1024)
    assert (made.get_base_m(), made.get_base_n(), made.get_base_k()) == (1024, 32, 16)


@pytest.mark.parametrize(
    ("calls", "rule"),
    [
        ([("set_fix_split", 24, 16, 16)], "base_m is 24; it must be a positive multiple of 16"),
        ([("set_fix_split", 16, 0, 16)], "base_n is 0"),
        ([("set_fix_split", 16, 16, 4)], "base_k is 4; it must be a positive multiple of 8"),
        ([("set_buffer_space", -2)], "l1_size is -2"),
        ([("set_buffer_space", -1, -1, 192 << 10)], "at most the 196352 available"),
        ([("set_dim", 0)], "dim is 0"),
        ([("set_shape", 32, 0, 32), ("get_tiling",)], "n must be positive"),
        ([("set_fix_split", 256, 256, 16), ("get_tiling",)], "bytes of L0C"),
        ([("set_fix_split", 16, 512, 64), ("get_tiling",)], "bytes of L0B"),
        ([("enable_bias", True), ("set_fix_split", 16, 512), ("get_tiling",)], "the bias table"),
        ([("set_buffer_space", 1024), ("get_tiling",)], "must fit L1's 1024"),
        ([("set_single_range", 16), ("get_tiling",)], "set_single_range"),
    ],
)
def test_a_refusal_returns_minus_one_and_names_its_rule_even_in_strict_mode(calls, rule):
    aclnn.set_strict(True)
    made, tiling = builder(64, 64, 64), asc.adv.TCubeTiling()
    with warns(rf"test_tiling.py:\d+: illegal tiling: .*{rule}"):
        results = [getattr(made, name)(*(given or [tiling])) for name, *given in calls]
    assert results == [0] * (len(calls) - 1) + [-1]
    assert not any(tiling.pack())
    assert calls[-1][0] != "get_tiling" or made.get_core_num() is None
