"""Gathers, scatters and compactions against torch, on 2048 x 2048 float32 with random indices.

Both sides write into an output that exists already, wherever torch allows it. Embedding's peer is
index_select, which is what torch.embedding calls.
"""

from collections.abc import Callable
from functools import partial

import torch

import aclnn
from benchmarks.harness import THREAD_COUNTS, duration, print_table, race, use_threads

SIDE = 2048
Pair = tuple[Callable[[], torch.Tensor], Callable[[], torch.Tensor]]


def embedding(width: int) -> Pair:
    count = SIDE * SIDE // width
    weight, rows = torch.randn(count, width), torch.randint(count, (count,))
    out = torch.empty_like(weight)
    return (
        partial(aclnn.apply, "aclnnEmbedding", weight, rows, out=out),
        partial(torch.index_select, weight, 0, rows, out=out),
    )


def by_element(name: str, dim: int, width: int = SIDE) -> Pair:
    x, src, out = torch.randn(3, SIDE * SIDE // width, width)
    index = torch.randint(x.shape[dim], x.shape)
    ours = {"Gather": (), "Scatter": (src, 0), "ScatterAdd": (src,)}[name]
    theirs = {"Gather": torch.gather, "Scatter": torch.scatter, "ScatterAdd": torch.scatter_add}
    return (
        partial(aclnn.apply, f"aclnn{name}", x, dim, index, *ours, out=out),
        partial(theirs[name], x, dim, index, *ours[:1], out=out),
    )


def cache_update() -> Pair:
    cache, row, at = torch.randn(SIDE, SIDE), torch.randn(1, SIDE), torch.tensor([77])
    return (
        partial(aclnn.apply, "aclnnInplaceIndexCopy", cache, 0, at, row),
        partial(cache.index_copy_, 0, at, row),
    )


def compaction(name: str) -> Pair:
    x = torch.randn(SIDE, SIDE)
    if name == "Nonzero":
        return partial(aclnn.apply, "aclnnNonzero", x > 0), partial(torch.nonzero, x > 0)
    mask = x > 0
    return partial(aclnn.apply, "aclnnMaskedSelect", x, mask), partial(x.masked_select, mask)


CASES: dict[str, Callable[[], Pair]] = {
    "Embedding": partial(embedding, SIDE),
    "Embedding, rows of 8": partial(embedding, 8),
    "Gather, dim 1": partial(by_element, "Gather", 1),
    "Gather, rows of 8": partial(by_element, "Gather", 1, 8),
    "Scatter, dim 1": partial(by_element, "Scatter", 1),
    "Scatter, rows of 8": partial(by_element, "Scatter", 1, 8),
    "Scatter, dim 0": partial(by_element, "Scatter", 0),
    "ScatterAdd, dim 1": partial(by_element, "ScatterAdd", 1),
    "InplaceIndexCopy of a row": cache_update,
    "Nonzero, half true": partial(compaction, "Nonzero"),
    "MaskedSelect, half true": partial(compaction, "MaskedSelect"),
}


def main(*only: str) -> None:
    torch.manual_seed(0)
    rows = []
    for name in only or CASES:
        ours, theirs = CASES[name]()
        assert torch.equal(ours().clone(), theirs()), name
        row = [name]
        for threads in THREAD_COUNTS:
            use_threads(threads)
            times = race({"aclnn": ours, "torch": theirs}, rounds=7)
            row += [f"{duration(times['aclnn'])}, {times['torch'] / times['aclnn']:.2f}x"]
        rows.append(row)
    header = ["operator", *(f"{threads} thread{'s' * (threads > 1)}" for threads in THREAD_COUNTS)]
    print_table(f"Indexing, {SIDE} x {SIDE} float32: time, and speed against torch", header, rows)
