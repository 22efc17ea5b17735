"""Attention against torch's scaled_dot_product_attention."""

from collections.abc import Iterator
from functools import partial

import torch
from torch.nn.functional import scaled_dot_product_attention

from benchmarks.case import Case
from benchmarks.harness import THREAD_COUNTS, print_table, use_threads

TRIANGLE = torch.ones(2048, 2048, dtype=torch.bool).triu(1)
UNLIMITED = 2**31 - 1


def prompt(dtype: torch.dtype, is_causal: bool) -> Case:
    """As torch_npu calls it."""
    query, key, value = torch.randn(3, 1, 8, 512, 64).to(dtype)
    tensors = query, key, value, None, None, None, TRIANGLE if is_causal else None, None
    arguments = (*tensors, 0.125, 1.0, UNLIMITED, UNLIMITED, 8, "BNSD", 0, 2 * is_causal)
    peer = partial(scaled_dot_product_attention, query, key, value, is_causal=is_causal)
    name = f"8 heads of 512 x 64, {str(dtype).removeprefix('torch.')}" + ", causal" * is_causal
    return Case(name, "aclnnFlashAttentionScore", arguments, [peer], compared=-1)


def cached(rows: int, heads: int, key_heads: int, size: int, used: int) -> Case:
    """As llama.cpp calls it: a cache that is padded to 256, and a causal mask as a shift."""
    keys = -(-used // 256) * 256
    query = torch.randn(1, rows, heads, size).half()
    key, value = torch.randn(2, 1, keys, key_heads, size).half()
    shift = torch.full((rows, keys), -torch.inf).triu(used - rows + 1).half()
    tensors = query, [key], [value], shift.expand(1, heads, rows, keys), *[None] * 27
    numbers = heads, size**-0.5, 65535, 65535, "BSND", key_heads, 0, 0, 0, 0, False, 0, 0, 0, 0
    by_head = [each.transpose(1, 2) for each in (query, key, value)]

    def peer() -> torch.Tensor:
        return scaled_dot_product_attention(*by_head, shift, enable_gqa=True).transpose(1, 2)

    name = f"{rows} x {used} of a float16 cache, {heads} heads over {key_heads} of {size}"
    return Case(name, "aclnnFusedInferAttentionScoreV5", (*tensors, *numbers), [peer])


def cases() -> Iterator[Case]:
    torch.manual_seed(0)
    for dtype in torch.float32, torch.bfloat16:
        yield prompt(dtype, is_causal=False)
        yield prompt(dtype, is_causal=True)
    yield cached(512, 9, 3, 64, 512)
    yield cached(1, 9, 3, 64, 600)
    yield cached(1, 32, 8, 128, 4000)
    yield cached(1, 16, 16, 64, 2000)


def main() -> None:
    for threads in THREAD_COUNTS:
        use_threads(threads)
        rows = [case.row() for case in cases()]
        print_table(f"Attention, {threads} thread(s)", ["Case", "aclnn", "torch", "Ratio"], rows)
