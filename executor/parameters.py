"""How a spec's fields declare its C parameters."""

from __future__ import annotations

from collections.abc import Iterator
from ctypes import c_float
from dataclasses import dataclass, replace
from enum import Enum
from typing import Annotated, Any, get_args, get_origin

from pydantic import AfterValidator, BeforeValidator, Field
from pydantic.alias_generators import to_camel
from pydantic.fields import FieldInfo

from executor import kinds
from executor.chips import DTypesByChip
from executor.dtypes import DType


class Role(Enum):
    INPUT = "input"
    OUTPUT = "output"
    IN_PLACE = "in place"
    ATTRIBUTE = "attribute"

    @property
    def is_written(self) -> bool:
        return self is Role.OUTPUT or self is Role.IN_PLACE


@dataclass(frozen=True, eq=False)
class Parameter:
    """A C parameter. Unless `name` is given, it is the field's in camelCase."""

    role: Role
    c_type: str
    dtypes: DTypesByChip | None = None
    name: str = ""
    field: str = ""
    optional: bool = False
    python_type: object = None
    kind: kinds.Kind = kinds.OTHER

    @property
    def expectation(self) -> str:
        return self.kind.expectation.format(self.c_type)


def reads(
    dtypes: DTypesByChip | None = None, name: str = "", c_type: str = "const aclTensor*"
) -> Parameter:
    return Parameter(Role.INPUT, c_type, dtypes, name)


def writes(
    dtypes: DTypesByChip | None = None, name: str = "", c_type: str = "aclTensor*"
) -> Parameter:
    return Parameter(Role.OUTPUT, c_type, dtypes, name)


def updates(
    dtypes: DTypesByChip | None = None, name: str = "", c_type: str = "aclTensor*"
) -> Parameter:
    return Parameter(Role.IN_PLACE, c_type, dtypes, name)


def attribute(c_type: str, name: str = "") -> Parameter:
    """Also refines a type below: `Annotated[DataType, attribute("int64_t")]`."""
    return Parameter(Role.ATTRIBUTE, c_type, None, name)


def _unsigned(value: object) -> object:
    """A message's words are signed."""
    return value % 2**64 if type(value) is int else value


Bool = Annotated[bool, attribute("bool")]
Int8 = Annotated[int, Field(ge=-(2**7), lt=2**7), attribute("int8_t")]
Int32 = Annotated[int, Field(ge=-(2**31), lt=2**31), attribute("int32_t")]
Int = Annotated[Int32, attribute("int")]
Int64 = Annotated[int, attribute("int64_t")]
UInt64 = Annotated[int, BeforeValidator(_unsigned), attribute("uint64_t")]
Float = Annotated[float, AfterValidator(lambda value: c_float(value).value), attribute("float")]
Double = Annotated[float, attribute("double")]
Text = Annotated[str | None, attribute("const char*")]
DataType = Annotated[DType, attribute("aclDataType")]
IntArray = Annotated[tuple[int, ...], attribute("const aclIntArray*")]
BoolArray = Annotated[tuple[bool, ...], attribute("const aclBoolArray*")]
#: An aclFloatArray.
FloatList = Annotated[tuple[float, ...], attribute("const aclFloatArray*")]
#: A float pointer and its count, as the bytes of the floats.
FloatArray = Annotated[bytes | None, attribute("const float*")]


def parameter_of(field: str, info: FieldInfo) -> Parameter | None:
    """None if the field declares none."""
    members = get_args(info.annotation)
    optional = type(None) in members
    python_type: Any = members[0] if optional else info.annotation
    declared = list(_declarations(info.metadata))
    if get_origin(python_type) is Annotated:  # As in `IntArray | None`.
        python_type, *metadata = get_args(python_type)
        declared[:0] = _declarations(metadata)
    kind = kinds.KINDS.get(python_type, kinds.OTHER)
    if kind is kinds.SCALAR:
        declared.insert(0, attribute("const aclScalar*"))
    if not declared:
        return None
    last = declared[-1]
    is_list = kind is kinds.TENSOR_LIST
    return replace(
        last,
        c_type=last.c_type.replace("aclTensor*", "aclTensorList*") if is_list else last.c_type,
        name=last.name or to_camel(field),
        field=field,
        optional=optional,
        python_type=python_type,
        kind=kind,
    )


def _declarations(metadata: list[object]) -> Iterator[Parameter]:
    return (item for item in metadata if isinstance(item, Parameter))
