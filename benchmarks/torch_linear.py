"""A W8A8 dynamic layer through torch.ops.npu, beside torch's dynamically quantized Linear."""

import warnings
from collections.abc import Callable

import torch

import aclnn.torch  # noqa: F401
from benchmarks.harness import ALL_THREADS, duration, print_table, race, use_threads

K = N = 4096
ROWS = (1, 512)
FRACTAL_NZ = 29

Layer = Callable[[torch.Tensor], torch.Tensor]


def our_layer(linear: torch.nn.Linear) -> Layer:
    """The calls of vllm-ascend's W8A8 dynamic method, with its (k, n) weight."""
    scale = linear.weight.abs().amax(dim=1) / 127
    codes = (linear.weight / scale[:, None]).round().to(torch.int8)
    weight = torch.ops.npu.npu_format_cast(codes.t().contiguous(), FRACTAL_NZ)
    bias = linear.bias.bfloat16()

    def forward(x: torch.Tensor) -> torch.Tensor:
        x, token_scale = torch.ops.npu.npu_dynamic_quant(x, dst_type=torch.int8)
        return torch.ops.npu.npu_quant_matmul(
            x, weight, scale, pertoken_scale=token_scale, bias=bias, output_dtype=torch.bfloat16
        )

    return forward


def torch_layer(linear: torch.nn.Linear) -> Layer:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return torch.ao.quantization.quantize_dynamic(torch.nn.Sequential(linear))[0]


def measure(linear: torch.nn.Linear, ours: Layer, theirs: Layer, m: int) -> list[list[object]]:
    x = torch.randn(m, K)
    x16, exact = x.bfloat16(), linear(x)
    errors = [f"{(y - exact).norm() / exact.norm():.1%}" for y in (ours(x16), theirs(x))]
    alone = {"ours": lambda: ours(x16), "torch": lambda: theirs(x)}
    # Two pools that fought over the cores would show when torch's own threads work in between.
    other = torch.randn(512, 1024)
    mixed = {name: lambda run=run: (run(), other.mul_(1)) for name, run in alone.items()}
    rows: list[list[object]] = []
    for label, contenders in ("alone", alone), ("between torch ops", mixed):
        times = race(contenders)
        ratio = f"{times['torch'] / times['ours']:.2f}x"
        rows.append([m, label, *map(duration, times.values()), ratio, *errors])
    return rows


@torch.no_grad()
def main() -> None:
    use_threads(ALL_THREADS)
    torch.manual_seed(0)
    linear = torch.nn.Linear(K, N)
    ours, theirs = our_layer(linear), torch_layer(linear)
    print_table(
        f"W8A8 dynamic layer, k = n = {K}, {ALL_THREADS} threads, "
        f"torch's {torch.backends.quantized.engine} engine",
        ["m", "run", "aclnn", "torch", "speed-up", "aclnn's error", "torch's error"],
        [row for m in ROWS for row in measure(linear, ours, theirs, m)],
    )
