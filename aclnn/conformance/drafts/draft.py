"""Draft: a call as a file lists it, bound to its spec. It holds no data until it is finished."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from math import isfinite, prod
from zlib import crc32

import numpy as np

from aclnn.conformance.case import Call, InvalidCase, Origin, Reason, Skip, require_at_most
from aclnn.conformance.drafts.fills import Fill, PackedInt4
from aclnn.conformance.judging.standards import Standard
from aclnn.conformance.placement import Stored, Strided
from aclnn.reference import fractal_nz
from aclnn.reference.formats import Array
from aclnn.reference.values import Values
from executor import DType, Format, Spec
from executor.parameters import Parameter, Role
from executor.tensor import Shape, is_dense, reach

_DRAWABLE_BITS = (4, 8, 16, 32, 64)
_UNDRAWABLE = (DType.STRING, DType.COMPLEX32, DType.COMPLEX64)


@dataclass(frozen=True)
class Outline:
    """A tensor without its elements. One with no `fill` is blank, as an output is."""

    dtype: DType
    shape: Shape
    fill: Fill | None = None
    format: Format = Format.ND
    strides: Shape | None = None
    offset: int = 0
    storage_shape: Shape | None = None

    @property
    def is_view(self) -> bool:
        is_strided = self.strides is not None and not is_dense(self.shape, self.strides)
        return is_strided or self.offset > 0

    @property
    def size(self) -> int:
        """The elements to draw or to hold. A size of 0 counts as 1: the others still cost."""
        shapes = [self.shape, self.storage_shape or ()]
        if self.format.is_nz and len(self.shape) > 1 and not self.storage_shape:
            width = fractal_nz.block_width(self.dtype, self.format)
            shapes.append(fractal_nz.blocked_shape(self.shape, width))
        sizes = [prod(max(size, 1) for size in shape) for shape in shapes]
        if self.strides:
            sizes += [self.offset + reach(self.shape, self.strides)[1], *map(abs, self.strides)]
        return max(sizes) * (8 if isinstance(self.fill, PackedInt4) else 1)

    def values(self, rng: np.random.Generator) -> Values:
        if self.is_view and not self.format.is_private:
            return self._view(rng)
        values = Values(self.dtype, self._codes(rng, self.shape), self.format)
        if self.is_view and self.strides:
            return Strided(self.dtype, values.codes, self.format, self.strides)
        if self.format.is_private and self.storage_shape:
            return Stored.within(self.storage_shape, values)
        return values

    def _codes(self, rng: np.random.Generator, shape: Shape) -> Array:
        if not self.fill:
            return Values.blank(self.dtype, shape).codes
        return np.asarray(self.fill(rng, self.dtype, shape))

    def _view(self, rng: np.random.Generator) -> Strided:
        """Draws the storage, so that elements which share an address agree."""
        strides = self.strides or ()
        low, high = reach(self.shape, strides)
        storage = np.ascontiguousarray(self._codes(rng, (high - low,)))
        steps = [stride * storage.itemsize for stride in strides]
        codes = np.ndarray(self.shape, storage.dtype, storage, -low * storage.itemsize, steps)
        return Strided(self.dtype, codes, self.format, strides, self.offset + low)


@dataclass(frozen=True)
class Unbindable:
    """An argument of a kind that none of our APIs takes, such as a tensor list."""

    kind: str


class Draft:
    """Its arguments go by their C names. The repairs that it has had are kept, to be reported."""

    def __init__(self, spec: type[Spec], standard: Standard) -> None:
        self.spec, self.standard = spec, standard
        self.parameters = {parameter.name: parameter for parameter in spec.parameters()}
        self.arguments: dict[str, object] = dict.fromkeys(self.parameters)
        self.repairs: list[str] = []

    def bind(self, name: str, value: object) -> None:
        parameter = self.parameters[name]
        if isinstance(value, Unbindable):
            raise InvalidCase(f"{name} is {value.kind}; {self.spec.api} takes {parameter.c_type}")
        if value is not None and isinstance(value, Outline) == (parameter.role is Role.ATTRIBUTE):
            found = "a tensor" if isinstance(value, Outline) else f"{value!r:.60}"
            raise InvalidCase(f"{name} is {found}; {self.spec.api} takes {parameter.c_type}")
        is_attribute = parameter.role is Role.ATTRIBUTE and value is not None
        self.arguments[name] = _attribute(parameter, value) if is_attribute else value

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

    def finish(self, rng: np.random.Generator, max_elements: int) -> Call:
        tensors = {name: found for name in self.arguments if (found := self.optional(name))}
        for name, tensor in tensors.items():
            if tensor.dtype.bits not in _DRAWABLE_BITS or tensor.dtype in _UNDRAWABLE:
                raise Skip(Reason.UNSUPPORTED_MODE, f"{name} is {tensor.dtype}")
            require_at_most(max_elements, name, tensor.size)
        drawn = {name: tensor.values(rng) for name, tensor in tensors.items()}
        arguments = list({**self.arguments, **drawn}.values())
        return Call(Origin.DRAWN, arguments, self.standard, repairs=self.repairs)


def generator_for(seed: int, file_name: str, case_name: str) -> np.random.Generator:
    """The same data wherever the file lies, and whichever other cases run."""
    names = (name.encode(errors="backslashreplace") for name in (file_name, case_name))
    return np.random.default_rng([seed, *map(crc32, names)])


def dtype_named(name: object) -> DType | None:
    text = str(name).strip().lower()
    text = re.sub(r"^(?:fp|f)(16|32|64)$", r"float\1", text)
    text = re.sub(r"^c(32|64|128)$", r"complex\1", text)
    dtype = DType.named(text)
    return None if dtype is DType.UNDEFINED else dtype


def _attribute(parameter: Parameter, value: object) -> object:
    """The prototype decides the type: a file may give a bool as 1, or a float as 2."""
    wanted = parameter.python_type
    if wanted is not str and isinstance(value, str):
        with suppress(ValueError):
            value = float(value)
    if wanted is bool and isinstance(value, int | float):
        return bool(value)
    if wanted is float and isinstance(value, int | float) and not 2**1000 < abs(value) < np.inf:
        return float(value)
    if wanted in (int, DType) and (whole := _whole(value)) is not None:
        return DType(whole) if wanted is DType else whole
    if wanted in (int, DType) and isinstance(value, str) and dtype_named(value) is not None:
        return dtype_named(value)
    if wanted is str and isinstance(value, str) and value.isprintable():
        return value
    if wanted == tuple[int, ...] and isinstance(value, list | tuple):
        wholes = tuple(map(_whole, value))
        if None not in wholes:
            return wholes
    raise InvalidCase(f"{parameter.name} is {value!r:.60}; expected {parameter.c_type}")


def _whole(value: object) -> int | None:
    if isinstance(value, float) and isfinite(value) and value.is_integer():
        value = int(value)
    return int(value) if isinstance(value, int) and -(2**63) <= value < 2**63 else None
