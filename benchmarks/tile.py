"""tile.quant_mm against torch's dynamically quantized Linear.

Both take the same float32 activations and int8 weight, with a scale for each output channel, and
allocate their result. torch packs its weight beforehand; ours is read as it lies. torch also
keeps only 7 bits of each activation, so that its AVX2 products cannot saturate; we keep all 8.
"""

import warnings
from collections.abc import Callable
from functools import partial

import torch

import aclnn
from benchmarks.harness import THREAD_COUNTS, duration, print_table, race, use_threads

K = N = 4096
PEER = "torch Linear"


def dynamic_linear(weight: torch.Tensor, scale: torch.Tensor) -> Callable[..., torch.Tensor]:
    """`weight` is (n, k), as torch keeps it."""
    zero_points = torch.zeros(N, dtype=torch.int64)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # torch deprecates its quantized tensors
        linear = torch.ao.nn.quantized.dynamic.Linear(K, N, bias_=False)
        real = weight * scale[:, None]
        quantized = torch.quantize_per_channel(real, scale.double(), zero_points, 0, torch.qint8)
        linear.set_weight_bias(quantized, None)
    return linear


def main() -> None:
    torch.manual_seed(0)
    weight = torch.randint(-127, 128, (N, K), dtype=torch.int8)
    scale = torch.rand(N) / 100 + 0.001
    linear, by_rows = dynamic_linear(weight, scale), weight.T.contiguous()
    layouts = {"(k, n)": by_rows, "(n, k)": weight.T, "NZ": aclnn.trans_matmul_weight(by_rows)}
    rows = []
    for m in 16, 512:
        x = torch.randn(m, K)
        contenders = {
            name: partial(aclnn.tile.quant_mm, x, w, scale) for name, w in layouts.items()
        }
        contenders[PEER] = partial(linear, x)
        exact = x[:16] @ (by_rows * scale)
        for name, call in contenders.items():
            error = (call()[:16] - exact).norm() / exact.norm()
            assert error < 0.05, f"{name} is off by {error:.0%}"
        for threads in THREAD_COUNTS:
            use_threads(threads)
            times = race(contenders, rounds=5)
            ours = [
                f"{duration(times[name])}, {times[PEER] / times[name]:.2f}x" for name in layouts
            ]
            rows.append([m, threads, duration(times[PEER]), *ours])
    engine = torch.backends.quantized.engine
    title = f"tile.quant_mm, k = n = {K}: time, and speed against torch's {engine} engine"
    print_table(title, ["m", "threads", PEER, *layouts], rows)
