"""The conversions between dtypes that instructions make."""

from typing import Annotated

import numpy as np

import aclnn
import l0op
from aclnn.asc.language.core.dtype import DataType
from aclnn.asc.language.core.enums import RoundMode
from aclnn.asc.machine.memory import Array
from executor import FLOATS, DType, Int32, OpExecutor, Spec, Tensor, on_every_chip, reads, writes
from l0op.tile import CastMode, SaturationMode, cast as tile_cast


class _VectorCast(Spec):
    """The tile layer's cast kernel. Unlike `aclnn.tile.cast`, it runs under any ACLNN_SOC."""

    api = "ascVectorCast"

    x: Annotated[Tensor, reads(on_every_chip(*DType))]
    mode: Int32
    out: Annotated[Tensor, writes(on_every_chip(*DType))]

    def plan(self, executor: OpExecutor) -> None:
        saturation = SaturationMode.OFF if self.out.dtype in FLOATS else SaturationMode.ON
        y = tile_cast(self.x, self.out.dtype, CastMode(self.mode), saturation, executor)
        l0op.view_copy(y, self.out, executor)


def cast(values: Array, dtype: DataType, mode: RoundMode = RoundMode.CAST_RINT) -> Array:
    """Rounds onto `dtype`'s grid. Integers saturate and NaN gives 0; floats overflow to Inf."""
    # The tile layer's cast differs in two ways: by default it truncates, and it skips this one.
    mode = RoundMode.CAST_RINT if mode is RoundMode.CAST_NONE else mode
    if values.dtype == dtype.numpy and mode is RoundMode.CAST_RINT:
        return np.asarray(np.rint(values))
    result = np.empty(values.shape, dtype.numpy)
    aclnn.call(_VectorCast.api, (values.ravel(), int(CastMode[mode.name]), result.ravel()))
    return result


def bfloat16_bits(values: Array) -> Array:
    bits = np.empty(values.shape, np.uint16)
    result = aclnn.Tensor.from_buffer(bits, DType.BF16, (bits.size,))
    aclnn.call(_VectorCast.api, (values.ravel(), int(CastMode.CAST_RINT), result))
    return bits
