"""jit: a function of tile primitives as one launcher list in one workspace."""

from __future__ import annotations

import inspect
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, update_wrapper
from types import MethodType
from typing import Any

import numpy as np

from aclnn.api.calls import Executor, call
from aclnn.api.outputs import prepare_output, split_outputs
from aclnn.api.settings import current_chip
from aclnn.api.streams import Stream
from aclnn.api.tensor import Tensor, TensorLike, view_of_tensor
from aclnn.api.views import is_torch_tensor
from aclnn.tile.specs import register
from aclnn.tile.trace import Op, Trace, Traced, active_trace, as_tuple, is_tensor, refusing_as
from executor import AclnnError, invalid
from executor.status import PARAM_INVALID

_TRACES_KEPT = 1024


@dataclass(frozen=True)
class _Compiled:
    api: str
    trace: Trace
    returns_tuple: bool


class Program:
    """What `jit` returns. Call it like its function, with `out=` and `stream=` if you wish."""

    def __init__(self, function: Callable[..., Any], name: str) -> None:
        update_wrapper(self, function, updated=())
        self._function, self._name = function, name
        self._signature = inspect.signature(function)
        if reserved := {"out", "stream"} & set(self._signature.parameters):
            message = f"{name} has a parameter {min(reserved)}, which jit adds; rename it"
            raise AclnnError(PARAM_INVALID, message, "tile.jit")
        self._compiled: dict[object, _Compiled] = {}
        self._storing = threading.Lock()

    def __repr__(self) -> str:
        return f"<aclnn.{self._name}>"

    def __get__(self, instance: object, owner: object = None) -> Any:
        return self if instance is None else MethodType(self, instance)

    def __reduce__(self) -> str:
        """Like a function, it is pickled by name and is its own copy."""
        return getattr(self, "__qualname__", self._name)

    def __call__(
        self, /, *args: Any, out: Any = None, stream: Stream | None = None, **kwargs: Any
    ) -> Any:
        if active_trace.get() is not None:
            if out is not None or stream is not None:
                message = "inside a jit function there is no out= or stream=; give them to its call"
                raise AclnnError(PARAM_INVALID, message, self._name)
            return self._function(*args, **kwargs)
        compiled, arguments, results = self._prepare(args, kwargs, out)
        with refusing_as(self._name):
            call(compiled.api, arguments, stream)
        return tuple(results) if compiled.returns_tuple else results[0]

    def plan(self, /, *args: Any, **kwargs: Any) -> str:
        """The launcher list and the workspace map of a call with these arguments. Nothing runs."""
        compiled, arguments, _ = self._prepare(args, kwargs, kwargs.pop("out", None))
        return str(Executor(compiled.api, arguments))

    def _prepare(
        self, args: Sequence[Any], kwargs: Mapping[str, Any], out: Any
    ) -> tuple[_Compiled, tuple[object, ...], list[Any]]:
        """The trace, its API's arguments, and the results to return."""
        tensors: list[TensorLike] = []
        with refusing_as(self._name):
            described = [_describe(value, tensors) for value in (*args, *kwargs.values())]
        key = (current_chip(), *kwargs, *described)
        compiled = self._compiled.get(key) or self._compile(key, args, kwargs)
        trace = compiled.trace
        tensors += trace.captured
        outs = (
            split_outputs(self._name, out, len(trace.outputs)) if compiled.returns_tuple else [out]
        )
        results, like = [], tensors[0]
        for given, output in zip(outs, trace.outputs, strict=True):
            if given is not None and not is_tensor(given):
                message = f"out is a {type(given).__name__}; expected a tensor"
                raise AclnnError(PARAM_INVALID, message, self._name)
            result, target = prepare_output(self._name, given, like, output.dtype, output.shape)
            results.append(result)
            tensors.append(target)
        return compiled, (*tensors, trace.number), results

    def _compile(self, key: object, args: Sequence[Any], kwargs: Mapping[str, Any]) -> _Compiled:
        trace = Trace(current_chip())

        def stand_in(name: str, value: Any) -> Any:
            return trace.add_input(name, value) if is_tensor(value) else value

        with refusing_as(self._name):
            args = list(map(stand_in, self._positional_names(len(args)), args))
            kwargs = {name: stand_in(name, value) for name, value in kwargs.items()}
        token = active_trace.set(trace)
        try:
            returned = self._function(*args, **kwargs)
            with refusing_as(self._name):
                trace.outputs = _outputs(trace, returned)
                api = register(self._name, trace)
        finally:
            active_trace.reset(token)
        compiled = _Compiled(api, trace, isinstance(returned, tuple | list))
        with self._storing:
            self._compiled[key] = compiled
            if len(self._compiled) > _TRACES_KEPT:
                del self._compiled[next(iter(self._compiled))]
        return compiled

    def _positional_names(self, count: int) -> list[str]:
        parameters = self._signature.parameters.values()
        named = [p.name for p in parameters if p.kind <= p.POSITIONAL_OR_KEYWORD][:count]
        return named + [f"argument{index}" for index in range(len(named), count)]


def _outputs(trace: Trace, returned: object) -> list[Traced]:
    admitted = [trace.admit(value) for value in as_tuple(returned)]
    outputs = [value for value in admitted if isinstance(value, Traced)]
    if not outputs or len(outputs) != len(admitted):
        raise invalid(
            f"the function returned {returned!r:.80}; expected a tensor or a tuple of them"
        )
    return outputs


def _describe(value: Any, tensors: list[TensorLike]) -> object:
    """All that a trace may depend on. A tensor is also appended to `tensors`."""
    if isinstance(value, np.ndarray) or (is_torch_tensor(value) and not value.is_nested):
        tensors.append(value)
        return value.dtype, value.shape
    if not is_tensor(value):
        return _describe_constant(value)
    tensors.append(value)
    view = value if isinstance(value, Tensor) else view_of_tensor("an argument", value)
    blocks = view.storage_format.is_private and (view.strides, view.storage_shape)
    return view.dtype, view.shape, view.storage_format, blocks


def _describe_constant(value: Any) -> object:
    if isinstance(value, float | np.floating):
        # 0.0 equals -0.0, and NaN equals nothing.
        return type(value), float(value).hex()
    if isinstance(value, tuple):
        return type(value), *map(_describe_constant, value)
    if isinstance(value, Traced):
        raise invalid(f"{value!r} is used outside the jit call that made it; return it instead")
    if is_tensor(value):
        raise invalid("a tuple holds a tensor; pass each tensor as an argument of its own")
    try:
        hash(value)
    except TypeError:
        found = type(value).__name__
        raise invalid(f"an argument is a {found}; expected a tensor or a hashable value") from None
    return type(value), value


def jit(function: Callable[..., Any]) -> Program:
    """Runs the primitives that `function` calls as one launcher list in one workspace.

    The function runs once for each chip, each dtype and shape of its tensors and each value of its
    other arguments, on stand-ins that have no elements. It returns a tensor or a tuple of them.
    """
    return Program(function, f"tile.jit({getattr(function, '__name__', 'function')})")


@cache
def primitive(name: str, op: Op) -> Program:
    """One L0 op as a program: called alone it runs at once, and under jit it is recorded."""

    def record(*arguments: object) -> Any:
        trace = active_trace.get()
        assert trace is not None
        return trace.apply(name, op, arguments)

    record.__dict__["__signature__"] = inspect.signature(op)
    return Program(record, name)
