"""Softmax, the norms, the gates and rotary embedding, against the faster of torch and NumPy.

Each contender writes into a given output where it has a way to, and may allocate otherwise: the
faster way counts.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
import torch
from torch.nn import functional

from benchmarks.case import Case
from benchmarks.harness import THREAD_COUNTS, print_table, use_threads

SIDE = 2048
EPSILON = 1e-5


def numpy_softmax(x: np.ndarray, axis: int, out: np.ndarray) -> np.ndarray:
    np.exp(np.subtract(x, x.max(axis, keepdims=True), out=out), out=out)
    return np.divide(out, out.sum(axis, keepdims=True), out=out)


def numpy_rms_norm(x: np.ndarray, gamma: np.ndarray, out: np.ndarray) -> np.ndarray:
    rstd = (np.einsum("ij,ij->i", x, x) / x.shape[1] + EPSILON) ** -0.5
    return np.multiply(np.multiply(x, rstd[:, None], out=out), gamma, out=out)


def softmax(name: str, x: torch.Tensor, axis: int = -1) -> Case:
    out = torch.empty_like(x)
    peers = [partial(torch.softmax, x, axis, out=out)]
    if x.dtype is torch.float32:
        peers.append(partial(numpy_softmax, x.numpy(), axis, out.numpy()))
    return Case(f"Softmax, {name}", "aclnnSoftmax", (x, axis), peers)


def rms_norm(name: str, x: torch.Tensor) -> Case:
    gamma = torch.rand(x.shape[1], dtype=x.dtype)
    peers = [partial(functional.rms_norm, x, gamma.shape, gamma, EPSILON)]
    if x.dtype is torch.float32:
        peers.append(partial(numpy_rms_norm, x.numpy(), gamma.numpy(), np.empty_like(x.numpy())))
    return Case(f"RmsNorm, {name}", "aclnnRmsNorm", (x, gamma, EPSILON), peers)


def layer_norm(name: str, x: torch.Tensor) -> Case:
    arguments = (x, tuple(x.shape[1:]), *torch.rand(2, x.shape[1], dtype=x.dtype), EPSILON)
    peers = [partial(functional.layer_norm, *arguments)]
    return Case(f"LayerNorm, {name}", "aclnnLayerNorm", arguments, peers)


def cases() -> Iterator[Case]:
    torch.manual_seed(0)
    x = torch.randn(SIDE, SIDE)
    for case in softmax, rms_norm, layer_norm:
        yield case("float32", x)
        yield case("bfloat16", x.bfloat16())
        yield case("rows of 128", x.view(-1, 128))
        yield case("rows of 8", x.view(-1, 8))
    yield softmax("first axis", x, 0)
    peer = partial(torch.log_softmax, x, -1, out=torch.empty_like(x))
    yield Case("LogSoftmax", "aclnnLogSoftmax", (x, -1), [peer])

    images, (gamma, beta) = x.view(8, 128, 64, 64), torch.rand(2, 128)
    peer = partial(functional.group_norm, images, 32, gamma, beta, EPSILON)
    arguments = (images, gamma, beta, 8, 128, 64 * 64, 32, EPSILON)
    yield Case("GroupNorm, 32 groups of 4 x 64 x 64", "aclnnGroupNorm", arguments, [peer])

    left, right = x.chunk(2, -1)
    yield Case("SwiGlu", "aclnnSwiGlu", (x, -1), [lambda: functional.silu(left).mul_(right)])

    heads, (cos, sin) = x.view(1, 1024, 32, 128), torch.rand(2, 1, 1024, 1, 128)
    low, high = heads.chunk(2, -1)
    peers = [lambda: torch.cat([-high, low], -1).mul_(sin).addcmul_(heads, cos)]
    yield Case("Rotary, heads of 128", "aclnnRotaryPositionEmbedding", (heads, cos, sin, 0), peers)


def main() -> None:
    for threads in THREAD_COUNTS:
        use_threads(threads)
        title = f"Normalization of {SIDE} x {SIDE} elements, {threads} thread(s)"
        header = ["Case", "aclnn", "torch or NumPy", "Ratio"]
        print_table(title, header, [case.row() for case in cases()])
