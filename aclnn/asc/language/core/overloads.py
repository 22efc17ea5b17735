"""Kernel-side calls: they need a running core, and choose their form by argument type."""

from __future__ import annotations

import functools
import inspect
import types
import typing
from collections.abc import Callable
from enum import Enum
from typing import Any, ParamSpec, TypeVar

import numpy as np

from aclnn.asc.language.core.scalar import Scalar
from aclnn.asc.machine.core import current_core
from aclnn.asc.machine.diagnostics import bad_type, running

P = ParamSpec("P")
R = TypeVar("R")
Form = Callable[..., Any]
F = TypeVar("F", bound=Form)

_INTEGERS = (int, np.integer, np.bool_, Scalar)
_ACCEPTED: dict[Any, tuple[type, ...]] = {
    int: _INTEGERS,
    bool: _INTEGERS,
    float: (*_INTEGERS, float, np.floating),
    list: (list, tuple),
}


def kernel_side(function: Callable[P, R]) -> Callable[P, R]:
    """Marks a method or function that needs a launch. Reports carry its name."""
    name = function.__qualname__.removesuffix(".__init__").rpartition(".")[2]

    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        outer, running.instruction = running.instruction, name
        try:
            current_core()
            return function(*args, **kwargs)
        finally:
            running.instruction = outer

    return call


class Instruction:
    """A name with one or more forms. A form is an annotated function whose first argument is
    the core. Where it says `int` or `bool`, a runtime scalar arrives as a plain number; where
    it says `float`, any number arrives as it is."""

    def __init__(self, name: str, *forms: Form) -> None:
        self.__name__ = name
        self._forms = list(forms)
        self._chosen: dict[tuple[Any, ...], tuple[Form, list[tuple[int | str, type]]]] = {}

    def form(self, function: F) -> F:
        self._forms.append(function)
        return function

    def __repr__(self) -> str:
        return "\n".join(self._describe(form) for form in self._forms)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        outer, running.instruction = running.instruction, self.__name__
        try:
            core = current_core()
            key = (*map(type, args), *kwargs, *map(type, kwargs.values()))
            if key not in self._chosen:
                self._chosen[key] = self._choose(args, kwargs)
            form, conversions = self._chosen[key]
            values = list(args)
            for place, convert in conversions:
                if isinstance(place, int):
                    values[place] = convert(values[place])
                else:
                    kwargs[place] = convert(kwargs[place])
            return form(core, *values, **kwargs)
        finally:
            running.instruction = outer

    def _choose(
        self, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> tuple[Form, list[tuple[int | str, type]]]:
        for form in self._forms:
            try:
                bound = inspect.signature(form).bind(None, *args, **kwargs).arguments
            except TypeError:
                continue
            hints = typing.get_type_hints(form)
            conversions: list[tuple[int | str, type]] = []
            for index, (name, value) in enumerate(list(bound.items())[1:]):
                kind = next((k for k in _alternatives(hints[name]) if _fits(value, k)), None)
                if kind is None:
                    break
                if (kind in (int, bool) or issubclass(kind, Enum)) and type(value) is not kind:
                    conversions.append((index if index < len(args) else name, kind))
            else:
                return form, conversions
        given = [type(value).__name__ for value in args]
        given += [f"{name}={type(value).__name__}" for name, value in kwargs.items()]
        forms = "".join(f"\n  {self._describe(form)}" for form in self._forms)
        raise bad_type(f"no form takes ({', '.join(given)}). The forms are:{forms}")

    def _describe(self, form: Form) -> str:
        hints = typing.get_type_hints(form)
        parts = []
        for parameter in list(inspect.signature(form).parameters.values())[1:]:
            names = [kind.__name__ for kind in _alternatives(hints[parameter.name])]
            optional = "" if parameter.default is parameter.empty else " = ..."
            parts.append(f"{parameter.name}: {' | '.join(names)}{optional}")
        return f"{self.__name__}({', '.join(parts)})".replace("NoneType", "None")


def instruction(function: Form) -> Instruction:
    """An instruction with one form."""
    made = Instruction(function.__name__, function)
    made.__doc__ = function.__doc__
    return made


def _alternatives(hint: Any) -> list[type]:
    union = typing.get_origin(hint) in (types.UnionType, typing.Union)
    return [typing.get_origin(k) or k for k in (typing.get_args(hint) if union else [hint])]


def _fits(value: Any, kind: type) -> bool:
    if issubclass(kind, Enum):
        return isinstance(value, kind) or type(value) is int
    return isinstance(value, _ACCEPTED.get(kind, kind))
