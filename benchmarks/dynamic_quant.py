"""The dynamic and Ascend quantizers and tile.quant, against the limit and torch.compile."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import ml_dtypes
import numpy as np
import torch

import aclnn
import aclnn.tile
from benchmarks.harness import THREAD_COUNTS, duration, print_table, race, use_threads
from benchmarks.limit import move_bytes

SIDE = 4096


def to_int8(t: torch.Tensor) -> torch.Tensor:
    return t.round().clamp(-128, 127).to(torch.int8)


def dividing(x: torch.Tensor) -> tuple[torch.Tensor, ...]:
    v = x.float()
    scale = v.abs().amax(-1, keepdim=True) * (1 / 127)
    return to_int8(v / scale), scale


def multiplying(x: torch.Tensor) -> tuple[torch.Tensor, ...]:
    v = x.float()
    largest = v.abs().amax(-1, keepdim=True)
    return to_int8(v * (torch.full_like(largest, 127) / largest)), largest * (1 / 127)


def tile_formula(x: torch.Tensor) -> tuple[torch.Tensor, ...]:
    v = x.float()
    largest = v.abs().amax(-1, keepdim=True)
    factor = torch.full_like(largest, 127) / largest
    return to_int8(v * factor), 1 / factor


@dataclass
class Case:
    """`formula` gives the same codes in torch. The limit is that of moving the bytes of x."""

    name: str
    x: np.ndarray
    run: Callable[[np.ndarray], object]
    formula: Callable[[torch.Tensor], tuple[torch.Tensor, ...]] | None = None
    soc: str = "Ascend950"

    def row(self) -> list[str]:
        aclnn.set_soc(self.soc)
        calls = {
            "aclnn": partial(self.run, self.x),
            "limit": partial(move_bytes, self.x),
            "prefetching limit": partial(move_bytes, self.x, prefetch=True),
        }
        if self.formula:
            x = torch.from_numpy(self.x.view(np.int16)).view(torch.bfloat16)
            calls["torch"] = partial(torch.compile(self.formula, dynamic=False), x)
            assert np.array_equal(calls["torch"]()[0], calls["aclnn"]()[0]), self.name
        times = race(calls)
        ours, limit = times["aclnn"], min(times["limit"], times["prefetching limit"])
        peer = [duration(times["torch"]), f"{times['torch'] / ours:.2f}x"] if self.formula else []
        share = f"{limit / ours:.0%}" if self.x.size > SIDE else ""
        return [self.name, duration(ours), share, *(peer or ["", ""])]


def cases() -> Iterator[Case]:
    rng, dynamic = np.random.default_rng(0), aclnn.dynamic_quant
    x = rng.standard_normal((SIDE, SIDE), np.float32).astype(ml_dtypes.bfloat16)
    factors = rng.uniform(0.5, 2, SIDE).astype(np.float32)
    smooth = factors.astype(x.dtype)
    yield Case("dynamic_quant, Ascend950", x, dynamic, dividing)
    yield Case("dynamic_quant, Ascend910B", x, dynamic, multiplying, "Ascend910B")
    yield Case("tile.quant", x, aclnn.tile.quant, tile_formula)
    yield Case("dynamic_quant, one row", x[:1], dynamic, dividing)
    yield Case("tile.quant, one row", x[:1], aclnn.tile.quant, tile_formula)
    yield Case("dynamic_quant, asymmetric", x, partial(dynamic, symmetric=False))
    yield Case("dynamic_quant, smoothed", x, partial(dynamic, smooth_scales=smooth))
    yield Case("tile.quant, smoothed", x, partial(aclnn.tile.quant, smooth_factor=factors))
    yield Case("dynamic_quant, rows of 128", x.reshape(-1, 128), dynamic)
    yield Case("dynamic_quant, 2 long rows", x.reshape(2, -1), dynamic)
    for mode in "pertensor", "perchannel":
        yield Case(f"dynamic_quant, {mode}", x, partial(dynamic, mode=mode))
    for dtype in "float8_e4m3fn", "hifloat8":
        yield Case(f"dynamic_quant to {dtype}", x, partial(dynamic, dtype=dtype))
    for dtype in "float8_e4m3fn", "float4_e2m1":
        yield Case(f"dynamic_mx_quant to {dtype}", x, partial(aclnn.dynamic_mx_quant, dtype=dtype))
    for dtype in "int8", "float8_e4m3fn":
        static = partial(aclnn.ascend_quant, scale=smooth, offset=smooth, dtype=dtype)
        yield Case(f"ascend_quant to {dtype}", x, static)
    # It moves as many bytes as the limit, but writes two thirds of them. A new output of this size
    # would come straight from the system, and the row would time page faults.
    restore = partial(aclnn.ascend_anti_quant, dynamic(x)[0], factors, out=np.empty(x.shape, "f2"))
    yield Case("ascend_anti_quant from int8, with out=", x, lambda _: restore())


def main() -> None:
    for threads in THREAD_COUNTS:
        use_threads(threads)
        torch.compiler.reset()
        header = ["case", "aclnn", "of the limit", "torch.compile", "speed-up"]
        title = f"Dynamic and Ascend quantizers, bfloat16 {SIDE} x {SIDE}, {threads} thread(s)"
        print_table(title, header, [case.row() for case in cases()])
