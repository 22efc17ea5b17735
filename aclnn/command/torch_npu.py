"""Which `torch_npu` a program gets: Huawei's wheel, or our stand-in."""

import os
import re
import sys
from importlib import metadata

REAL, STAND_IN = "real", "stand-in"
#: Unless this is 0, `import torch` loads an installed wheel.
AUTOLOAD = "TORCH_DEVICE_BACKEND_AUTOLOAD"


class WheelError(Exception):
    """The wheel was asked for, and cannot run."""


def choose(asked: str | None) -> str:
    if asked == STAND_IN:
        return STAND_IN
    wheel = _version_of("torch_npu")
    if not asked and (not wheel or os.environ.get(AUTOLOAD) == "0"):
        return STAND_IN
    problem = _problem(wheel, _version_of("torch"))
    if not problem:
        return REAL
    if asked:
        raise WheelError(problem)
    # The program may well need no torch.
    print(f"aclnn run: {problem}. Using aclnn's stand-in for torch_npu", file=sys.stderr)
    return STAND_IN


def _problem(wheel: str | None, torch: str | None) -> str | None:
    if not wheel:
        matching = f"=={_release(torch)}" if torch else ""
        return f"the torch_npu wheel is not installed: pip install torch_npu{matching}"
    needed = _release(wheel)
    if torch and _release(torch) == needed:
        return None
    found = f"torch {torch} is" if torch else "no torch is"
    other_way = f", or torch_npu=={_release(torch)}" if torch else ""
    return (
        f"torch_npu {wheel} works only with torch {needed}, and {found} installed: "
        f"pip install torch=={needed}{other_way}"
    )


def _release(version: str) -> str:
    """2.13.0, of 2.13.0+cpu or 2.13.0.post1."""
    return ".".join(re.findall(r"\d+", version)[:3])


def _version_of(distribution: str) -> str | None:
    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return None
