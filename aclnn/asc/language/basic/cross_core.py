"""Barriers and flags between cores."""

from collections.abc import Hashable

from aclnn.asc.language.core.dtype import int32
from aclnn.asc.language.core.enums import PipeID
from aclnn.asc.language.core.overloads import instruction
from aclnn.asc.language.core.params import in_range
from aclnn.asc.language.core.tensor import GlobalTensor, LocalTensor
from aclnn.asc.machine.core import Core
from aclnn.asc.machine.diagnostics import bad_value, warn
from aclnn.asc.machine.identity import Unit
from aclnn.asc.machine.memory import BLOCK, UB
from aclnn.asc.machine.signals import Route

_FLAG_IDS = range(11)
_MODES = range(3)
_HIGHEST_COUNT = 15
_WORDS = BLOCK // int32.sizeof()  # Of a workspace, for one flag.
# Any core may wait for a flag in a workspace, so all share one counter.
_ANYONE = -1


@instruction
def sync_all(
    core: Core,
    gm_workspace: GlobalTensor | None = None,
    ub_workspace: LocalTensor | None = None,
    used_cores: int = 0,
    is_aiv_only: bool = True,
) -> None:
    """A barrier: by the chip's flags, or with both workspaces, by counters in global memory."""
    grid = core.launch.grid
    cores = members = grid.of_kind(Unit.VECTOR)
    if gm_workspace is not None and ub_workspace is not None:
        members = cores[: in_range("used_cores", used_cores, range(len(cores) + 1)) or None]
        flag: Hashable = _workspace(core, gm_workspace, ub_workspace, len(members))
    elif gm_workspace is None and ub_workspace is None:
        _require_hardware_flags(core)
        if not is_aiv_only:
            cores = members = grid.everyone()
        flag = "barrier", cores
    else:
        raise bad_value("give both gm_workspace and ub_workspace, or neither")
    if core.identity.number not in cores:
        if not cores:
            warn("unit", "this barrier is for vector cores, and the launch has none")
        return
    route, signals = Route(members, cores), core.launch.signals
    core.checker.barrier(PipeID.PIPE_ALL)
    if core.identity.number in members:
        signals.set(flag, route, core.identity.number, core.checker.release(PipeID.PIPE_ALL))
    _wait(core, flag, core.identity.number, "", route)


@instruction
def cross_core_set_flag(core: Core, flag_id: int, mode_id: int, pipe: PipeID) -> None:
    """Sets the flag once `pipe` has done its earlier work."""
    route = _route(core, flag_id, mode_id, sets=True)
    finished = core.checker.release(pipe)
    if core.launch.signals.set(flag_id, route, core.identity.number, finished) > _HIGHEST_COUNT:
        warn(
            "overflow",
            f"flag {flag_id} can be set more than {_HIGHEST_COUNT} times before it is waited for, "
            "which its counter cannot hold. Have the waiting core answer with another flag",
        )


@instruction
def cross_core_wait_flag(core: Core, flag_id: int, mode_id: int, pipe: PipeID) -> None:
    """Holds back the whole core, whichever pipe is named."""
    route = _route(core, flag_id, mode_id, sets=False)
    _wait(core, flag_id, core.identity.number, f"flag {flag_id} from ", route)


@instruction
def ib_set(
    core: Core,
    gm_workspace: GlobalTensor,
    ub_workspace: LocalTensor,
    block_idx: int,
    event_id: int,
    is_aiv_only: bool = True,
) -> None:
    if flag := _flag_in_memory(core, gm_workspace, ub_workspace, block_idx, event_id):
        signals, me = core.launch.signals, core.identity.number
        awaited = f"an ib_wait to clear event {event_id} of block {block_idx}"
        core.wait_until(lambda: not signals.count(flag, _ANYONE), lambda: awaited)
        route = Route(range(me, me + 1), range(_ANYONE, _ANYONE + 1))
        signals.set(flag, route, me, core.checker.release(PipeID.PIPE_ALL))


@instruction
def ib_wait(
    core: Core,
    gm_workspace: GlobalTensor,
    ub_workspace: LocalTensor,
    block_idx: int,
    event_id: int,
    is_aiv_only: bool = True,
) -> None:
    if flag := _flag_in_memory(core, gm_workspace, ub_workspace, block_idx, event_id):
        _wait(core, flag, _ANYONE, f"an ib_set of event {event_id} of block {block_idx}")


def _wait(core: Core, flag: Hashable, receiver: int, what: str, route: Route | None = None) -> None:
    signals = core.launch.signals

    def awaited() -> str:
        return what + (core.launch.grid.describe(signals.absent(flag, route)) if route else "")

    core.wait_until(lambda: signals.count(flag, receiver), awaited)
    core.checker.acquire(signals.take(flag, receiver))


def _route(core: Core, flag_id: int, mode: int, sets: bool) -> Route:
    in_range("flag_id", flag_id, _FLAG_IDS)
    _require_hardware_flags(core)
    if core.matmuls and not core.launch.matmul_cube_only:
        warn("matmul", "Matmul uses the flags between cores itself, so this one may disturb it")
    grid, me = core.launch.grid, core.identity
    if in_range("mode_id", mode, _MODES) == 0:
        return Route(grid.of_kind(me.unit), grid.of_kind(me.unit))
    own = grid.in_group(me.unit, me.group)
    if mode == 1:
        if me.unit is Unit.CUBE:
            raise bad_value("mode 1 joins the vector cores of a group, and this is a cube core")
        return Route(own, own)
    others = grid.in_group(Unit.VECTOR if me.unit is Unit.CUBE else Unit.CUBE, me.group)
    if not others:
        raise bad_value("mode 2 joins cube and vector cores; it needs MIX_AIC_1_1 or MIX_AIC_1_2")
    return Route(own, others) if sets else Route(others, own)


def _require_hardware_flags(core: Core) -> None:
    if not core.launch.is_mixed:
        warn(
            "mixed",
            "the chip has flags between cores only for a MIX_* kernel_type; for vector cores "
            "alone, pass kernel_type=KernelType.MIX_AIV_1_0",
        )


def _flag_in_memory(
    core: Core, in_gm: GlobalTensor, in_ub: LocalTensor, block_idx: int, event_id: int
) -> Hashable | None:
    """None on a cube core, which has no UB to pass the flag through."""
    if core.identity.unit is Unit.CUBE:
        warn("unit", "a cube core skips this vector instruction")
        return None
    blocks = len(core.launch.grid.of_kind(Unit.VECTOR))
    block = in_range("block_idx", block_idx, range(blocks))
    slot = in_range("event_id", event_id, range(2**31)) * blocks + block
    core.checker.barrier(PipeID.PIPE_ALL)
    return _workspace(core, in_gm[slot * _WORDS], in_ub, 1)


def _workspace(core: Core, in_gm: GlobalTensor, in_ub: LocalTensor, flags: int) -> Hashable:
    """Checks the room for some flags, and gives a name for that place."""
    in_gm.typed("gm_workspace", (int32,))
    in_ub.typed("ub_workspace", (int32,))
    in_ub.placed("ub_workspace", UB)
    place = in_gm.allocation.memory, in_gm.address
    if flags and core.identity.unit is Unit.VECTOR:
        in_ub.region(flags * _WORDS)
        if place not in core.launch.workspaces and in_gm.region(flags * _WORDS).contents().any():
            warn("zeroed", "gm_workspace must hold zeros, or the chip takes its flags to be set")
        core.launch.workspaces.add(place)
    return place
