"""Draft: a call as a file lists it, bound to its spec. It holds no data until it is finished."""

from __future__ import annotations

from dataclasses import replace
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike

from aclnn.conformance.case import Call, InvalidCase, Origin, require_at_most
from aclnn.conformance.drafts.binding import argument_for
from aclnn.conformance.drafts.fills import Fill, Fixed
from aclnn.conformance.drafts.outline import Outline
from aclnn.conformance.judging.standards import Standard
from aclnn.conformance.trial import parameter_members
from aclnn.reference.values import Values
from executor import DType, Spec, kinds

__all__ = ["Draft", "Outline", "generator_for"]


class Draft:
    """Its arguments go by their C names. The repairs that it has had are kept, to be reported."""

    def __init__(
        self, spec: type[Spec], standard: Standard, rng: np.random.Generator, max_elements: int
    ) -> None:
        self.spec, self.standard, self.rng, self.max_elements = spec, standard, rng, max_elements
        self.parameters = {parameter.name: parameter for parameter in spec.parameters()}
        self.arguments: dict[str, Any] = dict.fromkeys(self.parameters)
        #: What the case lists besides the parameters.
        self.extras: dict[str, Any] = {}
        self.uncompared: set[str] = set()
        self.repairs: list[str] = []
        #: Not 0 if the call must be refused.
        self.status = 0

    def bind(self, name: str, value: object) -> None:
        self.arguments[name] = argument_for(self.parameters[name], value)
        if self.parameters[name].kind is kinds.SCALAR and self.optional(name):
            self.arguments[name] = self.drawn(name)

    def name_of(self, *spellings: str) -> str | None:
        """The one of these names that this version of the API has."""
        return next((name for name in spellings if name in self.parameters), None)

    def optional(self, name: str | None) -> Outline | None:
        found = self.arguments.get(name or "")
        return found if isinstance(found, Outline) else None

    def tensor(self, name: str, least_rank: int = 0) -> Outline:
        if not (found := self.optional(name)):
            raise InvalidCase(f"{name} is null; expected a tensor")
        if len(found.shape) < least_rank:
            raise InvalidCase(f"{name} is {list(found.shape)}; expected rank {least_rank} or more")
        return found

    def dtype(self, name: str) -> DType:
        """The dtype that an attribute names, by its number if the API takes a plain integer."""
        value = self.arguments[name]
        if not isinstance(value, int) or DType(value) is DType.UNDEFINED:
            raise InvalidCase(f"{name} is {value}; expected a dtype")
        return DType(value)

    def repair(self, name: str, value: object, how: str) -> None:
        if self.arguments[name] != value:
            self.arguments[name] = value
            self.repairs.append(f"{name} {how}")

    def refill(self, name: str, fill: Fill, how: str) -> None:
        self.repair(name, replace(self.tensor(name), fill=fill), how)

    def drawn(self, name: str) -> Values:
        """The tensor's elements, for a rule that depends on them. They stay as they are."""
        tensor = self.tensor(name)
        tensor.require_drawable(name, self.max_elements)
        values = replace(tensor, strides=None, offset=0).values(self.rng)
        self.arguments[name] = Outline(
            tensor.dtype, tensor.shape, Fixed(values.codes), tensor.format
        )
        return values

    def redraw(self, name: str, numbers: ArrayLike, how: str) -> None:
        tensor = self.tensor(name)
        codes = Values.of(tensor.dtype, numbers).codes
        self.repair(name, Outline(tensor.dtype, codes.shape, Fixed(codes), tensor.format), how)

    def finish(self) -> Call:
        for name, value in self.arguments.items():
            listed = parameter_members(self.parameters[name], value)
            tensors = {member: each for member, each in listed if isinstance(each, Outline)}
            for member, tensor in tensors.items():
                tensor.require_drawable(member, self.max_elements)
            require_at_most(self.max_elements, name, sum(each.size for each in tensors.values()))
        arguments = list(map(self._with_data, self.arguments.values()))
        return Call(
            Origin.DRAWN,
            arguments,
            self.standard,
            status=self.status,
            repairs=self.repairs,
            uncompared=self.uncompared,
        )

    def _with_data(self, value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(self._with_data, value))
        return value.values(self.rng) if isinstance(value, Outline) else value


def generator_for(seed: int, file_name: str, case_name: str) -> np.random.Generator:
    """The same data wherever the file lies, and whichever other cases run."""
    names = (name.encode(errors="backslashreplace") for name in (file_name, case_name))
    return np.random.default_rng([seed, *map(crc32, names)])
