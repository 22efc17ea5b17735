"""A file's value as the argument of a parameter, whose kind decides how the value is read."""

from contextlib import suppress
from dataclasses import dataclass

from aclnn.conformance.case import InvalidCase
from aclnn.conformance.drafts.outline import Outline
from aclnn.reference.values import Values
from executor import DType, Scalar, kinds
from executor.parameters import Parameter


@dataclass(frozen=True)
class Unbindable:
    """An argument of a kind that none of our APIs takes, such as a list of scalars."""

    kind: str


def argument_for(parameter: Parameter, value: object) -> object:
    """The prototype decides the type: a file may give a bool as 1, or a float as 2."""
    if value is None:
        return None
    if parameter.kind is kinds.TENSOR:
        if isinstance(value, Outline):
            return value
    elif parameter.kind is kinds.TENSOR_LIST:
        if isinstance(value, list | tuple) and all(
            isinstance(each, Outline | None) for each in value
        ):
            return tuple(value)
    elif parameter.kind is kinds.SCALAR and isinstance(value, Values | Outline):
        if not value.shape:
            return value
    elif not isinstance(value, Outline | Unbindable):
        with suppress(ValueError, TypeError, OverflowError):
            read = parameter.kind.from_case(_plain(value))
            return Values.of(read.dtype, read.value) if isinstance(read, Scalar) else read
    raise InvalidCase(f"{parameter.name} is {_described(value)}; expected {parameter.c_type}")


def dtype_named(name: object) -> DType | None:
    dtype = DType.named(str(name).strip())
    return None if dtype is DType.UNDEFINED else dtype


def _described(value: object) -> str:
    if isinstance(value, Unbindable):
        return value.kind
    if isinstance(value, list | tuple) and any(isinstance(each, Outline) for each in value):
        return "a list of tensors"
    words = {Outline: "a tensor", Values: "a scalar"}
    return words.get(type(value)) or f"{value!r:.60}"


def _plain(value: object) -> object:
    """A file may list a scalar for a plain number."""
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return value.item() if isinstance(value, Values) else value
