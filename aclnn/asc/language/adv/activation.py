"""softmax, over the last axis of a tensor's ShapeInfo."""

import math

import numpy as np

from aclnn.asc.language.adv.tiling import SoftmaxTiling
from aclnn.asc.language.basic.vector import check_dtypes
from aclnn.asc.language.core.dtype import FLOATS
from aclnn.asc.language.core.enums import DataFormat
from aclnn.asc.language.core.overloads import instruction
from aclnn.asc.language.core.tensor import LocalTensor
from aclnn.asc.machine.checker import V
from aclnn.asc.machine.core import Core
from aclnn.asc.machine.diagnostics import bad_value, unimplemented
from aclnn.asc.machine.identity import Unit
from aclnn.asc.machine.memory import BLOCK, UB


@instruction
def softmax(
    core: Core,
    dst: LocalTensor,
    sum: LocalTensor,
    max: LocalTensor,
    src: LocalTensor,
    tiling: SoftmaxTiling,
    temp_buffer: LocalTensor | None = None,
    reuse_source: bool = False,
    basic_block: bool = False,
    data_format_nz: bool = False,
) -> None:
    """Rows of exp(x - max) / sum. `max` and `sum` get one block a row. The tiling has no effect."""
    check_dtypes(FLOATS, dst, src)
    check_dtypes(FLOATS, sum, max)
    tensors = {"dst": dst, "sum": sum, "max": max, "src": src, "temp_buffer": temp_buffer}
    for role, tensor in tensors.items():
        if tensor is not None:
            tensor.placed(role, UB)
    shape = src.get_shape_info()
    if data_format_nz or shape.data_format is not DataFormat.ND:
        raise unimplemented("softmax of any format but ND")
    rows, pitch, width = math.prod(shape.stored[:-1]), shape.stored[-1], shape.original[-1]
    if pitch * src.dtype.sizeof() % BLOCK or width > pitch:
        raise bad_value(
            f"src has {shape}; a row must be whole blocks of {BLOCK} bytes, with the original "
            "row inside it"
        )
    rows = min(rows, math.prod(shape.original[:-1]))
    if not (rows and width and core.issue(V, Unit.VECTOR)):
        return
    x = core.read(src.region(width, [(rows, pitch)])).astype(np.float64)
    highest = x.max(axis=1, keepdims=True)
    powers = np.exp(x - highest)
    total = powers.sum(axis=1, keepdims=True)
    # The chip computes the padding too, from whatever it holds.
    result = np.pad(powers / total, [(0, 0), (0, pitch - width)], constant_values=np.nan)
    holes = np.tile(np.arange(pitch) >= width, rows) if width < pitch else None
    core.write(dst.region(rows * pitch), result, holes)
    block = BLOCK // sum.dtype.sizeof()
    core.write(sum.region(rows * block), total.repeat(block))
    core.write(max.region(rows * block), highest.repeat(block))
    core.registers.reset_mask()
