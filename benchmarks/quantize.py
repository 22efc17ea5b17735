"""aclnn.quantize against the memory limit and its peers."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from resource import RUSAGE_SELF, getrusage

import en_dtypes
import ml_dtypes
import numpy as np
import onnxruntime
import torch
from onnx import TensorProto, helper

import aclnn
from benchmarks.harness import THREAD_COUNTS, duration, print_table, race, use_threads
from benchmarks.limit import move_bytes
from benchmarks.onnx_peer import ONNX_COMPETES, onnx_session

SIDE = 4096
ONNX_TYPES = {
    "int8": TensorProto.INT8,
    "float8_e4m3fn": TensorProto.FLOAT8E4M3FN,
    "float8_e5m2": TensorProto.FLOAT8E5M2,
    "float32": TensorProto.FLOAT,
    "float16": TensorProto.FLOAT16,
}
ARRAY_TYPES = {
    "float8_e4m3fn": ml_dtypes.float8_e4m3fn,
    "float8_e5m2": ml_dtypes.float8_e5m2,
    "hifloat8": en_dtypes.hifloat8,
}


@dataclass
class Case:
    name: str
    x: np.ndarray
    dtype: str = "int8"
    axis: int | None = None
    has_zero_points: bool = False

    def contenders(self, threads: int) -> dict[str, Callable[[], object]]:
        x, dtype, axis = self.x, self.dtype, self.axis or 0
        count = 1 if self.axis is None else x.shape[axis]
        scales = np.random.default_rng(1).uniform(0.03, 0.04, count).astype(np.float32)
        zero_points = np.zeros(count, np.int32) if self.has_zero_points else None
        dense = x if x.flags.c_contiguous else x.T
        calls = {
            "aclnn": lambda: aclnn.quantize(x, scales, zero_points, dtype, axis),
            "limit": lambda: move_bytes(dense),
            "prefetching limit": lambda: move_bytes(dense, prefetch=True),
        }
        if dtype in ARRAY_TYPES:
            library = "en-dtypes" if dtype == "hifloat8" else "ml_dtypes"
            calls[library] = lambda: (x / scales).astype(ARRAY_TYPES[dtype])
        if dtype == "int8":
            calls["torch"] = self.torch_call(scales)
        if ONNX_COMPETES and dtype in ONNX_TYPES and x.dtype.name in ONNX_TYPES:
            calls["ONNX Runtime"] = self.onnx_call(scales.astype(x.dtype), threads)
        return calls

    def torch_call(self, scales: np.ndarray) -> Callable[[], object]:
        """torch quantizes only float32, so a 16-bit input pays for its conversion."""
        is_bfloat16 = self.x.dtype == ml_dtypes.bfloat16
        x = torch.from_numpy(self.x.view(np.int16) if is_bfloat16 else self.x)
        x = x.view(torch.bfloat16) if is_bfloat16 else x
        if self.axis is None:
            scale = float(scales[0])
            if x.dtype is torch.float32:
                return lambda: torch.quantize_per_tensor(x, scale, 0, torch.qint8)
            return lambda: torch.quantize_per_tensor(x.float(), scale, 0, torch.qint8)
        factors, zeros = (
            torch.from_numpy(scales).double(),
            torch.zeros(len(scales), dtype=torch.int64),
        )
        return lambda: torch.quantize_per_channel(x, factors, zeros, self.axis, torch.qint8)

    def onnx_call(self, scales: np.ndarray, threads: int) -> Callable[[], object]:
        source, target = ONNX_TYPES[self.x.dtype.name], ONNX_TYPES[self.dtype]
        shape = [] if self.axis is None else [len(scales)]
        graph = helper.make_graph(
            [
                helper.make_node(
                    "QuantizeLinear", ["x", "scale", "zero"], ["y"], axis=self.axis or 0
                )
            ],
            "quantize",
            [helper.make_tensor_value_info("x", source, self.x.shape)],
            [helper.make_tensor_value_info("y", target, self.x.shape)],
            [
                helper.make_tensor("scale", source, shape, scales.tobytes(), raw=True),
                helper.make_tensor("zero", target, shape, bytes(len(scales)), raw=True),
            ],
        )
        session = onnx_session(graph, threads)
        wrap = onnxruntime.OrtValue.ortvalue_from_numpy
        return lambda: session.run_with_ort_values(["y"], {"x": wrap(np.ascontiguousarray(self.x))})


def cases() -> Iterator[Case]:
    x = np.random.default_rng(0).standard_normal((SIDE, SIDE), np.float32)
    yield Case("float32 to int8, per tensor", x)
    yield Case("float32 to int8, first axis", x, axis=0)
    yield Case("float32 to int8, last axis", x, axis=1)
    yield Case("the same with zero points", x, axis=1, has_zero_points=True)
    for dtype in ARRAY_TYPES:
        yield Case(f"float32 to {dtype}", x, dtype)
    yield Case("float16 to int8", x.astype(np.float16))
    yield Case("bfloat16 to int8", x.astype(ml_dtypes.bfloat16))
    yield Case("last axis of 3", x.reshape(-1)[:-1].reshape(-1, 3), axis=1)
    yield Case("transposed", x.T)
    yield Case("256 x 256, in cache", x[:256, :256].copy())
    yield Case("4 x 2, a warm call", x[:4, :2].copy())


def speed_row(case: Case, threads: int) -> list[str]:
    times = race(case.contenders(threads))
    ours, limit = times.pop("aclnn"), min(times.pop("limit"), times.pop("prefetching limit"))
    peer = min(times, key=times.__getitem__)
    share = f"{limit / ours:.0%}" if case.x.size > 8 else ""
    best = f"{duration(times[peer])} ({peer})"
    return [case.name, duration(ours), share, best, f"{times[peer] / ours:.2f}x"]


def scaling_rows() -> Iterator[list[str]]:
    """All arrays stay alive, so that each call starts at the peak of resident memory."""
    alive = []
    scales = np.full(SIDE, 0.03, np.float32)
    aclnn.quantize(np.ones((256, SIDE), np.float32), scales)
    for rows in SIDE, 10 * SIDE:
        x = np.full((rows, SIDE), 1.5, np.float32)
        before = getrusage(RUSAGE_SELF).ru_maxrss
        out = aclnn.quantize(x, scales)
        alive += [x, out]
        grown = (getrusage(RUSAGE_SELF).ru_maxrss - before) * 1024
        seconds = race({"": lambda x=x, out=out: aclnn.quantize(x, scales, out=out)})[""]
        yield [
            f"{rows} x {SIDE}",
            duration(seconds),
            f"{out.nbytes >> 20} MiB",
            f"{grown >> 20} MiB",
        ]


def main() -> None:
    warnings.simplefilter("ignore")  # torch has deprecated its quantized tensors
    header = ["size", "time", "output", "peak memory grew by"]
    print_table("Quantize, scaling (last axis, all threads)", header, scaling_rows())
    for threads in THREAD_COUNTS:
        use_threads(threads)
        header = ["case", "aclnn", "of the limit", "best peer", "speed-up"]
        rows = [speed_row(case, threads) for case in cases()]
        print_table(f"Quantize, {SIDE} x {SIDE}, {threads} thread(s)", header, rows)
