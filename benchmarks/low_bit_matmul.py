"""The matmuls that decode their operands, each against the measure that fits it.

int4 weights race ONNX Runtime's MatMulNBits with float32 compute, which packs its weight beforehand
and does not round it to float16. One row is held against the time to read the weight, and 8-bit
and 4-bit floats against our own float32 Mm.
"""

from collections.abc import Callable, Iterator
from functools import partial

import ml_dtypes
import numpy as np
from onnx import TensorProto, helper, numpy_helper

import aclnn
from benchmarks.harness import THREAD_COUNTS, duration, print_table, race, use_threads
from benchmarks.onnx_peer import ONNX_COMPETES, onnx_session
from benchmarks.read_limit import readers, take_limit

SIDE, GROUP = 4096, 32
E4M3, E8M0 = ml_dtypes.float8_e4m3fn, ml_dtypes.float8_e8m0fnu

Call = Callable[[], object]
rng = np.random.default_rng(0)


def row(name: str, ours: Call, others: dict[str, Call]) -> list[str]:
    times = race({"aclnn": ours, **others}, rounds=5)
    own = times.pop("aclnn")
    against, best = ("reading", take_limit(times)) if "limit 1" in times else times.popitem()
    return [name, duration(own), against, duration(best), f"{best / own:.2f}x"]


def weight_only(m: int, k: int, n: int, weight: np.ndarray, scale: np.ndarray) -> partial[None]:
    x, y = rng.standard_normal((m, k)).astype(np.float16), np.empty((m, n), np.float16)
    arguments = x, weight, scale, None, None, None, None, GROUP * (scale.ndim == 2), y
    return partial(aclnn.call, "aclnnWeightQuantBatchMatmulV2", arguments)


def scales(*shape: int) -> np.ndarray:
    return rng.uniform(0.001, 0.01, shape).astype(np.float16)


def matmul_n_bits(x: np.ndarray, packed: np.ndarray, scale: np.ndarray, threads: int) -> Call:
    """Its codes are unsigned, with a zero point of 8."""
    (m, k), n = x.shape, len(packed)
    constants = {"w": (packed ^ 0x88).reshape(n, -1, GROUP // 2), "s": scale.astype("f4").ravel()}
    sizes = {"K": k, "N": n, "bits": 4, "block_size": GROUP, "accuracy_level": 1}
    graph = helper.make_graph(
        [
            helper.make_node(
                "MatMulNBits", ["x", *constants], ["y"], domain="com.microsoft", **sizes
            )
        ],
        "matmul",
        [helper.make_tensor_value_info("x", TensorProto.FLOAT, x.shape)],
        [helper.make_tensor_value_info("y", TensorProto.FLOAT, [m, n])],
        [numpy_helper.from_array(value, name) for name, value in constants.items()],
    )
    session, rows = onnx_session(graph, threads), x.astype(np.float32)
    return lambda: session.run(None, {"x": rows})[0]


def int4_rows(threads: int) -> Iterator[list[str]]:
    for m, k, n in (1, SIDE, SIDE), (128, SIDE, SIDE), (1, 576, 1536):
        packed, scale = rng.integers(0, 256, (n, k // 2), np.uint8), scales(n, k // GROUP)
        ours = weight_only(m, k, n, packed.view(np.int32).T, scale.T)
        x, *_, y = ours.args[1]
        peer = matmul_n_bits(x, packed, scale, threads)
        ours()
        assert np.linalg.norm(y - peer()) < 0.002 * np.linalg.norm(peer())
        yield row(f"int4 in groups, {m} x {k} x {n}", ours, {"ONNX Runtime": peer})


def int8_rows() -> Iterator[list[str]]:
    weight = rng.integers(-128, 128, (SIDE, SIDE), np.int8)
    for name, laid_out, scale in (
        ("(n, k)", weight.T, scales(SIDE)),
        ("(k, n)", weight, scales(SIDE)),
        ("(n, k) in groups", weight.T, scales(SIDE, SIDE // GROUP).T),
    ):
        limit = readers(weight.nbytes + scale.nbytes * (scale.ndim == 2))
        ours = weight_only(1, SIDE, SIDE, laid_out, scale)
        yield row(f"int8 {name}, 1 x {SIDE} x {SIDE}", ours, limit)


def float_rows(m: int = 512, k: int = 2048, n: int = 2048) -> Iterator[list[str]]:
    x, weight = (rng.standard_normal((size, k), np.float32) for size in (m, n))
    peer = {"float32 Mm": partial(aclnn.call, "aclnnMm", (x, weight.T, np.empty((m, n), "f4"), 0))}
    fp8 = x.astype(E4M3), weight.astype(E4M3).T
    fp4 = rng.integers(0, 256, (m, k // 2), "u1"), rng.integers(0, 256, (n, k // 2), "u1").T
    powers = np.ones((n, k // 64, 2), E8M0).swapaxes(0, 1), np.ones((m, k // 64, 2), E8M0)
    blocks = np.ones((k // 128, n // 128), "f4"), np.ones((m, k // 128), "f4")
    matmul = partial(aclnn.quant_matmul, out=np.empty((m, n), ml_dtypes.bfloat16))
    for name, call in {
        "fp8": partial(matmul, *fp8, np.ones(n, "f4"), np.ones(m, "f4")),
        "fp8 in blocks": partial(matmul, *fp8, *blocks, group_size=128),
        "MXFP8": partial(matmul, *fp8, *powers),
        "MXFP4": partial(matmul, *fp4, *powers, input_dtype="float4_e2m1"),
    }.items():
        yield row(f"{name}, {m} x {k} x {n}", call, peer)


def main() -> None:
    for threads in THREAD_COUNTS:
        use_threads(threads)
        rows = [*(int4_rows(threads) if ONNX_COMPETES else []), *int8_rows(), *float_rows()]
        header = ["Case", "aclnn", "against", "its time", "speed"]
        print_table(f"Low-bit matmul, {threads} thread(s)", header, rows)
