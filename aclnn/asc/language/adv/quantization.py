"""quant: float16 or float32 to int8, with one scale and one offset."""

import numpy as np

from aclnn.asc.language.basic import conversions
from aclnn.asc.language.core.dtype import FLOATS, float16, int8, uint8
from aclnn.asc.language.core.enums import TPosition
from aclnn.asc.language.core.overloads import instruction
from aclnn.asc.language.core.params import in_range
from aclnn.asc.language.core.scalar import element
from aclnn.asc.language.core.tensor import Allocation, LocalTensor
from aclnn.asc.language.core.types import QuantConfig
from aclnn.asc.machine.checker import V
from aclnn.asc.machine.core import Core
from aclnn.asc.machine.diagnostics import bad_value, fault
from aclnn.asc.machine.identity import Unit
from aclnn.asc.machine.memory import SIZES, UB, Memory


@instruction
def quant(
    core: Core,
    dst: LocalTensor,
    src: LocalTensor,
    scale: float,
    offset: float,
    count: int | None = None,
    temp_buffer: LocalTensor | None = None,
    reuse_source: bool = False,
    config: QuantConfig | None = None,
) -> None:
    """dst = int8(src * scale + offset), with every step in float16. src is never written."""
    dst.typed("dst", (int8,))
    src.typed("src", FLOATS)
    dst.placed("dst", UB)
    src.placed("src", UB)
    if temp_buffer is not None:
        temp_buffer.typed("temp_buffer", (uint8,))
        temp_buffer.placed("temp_buffer", UB)
    scratch = _stack(core) if temp_buffer is None else temp_buffer
    size, room = int(src.get_size()), scratch.length
    count = size if count is None else count
    if config is not None and config.calc_count and config.work_local_size:
        count = in_range("QuantConfig.calc_count", config.calc_count, range(size + 1))
        room = in_range("QuantConfig.work_local_size", config.work_local_size, range(room + 1))
    if not 0 <= count <= size:
        raise bad_value(f"count is {count}, and src has {size} elements")
    chunk = room // 64 * 32
    if chunk == 0:
        raise bad_value(f"the temporary buffer has {room} bytes; it needs at least 64")
    if not (count and core.issue(V, Unit.VECTOR)):
        return
    source, output = src.region(count), dst.region(count)
    clobbered = scratch.reinterpret_cast(float16).region(min(chunk, count))
    if clobbered.meets(source) or clobbered.meets(output):
        raise fault("the temporary buffer (by default the UB above TPipe's) overlaps src or dst")
    halves = core.read(source).astype(np.float16)
    halves *= np.float16(element(scale, src.dtype))
    halves += np.float16(element(offset, src.dtype))
    # Each chunk starts the buffer again, so it ends up with the last one over the one before.
    tail = count % chunk if count > chunk else 0
    core.write(clobbered, np.roll(halves[-chunk:], tail))
    core.write(output, conversions.cast(halves, int8))
    core.registers.reset_mask()


def _stack(core: Core) -> LocalTensor:
    """The UB that TPipe has not handed out. With no TPipe there is none to name, so we lend one."""
    if core.tpipe is None:
        memory = Memory.local("the stack", UB, SIZES[UB])
        return LocalTensor.over(Allocation(memory, TPosition.VECCALC, 0, memory.size), uint8)
    start = core.tpipe.used(UB)
    return LocalTensor(uint8, TPosition.VECCALC, start, core.auto_floor - start)
