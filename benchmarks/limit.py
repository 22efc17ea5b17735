"""The memory limit, as an operator: it reads x and writes a new byte for each element."""

from pathlib import Path
from typing import Annotated

import numpy as np

import aclnn
from executor import (
    FLOATS,
    Bool,
    DType,
    Kernel,
    OpExecutor,
    Spec,
    Tensor,
    compile_kernels,
    kernel_params,
    on_every_chip,
    reads,
    writes,
)

_module = compile_kernels(
    Path(__file__).with_name("limit.c"),
    "typedef struct { int64_t output_bytes, ratio, prefetch; } limit_params;",
    flags=["-march=native"],
)


class MoveBytes(Spec):
    api = "benchmarkMoveBytes"

    x: Annotated[Tensor, reads(on_every_chip(*FLOATS))]
    prefetch: Bool
    out: Annotated[Tensor, writes(on_every_chip(DType.UINT8))]

    def plan(self, executor: OpExecutor) -> None:
        ratio = self.x.dtype.bits // 8
        params = kernel_params(
            "limit_params", _module, output_bytes=self.x.count, ratio=ratio, prefetch=self.prefetch
        )
        kernel = Kernel.from_cffi(_module, "move_bytes")
        executor.add_to_launcher_list("MoveBytes", kernel, [self.x], [self.out], params=params)


def move_bytes(x: np.ndarray, prefetch: bool = False) -> np.ndarray:
    """For a dense float32, float16 or bfloat16 array. The limit is the faster of the two ways."""
    out = np.empty(x.shape, np.uint8)
    aclnn.call(MoveBytes.api, (x, prefetch, out))
    return out
