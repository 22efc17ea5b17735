"""C structs that carry tiling data from the host into a kernel."""

from __future__ import annotations

import copy
import ctypes
from typing import Any, ClassVar

import numpy as np

from aclnn.asc.language.core.dtype import DataType, float16
from aclnn.asc.language.core.scalar import Scalar, convert, require_dtype
from aclnn.asc.machine.core import current

_REQUIRED: Any = object()


class BaseField:
    ctype: Any

    def __init__(self, default: Any, name: str | None) -> None:
        self.default = default
        self.name = name  # The member's name in generated C++, of which there is none here.

    def __set_name__(self, owner: type, attribute: str) -> None:
        self.attribute = attribute


class Field(BaseField):
    """A number. It reads as a Python number on the host, and as a runtime scalar in a kernel."""

    def __init__(
        self, dtype: DataType, default: Any = _REQUIRED, name: str | None = None, enum: Any = None
    ) -> None:
        require_dtype(dtype)
        if dtype is float16 or dtype.is_void():
            raise ValueError(f"a struct field cannot be {dtype}")
        super().__init__(default, name)
        self.dtype, self.enum = dtype, enum
        self.ctype = np.ctypeslib.as_ctypes_type(dtype.numpy)

    def __repr__(self) -> str:
        return f"Field({self.dtype})"

    def __get__(self, struct: Struct | None, owner: type) -> Any:
        if struct is None:
            return self
        value = vars(struct)[self.attribute]
        return value if current.core is None else Scalar(value, self.dtype)

    def __set__(self, struct: Struct, value: Any) -> None:
        vars(struct)[self.attribute] = convert(value, self.dtype)


class StructField(BaseField):
    """A struct held by value."""

    def __init__(
        self, struct_cls: type[Struct], default: Struct | None = None, name: str | None = None
    ) -> None:
        super().__init__(default, name)
        self.struct_cls = struct_cls
        self.ctype = struct_cls._ctype

    def __repr__(self) -> str:
        return f"StructField({self.struct_cls.__name__})"

    def __get__(self, struct: Struct | None, owner: type) -> Any:
        return self if struct is None else vars(struct)[self.attribute]

    def __set__(self, struct: Struct, value: Struct | None) -> None:
        if value is None:
            value = self.struct_cls()
        if not isinstance(value, self.struct_cls):
            raise TypeError(
                f"field {self.attribute} takes a {self.struct_cls.__name__}, "
                f"not {type(value).__name__}"
            )
        vars(struct)[self.attribute] = copy.deepcopy(value)


class Struct:
    _fields: ClassVar[dict[str, BaseField]] = {}
    _ctype: ClassVar[Any] = None

    def __init_subclass__(cls, pack: int = 8) -> None:
        own = {name: field for name, field in vars(cls).items() if isinstance(field, BaseField)}
        cls._fields = cls._fields | own
        members = [(name, field.ctype) for name, field in cls._fields.items()]
        layout = {"_pack_": pack, "_layout_": "ms", "_fields_": members}
        cls._ctype = type(cls.__name__, (ctypes.Structure,), layout)

    def __init__(self, **values: Any) -> None:
        for name, field in self._fields.items():
            if name not in values and field.default is _REQUIRED:
                raise RuntimeError(f"{type(self).__name__} needs a value for its field {name}")
        defaults = {name: field.default for name, field in self._fields.items()}
        for name, value in (defaults | values).items():
            setattr(self, name, value)

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in self._fields:
            raise RuntimeError(
                f"{type(self).__name__} has no field {name}; it has {', '.join(self._fields)}"
            )
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"

    def __deepcopy__(self, memo: dict[int, object]) -> Struct:
        """Every core gets a copy, and the general one takes half a millisecond for a tiling."""
        twin = object.__new__(type(self))
        for name, value in vars(self).items():
            vars(twin)[name] = copy.deepcopy(value, memo) if isinstance(value, Struct) else value
        return twin

    def pack(self) -> bytes:
        return bytes(self._to_c())

    def _to_c(self) -> Any:
        members = vars(self).items()
        return self._ctype(**{k: v._to_c() if isinstance(v, Struct) else v for k, v in members})
