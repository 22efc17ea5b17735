"""pyasc, Ascend's kernel language, simulated on the CPU with a race checker.

See docs/kernels.md. The subpackages follow pyasc's own, so that its imports work; `machine` is
the simulated core beneath them.
"""

import sys

from aclnn.asc import language, lib, runtime
from aclnn.asc.language import *  # noqa: F403

__all__ = ["language", "lib", "runtime"]
__all__ += language.__all__
__getattr__ = language.__getattr__

sys.modules[f"{__name__}.adv"] = language.adv
