"""The int8 and float32 peaks of one core, as an operator that works on registers alone."""

import struct
from functools import cache
from pathlib import Path

import aclnn
from executor import Bool, Int64, Kernel, OpExecutor, Spec, compile_kernels


@cache
def _kernel(floats: bool) -> Kernel:
    source = Path(__file__).with_name("fma_peak.c" if floats else "peak.c")
    held = ["-mno-avx512f"] if floats and aclnn.get_isa() == "avx2" else []
    return Kernel.from_cffi(compile_kernels(source, flags=["-march=native", *held]), "multiply_add")


class MultiplyAdd(Spec):
    api = "benchmarkMultiplyAdd"

    count: Int64
    floats: Bool

    def plan(self, executor: OpExecutor) -> None:
        params = struct.pack("q", self.count)
        executor.add_to_launcher_list("MultiplyAdd", _kernel(self.floats), [], [], params=params)


def multiply_add(count: int, floats: bool = False) -> None:
    aclnn.call(MultiplyAdd.api, (count, floats))
