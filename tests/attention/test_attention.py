"""Attention against torch in float64, at the edges of its tiles, and over hosts' caches."""

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import aclnn
from aclnn.conformance.record import record_of
from aclnn.conformance.records.attention import calls, flash, fused_infer
from aclnn.conformance.trial import Trial
from aclnn.reference.values import Values
from executor import Chip, DType, Format
from tests.support import assert_as_expected, refused, run_script, running_on

torch = pytest.importorskip("torch")
sdpa = torch.nn.functional.scaled_dot_product_attention

TRIANGLE = torch.ones(2048, 2048, dtype=torch.bool).triu(1)
FLASH, FUSED = flash.FlashAttentionScoreV4, fused_infer.V5


def apply(spec, **fields):
    pairs = zip(spec.parameters(), calls.in_c_order(spec, fields), strict=True)
    return aclnn.apply(spec.api, *(value for each, value in pairs if not each.role.is_written))


def flash_attention(query, key, value, **others):
    fixed = {"keep_prob": 1.0, "head_num": query.shape[1], "input_layout": "BNSD"}
    scale = query.shape[-1] ** -0.5
    return apply(FLASH, query=query, key=key, value=value, scale_value=scale, **fixed, **others)[3]


def fused_attention(query, key, value, **others):
    heads = {"num_heads": query.shape[1], "num_key_value_heads": key.shape[1]}
    fields = {"query": query, "key": [key], "value": [value], "input_layout": "BNSD", **heads}
    return apply(FUSED, **fields, scale_value=query.shape[-1] ** -0.5, **others)[0]


def assert_like_torch(actual, query, key, value, **options):
    """One rounding to the dtype, and a little for the float32 steps before it."""
    exact = sdpa(query.double(), key.double(), value.double(), enable_gqa=True, **options)
    relative = torch.finfo(actual.dtype).eps / 2
    torch.testing.assert_close(
        actual.double(), exact, rtol=relative, atol=2e-6 + 5e-7 * query.shape[-1] ** 0.5
    )


@st.composite
def operands(draw, dtypes):
    """Around the few rows, the strips, the panels and the steps; as views of BSND tensors."""
    rows = draw(st.sampled_from([1, 2, 4, 5, 11, 12, 13, 49, 97]))
    keys = draw(st.sampled_from([1, 15, 31, 32, 33, 255, 256, 257, 513]))
    size = draw(st.sampled_from([1, 15, 16, 33, 64, 80, 128]))
    key_heads, group = draw(st.integers(1, 2)), draw(st.integers(1, 3))
    dtype = draw(st.sampled_from(dtypes))
    torch.manual_seed(draw(st.integers(0, 1000)))
    shapes = (rows, key_heads * group), (keys, key_heads), (keys, key_heads)
    return [torch.randn(2, *shape, size).to(dtype).transpose(1, 2) for shape in shapes]


@settings(max_examples=60)
@given(operands([torch.float32, torch.bfloat16]), st.sampled_from(["all", "causal", "mask"]))
def test_flash_attention_is_torchs(tensors, kind):
    ours, theirs = {}, {}
    if kind == "causal":
        ours, theirs = {"atten_mask": TRIANGLE, "sparse_mode": 2}, {"is_causal": True}
    elif kind == "mask":
        shape = 2, 1, tensors[0].shape[2], tensors[1].shape[2]
        hidden = torch.from_numpy(calls.hidden_keys(np.random.default_rng(0), shape))
        ours, theirs = {"atten_mask": hidden, "inner_precise": 2}, {"attn_mask": ~hidden}
    assert_like_torch(flash_attention(*tensors, **ours), *tensors, **theirs)


@settings(max_examples=40)
@given(operands([torch.float16, torch.bfloat16]))
def test_a_shift_is_torchs_float_mask(tensors):
    query, key, _ = tensors
    shift = torch.randn(*query.shape[:3], key.shape[2]).to(query.dtype)
    hidden = calls.hidden_keys(np.random.default_rng(0), shift.shape)
    shift[torch.from_numpy(hidden & ~hidden.all(-1, keepdims=True))] = -torch.inf
    found = fused_attention(*tensors, pse_shift=shift)
    assert_like_torch(found, *tensors, attn_mask=shift.double())


@pytest.mark.parametrize(("rows", "size"), [(1100, 16), (150, 768)])
def test_more_rows_than_one_tile_holds_give_the_same_bytes_on_any_threads(rows, size):
    tensors = torch.randn(3, 1, 1, rows, size, generator=torch.manual_seed(0))
    found = []
    for threads in 1, 2, 5:
        with running_on(threads=threads):
            found.append(flash_attention(*tensors, atten_mask=TRIANGLE, sparse_mode=2))
    assert all(torch.equal(each, found[0]) for each in found)
    assert_like_torch(found[0], *tensors, is_causal=True)


