"""An operator of your own: a C kernel, an L0 op, a spec and a test record.

python examples/custom_operator/leaky_relu.py
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import numpy as np

import aclnn
import l0op
from aclnn.conformance.inputs import edge_values, random_values
from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.reference.values import Values
from executor import (
    FLOATS,
    Chip,
    DType,
    Float,
    Kernel,
    OpExecutor,
    Spec,
    Tensor,
    checks,
    compile_kernels,
    kernel_params,
    l0_op,
    on_every_chip,
    reads,
    writes,
)

kernels = compile_kernels(
    Path(__file__).with_suffix(".c"),
    "typedef struct { int64_t count; float slope; } leaky_relu_params;",
)


@l0_op("LeakyRelu")
def leaky_relu(x: Tensor, slope: float, executor: OpExecutor) -> Tensor:
    y = executor.alloc_tensor(x.shape, DType.FLOAT)
    params = kernel_params("leaky_relu_params", kernels, count=x.count, slope=slope)
    kernel = Kernel.from_cffi(kernels, "leaky_relu")
    executor.add_to_launcher_list(
        "LeakyRelu", kernel, [x], [y], attributes={"slope": slope}, params=params
    )
    return y


class LeakyRelu(Spec):
    api = "myLeakyRelu"

    x: Annotated[Tensor, reads(on_every_chip(*FLOATS))]
    slope: Float
    out: Annotated[Tensor, writes(on_every_chip(*FLOATS))]

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.x, FLOATS)
        checks.require_same_dtype(self.out, self.x)
        checks.require_same_shape(self.out, self.x)

    def plan(self, executor: OpExecutor) -> None:
        if self.x.is_empty:
            return
        x = l0op.cast(l0op.contiguous(self.x, executor), DType.FLOAT, executor)
        y = l0op.cast(leaky_relu(x, self.slope, executor), self.out.dtype, executor)
        l0op.view_copy(y, self.out, executor)


# The record is optional. With it, `aclnn conform --import` tests this operator like a built-in one.
def reference(chip: Chip, x: Values, slope: float, out: Values) -> list[Values]:
    numbers = x.floats()
    return [Values.of(out.dtype, np.where(numbers < 0, numbers * np.float32(slope), numbers))]


def samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    for dtype in FLOATS:
        for name, x in (
            ("edges", edge_values(dtype)),
            ("random", random_values(rng, dtype, (9, 35))),
        ):
            yield Sample(f"{name}-{dtype}", [x, 0.1, Values.blank(dtype, x.shape)])


def refusals(chip: Chip) -> Iterator[Refusal]:
    integers = Values.blank(DType.INT8, [4])
    yield Refusal("integers", [integers, 0.1, integers], "x is INT8")


register(Record(LeakyRelu, reference, samples, refusals))

if __name__ == "__main__":
    x = np.array([[-4, 1, -2], [3, -1, 2]], np.float16).T
    out = np.empty((3, 2), np.float16)
    size, executor = aclnn.get_workspace_size("myLeakyRelu", x, 0.25, out)
    aclnn.launch("myLeakyRelu", np.empty(size, np.uint8), size, executor)
    print(executor, out.tolist(), sep="\n")
