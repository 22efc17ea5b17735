"""aclnn.quant_matmul against the int8 peak, and against peers whose weights are packed beforehand.

The peers take unsigned activations with a zero point, which is their fast form. ONNX Runtime stops
at the int32 sums, and oneDNN stores float32 where the CPU has no fast bfloat16.
"""

from collections.abc import Callable, Iterator
from functools import partial
from resource import RUSAGE_SELF, getrusage

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper

import aclnn
from aclnn.reference.fractal_nz import to_blocks
from benchmarks.harness import THREAD_COUNTS, duration, print_table, race, use_threads
from benchmarks.onnx_peer import ONNX_COMPETES, onnx_session
from benchmarks.peak import multiply_add

SHAPES = [(512, 4096, 4096), (16, 4096, 4096), (1, 4096, 4096), (200, 1536, 576)]
ZERO_POINT = 128

Call = Callable[[], object]


def operands(m: int, k: int, n: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(0)
    return rng.integers(-128, 128, (m, k), np.int8), rng.integers(-128, 128, (k, n), np.int8)


def unsigned(signed: np.ndarray) -> np.ndarray:
    return signed.view(np.uint8) ^ ZERO_POINT


def layouts(weight: np.ndarray) -> dict[str, object]:
    def in_nz(stored: np.ndarray, strides: tuple[int, int]) -> aclnn.Tensor:
        blocks = np.ascontiguousarray(to_blocks(stored, 32))
        nz = {"format": aclnn.ACL_FORMAT_FRACTAL_NZ, "storage_shape": blocks.shape}
        return aclnn.Tensor.from_buffer(blocks, "int8", weight.shape, strides=strides, **nz)

    (k, n), transposed = weight.shape, np.ascontiguousarray(weight.T)
    return {
        "(k, n)": weight,
        "(n, k)": transposed.T,
        "NZ (k, n)": in_nz(weight, (n, 1)),
        "NZ (n, k)": in_nz(transposed, (1, k)),
    }


def onednn(x: np.ndarray, weight: np.ndarray, dtype: torch.dtype) -> Call:
    rows, n = torch.from_numpy(unsigned(x)), weight.shape[1]
    packed = torch.ops.onednn.qlinear_prepack(torch.from_numpy(weight.T.copy()), list(x.shape))
    inputs = rows, 1.0, ZERO_POINT, packed, torch.ones(n), torch.zeros(n, dtype=torch.int64), None
    return partial(torch.ops.onednn.qlinear_pointwise, *inputs, 1.0, 0, dtype, "none", [], "")


def onnx_runtime(x: np.ndarray, weight: np.ndarray, threads: int) -> Call:
    weight_zero = np.array(ZERO_POINT * (weight.dtype == np.uint8), weight.dtype)
    constants = {"w": weight, "x_zero": np.array(ZERO_POINT, np.uint8), "w_zero": weight_zero}
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["x", *constants], ["y"])],
        "matmul",
        [helper.make_tensor_value_info("x", TensorProto.UINT8, x.shape)],
        [helper.make_tensor_value_info("y", TensorProto.INT32, [len(x), weight.shape[1]])],
        [numpy_helper.from_array(value, name) for name, value in constants.items()],
    )
    session, rows = onnx_session(graph, threads), unsigned(x)
    return lambda: session.run(None, {"x": rows})[0]


def peers(x: np.ndarray, weight: np.ndarray, threads: int, dtype: torch.dtype) -> dict[str, Call]:
    calls = {"oneDNN": onednn(x, weight, dtype)}
    if ONNX_COMPETES:
        calls["ONNX Runtime"] = onnx_runtime(x, weight, threads)
        calls["ONNX Runtime, uint8 weights"] = onnx_runtime(x, unsigned(weight), threads)
    return calls


def wrong_shares() -> dict[str, float]:
    """The share of each contender's sums that differ from the true ones."""
    x, weight = operands(64, 512, 256)
    sums = x.astype(np.int64) @ weight
    ours = partial(aclnn.quant_matmul, x, weight, np.ones(1, np.float32), dtype="int32")
    calls = {"aclnn": ours, **peers(x, weight, 1, torch.float32)}
    return {name: float(np.mean(np.asarray(call()) != sums)) for name, call in calls.items()}


def speed_rows(m: int, k: int, n: int, threads: int, exact: set[str]) -> Iterator[list[str]]:
    x, weight = operands(m, k, n)
    scale, token_scale = np.full(n, 0.01, np.float32), np.full(m, 0.02, np.float32)
    ours = {
        name: partial(aclnn.quant_matmul, x, stored, scale, token_scale)
        for name, stored in layouts(weight).items()
    }
    dtype = torch.bfloat16 if torch.ops.mkldnn._is_mkldnn_bf16_supported() else torch.float32
    others = peers(x, weight, threads, dtype)
    times = race({**ours, **others, "peak": partial(multiply_add, m * k * n // threads)})
    best = min(others, key=times.__getitem__)
    best_exact = min((times[name] for name in others if name in exact), default=None)
    for name in ours:
        yield [
            f"{m} x {k} x {n}",
            name,
            duration(times[name]),
            f"{2e-9 * m * k * n / times[name]:.0f}",
            f"{times['peak'] / times[name]:.0%}",
            f"{duration(times[best])} ({best})",
            f"{times[best] / times[name]:.2f}x",
            f"{best_exact / times[name]:.2f}x" if best_exact else "",
        ]


def scaling_rows() -> Iterator[list[str]]:
    """In growing order, so that each size sets a new peak of resident memory."""
    k, n = 512, 4096
    weight, scale = np.ones((k, n), np.int8), np.ones(n, np.float32)
    aclnn.quant_matmul(np.ones((512, k), np.int8), weight, scale)
    for m in 2048, 20480:
        x = np.ones((m, k), np.int8)
        before = getrusage(RUSAGE_SELF).ru_maxrss
        out = aclnn.quant_matmul(x, weight, scale)
        grown = (getrusage(RUSAGE_SELF).ru_maxrss - before) * 1024
        seconds = race({"": partial(aclnn.quant_matmul, x, weight, scale, out=out)}, rounds=3)[""]
        sizes = f"{out.nbytes >> 20} MiB", f"{grown >> 20} MiB"
        yield [f"{m} x {k} x {n}", duration(seconds), *sizes]


def main() -> None:
    header = ["m x k x n", "time", "output", "peak memory grew by"]
    print_table("Quantized matmul, scaling (all threads)", header, scaling_rows())
    wrong = wrong_shares()
    rows = [[name, f"{share:.1%}"] for name, share in wrong.items()]
    print_table("Quantized matmul, on uniform int8 data", ["", "sums that are wrong"], rows)
    exact = {name for name, share in wrong.items() if not share}
    header = ["m x k x n", "weight", "aclnn", "GOPS", "of the vector peak", "best peer", "speed-up"]
    for threads in THREAD_COUNTS:
        use_threads(threads)
        rows = [row for shape in SHAPES for row in speed_rows(*shape, threads, exact)]
        title = f"Quantized matmul, int8 to bfloat16, {threads} thread(s)"
        print_table(title, [*header, "over the best exact peer"], rows)
