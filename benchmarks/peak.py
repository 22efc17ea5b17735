"""The int8 peak of one core, as an operator that only multiplies and adds registers."""

import struct
from pathlib import Path

import aclnn
from executor import Int64, Kernel, OpExecutor, Spec, compile_kernels

_module = compile_kernels(Path(__file__).with_name("peak.c"), flags=["-march=native"])


class MultiplyAdd(Spec):
    api = "benchmarkMultiplyAdd"

    count: Int64

    def plan(self, executor: OpExecutor) -> None:
        kernel, params = Kernel.from_cffi(_module, "multiply_add"), struct.pack("q", self.count)
        executor.add_to_launcher_list("MultiplyAdd", kernel, [], [], params=params)


def multiply_add(count: int) -> None:
    aclnn.call(MultiplyAdd.api, (count,))
