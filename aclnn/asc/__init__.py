"""pyasc, Ascend's kernel language, simulated on the CPU with a race checker.

See docs/pyasc.md. The subpackages follow pyasc's own, so that its imports work; `machine` is the
simulated core beneath them.
"""

import sys

from aclnn.asc import language as language, lib as lib, runtime as runtime
from aclnn.asc.language import *  # noqa: F403
from aclnn.asc.language import missing
from aclnn.asc.operators import add_to_launcher_list as add_to_launcher_list

missing.complete(globals(), "asc", missing.LANGUAGE, "adv", "language", "lib", "runtime")

sys.modules[f"{__name__}.adv"] = language.adv