@pytest.mark.parametrize("rows", [1, 20])
def test_the_unused_end_of_a_cache_may_hold_anything(rows):
    torch.manual_seed(0)
    query, (key, value) = torch.randn(1, 2, rows, 64).half(), torch.randn(2, 1, 1, 512, 64).half()
    key[:, :, 100:] = value[:, :, 104:] = torch.nan
    shift = torch.zeros(rows, 512).half().index_fill(1, torch.arange(100, 512), -torch.inf)
    found = fused_attention(query, key, value, pse_shift=shift.expand(1, 2, rows, 512))
    assert_like_torch(found, query, key[:, :, :100], value[:, :, :100])


def test_a_nan_spoils_only_the_rows_that_see_it():
    query, key, value = torch.randn(3, 1, 1, 40, 8, generator=torch.manual_seed(0))
    key[0, 0, 30, 0] = torch.nan
    found = flash_attention(query, key, value, atten_mask=TRIANGLE, sparse_mode=2)
    assert found[0, 0].isnan().all(-1).tolist() == [False] * 30 + [True] * 10


def test_a_hidden_row_is_the_mean_of_the_values_or_zeros():
    query, value = torch.ones(1, 1, 2, 1), torch.tensor([1.0, 2, 6]).view(1, 1, 3, 1)
    mask = torch.tensor([[True, True, True], [True, False, True]])
    for precise, expected in (0, [3, 2]), (2, [0, 2]):
        found = flash_attention(query, value, value, atten_mask=mask, inner_precise=precise)
        assert found.flatten().tolist() == expected


def test_views_of_a_cache_need_no_workspace():
    cache = np.zeros((2, 1, 4096, 3, 64), np.float16)[:, :, :2048]
    query = np.zeros((1, 512, 9, 64), np.float16)
    shift = np.broadcast_to(np.zeros((512, 2048), np.float16), (1, 9, 512, 2048))
    fields = fused_infer.call(None, heads=(9, 3), softmax_lse_flag=False, softmax_lse=None)
    fields |= {"query": query, "key": [cache[0]], "value": [cache[1]], "pse_shift": shift}
    arguments = calls.in_c_order(FUSED, fields | {"attention_out": np.empty_like(query)})
    assert aclnn.aclnnFusedInferAttentionScoreV5GetWorkspaceSize(*arguments)[0] == 0


def test_the_strides_of_a_blocked_tensor_are_not_followed():
    query, key, value = np.random.default_rng(0).normal(size=(3, 1, 2, 4, 8)).astype(np.float32)
    blocked = {"format": Format.FRACTAL_NZ, "storage_shape": (64,), "strides": (2**40,) * 4}
    odd = aclnn.Tensor.from_buffer(value, DType.FLOAT, value.shape, **blocked)
    assert (flash_attention(query, key, odd) == flash_attention(query, key, value)).all()


def paged_call(table, rows):
    rng = np.random.default_rng(0)
    cache = fused_infer.paged(rng) | {"block_table": Values.of(DType.INT32, table)}
    for name in "key", "value":
        cache[name][0].codes[3] = 0
    return calls.in_c_order(FUSED, fused_infer.call(rng, lengths=(rows, 0), **cache))


@pytest.mark.parametrize("rows", [1, 5])
@pytest.mark.parametrize("number", [-1, 6, 2**31 - 1, -(2**31)])
def test_a_bad_block_reads_as_zeros_or_fails_when_strict(number, rows):
    arguments = paged_call([[4, 0, 2], [5, number, 0]], rows)
    expected = record_of(FUSED.api).reference(Chip.A950, *paged_call([[4, 0, 2], [5, 3, 0]], rows))
    assert_as_expected(Trial(FUSED, arguments).run(), expected)
    trial = Trial(FUSED, arguments)
    with (
        running_on(strict=True),
        refused(507035, f"blockTable holds {number} at [1, 1]", "6 blocks"),
    ):
        trial.run()
    assert trial.wrote_nothing()


def test_a_bad_block_is_told_once():
    script = """
        from aclnn.conformance.records.attention import calls, fused_infer as f
        from aclnn.conformance.trial import Trial
        cache = f.paged(None) | {"actual_seq_lengths_kv": (70,)}
        for _ in range(2):
            Trial(f.V5, calls.in_c_order(f.V5, f.call(None, **cache))).run()
    """
    assert run_script(script).stderr.count("blockTable holds -1 at [1, 2]") == 1
