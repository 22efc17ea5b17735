"""Records of FusedInferAttentionScoreV2 to V5."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.random import Generator

from aclnn.conformance.placement import Strided
from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.attention import calls
from aclnn.conformance.records.attention.calls import TRIANGLE, Fields, shape_in
from aclnn.conformance.records.terms import (
    BF16,
    F16,
    F32,
    INVALID,
    NULL,
    TILING,
    UNIMPLEMENTED,
    blank,
)
from aclnn.ops.attention import fused_infer
from aclnn.reference.attention.apis import fused_infer_attention_score
from aclnn.reference.values import Values
from executor import Chip, DType, Spec

V2, V5 = fused_infer.FusedInferAttentionScoreV2, fused_infer.FusedInferAttentionScoreV5


def call(
    rng: Generator | None,
    dtype: DType = F16,
    layout: str = "BSND",
    heads: tuple[int, int] = (4, 2),
    lengths: tuple[int, int] = (5, 7),
    sizes: tuple[int, int] = (16, 16),
    batches: int = 2,
    **others: object,
) -> Fields:
    """`heads` and `lengths` are those of query and key, and `sizes` those of key and value."""
    (n, key_heads), (rows, keys), (size, value_size) = heads, lengths, sizes
    first, last = layout.split("_")[0], layout.split("_")[-1]
    return {
        "query": calls.drawn(rng, dtype, shape_in(first, batches, n, rows, size)),
        "key": [calls.drawn(rng, dtype, shape_in(first, batches, key_heads, keys, size))],
        "value": [calls.drawn(rng, dtype, shape_in(first, batches, key_heads, keys, value_size))],
        "num_heads": n,
        "num_key_value_heads": key_heads * (key_heads != n),
        "scale_value": size**-0.5,
        "input_layout": layout,
        "softmax_lse_flag": True,
        "attention_out": blank(dtype, shape_in(last, batches, n, rows, value_size)),
        "softmax_lse": blank(
            F32, shape_in("TND" if first == "TND" else "BNSD", batches, n, rows, 1)
        ),
        **others,
    }


def paged(rng: Generator | None, cache_layout: str = "BSH") -> Fields:
    """For `call` as it is by default: 70 and 33 keys in blocks of 32. No one reads the -1."""
    shape = shape_in(cache_layout, 6, 2, 32, 16)
    return {
        "key": [calls.drawn(rng, F16, shape)],
        "value": [calls.drawn(rng, F16, shape)],
        "block_table": Values.of(DType.INT32, [[4, 0, 2], [5, 4, -1]]),
        "block_size": 32,
        "actual_seq_lengths_kv": (70, 33),
    }


def _as_llama_calls(rng: Generator, rows: int) -> Fields:
    """A cache that is padded at both ends, and a causal mask as a shift that all heads share."""
    keys = np.arange(768)
    is_seen = (keys >= 260) & (keys <= 530 + np.arange(rows)[:, None])
    shift = Values.of(F16, np.broadcast_to(np.where(is_seen, 0, -np.inf), (1, 3, rows, 768)))
    fields = call(rng, heads=(3, 1), lengths=(rows, 768), sizes=(64, 64), batches=1)
    return fields | {
        "pse_shift": Strided(F16, shift.codes, strides=(rows * 768, 0, 768, 1)),
        "pre_tokens": 65535,
        "next_tokens": 65535,
        "inner_precise": 0 if rows == 1 else 2,
        "softmax_lse_flag": False,
        "softmax_lse": None,
    }


def _samples(rng: Generator) -> Iterator[tuple[str, Fields]]:
    new, mask = partial(call, rng), partial(calls.mask, rng)
    for dtype, layout in (F16, "BSH"), (BF16, "BSND"), (BF16, "BNSD"), (F16, "BNSD_BSND"):
        yield layout, new(dtype, layout, lengths=(7, 35), sizes=(24, 10))
    for rows in 1, 9:
        yield f"as llama.cpp calls, {rows} rows", _as_llama_calls(rng, rows)
    yield "no log sum", new(heads=(2, 2), softmax_lse_flag=False, softmax_lse=blank(F32, (0,)))
    yield "no keys", new(lengths=(2, 0))
    yield "lengths", new(actual_seq_lengths=(2, 5, 9), actual_seq_lengths_kv=(7, 0))
    yield "one length", new(actual_seq_lengths=(3,), actual_seq_lengths_kv=(4,))
    yield "larger shift", new(BF16, pse_shift=calls.shifts(rng, BF16, 1, 4, 6, 9))
    for shape, precise in ((6, 9), 0), ((2, 5, 7), 2), ((1, 1, 5, 8), 3):
        hidden = mask((DType.BOOL, DType.BOOL, DType.INT8, DType.UINT8)[precise], *shape)
        yield (
            f"mask {shape}",
            new(atten_mask=hidden, inner_precise=precise, sparse_mode=precise % 2),
        )
    ignored: Fields = {
        "sparse_mode": 3,
        "actual_seq_lengths": (0,),
        "atten_mask": mask(DType.BOOL, 2, 280),
    }
    yield "decoding", new(BF16, "BNSD", (8, 1), (1, 270), **ignored)
    for mode in 2, 4:
        band: Fields = {
            "sparse_mode": mode,
            "pre_tokens": 1,
            "next_tokens": 1,
            "atten_mask": TRIANGLE,
        }
        yield f"mode {mode}", new(actual_seq_lengths_kv=(2, 7), **band)
    tnd = partial(new, F16, "TND", lengths=(20, 50), actual_seq_lengths=(1, 1, 18))
    causal: Fields = {"sparse_mode": 3, "atten_mask": TRIANGLE}
    yield "TND", tnd(actual_seq_lengths_kv=(20, 25, 50), **causal)
    yield "paged", new(layout="BSH", **paged(rng))
    yield "paged decoding", new(layout="BNSD", lengths=(1, 0), **paged(rng, "BNSD"))
    yield "paged TND", tnd(**paged(rng), actual_seq_lengths=(19, 20), **causal)


def _refusals(chip: Chip) -> Iterator[tuple[str, Fields, str, int]]:
    new, cache = partial(call, None), blank(F16, (2, 7, 2, 16))
    yield "null", new(value=None), "value is null", NULL
    yield "null log sum", new(softmax_lse=None), "softmaxLse is null", NULL
    yield "dtype", new(F32), "query is FLOAT", INVALID
    yield "mixed dtypes", new(pse_shift=blank(BF16, (2, 4, 5, 7))), "pseShiftOptional is", INVALID
    yield "float mask", new(atten_mask=blank(F16, (5, 7))), "attenMaskOptional is", INVALID
    pages = new(**paged(None))
    wide_table = pages | {"block_table": blank(DType.INT64, (2, 3))}
    yield "wide table", wide_table, "blockTableOptional is", INVALID
    tnd = partial(new, layout="TND", actual_seq_lengths=(2, 5), actual_seq_lengths_kv=(3, 7))
    faults = [
        ("empty lists", new(key=[], value=[]), "0 and 0"),
        ("layout", new(input_layout="BDSN"), "inputLayout is BDSN"),
        ("heads", new(num_heads=2), "not 2 heads"),
        ("groups", new(heads=(4, 3)), "multiple of key's 3"),
        ("batches", new(heads=(1, 1), lengths=(1, 1), sizes=(1, 1), batches=65537), "65536"),
        ("large head", new(sizes=(528, 16)), "1 to 512"),
        ("result", new(attention_out=blank(F16, (2, 4, 5, 16))), "[2, 5, 4, 16]"),
        ("log sum", new(softmax_lse=blank(F32, (2, 4, 5))), "[2, 4, 5, 1]"),
        ("innerPrecise", new(inner_precise=4), "innerPrecise is 4"),
        ("too long", new(actual_seq_lengths_kv=(7, 8)), "holds 8"),
        ("too few lengths", new(batches=3, actual_seq_lengths=(1, 2)), "2 entries"),
        ("small mask", new(atten_mask=blank(DType.BOOL, (5, 6))), "5 queries by 7 keys"),
        ("mask by head", new(atten_mask=blank(DType.BOOL, (2, 4, 5, 7))), "1 head"),
        ("no triangle", new(sparse_mode=3), "needs a mask"),
        ("small triangle", new(sparse_mode=3, atten_mask=blank(DType.INT8, (5, 7))), "2048"),
        ("shift of one head", new(pse_shift=blank(F16, (2, 1, 5, 7))), "4 head"),
        ("TND without lengths", tnd(actual_seq_lengths=()), "absent"),
        ("falling ends", tnd(actual_seq_lengths_kv=(4, 3)), "cumulative"),
        ("TND with a shift", tnd(pse_shift=blank(F16, (1, 4, 5, 7))), "TND takes none"),
        ("blockSize", pages | {"block_size": 16}, "blockSize is 16"),
        ("short table", pages | {"actual_seq_lengths_kv": (97,)}, "0 to 96"),
        ("paged, no lengths", pages | {"actual_seq_lengths_kv": None}, "absent"),
    ]
    if chip is Chip.A2:
        faults.append(("large group", new(heads=(65, 1)), "groups of 64"))
    yield from ((*each, TILING) for each in faults)
    yield "int8 cache", new(key=[blank(DType.INT8, cache.shape)]), "INT8", UNIMPLEMENTED
    yield "quantization", new(quant_scale2=blank(F32, (1,))), "quantScale2", UNIMPLEMENTED
    yield "lists", new(key=[cache] * 2, value=[cache] * 2), "for each batch", UNIMPLEMENTED
    yield "other layout", new(input_layout="BSND_NBSD"), "BSND_NBSD", UNIMPLEMENTED
    yield "sparseMode", new(sparse_mode=9), "sparseMode 9", UNIMPLEMENTED


def samples(spec: type[Spec], chip: Chip, rng: Generator) -> Iterator[Sample]:
    # The versions share their plan, so the first and the last prove it, each on one chip.
    takes_all = spec is V2 or chip is Chip.A950
    for name, fields in list(_samples(rng))[:: 1 if takes_all else 7]:
        yield Sample(name, calls.in_c_order(spec, fields), fields.get("atten_mask") is not TRIANGLE)


def refusals(spec: type[Spec], chip: Chip) -> Iterator[Refusal]:
    found = list(_refusals(chip))
    if spec is not V2:
        rope = blank(F16, (2, 5, 4, 64))
        found.append(("MLA", call(None, query_rope=rope), "queryRope", UNIMPLEMENTED))
    if spec is V5:
        found.append(("pseType", call(None, pse_type=2), "pseType 2", UNIMPLEMENTED))
    elif chip is Chip.A950:
        found = [("chip", call(None, query=None), "V5", 361001)]
    if chip is Chip.A310P:
        found = [("chip", call(None), "310P", UNIMPLEMENTED)]
    for name, fields, mentions, status in found:
        yield Refusal(name, calls.in_c_order(spec, fields), mentions, status)


for _spec in V2, fused_infer.FusedInferAttentionScoreV3, fused_infer.FusedInferAttentionScoreV4, V5:
    _reference = calls.by_name(_spec, fused_infer_attention_score)
    register(Record(_spec, _reference, partial(samples, _spec), partial(refusals, _spec)))
