"""The fused quantizers, against the same formula in torch and against our own unfused calls."""

from collections.abc import Callable, Iterator
from functools import partial

import torch
from torch.nn.functional import rms_norm, silu

import aclnn
from benchmarks.dynamic_quant import dividing
from benchmarks.harness import THREAD_COUNTS, duration, print_table, race, use_threads

ROWS, LENGTH = 512, 4096

Call = Callable[[], object]


def cases() -> Iterator[tuple[str, Call, Call, Call]]:
    """A name, the fused call, its parts, and torch."""
    torch.manual_seed(0)
    x1, x2, gamma = (torch.randn(shape).bfloat16() for shape in [(ROWS, LENGTH)] * 2 + [LENGTH])
    norm = partial(aclnn.apply, "aclnnAddRmsNorm", x1, x2, gamma, 1e-6)
    fused = partial(aclnn.apply, "aclnnAddRmsNormDynamicQuantV2", x1, x2, gamma)
    yield (
        "AddRmsNormDynamicQuant",
        partial(fused, None, None, None, 1e-6, None),
        lambda: aclnn.dynamic_quant(norm()[0]),
        lambda: dividing(rms_norm(x1 + x2, [LENGTH], gamma, 1e-6)),
    )
    gates = torch.cat([x1, x2], -1)
    yield (
        "DequantSwigluQuant",
        partial(aclnn.apply, "aclnnDequantSwigluQuant", gates, *[None] * 6, True, "dynamic"),
        lambda: aclnn.dynamic_quant(aclnn.apply("aclnnSwiGlu", gates, -1)),
        lambda: dividing(silu(x1) * x2),
    )


def main() -> None:
    aclnn.set_soc("Ascend950")
    for threads in THREAD_COUNTS:
        use_threads(threads)
        rows = []
        for name, *calls in cases():
            ours, *others = race(
                dict(zip(["fused", "parts", "torch"], calls, strict=True))
            ).values()
            rows.append([name, duration(ours), *(f"{each / ours:.2f}x" for each in others)])
        title = f"Fused quantizers, bfloat16 {ROWS} x {LENGTH}, {threads} thread(s)"
        print_table(title, ["case", "aclnn", "over its two parts", "over torch"], rows)
