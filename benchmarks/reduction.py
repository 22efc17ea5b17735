"""Reductions, scans and sorts against torch, in float32. Both sides write into given outputs."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import torch

import aclnn
from benchmarks.harness import THREAD_COUNTS, against_torch, print_table, race, use_threads

SQUARE = 2048, 2048
ELEMENTS = 2048 * 2048


class Case(NamedTuple):
    api: str
    #: From a dim: the API's arguments after self.
    arguments: Callable[[int], tuple[object, ...]]
    peer: Callable[..., Any]


CASES = {
    "sum": Case("aclnnReduceSum", lambda dim: ([dim], False, "float32"), torch.sum),
    "amax": Case("aclnnAmax", lambda dim: ([dim], False), torch.amax),
    "argmax": Case("aclnnArgMax", lambda dim: (dim, False), torch.argmax),
    "var": Case("aclnnVar", lambda dim: ([dim], True, False), torch.var),
    "cumsum": Case("aclnnCumsum", lambda dim: (dim, "float32"), torch.cumsum),
    "sort": Case("aclnnSort", lambda dim: (True, dim, False), partial(torch.sort, stable=True)),
    "top 50": Case("aclnnTopk", lambda dim: (50, dim, True, True), partial(torch.topk, k=50)),
    "top 8": Case("aclnnTopk", lambda dim: (8, dim, True, True), partial(torch.topk, k=8)),
}
LONG = [
    ("sum", SQUARE, 0),
    *((name, SQUARE, 1) for name in ("sum", "amax", "argmax", "var", "cumsum")),
    ("top 50", (1, 49152), 1),
    ("top 8", (1024, 256), 1),
    ("sort", SQUARE, 1),
]
SHORT = [
    ((ELEMENTS // 8, 8), 1),
    ((ELEMENTS // 3, 3), 1),
    ((3, ELEMENTS // 3), 0),
    ((ELEMENTS // 3, 3), 0),
]


def contenders(name: str, shape: tuple[int, ...], dim: int) -> tuple[Callable, Callable]:
    case, x = CASES[name], torch.randn(shape)
    arguments, peer = (x, *case.arguments(dim)), partial(case.peer, x, dim=dim)
    found, expected = aclnn.apply(case.api, *arguments), peer()
    outputs = found if isinstance(found, tuple) else (found,)
    expected = tuple(expected) if isinstance(expected, tuple) else expected
    torch.testing.assert_close(found, expected, rtol=1e-4, atol=1e-2)
    ours = partial(aclnn.call, case.api, (*arguments, *outputs))
    return ours, partial(peer, out=expected)


def long_rows() -> Iterator[list[object]]:
    for name, shape, dim in LONG:
        rounds = {"sort": 1, "var": 3, "sum": 9}.get(name, 5)
        yield [name, list(shape), dim, *against_torch(*contenders(name, shape, dim), rounds)]


def short_rows() -> Iterator[list[object]]:
    use_threads(1)
    for name in "sum", "argmax", "cumsum":
        calls = {str(each): contenders(name, *each)[0] for each in [(SQUARE, 1), *SHORT]}
        long, *others = race(calls, rounds=3).values()
        yield [name, *(f"{seconds / long:.2f}" for seconds in others)]


def main() -> None:
    torch.manual_seed(0)
    header = ["", "shape", "dim", *(f"threads: {count}" for count in THREAD_COUNTS)]
    print_table("Reductions: time, and speed against torch", header, long_rows())
    header = ["", *(f"{list(shape)}, dim {dim}" for shape, dim in SHORT)]
    print_table("Short axes: time for each element, where long rows take 1", header, short_rows())
