"""Events and barriers, and what a core knows about itself."""

from dataclasses import dataclass

from aclnn.asc.language.core.dtype import DataType, int1, int16, int32
from aclnn.asc.language.core.enums import HardEvent, PipeID
from aclnn.asc.language.core.overloads import instruction
from aclnn.asc.language.core.params import in_range
from aclnn.asc.language.core.scalar import Scalar
from aclnn.asc.language.fwk.tpipe import EVENT_IDS
from aclnn.asc.machine.core import Core
from aclnn.asc.machine.diagnostics import unimplemented
from aclnn.asc.machine.identity import Unit
from aclnn.asc.machine.memory import BLOCK, L0C, L1, SIZES


@instruction
def set_flag(core: Core, event: HardEvent, event_id: int = 0) -> None:
    core.checker.set_flag(event, in_range("event_id", event_id, EVENT_IDS))


@instruction
def wait_flag(core: Core, event: HardEvent, event_id: int = 0) -> None:
    core.checker.wait_flag(event, in_range("event_id", event_id, EVENT_IDS))


@instruction
def pipe_barrier(core: Core, pipe: PipeID) -> None:
    core.checker.barrier(pipe)


@instruction
def get_block_idx(core: Core) -> Scalar:
    return Scalar(core.identity.index, int32)


@instruction
def get_block_num(core: Core) -> Scalar:
    return Scalar(core.launch.grid.groups, int32)


@instruction
def get_sub_block_idx(core: Core) -> Scalar:
    return Scalar(core.identity.index % core.identity.task_ratio, int32)


@instruction
def get_sub_block_num(core: Core) -> Scalar:
    return Scalar(core.identity.task_ratio, int32)


@instruction
def get_task_ratio(core: Core) -> Scalar:
    return Scalar(core.identity.task_ratio, int32)


@instruction
def ascend_is_aic(core: Core) -> Scalar:
    return Scalar(core.identity.unit is Unit.CUBE, int1)


@instruction
def ascend_is_aiv(core: Core) -> Scalar:
    return Scalar(core.identity.unit is Unit.VECTOR, int1)


@dataclass(frozen=True)
class Property:
    value: int
    dtype: DataType


DEFAULT_C0_SIZE = Property(BLOCK, int32)
ONE_BLK_SIZE = Property(BLOCK, int16)
TOTAL_L0C_SIZE = Property(SIZES[L0C], int32)
TOTAL_L1_SIZE = Property(SIZES[L1] - 256, int32)  # The vendor's library reserves the top.


@instruction
def property(core: Core, prop: Property) -> Scalar:
    return Scalar(prop.value, prop.dtype)


def inline(*args: object, **kwargs: object) -> None:
    raise unimplemented("asc.inline, which embeds C++,")
