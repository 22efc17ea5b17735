"""Records of FlashAttentionScore and V4."""

from collections.abc import Iterator
from functools import partial

from numpy.random import Generator

from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.attention import calls
from aclnn.conformance.records.attention.calls import TRIANGLE, Fields, shape_in
from aclnn.conformance.records.terms import BF16, F16, F32, INVALID, NULL, UNIMPLEMENTED, blank
from aclnn.ops.attention.flash import FlashAttentionScore, FlashAttentionScoreV4
from aclnn.reference.attention.apis import flash_attention_score
from executor import Chip, DType, Spec


def call(
    rng: Generator | None,
    dtype: DType = F32,
    layout: str = "BNSD",
    heads: tuple[int, int] = (4, 2),
    lengths: tuple[int, int] = (5, 7),
    sizes: tuple[int, int] = (8, 8),
    batches: int = 2,
    **others: object,
) -> Fields:
    """`heads` and `lengths` are those of query and key, and `sizes` those of key and value."""
    (n, key_heads), (rows, keys), (size, value_size) = heads, lengths, sizes
    return {
        "query": calls.drawn(rng, dtype, shape_in(layout, batches, n, rows, size)),
        "key": calls.drawn(rng, dtype, shape_in(layout, batches, key_heads, keys, size)),
        "value": calls.drawn(rng, dtype, shape_in(layout, batches, key_heads, keys, value_size)),
        "scale_value": size**-0.5,
        "keep_prob": 1.0,
        "head_num": n,
        "input_layout": layout,
        "pse_type": 1,
        "softmax_max_out": blank(F32, (batches, n, rows, 8)),
        "softmax_sum_out": blank(F32, (batches, n, rows, 8)),
        "attention_out_out": blank(dtype, shape_in(layout, batches, n, rows, value_size)),
        **others,
    }


def _samples(rng: Generator) -> Iterator[tuple[str, Fields]]:
    new, mask = partial(call, rng), partial(calls.mask, rng)
    for dtype, layout in (F32, "BSH"), (F16, "SBH"), (BF16, "BSND"), (F32, "BNSD"):
        yield layout, new(dtype, layout, lengths=(13, 33), sizes=(20, 12))
    yield "as torch_npu calls", new(prefix=(), softmax_out_out=blank(F32, (0,)), sparse_mode=2)
    yield "one query", new(F32, lengths=(1, 300), sizes=(64, 64), batches=1)
    yield "shared among threads", new(heads=(2, 2), lengths=(100, 300), sizes=(40, 24), batches=1)
    yield "no keys", new(lengths=(3, 0))
    yield "no batches", new(batches=0)
    yield "largest head", new(heads=(1, 1), lengths=(5, 3), sizes=(768, 768), batches=1)
    for shape, precise in ((5, 7), 0), ((1, 1, 5, 7), 2), ((2, 1, 5, 7), 0), ((2, 4, 5, 7), 1):
        hidden = mask(DType.UINT8 if precise else DType.BOOL, *shape)
        yield (
            f"mask {shape}",
            new(atten_mask=hidden, inner_precise=precise, sparse_mode=precise % 2),
        )
    long = partial(new, heads=(2, 1), lengths=(14, 300), batches=1)
    yield "long mask", long(atten_mask=mask(DType.BOOL, 14, 300))
    for dtype, shape, kind in (F32, (1, 2, 14, 300), 1), (BF16, (1, 2, 1, 300), 0):
        shift = calls.shifts(rng, dtype, *shape)
        yield f"shift {shape}", long(dtype, real_shift=shift, pse_type=kind)
    yield "broadcast shift", new(real_shift=calls.drawn(rng, F32, (1, 4, 1, 7)), pse_type=0)
    banded = partial(new, atten_mask=TRIANGLE, pre_tokens=40, next_tokens=-2, batches=1)
    for mode, lengths in (2, (30, 40)), (3, (30, 20)), (4, (30, 280)):
        yield f"mode {mode}", banded(lengths=lengths, sparse_mode=mode)


def _refusals() -> Iterator[tuple[str, Fields, str, int]]:
    new = partial(call, None)
    yield "null", new(softmax_sum_out=None), "softmaxSumOut", NULL
    yield "null layout", new(input_layout=None), "inputLayout", NULL
    yield "mixed dtypes", new(value=blank(F16, (2, 2, 7, 8))), "value is FLOAT16", INVALID
    yield "heads", new(head_num=0), "headNum is 0", INVALID
    yield "layout", new(input_layout="BDSN"), "inputLayout is BDSN", INVALID
    yield "rank", new(input_layout="BSH"), "rank 4", INVALID
    yield "wider value", new(sizes=(8, 16)), "8, 8 and 16", INVALID
    yield "large head", new(sizes=(769, 8)), "768", INVALID
    yield "dtype", new(DType.INT32), "query is INT32", NULL
    yield "groups", new(heads=(4, 3)), "multiple of key's 3", NULL
    yield "wrong headNum", new(head_num=2), "not 2 heads", NULL
    yield "shorter value", new(value=blank(F32, (2, 2, 6, 8))), "value has shape", NULL
    yield "keepProb", new(keep_prob=0.0), "keepProb is 0", NULL
    yield "float mask", new(atten_mask=blank(F32, (5, 7))), "attenMaskOptional is FLOAT", NULL
    yield "larger mask", new(atten_mask=blank(DType.BOOL, (5, 8))), "[5, 7]", NULL
    yield "small triangle", new(atten_mask=blank(DType.BOOL, (5, 7)), sparse_mode=2), "2048", NULL
    yield "shift", new(real_shift=blank(F32, (2, 1, 5, 7))), "realShiftOptional has shape", NULL
    yield "statistics", new(softmax_max_out=blank(F32, (2, 4, 5, 1))), "[2, 4, 5, 8]", NULL
    yield "dropout", new(keep_prob=0.9), "dropout", UNIMPLEMENTED
    yield "dropMask", new(drop_mask=blank(DType.UINT8, (35,))), "dropMask", UNIMPLEMENTED
    yield "TND", new(input_layout="TND"), "TND", UNIMPLEMENTED
    small = blank(DType.BOOL, (5, 7))
    yield "prefix", new(atten_mask=small, sparse_mode=5), "sparseMode 5", UNIMPLEMENTED


def samples(spec: type[Spec], chip: Chip, rng: Generator) -> Iterator[Sample]:
    # A version has all samples on the chip where PyTorch calls it, and few on the other.
    is_usual = (spec is FlashAttentionScoreV4) == (chip is Chip.A950)
    for name, fields in list(_samples(rng))[: None if is_usual else 2]:
        yield Sample(name, calls.in_c_order(spec, fields), fields.get("atten_mask") is not TRIANGLE)


def refusals(spec: type[Spec], chip: Chip) -> Iterator[Refusal]:
    found = list(_refusals())
    if spec is FlashAttentionScoreV4:
        found += [
            ("sink", call(None, sink=blank(F32, (4,))), "sinkOptional", UNIMPLEMENTED),
            ("ALiBi", call(None, pse_type=2), "pseType 2", UNIMPLEMENTED),
            ("pseType", call(None, pse_type=4), "pseType is 4", NULL),
        ]
    if chip is Chip.A310P:
        found = [("chip", call(None), "310P", UNIMPLEMENTED)]
    for name, fields, mentions, status in found:
        yield Refusal(name, calls.in_c_order(spec, fields), mentions, status)


for _spec in FlashAttentionScore, FlashAttentionScoreV4:
    _reference = calls.by_name(_spec, flash_attention_score)
    register(Record(_spec, _reference, partial(samples, _spec), partial(refusals, _spec)))
