"""A W8A8 dynamic layer through torch.ops.npu, beside torch's dynamically quantized Linear."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial

import torch

import aclnn.torch  # noqa: F401
from benchmarks.harness import ALL_THREADS, duration, print_table, race, use_threads

K = N = 4096
ROWS = (1, 512)
FRACTAL_NZ = 29

Layer = Callable[[torch.Tensor], torch.Tensor]


def our_layers(linear: torch.nn.Linear) -> dict[str, Layer]:
    """The calls of vllm-ascend's W8A8 dynamic method, by how the weight is stored."""
    scale = linear.weight.abs().amax(dim=1) / 127
    codes = (linear.weight / scale[:, None]).round().to(torch.int8)
    bias = linear.bias.bfloat16()

    def forward(weight: torch.Tensor, x: torch.Tensor) -> torch.Tensor:
        x, token_scale = torch.ops.npu.npu_dynamic_quant(x, dst_type=torch.int8)
        return torch.ops.npu.npu_quant_matmul(
            x, weight, scale, pertoken_scale=token_scale, bias=bias, output_dtype=torch.bfloat16
        )

    return {
        "(k, n)": partial(forward, torch.ops.npu.npu_format_cast(codes.t(), FRACTAL_NZ)),
        "(n, k)": partial(forward, torch.ops.npu.npu_format_cast(codes, FRACTAL_NZ).t()),
    }


def torch_layer(linear: torch.nn.Linear) -> Layer:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return torch.ao.quantization.quantize_dynamic(torch.nn.Sequential(linear))[0]


def measure(linear: torch.nn.Linear) -> Iterator[list[object]]:
    ours, theirs, other = our_layers(linear), torch_layer(linear), torch.randn(512, 1024)
    for m in ROWS:
        x = torch.randn(m, K)
        alone = {name: partial(layer, x.bfloat16()) for name, layer in ours.items()}
        alone["torch"], exact = partial(theirs, x), linear(x)
        errors = {name: (run() - exact).norm() / exact.norm() for name, run in alone.items()}
        # Two pools that fought over the cores would show when torch's threads work in between.
        mixed = {name: lambda run=run: (run(), other.mul_(1)) for name, run in alone.items()}
        for label, contenders in ("alone", alone), ("between torch ops", mixed):
            times = race(contenders)
            for name in ours:
                timings = duration(times[name]), duration(times["torch"])
                ratio = f"{times['torch'] / times[name]:.2f}x"
                yield [
                    m,
                    name,
                    label,
                    *timings,
                    ratio,
                    f"{errors[name]:.1%}, {errors['torch']:.1%}",
                ]


@torch.no_grad()
def main() -> None:
    use_threads(ALL_THREADS)
    torch.manual_seed(0)
    print_table(
        f"W8A8 dynamic layer, k = n = {K}, {ALL_THREADS} threads, "
        f"torch's {torch.backends.quantized.engine} engine",
        ["m", "weight", "run", "aclnn", "torch", "speed-up", "errors"],
        measure(torch.nn.Linear(K, N)),
    )
