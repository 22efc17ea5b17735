"""Elementwise operators and copies against torch, each into a given output."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import torch

import aclnn
from benchmarks.harness import THREAD_COUNTS, duration, print_table, race, use_threads

SIDE = 2048


class Case(NamedTuple):
    name: str
    api: str
    arguments: tuple[object, ...]
    out: torch.Tensor
    peer: Callable[..., object]
    passes_arrays: bool = False


def cases() -> Iterator[Case]:
    aten, bf16 = torch.ops.aten, torch.bfloat16
    x, y, out = torch.randn(3, SIDE, SIDE)
    half, row, half_out = x.to(bf16), y[0].to(bf16), out.to(bf16)
    small, small_out = x[:256, :256].clone(), out[:256, :256].clone()

    def copy(name: str, source: torch.Tensor, target: torch.Tensor) -> Case:
        dtype = aclnn.ACL_BF16 if target.dtype is bf16 else aclnn.ACL_FLOAT
        return Case(name, "aclnnCast", (source, dtype), target, lambda out: out.copy_(source))

    def add(name: str, a: torch.Tensor, b: torch.Tensor, target: torch.Tensor) -> Case:
        return Case(name, "aclnnAdd", (a, b, 1), target, partial(torch.add, a, b))

    def mul(name: str, a: torch.Tensor, b: torch.Tensor, target: torch.Tensor) -> Case:
        return Case(name, "aclnnMul", (a, b), target, partial(torch.mul, a, b))

    yield add("Add", x, y, out)
    yield mul("Mul of bfloat16 by a row", half, row, half_out)
    yield Case("Silu", "aclnnSilu", (x,), out, partial(aten.silu.out, x))
    yield Case("GELU, erf", "aclnnGeluV2", (x, 0), out, partial(aten.gelu.out, x))
    yield Case("GELU, tanh", "aclnnGelu", (x,), out, partial(aten.gelu.out, x, approximate="tanh"))
    yield Case("Exp, 256 x 256", "aclnnExp", (small,), small_out, partial(torch.exp, small))
    yield copy("Cast to bfloat16", x, half_out)
    yield copy("Transposed copy", x.T, out)
    yield mul("Mul of transposed bfloat16 by float32, into bfloat16", half.T, y, half_out)
    a, b, total = torch.randn(3, 4, 2)
    yield add("Add, 4 x 2, a warm call", a, b, total)
    yield add("The same, given NumPy arrays", a, b, total)._replace(passes_arrays=True)
    for length in 3, 8:
        rows = SIDE * SIDE // length
        short, short_out = (each.view(-1)[: rows * length].view(rows, -1) for each in (x, out))
        column = y.view(-1, 1)[:rows]
        yield add(f"Add of a row, to rows of {length}", short, y[0, :length], short_out)
        yield mul(f"Mul by a column, of rows of {length}", short, column, short_out)


def speed_row(case: Case) -> list[str]:
    arguments = *case.arguments, case.out
    if case.passes_arrays:
        arguments = tuple(each.numpy() if torch.is_tensor(each) else each for each in arguments)
    contenders = {
        "aclnn": partial(aclnn.call, case.api, arguments),
        "torch": partial(case.peer, out=case.out),
    }
    contenders["aclnn"]()
    ours = case.out.clone()
    contenders["torch"]()
    torch.testing.assert_close(ours, case.out)
    cells = [case.name]
    for threads in THREAD_COUNTS:
        use_threads(threads)
        times = race(contenders, rounds=5)
        cells += [duration(times["aclnn"]), f"{times['torch'] / times['aclnn']:.2f}x"]
    return cells


def main() -> None:
    torch.manual_seed(0)
    header = ["case"]
    for threads in THREAD_COUNTS:
        header += [f"{threads} thread{'s' * (threads > 1)}", "against torch"]
    print_table(f"Elementwise, {SIDE} x {SIDE} float32", header, map(speed_row, cases()))
