"""From a pyasc kernel to an API that any host can call: out = scale * max(x, 0) ** 2.

    aclnn run squared_relu.py
    aclnn conform --import squared_relu.py cases.json
    aclnn package squared_relu.py -o vendor
    cc main.c -Ivendor/op_api/include "$PWD/vendor/op_api/lib/libcust_opapi.so" \\
        $(aclnn config --cflags --libs) && ./a.out
"""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

import aclnn
import l0op
from aclnn import asc
from aclnn.conformance.inputs import edge_values, random_values
from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.reference.values import Values
from executor import (
    FLOATS,
    Chip,
    DType,
    Float,
    OpExecutor,
    Output,
    Spec,
    Tensor,
    checks,
    l0_op,
    on_every_chip,
    reads,
    writes,
)

TILE = 2048
MOST_CORES = 8


# 1. The kernel. Cores take the tiles in turn. The last tile is ragged: data_copy moves only whole
# 32-byte blocks, so it takes data_copy_pad, which counts bytes.
@asc.jit
def squared_relu_kernel(x: asc.GlobalAddress, y: asc.GlobalAddress, count: int, scale: float):
    x_gm, y_gm = asc.GlobalTensor(), asc.GlobalTensor()
    x_gm.set_global_buffer(x)
    y_gm.set_global_buffer(y)
    pipe = asc.TPipe()
    arrivals, departures = asc.TQue(asc.TPosition.VECIN, 1), asc.TQue(asc.TPosition.VECOUT, 1)
    pipe.init_buffer(arrivals, 2, TILE * x.dtype.sizeof())
    pipe.init_buffer(departures, 2, TILE * y.dtype.sizeof())
    for start in range(asc.get_block_idx() * TILE, count, asc.get_block_num() * TILE):
        length = count - start
        if length > TILE:
            length = asc.number(TILE, asc.int32)
        run = asc.DataCopyExtParams(block_count=1, block_len=length * x.dtype.sizeof())

        tile = arrivals.alloc_tensor(x.dtype)
        asc.data_copy_pad(tile, x_gm[start:], run, asc.DataCopyPadExtParams(x.dtype))
        arrivals.enque(tile)

        tile, result = arrivals.deque(x.dtype), departures.alloc_tensor(y.dtype)
        asc.relu(result, tile, length)
        asc.mul(result, result, result, length)
        asc.muls(result, result, scale, length)
        arrivals.free_tensor(tile)
        departures.enque(result)

        result = departures.deque(y.dtype)
        asc.data_copy_pad(y_gm[start:], result, run)
        departures.free_tensor(result)


# 2. The L0 op allocates the result, and lists the launch for phase 2.
@l0_op("SquaredRelu")
def squared_relu(x: Tensor, scale: float, executor: OpExecutor) -> Tensor:
    y = executor.alloc_tensor(x.shape, x.dtype)
    launch = squared_relu_kernel[min(MOST_CORES, asc.ceildiv(x.count, TILE))]
    asc.add_to_launcher_list(executor, "SquaredRelu", launch, x, y, x.count, scale, outputs=[y])
    return y


# 3. The spec is the API. C kernels around ours deal with strides and the 16-bit dtypes.
class SquaredRelu(Spec):
    """out = scale * max(x, 0) ** 2, computed in float32."""

    api = "aclnnSquaredReluCustom"
    header = "aclnn_squared_relu_custom.h"

    x: Annotated[Tensor, reads(on_every_chip(*FLOATS))]
    scale: Float
    out: Annotated[Tensor, writes(on_every_chip(*FLOATS))]

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.x, FLOATS)
        checks.require_same_dtype(self.out, self.x)
        checks.require_same_shape(self.out, self.x)

    def infer_outputs(self, chip: Chip) -> list[Output]:
        return [Output(self.x.dtype, self.x.shape)]

    def plan(self, executor: OpExecutor) -> None:
        if self.x.is_empty:
            return
        x = l0op.cast(l0op.contiguous(self.x, executor), DType.FLOAT, executor)
        y = l0op.cast(squared_relu(x, self.scale, executor), self.out.dtype, executor)
        l0op.view_copy(y, self.out, executor)


# 4. The record says in NumPy what the API means, so that `aclnn conform` can judge it.
def reference(chip: Chip, x: Values, scale: float, out: Values) -> list[Values]:
    with np.errstate(over="ignore"):
        return [Values.of(out.dtype, np.maximum(x.floats(), 0) ** 2 * np.float32(scale))]


def samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    for dtype in FLOATS:
        ragged = random_values(rng, dtype, (3, TILE + 1))
        for name, x in ("edges", edge_values(dtype)), ("ragged", ragged):
            yield Sample(f"{name}-{dtype}", [x, 0.5, Values.blank(dtype, x.shape)])


def refusals(chip: Chip) -> Iterator[Refusal]:
    integers = Values.blank(DType.INT8, [4])
    yield Refusal("integers", [integers, 0.5, integers], "x is INT8")


register(Record(SquaredRelu, reference, samples, refusals))

if __name__ == "__main__":
    x, out = np.float16([[-4, 1, -2], [3, -1, 2]]).T, np.empty((3, 2), np.float16)
    size, executor = aclnn.get_workspace_size(SquaredRelu.api, x, 0.5, out)
    aclnn.launch(SquaredRelu.api, np.empty(size, np.uint8), size, executor)
    print(executor, out.tolist(), sep="\n")
