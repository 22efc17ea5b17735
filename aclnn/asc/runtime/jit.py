"""`@asc.jit`: a kernel when launched with brackets, a device function when called without."""

from __future__ import annotations

import contextlib
import copy
import functools
import inspect
import operator
import typing
from collections.abc import Callable, Iterator
from enum import Enum
from types import FunctionType, ModuleType
from typing import Any

from aclnn.asc.language.core.constexpr import ConstExpr
from aclnn.asc.language.core.scalar import NUMBERS, Scalar, as_runtime
from aclnn.asc.language.core.struct import Struct
from aclnn.asc.machine.arithmetic import chip_arithmetic
from aclnn.asc.machine.checker import Checker
from aclnn.asc.machine.core import Core, Identity, Unit, current
from aclnn.asc.machine.diagnostics import Site, fault, running
from aclnn.asc.runtime.arguments import GlobalMemory
from aclnn.asc.runtime.config import KernelType
from aclnn.asc.runtime.semantics import with_kernel_semantics

_DEFAULTS = {"kernel_type": None, "insert_sync": None, "auto_sync": True, "matmul_cube_only": False}
_IGNORED = """
    always_compile auto_sync_log bisheng_options capture_exceptions core_num debug
    ir_multithreading opt_level print_ir_before_all run_passes stream strip_loc verify_sync
"""
_OPTIONS = {*_DEFAULTS, *_IGNORED.split()}

# Cube and vector instances for each unit of a launch.
_INSTANCES = {
    KernelType.AIV_ONLY: (0, 1),
    KernelType.AIC_ONLY: (1, 0),
    KernelType.MIX_AIV_HARD_SYNC: (0, 1),
    KernelType.MIX_AIC_HARD_SYNC: (1, 0),
    KernelType.MIX_AIV_1_0: (0, 1),
    KernelType.MIX_AIC_1_0: (1, 0),
    KernelType.MIX_AIC_1_1: (1, 1),
    KernelType.MIX_AIC_1_2: (1, 2),
}


def jit(function: Callable[..., Any] | None = None, /, **options: Any) -> Any:
    """Use as `@asc.jit` or `@asc.jit(**options)`."""
    _reject_unknown(options.keys() - _OPTIONS)
    if function is None:
        return functools.partial(jit, **options)
    if not isinstance(function, FunctionType):
        raise TypeError(f"asc.jit takes a Python function, not {type(function).__name__}")
    return JITFunction(function, options)


def _reject_unknown(names: set[str], remark: str = "") -> None:
    if names:
        raise RuntimeError(
            f"unknown option {', '.join(sorted(names))}{remark}; the options are "
            f"{', '.join(sorted(_OPTIONS))}"
        )


