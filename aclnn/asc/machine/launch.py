"""What the cores of one launch share."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from aclnn.asc.machine.checker import History
from aclnn.asc.machine.identity import Grid
from aclnn.asc.machine.signals import Signals
from aclnn.asc.machine.turns import Turns


@dataclass
class Launch:
    grid: Grid
    turns: Turns
    has_kernel_type: bool  # Given, or implied by register_matmul.
    is_mixed: bool  # Of a MIX_* type, which the chip starts with flags between its cores.
    auto_sync: bool
    insert_sync: bool | None
    matmul_cube_only: bool
    history: History = field(default_factory=list)
    signals: Signals = field(default_factory=Signals)
    reported: set[Hashable] = field(default_factory=set)
    workspaces: set[Hashable] = field(default_factory=set)  # Those that held flags so far.
