"""The memory limit of a matmul with one row: the time that it takes just to read the weight."""

import struct
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np

import aclnn
from executor import Int64, Kernel, OpExecutor, Spec, Tensor, compile_kernels, reads

_module = compile_kernels(Path(__file__).with_name("read_limit.c"), flags=["-march=native"])


class ReadBytes(Spec):
    api = "benchmarkReadBytes"

    x: Annotated[Tensor, reads()]
    streams: Int64

    def plan(self, executor: OpExecutor) -> None:
        params = struct.pack("qq", self.x.count, self.streams)
        kernel = Kernel.from_cffi(_module, "read_bytes")
        executor.add_to_launcher_list("ReadBytes", kernel, [self.x], [], params=params)


def readers(size: int) -> dict[str, Callable[[], object]]:
    """Ways to read `size` bytes, a multiple of 256 KiB. The limit is the fastest."""
    data = np.ones(size, np.uint8)
    return {f"limit {n}": partial(aclnn.call, ReadBytes.api, (data, n)) for n in (1, 4)}


def take_limit(times: dict[str, float]) -> float:
    return min(times.pop(name) for name in list(times) if name.startswith("limit"))
