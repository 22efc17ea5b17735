"""Gathers, scatters and compactions against torch, on 2048 x 2048 float32 with random indices.

Both sides write into an output that exists already, wherever torch allows it. Embedding's peer is
index_select, which is what torch.embedding calls.
"""

from collections.abc import Callable
from functools import partial

import torch

import aclnn
from benchmarks.harness import THREAD_COUNTS, against_torch, print_table

SIDE = 2048
Pair = tuple[Callable[[], object], Callable[[], object]]


def into(out: torch.Tensor, api: str, arguments: tuple[object, ...], peer: Callable) -> Pair:
    ours = partial(aclnn.call, api, (*arguments, out))
    ours()
    assert torch.equal(out, peer()), api
    return ours, partial(peer, out=out)


def embedding(width: int) -> Pair:
    count = SIDE * SIDE // width
    weight, rows = torch.randn(count, width), torch.randint(count, (count,))
    peer = partial(torch.index_select, weight, 0, rows)
    return into(torch.empty_like(weight), "aclnnEmbedding", (weight, rows), peer)


def by_element(name: str, dim: int, width: int = SIDE) -> Pair:
    x, src, out = torch.randn(3, SIDE * SIDE // width, width)
    index = torch.randint(x.shape[dim], x.shape)
    more = {"Gather": (), "Scatter": (src, 0)}[name]
    peer = partial(getattr(torch, name.lower()), x, dim, index, *more[:1])
    return into(out, f"aclnn{name}", (x, dim, index, *more), peer)


def cache_update() -> Pair:
    cache, row, at = torch.randn(SIDE, SIDE), torch.randn(1, SIDE), torch.tensor([77])
    ours = partial(aclnn.call, "aclnnInplaceIndexCopy", (cache, 0, at, row))
    ours()
    assert torch.equal(cache[at], row)
    return ours, partial(cache.index_copy_, 0, at, row)


def compaction(api: str, peer: Callable) -> Pair:
    x = torch.randn(SIDE, SIDE)
    arguments = (x > 0,) if api == "aclnnNonzero" else (x, x > 0)
    assert torch.equal(aclnn.apply(api, *arguments), peer(*arguments)), api
    return partial(aclnn.apply, api, *arguments), partial(peer, *arguments)


CASES: dict[str, Callable[[], Pair]] = {
    "Embedding": partial(embedding, SIDE),
    "Embedding, rows of 8": partial(embedding, 8),
    "Gather, dim 1": partial(by_element, "Gather", 1),
    "Scatter, dim 1": partial(by_element, "Scatter", 1),
    "Scatter, rows of 8": partial(by_element, "Scatter", 1, 8),
    "Scatter, dim 0": partial(by_element, "Scatter", 0),
    "InplaceIndexCopy of a row": cache_update,
    "Nonzero, half true": partial(compaction, "aclnnNonzero", torch.nonzero),
    "MaskedSelect, half true": partial(compaction, "aclnnMaskedSelect", torch.masked_select),
}


def main() -> None:
    torch.manual_seed(0)
    rows = []
    for name, case in CASES.items():
        rows.append([name, *against_torch(*case(), rounds=9 if name == "Embedding" else 3)])
    header = ["operator", *(f"{threads} thread{'s' * (threads > 1)}" for threads in THREAD_COUNTS)]
    print_table(f"Indexing, {SIDE} x {SIDE} float32: time, and speed against torch", header, rows)
