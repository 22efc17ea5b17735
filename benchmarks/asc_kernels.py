"""The pyasc simulator, with its checker on, running the two matmul examples."""

from collections.abc import Iterator
from functools import partial
from unittest import mock

import numpy as np

from aclnn.asc.machine.checker import Checker
from benchmarks.harness import duration, print_table, race
from examples.asc import library_matmul
from examples.asc.matmul import matmul, random_layer, reference

SIZE = 512
PER_INSTRUCTION = 100e-6


def _measure(m: int, tile: int) -> tuple[int, float, float]:
    """The instructions that move or compute data (flags take time, but do not count), the
    kernel's seconds, and those of NumPy's float64 product."""
    layer = random_layer(m, SIZE, SIZE)
    with mock.patch.object(Checker, "issue", autospec=True, side_effect=Checker.issue) as issue:
        np.testing.assert_array_equal(matmul(*layer, tile), reference(*layer))
    count = issue.call_count
    issue.reset_mock()
    x, weight = (matrix.astype(np.float64) for matrix in layer[:2])
    times = race({"asc": partial(matmul, *layer, tile), "numpy": lambda: x @ weight.T}, rounds=5)
    return count, times["asc"], times["numpy"]


def _library_rows() -> Iterator[list[object]]:
    a, b = np.random.default_rng(0).uniform(-1, 1, (2, 1024, 1024)).astype(np.float16)
    wide_a, wide_b = a.astype(np.float32), b.astype(np.float32)
    for cores in (48, 2):
        ours = partial(library_matmul.matmul, a, b, cores)
        np.testing.assert_allclose(ours(), wide_a @ wide_b, atol=1e-3)
        times = race({"asc": ours, "numpy": lambda: wide_a @ wide_b}, rounds=5)
        yield [cores, *map(duration, times.values()), f"{times['asc'] / times['numpy']:.1f}x"]


def main() -> None:
    print_table(
        "asc.adv.Matmul, float16, 1024 cubed; the budget is 20 x NumPy",
        ["vector cores allowed", "simulator", "NumPy float32", "time, to NumPy's"],
        _library_rows(),
    )
    rows = []
    for tile in (128, 64):
        count, ours, numpy = _measure(SIZE, tile)
        budget = 10 * numpy + PER_INSTRUCTION * count
        rows.append([tile, count, *map(duration, (ours, numpy, budget)), f"{ours / budget:.2f}"])
    print_table(
        f"pyasc matmul, {SIZE} cubed; the budget is 10 x NumPy + 100 us an instruction",
        ["tile", "instructions", "simulator", "NumPy float64", "budget", "share of budget"],
        rows,
    )
    rows = []
    for m in (256, 1024, 4096):
        count, ours, _ = _measure(m, 128)
        rows.append([m, count, duration(ours), duration(ours / count)])
    print_table(
        f"pyasc matmul, m x {SIZE} x {SIZE}: growth with the instruction count",
        ["m", "instructions", "simulator", "per instruction"],
        rows,
    )
