"""Timing and tables. Contenders are timed in turn, so that drift in the machine hits them alike."""

import os
import re
import statistics
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import aclnn

Contenders = Mapping[str, Callable[[], object]]

ALL_THREADS = len(os.sched_getaffinity(0))
THREAD_COUNTS = sorted({1, ALL_THREADS})

_TURN_SECONDS = 0.02
# libgomp's threads spin for some milliseconds after their work, and would slow the next contender.
_SETTLE_SECONDS = 0.01


def use_threads(count: int) -> None:
    aclnn.set_num_threads(count)
    if "torch" in sys.modules:
        sys.modules["torch"].set_num_threads(count)


def _time(call: Callable[[], object], repeats: int) -> float:
    start = time.perf_counter()
    for _ in range(repeats):
        call()
    return (time.perf_counter() - start) / repeats


def race(contenders: Contenders, rounds: int = 9) -> dict[str, float]:
    """The median seconds of a call. One that takes ten times the best is timed only twice."""
    for call in contenders.values():
        call()
    estimates = {name: _time(call, 1) for name, call in contenders.items()}
    slow = max(10 * min(estimates.values()), _TURN_SECONDS)
    samples = {name: [first] * (first > slow) for name, first in estimates.items()}
    for turn in range(rounds):
        for name, call in contenders.items():
            if estimates[name] <= slow:
                time.sleep(_SETTLE_SECONDS)
                call()
            elif turn:
                continue
            samples[name].append(_time(call, max(1, int(_TURN_SECONDS / estimates[name]))))
    return {name: statistics.median(times) for name, times in samples.items()}


def duration(seconds: float) -> str:
    value, unit = (seconds * 1e6, "us") if seconds < 1e-3 else (seconds * 1e3, "ms")
    return f"{value:.{2 if value < 10 else 1 if value < 100 else 0}f} {unit}"


def against_torch(ours: Callable[[], object], peer: Callable[[], object], rounds: int) -> list[str]:
    """A cell for each of THREAD_COUNTS, with our time and our speed over torch's."""
    cells = []
    for threads in THREAD_COUNTS:
        use_threads(threads)
        times = race({"aclnn": ours, "torch": peer}, rounds)
        cells.append(f"{duration(times['aclnn'])}, {times['torch'] / times['aclnn']:.2f}x")
    return cells


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Markdown, so that a run can be pasted into the docs."""
    cells = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    print(f"\n### {title}\n")
    for row in cells:
        print("|", " | ".join(map(str.ljust, row, widths)), "|", flush=True)


def describe_machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"{model[1] if model else os.uname().machine}, {ALL_THREADS} CPUs, {aclnn.get_isa()}"
