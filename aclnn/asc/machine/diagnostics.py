"""Errors and warnings that point at the kernel's own line."""

from __future__ import annotations

import os
import sys
import threading
import warnings
from collections.abc import Hashable
from types import FrameType
from typing import NamedTuple

import aclnn

_NOT_THE_USERS = os.path.dirname(os.path.dirname(__file__)) + os.sep, "<frozen importlib"


class _Running(threading.local):
    """What this thread is simulating."""

    instruction = ""
    reported: set[Hashable] | None = None


running = _Running()


class Site(NamedTuple):
    """A call in the user's code."""

    instruction: str
    file: str
    line: int

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}"
        return f"{self.instruction} at {place}" if self.instruction else place


def caller() -> FrameType:
    """The innermost frame that is not the simulator's. Generated `__init__`s count as ours,
    and so does the import system, which stands between us and `from asc import name`."""
    frame = sys._getframe(1)
    while frame.f_back is not None:
        code = frame.f_code
        generated = code.co_name == "__init__" and code.co_filename == "<string>"
        if not generated and not code.co_filename.startswith(_NOT_THE_USERS):
            break
        frame = frame.f_back
    return frame


def here() -> Site:
    frame = caller()
    return Site(running.instruction, frame.f_code.co_filename, frame.f_lineno)


class KernelWarning(UserWarning):
    """The chip would run this, but perhaps not as the author means."""


class KernelError(RuntimeError):
    """The chip would hang, fault or corrupt data. The message starts with the kernel's line."""

    @classmethod
    def at_caller(cls, message: str) -> KernelError:
        return cls(f"{here()}: {message}")


class ParameterError(KernelError, ValueError):
    """A value is outside what the instruction allows."""


class OperandError(KernelError, TypeError):
    """An operand has the wrong class or dtype."""


class Unimplemented(KernelError, NotImplementedError):
    """pyasc has this, and the simulator does not."""


def fault(message: str) -> KernelError:
    return KernelError.at_caller(message)


def bad_value(message: str) -> KernelError:
    return ParameterError.at_caller(message)


def bad_type(message: str) -> KernelError:
    return OperandError.at_caller(message)


def unimplemented(what: str) -> KernelError:
    return Unimplemented.at_caller(f"{what} is not implemented in aclnn's pyasc simulator")


def warn(topic: Hashable, message: str, site: Site | None = None) -> None:
    """Warns once a launch for each topic and line. In strict mode it raises instead."""
    site = site or here()
    if aclnn.is_strict():
        raise KernelError(f"{site}: {message}")
    if running.reported is not None:
        if (topic, site) in running.reported:
            return
        running.reported.add((topic, site))
    remark(message, site)


def remark(message: str, site: Site | None = None) -> None:
    """A warning in strict mode too, for a call that also reports failure by its result."""
    site = site or here()
    text = f"{site}: {message}"
    # The caller's registry lets Python's default filter fold the repeats of later launches.
    scope = caller().f_globals
    registry = scope.setdefault("__warningregistry__", {})
    module = scope.get("__name__", "<kernel>")
    warnings.warn_explicit(text, KernelWarning, site.file, site.line, module, registry)


def warn_other_chip(form: str, chips: str) -> None:
    warn(form, f"{form} exists on {chips} only; the 910B and 910_93 do not run it")