class JITFunction:
    def __init__(self, function: FunctionType, options: dict[str, Any]) -> None:
        functools.update_wrapper(self, function)
        self._function = function
        self._body = with_kernel_semantics(function)
        self._options = _DEFAULTS | options
        self._signature = inspect.signature(function)
        self._heading = f"{function.__name__}({', '.join(self._signature.parameters)})"
        if clashes := sorted(_OPTIONS & self._signature.parameters.keys()):
            raise RuntimeError(
                f"{function.__name__} has a parameter named like an option: {', '.join(clashes)}"
            )

    @functools.cached_property
    def _constants(self) -> dict[str, Any]:
        """The ConstExpr parameters, each with the class that it demands."""
        constants = {}
        for name, parameter in self._signature.parameters.items():
            hint = parameter.annotation
            if isinstance(hint, str) and "ConstExpr" in hint:
                try:
                    hint = eval(hint, self._function.__globals__)
                except NameError:
                    hint = ConstExpr
            if ConstExpr in (hint, typing.get_origin(hint)):
                (demand,) = typing.get_args(hint) or [Any]
                constants[name] = demand
        return constants

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if current.core is None:
            name = self._function.__name__
            raise fault(f"outside a kernel, {name} must be launched: {name}[core_num](...)")
        bound = self._bind(args, kwargs, _device_argument)
        return self._body(*bound.args, **bound.kwargs)

    def __getitem__(self, launch: Any) -> Callable[..., None]:
        parts = launch if isinstance(launch, tuple) else (launch,)
        if len(parts) not in (1, 2):
            raise ValueError("a launch is kernel[core_num] or kernel[core_num, stream]")
        core_num = operator.index(parts[0])
        if core_num <= 0:
            raise ValueError(f"core_num is {core_num}; it must be positive")
        return functools.partial(self._launch, core_num)

    def _bind(
        self, args: tuple[Any, ...], kwargs: dict[str, Any], admit: Callable[[str, Any], Any]
    ) -> inspect.BoundArguments:
        try:
            bound = self._signature.bind(*args, **kwargs)
        except TypeError as error:
            raise TypeError(f"{self._heading}: {error}") from None
        bound.apply_defaults()
        for name, value in bound.arguments.items():
            if name in self._constants:
                bound.arguments[name] = _constant(name, value, self._constants[name])
            else:
                bound.arguments[name] = admit(name, value)
        return bound

    def _launch(self, cores: int, /, *args: Any, **kwargs: Any) -> None:
        if current.core is not None:
            raise fault("a kernel cannot launch a kernel; call a device function without brackets")
        options = self._options | {name: kwargs.pop(name) for name in _OPTIONS & kwargs.keys()}
        unknown = kwargs.keys() - self._signature.parameters.keys()
        _reject_unknown(unknown, f", which is no parameter of {self._heading} either")
        memory = GlobalMemory()
        bound = self._bind(args, kwargs, memory.admit)
        history: list[tuple[Site, str]] = []
        derives_events = options["insert_sync"] or self._names_automatic_tensors(set())
        running.reported = set()
        try:
            with chip_arithmetic():
                for identity in _instances(options["kernel_type"], cores):
                    checker = Checker(str(identity), history, bool(options["auto_sync"]))
                    checker.enabled = not derives_events
                    self._run(Core(identity, checker), bound)
        except BaseException:
            memory.roll_back()
            raise
        finally:
            current.core = running.reported = None

    def _names_automatic_tensors(self, seen: set[JITFunction]) -> bool:
        """One anywhere makes the compiler derive every event, also those that come before it."""
        seen.add(self)
        return "LocalTensorAuto" in self._function.__code__.co_names or any(
            value._names_automatic_tensors(seen)
            for value in _named_by(self._function)
            if isinstance(value, JITFunction) and value not in seen
        )

    def _run(self, core: Core, bound: inspect.BoundArguments) -> None:
        current.core = core
        args = [_private(value) for value in bound.args]
        kwargs = {name: _private(value) for name, value in bound.kwargs.items()}
        if self._body(*args, **kwargs) is not None:
            raise fault(f"kernel {self._function.__name__} returned a value; it must not")
        if core.tpipe is not None:
            core.tpipe.drain()
        core.checker.finish()


def _named_by(function: FunctionType) -> list[Any]:
    """What a function's names mean in its closure, its globals and the modules among those."""
    names = function.__code__.co_names
    values = [function.__globals__.get(name) for name in names]
    for cell in function.__closure__ or ():
        with contextlib.suppress(ValueError):  # Not assigned yet.
            values.append(cell.cell_contents)
    modules = [vars(value) for value in values if isinstance(value, ModuleType)]
    return values + [module.get(name) for module in modules for name in names]


def _instances(kernel_type: KernelType | int | None, cores: int) -> Iterator[Identity]:
    declared = kernel_type is not None
    ratios = _INSTANCES[KernelType(kernel_type) if declared else KernelType.AIV_ONLY]
    for unit, ratio in zip((Unit.CUBE, Unit.VECTOR), ratios, strict=True):
        for index in range(cores * ratio):
            yield Identity(unit, index, cores, ratio, declared)


def _private(value: Any) -> Any:
    return copy.deepcopy(value) if isinstance(value, Struct) else value


def _device_argument(name: str, value: Any) -> Any:
    is_number = isinstance(value, NUMBERS) and not isinstance(value, Enum)
    return as_runtime(value) if is_number else value


def _constant(name: str, value: Any, demand: Any) -> Any:
    if isinstance(value, Scalar):
        value = value.value
    try:
        fits = isinstance(value, demand)
    except TypeError:  # Any, or a parameterized hint.
        fits = True
    if not fits:
        wanted = getattr(demand, "__name__", demand)
        raise TypeError(f"argument {name} is a {type(value).__name__}, not a ConstExpr[{wanted}]")
    return value
