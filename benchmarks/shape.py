"""Shape operators against torch, in float32. Where torch can, both write into given outputs."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

import torch

import aclnn
from benchmarks.harness import THREAD_COUNTS, against_torch, duration, print_table, race

SIDE = 2048


def cases() -> Iterator[tuple[str, str, tuple[object, ...], Callable[..., torch.Tensor]]]:
    """Each has a name, an API, its inputs, and torch's function of the same work."""
    x = torch.randn(SIDE, SIDE)
    for name, parts, dim in (
        ("cat of 2, dim 0", x.chunk(2), 0),
        ("cat of 2, dim 1", x.chunk(2, 1), 1),
        ("cat of 1,000", x[:2000].chunk(1000), 0),
    ):
        dense = [part.clone(memory_format=torch.contiguous_format) for part in parts]
        yield name, "aclnnCat", (dense, dim), partial(torch.cat, dense, dim)
    cache = [torch.randn(1, 3, 512, 64), torch.randn(1, 1, 3, 64).transpose(1, 2)]
    yield "cat onto a cache of 512", "aclnnCat", (cache, 2), partial(torch.cat, cache, 2)
    halves = list(x.chunk(2))
    yield "stack of 2, last dim", "aclnnStack", (halves, 2), partial(torch.stack, halves, 2)
    yield "tril", "aclnnTril", (x, 0), partial(torch.tril, x)
    yield "flip, dim 1", "aclnnFlip", (x, [1]), lambda out=None: x.flip(1)
    yield (
        "repeat_interleave, dim 1",
        "aclnnRepeatInterleaveIntWithDim",
        (halves[0], 2, 1, 2 * SIDE),
        lambda out=None: halves[0].repeat_interleave(2, 1),
    )


def rows() -> Iterator[list[object]]:
    for name, api, inputs, peer in cases():
        found, expected = aclnn.apply(api, *inputs), peer()
        assert torch.equal(found, expected), name
        # One output for both, since where its pages lie matters as much as who writes them.
        ours = partial(aclnn.call, api, (*inputs, found))
        yield [name, list(found.shape), *against_torch(ours, partial(peer, out=found), rounds=5)]


def planning() -> float:
    """The seconds of a Cat whose shapes are new, as at each token of a growing cache."""
    room, token, lengths = torch.empty(2**20), torch.empty(1, 3, 1, 4), count(1)

    def plan() -> None:
        length = next(lengths)
        old, new = (room[: 12 * n].view(1, 3, n, 4) for n in (length, length + 1))
        aclnn.get_workspace_size("aclnnCat", [old, token], 2, new)

    return race({"plan": plan}, rounds=5)["plan"]


def main() -> None:
    torch.manual_seed(0)
    header = ["", "result", *(f"threads: {threads}" for threads in THREAD_COUNTS)]
    print_table("Shape operators: time, and speed against torch", header, rows())
    print(f"\nPlanning a Cat with new shapes takes {duration(planning())}.")
