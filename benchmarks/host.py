"""A C host program: the cost of a warm call, the time to its first result, and its memory."""

import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import torch

from aclnn.host.prefix import compile_flags, ensure_prefix, link_flags
from benchmarks.harness import duration, print_table

ROUNDS = 7
QUEUE = 200_000


def build(folder: str) -> Path:
    program, root = Path(folder, "host"), ensure_prefix()
    flags = [*compile_flags(root), *link_flags(root)]
    subprocess.run(
        ["cc", "-O2", Path(__file__).with_suffix(".c"), *flags, "-o", program], check=True
    )
    return program


def numbers_from(*command: object) -> list[float]:
    return list(map(float, subprocess.check_output(list(map(str, command))).split()))


def lifetime_of(*command: object) -> float:
    start = time.perf_counter()
    numbers_from(*command)
    return time.perf_counter() - start


def torch_call() -> float:
    x, quantize, dtype = torch.zeros(4, 2), torch.quantize_per_tensor, torch.qint8
    start = time.perf_counter()
    for _ in range(QUEUE // 4):
        quantize(x, 0.5, 0, dtype)
    return (time.perf_counter() - start) / (QUEUE // 4)


def compare(ours: Callable[[], float], peer: Callable[[], float]) -> list[str]:
    """Medians of rounds taken in turn, and their ratio."""
    rounds = [(ours(), peer()) for _ in range(ROUNDS)]
    our_time, peer_time = map(statistics.median, zip(*rounds, strict=True))
    return [duration(our_time), duration(peer_time), f"{our_time / peer_time:.2f}"]


def report_times(program: Path) -> None:
    warnings.filterwarnings("ignore", ".*quantiz")
    warm = compare(lambda: numbers_from(program, "calls", QUEUE)[0], torch_call)
    first = compare(
        lambda: lifetime_of(program, "first"),
        lambda: lifetime_of(sys.executable, "-c", "import numpy"),
    )
    print_table(
        "A C host: aclnnQuantize of a 4 x 2 tensor, with every check on",
        ["", "aclnn", "peer", "aclnn / peer", "the peer is"],
        [
            ["warm phase 1 + phase 2, queued", *warm, "torch.quantize_per_tensor"],
            ["start, first result, exit", *first, 'python -c "import numpy"'],
        ],
    )


def report_memory(program: Path) -> None:
    rows = []
    for label, mode, count in (
        ("calls", "memory", 1_000_000),
        ("different shapes", "shapes", 100_000),
    ):
        kib = numbers_from(program, mode, count)
        rows.append([f"{count:,} {label}", *(f"{kib[i] / 1024:.1f}" for i in (0, 1, 4, 9))])
    print_table("A C host: resident MiB", ["after", "10%", "20%", "50%", "100%"], rows)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        program = build(folder)
        report_times(program)
        report_memory(program)
