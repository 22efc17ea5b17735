"""`@asc.jit`: a kernel when launched with brackets, a device function when called without."""

from __future__ import annotations

import contextlib
import copy
import functools
import inspect
import operator
import typing
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from types import FunctionType, ModuleType
from typing import Any

from aclnn.asc.language.adv.matmul import HasServed
from aclnn.asc.language.core.constexpr import ConstExpr
from aclnn.asc.language.core.overloads import Instruction
from aclnn.asc.language.core.scalar import NUMBERS, Scalar, as_runtime
from aclnn.asc.language.core.struct import Struct
from aclnn.asc.language.missing import module_getattr
from aclnn.asc.machine.core import Core, current
from aclnn.asc.machine.diagnostics import fault, running
from aclnn.asc.machine.identity import Identity
from aclnn.asc.machine.launch import Launch
from aclnn.asc.runtime.arguments import GlobalMemory
from aclnn.asc.runtime.kernel_types import new_launch
from aclnn.asc.runtime.rejections import report
from aclnn.asc.runtime.semantics import with_kernel_semantics

_DEFAULTS = {"kernel_type": None, "insert_sync": None, "auto_sync": True, "matmul_cube_only": False}
_IGNORED = """
    always_compile auto_sync_log bisheng_options capture_exceptions core_num debug
    ir_multithreading opt_level print_ir_before_all run_passes stream strip_loc verify_sync
"""
__getattr__ = module_getattr("asc.runtime.jit", "MockTensor MockValue")
_OPTIONS = {*_DEFAULTS, *_IGNORED.split()}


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
        self._body, self._rejections = with_kernel_semantics(function)
        self._options = _DEFAULTS | options
        self._signature = inspect.signature(function)
        self._heading = f"{function.__name__}({', '.join(self._signature.parameters)})"
        if clashes := sorted(_OPTIONS & self._signature.parameters.keys()):
            raise RuntimeError(
                f"{function.__name__} has a parameter named like an option: {', '.join(clashes)}"
            )

    def __repr__(self) -> str:
        code = self._function.__code__
        return f"<asc.jit {self._heading} at {code.co_filename}:{code.co_firstlineno}>"

    @functools.cached_property
    def _rejected(self) -> list[tuple[int, str]]:
        return self._rejections.certain(self._function)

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
        return self._call(bound.args, bound.kwargs)

    def __getitem__(self, launch: Any) -> Launcher:
        parts = launch if isinstance(launch, tuple) else (launch,)
        if len(parts) not in (1, 2):
            raise ValueError("a launch is kernel[core_num] or kernel[core_num, stream]")
        core_num = operator.index(parts[0])
        if core_num <= 0:
            raise ValueError(f"core_num is {core_num}; it must be positive")
        return Launcher(self, core_num)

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

    def _call(self, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        for line, what in self._rejected:
            report(self._function.__code__.co_filename, line, what)
        try:
            return self._body(*args, **kwargs)
        except HasServed:
            return None

    def _names(self, name: str, seen: set[JITFunction]) -> bool:
        """Whether the compiler would meet a name: on any branch, in any device function."""
        seen.add(self)
        return name in self._function.__code__.co_names or any(
            value._names(name, seen)
            if isinstance(value, JITFunction)
            else getattr(value, "__name__", None) == name
            for value in _named_by(self._function)
            if isinstance(value, JITFunction | Instruction | type) and value not in seen
        )


@dataclass(frozen=True)
class Launcher:
    """`kernel[core_num]`. Calling it runs the kernel, and returns when that is done."""

    kernel: JITFunction
    core_num: int

    def __repr__(self) -> str:
        return f"<launch of {self.kernel._heading}, core_num {self.core_num}>"

    @property
    def name(self) -> str:
        return self.kernel._function.__name__

    def __call__(self, /, *args: Any, **kwargs: Any) -> None:
        if current.core is not None:
            raise fault("a kernel cannot launch a kernel; call a device function without brackets")
        memory = GlobalMemory()
        launch, bound = self.prepare(args, kwargs, memory)
        try:
            launch.turns.run_all(functools.partial(self._run, launch, bound))
        except BaseException:
            memory.roll_back()
            raise

    def prepare(
        self, args: tuple[Any, ...], kwargs: dict[str, Any], memory: GlobalMemory
    ) -> tuple[Launch, inspect.BoundArguments]:
        """Checks the options and the arguments."""
        kernel = self.kernel
        options = kernel._options | {name: kwargs[name] for name in _OPTIONS & kwargs.keys()}
        kwargs = {name: value for name, value in kwargs.items() if name not in _OPTIONS}
        unknown = kwargs.keys() - kernel._signature.parameters.keys()
        _reject_unknown(unknown, f", which is no parameter of {kernel._heading} either")
        launch = new_launch(self.core_num, options, lambda name: kernel._names(name, set()))
        return launch, kernel._bind(args, kwargs, memory.admit)

    def _run(self, launch: Launch, bound: inspect.BoundArguments, identity: Identity) -> None:
        core = current.core = Core(identity, launch)
        running.reported = launch.reported
        try:
            args = [_private(value) for value in bound.args]
            kwargs = {name: _private(value) for name, value in bound.kwargs.items()}
            if self.kernel._call(args, kwargs) is not None:
                raise fault(f"kernel {self.name} returned a value; it must not")
            if core.tpipe is not None:
                core.tpipe.drain()
            core.checker.finish()
        finally:
            current.core = running.reported = None


def _named_by(function: FunctionType) -> list[Any]:
    """What a function's names mean in its closure, its globals and the modules among those."""
    names = function.__code__.co_names
    values = [function.__globals__.get(name) for name in names]
    for cell in function.__closure__ or ():
        with contextlib.suppress(ValueError):  # Not assigned yet.
            values.append(cell.cell_contents)
    modules = [vars(value) for value in values if isinstance(value, ModuleType)]
    return values + [module.get(name) for module in modules for name in names]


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
