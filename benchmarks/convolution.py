"""Convolutions and pools of well-known networks, on one image, against torch."""

from collections.abc import Iterator
from functools import partial

import torch
from torch.nn import functional

from benchmarks.case import Case
from benchmarks.harness import THREAD_COUNTS, print_table, use_threads


def convolution(
    name: str, shape: tuple[int, ...], channels: int, kernel: int, stride: int = 1, groups: int = 1
) -> Case:
    rank = len(shape) - 1
    x, weight = torch.randn(1, *shape), torch.randn(channels, shape[0] // groups, *[kernel] * rank)
    geometry = [stride] * rank, [kernel // 2] * rank, [1] * rank, False, [0] * rank, groups
    arguments = x, weight, None, *geometry
    peer = partial(torch.convolution, *arguments)
    name = f"{name}, {' x '.join(map(str, shape))} to {channels}" + f", stride {stride}" * (
        stride > 1
    )
    return Case(name, "aclnnConvolution", (*arguments, 0), [peer])


def cases() -> Iterator[Case]:
    torch.manual_seed(0)
    stages = (64, 56), (128, 28), (256, 14), (512, 7)
    for channels, side in stages:
        yield convolution("ResNet-50 3 x 3", (channels, side, side), channels, 3)
    yield convolution("ResNet-50 3 x 3", (128, 56, 56), 128, 3, stride=2)
    for channels, side in stages:
        yield convolution("ResNet-50 1 x 1", (channels, side, side), 4 * channels, 1)
        yield convolution("ResNet-50 1 x 1", (4 * channels, side, side), channels, 1)
    yield convolution("ResNet-50 7 x 7", (3, 224, 224), 64, 7, stride=2)
    yield convolution("Whisper 3", (384, 3000), 384, 3, stride=2)
    yield convolution("Depthwise 3 x 3", (144, 56, 56), 144, 3, groups=144)
    yield convolution("Depthwise 3 x 3", (96, 112, 112), 96, 3, stride=2, groups=96)

    x, window = torch.randn(1, 64, 112, 112), ([3], [2], [1])
    peer = partial(functional.max_pool2d, x, *window)
    yield Case("Max pool 3 x 3", "aclnnMaxPool2dWithIndices", (x, *window, [1], False), [peer])
    peer = partial(functional.avg_pool2d, x, *window)
    yield Case("Average pool 3 x 3", "aclnnAvgPool2d", (x, *window, False, True, 0, 0), [peer])


def main() -> None:
    for threads in THREAD_COUNTS:
        use_threads(threads)
        title = f"Float32 convolution, {threads} thread(s)"
        print_table(title, ["Case", "aclnn", "torch", "Ratio"], [case.row() for case in cases()])
