"""The float matmuls against the faster of torch and NumPy, and against the FMA peak.

Every contender writes into an array that it is given, but the tile layer and its peers allocate. A
peer takes both operands in the weight's dtype, and has no FRACTAL_NZ; NumPy has only float32.
`python -m benchmarks.float_matmul THREADS WORD...` times the rows whose names hold each word.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import torch

import aclnn
from benchmarks.harness import THREAD_COUNTS, duration, print_table, race, use_threads
from benchmarks.peak import multiply_add
from benchmarks.read_limit import readers, take_limit

F32, F16, BF16 = torch.float32, torch.float16, torch.bfloat16
#: A weight of fewer bytes stays in a core's own cache.
LARGE = 2**23
PEAK_STEPS = 10**8
SMOL_LM2 = [(1, 576, 192), (1, 576, 1536), (1, 576, 49152), (128, 576, 1536)]


@dataclass(frozen=True)
class Row:
    #: Mm; "llama", which is Mm with a float32 self and out in mode 2; "Linear", Addmm; or "tile".
    kind: str
    m: int
    k: int
    n: int
    dtype: torch.dtype
    layout: str

    def __str__(self) -> str:
        dtype = str(self.dtype).removeprefix("torch.")
        return f"{self.kind} {self.m}x{self.k}x{self.n} {dtype} {self.layout}"


def rows() -> Iterator[Row]:
    for layout in "(k,n)", "(n,k)":
        yield from (Row("Mm", m, 2048, 2048, F32, layout) for m in (512, 16, 1))
        yield Row("Mm", 1, 2048, 2048, F16, layout)
        yield Row("Mm", 1, 2048, 2048, BF16, layout)
    yield from (Row("tile", m, 2048, 2048, F32, "(k,n)") for m in (512, 1))
    for kind, dtype, layout in ("llama", F16, "NZ(n,k)"), ("Linear", BF16, "(n,k)"):
        yield from (Row(kind, m, k, n, dtype, layout) for m, k, n in SMOL_LM2)


def as_laid_out(weight: torch.Tensor, layout: str) -> object:
    if "NZ" not in layout:
        return weight
    stored = aclnn.trans_matmul_weight(weight.T)
    return aclnn.Tensor.from_buffer(
        stored.buffer,
        stored.dtype,
        weight.shape,
        strides=weight.stride(),
        format=stored.storage_format,
        storage_shape=stored.storage_shape,
    )


def contenders(row: Row) -> dict[str, Callable[[], object]]:
    x, weight = torch.randn(row.m, row.k).to(row.dtype), torch.randn(row.k, row.n).to(row.dtype)
    if "(n,k)" in row.layout:
        weight = weight.T.contiguous().T
    laid_out, out = as_laid_out(weight, row.layout), torch.empty(row.m, row.n, dtype=row.dtype)
    ours, peer = torch.empty_like(out), partial(torch.mm, x, weight, out=out)
    call = partial(aclnn.call, "aclnnMm", (x, laid_out, ours, 0))
    if row.kind == "llama":
        ours = ours.float()
        call = partial(aclnn.call, "aclnnMm", (x.float(), laid_out, ours, 2))
    elif row.kind == "Linear":
        bias = torch.zeros(row.n, dtype=row.dtype)
        call = partial(aclnn.call, "aclnnAddmm", (bias, x, laid_out, 1, 1, ours, 0))
        peer = partial(torch.addmm, bias, x, weight, out=out)
    elif row.kind == "tile":
        call, peer = partial(aclnn.tile.matmul, x, weight, "float32"), partial(torch.mm, x, weight)
    returned = call()
    found = returned if row.kind == "tile" else ours
    exact = x[:2].float() @ weight.float()
    assert (found[:2] - exact).norm() < 0.01 * exact.norm(), f"{row} is wrong"
    calls = {"aclnn": call, "torch": peer}
    if row.dtype is F32:
        target = None if row.kind == "tile" else out.numpy()
        calls["NumPy"] = partial(np.matmul, x.numpy(), weight.numpy(), out=target)
    return calls


def measure(row: Row, threads: int) -> list[object]:
    size = row.k * row.n * row.dtype.itemsize
    limits = readers(size) if row.m == 1 and size >= LARGE else {}
    # The clock drifts, so the peak takes its turn in every race.
    peak = partial(multiply_add, PEAK_STEPS, floats=True)
    times = race({**contenders(row), **limits, "peak": peak}, rounds=5)
    ours, steps_a_second = times.pop("aclnn"), threads * PEAK_STEPS / times.pop("peak")
    read = f"{take_limit(times) / ours:.0%}" if limits else ""
    peer = min(times, key=times.__getitem__)
    share = row.m * row.k * row.n / ours / steps_a_second
    against = f"{duration(times[peer])} {peer}", f"{times[peer] / ours:.2f}x"
    return [row, duration(ours), *against, f"{share:.0%}", read]


def report(threads: int, words: list[str]) -> None:
    torch.manual_seed(0)
    use_threads(threads)
    chosen = [row for row in rows() if all(word in str(row) for word in words)]
    print_table(
        f"Float matmul on {threads} threads",
        ["m x k x n", "aclnn", "best peer", "speed", "of peak", "of the memory limit"],
        [measure(row, threads) for row in chosen],
    )


def main() -> None:
    # OpenBLAS reads these as it loads. By default its idle threads spin into the next one's turn.
    for threads in map(str, THREAD_COUNTS):
        settings = {"OPENBLAS_NUM_THREADS": threads, "OPENBLAS_THREAD_TIMEOUT": "22"}
        if aclnn.get_isa() == "avx2" != aclnn.available_isas()[-1]:
            settings.update(OPENBLAS_CORETYPE="Haswell", MKL_ENABLE_INSTRUCTIONS="AVX2")
        unset = "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"
        inherited = {name: value for name, value in os.environ.items() if name not in unset}
        command = [sys.executable, "-m", "benchmarks.float_matmul", threads]
        subprocess.run(command, env=inherited | settings, check=True)


if __name__ == "__main__":
    report(int(sys.argv[1]), sys.argv[2:])
