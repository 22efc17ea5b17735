"""Which cores a launch starts, and in which modes."""

from collections.abc import Callable, Mapping
from typing import Any

from aclnn.asc.lib.runtime import current_platform
from aclnn.asc.machine.identity import Grid, Unit
from aclnn.asc.machine.launch import Launch
from aclnn.asc.machine.turns import Turns
from aclnn.asc.runtime.config import KernelType
from kernels_c import lib

# Cube and vector cores for each unit of a launch.
_RATIOS = {
    KernelType.AIV_ONLY: (0, 1),
    KernelType.AIC_ONLY: (1, 0),
    KernelType.MIX_AIV_HARD_SYNC: (0, 1),
    KernelType.MIX_AIC_HARD_SYNC: (1, 0),
    KernelType.MIX_AIV_1_0: (0, 1),
    KernelType.MIX_AIC_1_0: (1, 0),
    KernelType.MIX_AIC_1_1: (1, 1),
    KernelType.MIX_AIC_1_2: (1, 2),
}


def new_launch(core_num: int, options: Mapping[str, Any], names: Callable[[str], bool]) -> Launch:
    """`names` tells whether the kernel uses a name anywhere, from which the compiler infers."""
    given, cube_only = options["kernel_type"], bool(options["matmul_cube_only"])
    if given is None and names("register_matmul"):
        given = KernelType.AIC_ONLY if cube_only else KernelType.MIX_AIC_1_2
    kernel_type = KernelType.AIV_ONLY if given is None else KernelType(given)
    insert_sync = options["insert_sync"]
    if insert_sync is None and names("LocalTensorAuto"):
        insert_sync = True
    grid = Grid(core_num, dict(zip(Unit, _RATIOS[kernel_type], strict=True)))
    chip = lib.aclnn_rt_find_soc(current_platform().encode())
    return Launch(
        grid,
        Turns(grid, {Unit.CUBE: chip.cube_cores, Unit.VECTOR: chip.vector_cores}),
        has_kernel_type=given is not None,
        is_mixed=kernel_type.name.startswith("MIX"),
        auto_sync=bool(options["auto_sync"]),
        insert_sync=insert_sync,
        matmul_cube_only=cube_only,
    )
