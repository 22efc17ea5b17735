"""The base of parameter structs. It checks each field's range; the chip would truncate it."""

import inspect
from enum import Enum
from typing import Annotated, Any, ClassVar

import numpy as np

from aclnn.asc.language.core.dtype import DataType
from aclnn.asc.language.core.scalar import NUMBERS, Scalar, require_dtype
from aclnn.asc.machine.diagnostics import bad_type, bad_value

Bit = Annotated[int, range(2)]
U6 = Annotated[int, range(64)]
U8 = Annotated[int, range(256)]
U12 = Annotated[int, range(4096)]
U15 = Annotated[int, range(2**15)]
U16 = Annotated[int, range(2**16)]
U32 = Annotated[int, range(2**32)]
U64 = Annotated[int, range(2**64)]
Positive8 = Annotated[int, range(1, 256)]
Positive15 = Annotated[int, range(1, 2**15)]
Corner = Annotated[int, range(-255, 2**15)]
NzStride = Annotated[int, range(1, 16385)]
UnitFlag = Annotated[int, (0, 2, 3)]
PadList = tuple[int, ...]


def in_range(name: str, value: Any, allowed: range | tuple[int, ...]) -> int:
    if type(value) is not int:
        if not isinstance(value, int | np.integer | np.bool_ | Scalar):
            raise bad_type(f"{name} must be an integer, not {type(value).__name__}")
        value = int(value)
    if value not in allowed:
        legal = f"{allowed[0]}..{allowed[-1]}" if isinstance(allowed, range) else allowed
        raise bad_value(f"{name} is {value}; it must be in {legal}")
    return int(value)


class Params:
    """Checks and normalizes each field, by its annotation, whenever it is assigned."""

    _rules: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        hints = inspect.get_annotations(cls).items()
        cls._rules = {name: getattr(hint, "__metadata__", [hint])[0] for name, hint in hints}

    def __setattr__(self, name: str, value: Any) -> None:
        rule = self._rules.get(name)
        if not (type(value) is int and type(rule) is range and value in rule):
            value = _checked(f"{type(self).__name__}.{name}", value, rule)
        self.__dict__[name] = value


def _checked(name: str, value: Any, rule: Any) -> Any:
    if rule is None:
        raise AttributeError(f"there is no field {name}")
    if isinstance(rule, range | tuple):
        return in_range(name, value, rule)
    if rule is bool:
        return bool(in_range(name, value, (0, 1)))
    if rule is float:
        if not isinstance(value, (Scalar, *NUMBERS)):
            raise bad_type(f"{name} must be a number, not {type(value).__name__}")
        return value  # Its own type matters to the instruction.
    if rule is DataType:
        require_dtype(value)
        return value
    if rule == PadList:
        if not isinstance(value, list | tuple) or len(value) != 4:
            raise bad_value(f"{name} must be (left, right, top, bottom), not {value!r}")
        return tuple(in_range(name, side, range(256)) for side in value)
    assert issubclass(rule, Enum)
    return value if type(value) is rule else rule(in_range(name, value, tuple(map(int, rule))))
