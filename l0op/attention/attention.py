"""FlashAttentionScore and FusedInferAttentionScore, which are one kernel."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from struct import pack
from typing import NamedTuple

from executor import DType, OpExecutor, Tensor, builtin_kernel, kernel_params, l0_op
from kernels_c import lib
from l0op.attention.heads import Heads
from l0op.elementwise.contiguous import contiguous
from l0op.views import require_inside_storage

LARGEST_HEAD: int = lib.ATTENTION_LARGEST_HEAD
REPEATS: int = lib.ATTENTION_REPEATS


class Batch(NamedTuple):
    """The kernel's `attention_sequence`: query i sees key j if lowest <= j - i <= highest."""

    first_query: int
    rows: int
    queries: int
    first_key: int
    keys: int
    lowest: int
    highest: int


@dataclass(frozen=True)
class Attention:
    """softmax(query * key * scale + shift * shift_scale) * value. Its spec has checked it."""

    query: Heads
    #: With a page table, their batches are the pages.
    key: Heads
    value: Heads
    #: One may serve all.
    batches: Sequence[Batch]
    out_layout: str
    scale: float
    zeroes_hidden_rows: bool
    #: Each with its layout, in which D stands for the keys.
    shift: tuple[Tensor, str] | None = None
    mask: tuple[Tensor, str] | None = None
    shift_scale: float = 1.0
    page_table: Tensor | None = None


@l0_op("FlashAttentionScore")
def flash_attention_score(attention: Attention, executor: OpExecutor) -> list[Tensor]:
    """The result, then each row's largest score and its sum of exponentials, as [B, N, S, 8]."""
    shape = attention.query.shape_with("BNSD", REPEATS)
    statistics = [Heads.of(executor.alloc_tensor(shape, DType.FLOAT), "BNSD") for _ in range(2)]
    return _launch("FlashAttentionScore", attention, statistics, executor)


@l0_op("FusedInferAttentionScore")
def fused_infer_attention_score(
    attention: Attention, log_sum_layout: str | None, executor: OpExecutor
) -> list[Tensor]:
    """The result and, given a layout for it, the logarithm of each row's sum of exponentials."""
    statistics = []
    if log_sum_layout:
        log_sum = executor.alloc_tensor(attention.query.shape_with(log_sum_layout, 1), DType.FLOAT)
        statistics.append(Heads.of(log_sum, log_sum_layout))
    return _launch("FusedInferAttentionScore", attention, statistics, executor)


def _launch(
    op_type: str, attention: Attention, statistics: Sequence[Heads], executor: OpExecutor
) -> list[Tensor]:
    query, key, value, table = attention.query, attention.key, attention.value, attention.page_table
    y = executor.alloc_tensor(
        query.shape_with(attention.out_layout, value.size), query.tensor.dtype
    )
    inputs = {
        "query": query,
        "key": key,
        "value": value,
        "shift": _dense_along_keys(attention.shift, executor),
        "mask": _dense_along_keys(attention.mask, executor),
        "table": table and Heads.of(table, "BS"),
    }
    tensors = [
        each.tensor if each and not each.tensor.is_empty else None for each in inputs.values()
    ]
    for tensor in filter(None, tensors):
        require_inside_storage(tensor)
    kinds = lib.ATTENTION_NOTHING, lib.ATTENTION_LOG_SUM, lib.ATTENTION_MAX_AND_SUM
    params = kernel_params(
        "attention_params",
        batches=max(query.batches, len(attention.batches)),
        sequences=len(attention.batches),
        key_heads=key.heads,
        group=query.heads // key.heads,
        head_size=query.size,
        value_size=value.size,
        page_size=key.length if table else 0,
        pages=key.batches,
        **{name: each.strides for name, each in inputs.items() if each},
        y=Heads.of(y, attention.out_layout, query.heads).strides,
        statistics=statistics[0].strides if statistics else (),
        scale=attention.scale,
        shift_scale=attention.shift_scale,
        dtype=y.dtype,
        statistics_kind=kinds[len(statistics)],
        zeroes_hidden_rows=attention.zeroes_hidden_rows,
    )
    numbers = [*chain.from_iterable(attention.batches)]
    outputs = [y, *(each.tensor for each in statistics)]
    executor.add_to_launcher_list(
        op_type,
        builtin_kernel("attention"),
        tensors,
        outputs,
        attributes={"scale": attention.scale},
        params=params + pack(f"{len(numbers)}q", *numbers),
    )
    return outputs


def _dense_along_keys(laid_out: tuple[Tensor, str] | None, executor: OpExecutor) -> Heads | None:
    if not laid_out:
        return None
    tensor, layout = laid_out
    is_dense = tensor.strides[-1] == 1 or tensor.shape[-1] == 1
    return Heads.of(tensor if is_dense else contiguous(tensor, executor), layout)
