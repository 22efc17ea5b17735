"""Every name of the kernel language. `asc` has the same ones."""

from aclnn.asc.language import adv as adv, missing
from aclnn.asc.language.basic import *  # noqa: F403
from aclnn.asc.language.core import *  # noqa: F403
from aclnn.asc.language.fwk import *  # noqa: F403
from aclnn.asc.machine.diagnostics import KernelError as KernelError, KernelWarning as KernelWarning
from aclnn.asc.runtime.jit import jit as jit

missing.complete(globals(), "asc", missing.LANGUAGE, "adv")
