"""Random numbers against torch's CPU generator, in float32. Every call has a new offset."""

from collections.abc import Iterator
from functools import partial
from itertools import count

import torch

import aclnn
from benchmarks.harness import THREAD_COUNTS, against_torch, print_table

OFFSETS = count(0, 4)


def advancing(api: str, inputs: tuple[object, ...], outputs: tuple[object, ...]) -> None:
    aclnn.call(api, (*inputs, 0, next(OFFSETS), *outputs))


def rows() -> Iterator[list[object]]:
    x, few, weights = torch.empty(1024, 1024), torch.empty(16), torch.rand(1, 49152)
    token = torch.empty(1, 1, dtype=torch.int64)
    sample = partial(torch.multinomial, weights, 1, out=token)
    for name, api, inputs, outputs, peer in (
        ("uniform, 2^20", "aclnnInplaceUniform", (x, 0.0, 1.0), (), x.uniform_),
        ("normal, 2^20", "aclnnInplaceNormal", (x, 0.0, 1.0), (), x.normal_),
        ("normal, 16", "aclnnInplaceNormal", (few, 0.0, 1.0), (), few.normal_),
        ("1 sample of 49,152", "aclnnMultinomial", (weights, 1, False), (token,), sample),
    ):
        yield [name, *against_torch(partial(advancing, api, inputs, outputs), peer, rounds=5)]


def main() -> None:
    header = ["", *(f"threads: {threads}" for threads in THREAD_COUNTS)]
    print_table("Random numbers: time, and speed against torch", header, rows())
