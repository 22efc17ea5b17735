"""Spec: the one definition of an API. Its fields are the C parameters, in order."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from ctypes import c_float
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache
from typing import Annotated, Any, ClassVar, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from executor.chips import Chip, DTypesByChip
from executor.dtypes import DType
from executor.op_executor import OpExecutor
from executor.status import PARAM_NULLPTR, AclnnError, invalid
from executor.tensor import Tensor
from kernels_c import lib


class Role(Enum):
    INPUT = "input"
    OUTPUT = "output"
    IN_PLACE = "in place"
    ATTRIBUTE = "attribute"

    @property
    def is_written(self) -> bool:
        return self in (Role.OUTPUT, Role.IN_PLACE)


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


def reads(dtypes: DTypesByChip, name: str = "", c_type: str = "const aclTensor*") -> Parameter:
    return Parameter(Role.INPUT, c_type, dtypes, name)


def writes(dtypes: DTypesByChip, name: str = "", c_type: str = "aclTensor*") -> Parameter:
    return Parameter(Role.OUTPUT, c_type, dtypes, name)


def updates(dtypes: DTypesByChip, name: str = "", c_type: str = "aclTensor*") -> Parameter:
    return Parameter(Role.IN_PLACE, c_type, dtypes, name)


def attribute(c_type: str, name: str = "") -> Parameter:
    """Also refines a type below: `Annotated[DataType, attribute("int64_t")]`."""
    return Parameter(Role.ATTRIBUTE, c_type, None, name)


def _to_dtype(value: object) -> object:
    if isinstance(value, str):
        return DType.named(value)
    return DType(value) if type(value) is int else value


Bool = Annotated[bool, attribute("bool")]
Int32 = Annotated[int, Field(ge=-(2**31), lt=2**31), attribute("int32_t")]
Int64 = Annotated[int, attribute("int64_t")]
Float = Annotated[float, AfterValidator(lambda value: c_float(value).value), attribute("float")]
Text = Annotated[str | None, attribute("const char*")]
IntArray = Annotated[tuple[int, ...], attribute("const aclIntArray*")]
#: A float pointer and its count, as the bytes of the floats.
FloatArray = Annotated[bytes | None, attribute("const float*")]
DataType = Annotated[DType, BeforeValidator(_to_dtype), attribute("aclDataType")]

SPECS: dict[str, type[Spec]] = {}


class Spec(BaseModel):
    """Subclass it with an `api` name, and the API exists.

    Null and mistyped arguments are refused for you; then `check` and `plan` run.
    """

    model_config = ConfigDict(strict=True, frozen=True, defer_build=True)

    api: ClassVar[str]
    #: The file under aclnnop/ that declares the API to C; None for one that only Python calls.
    header: ClassVar[str | None] = None
    #: The chips that have the API. Others refuse it with 161002, after the null checks.
    chips: ClassVar[Collection[Chip]] = tuple(Chip)
    #: Whether the API understands layouts such as FRACTAL_NZ. If not, meeting one is a warning.
    takes_blocked_formats: ClassVar[bool] = False
    #: What a required argument that is null gives.
    null_status: ClassVar[int] = PARAM_NULLPTR

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "api" in vars(cls):
            if cls.api in SPECS:
                lib.aclnn_rt_cache_clear()
            SPECS[cls.api] = cls

    @classmethod
    def before_null_checks(cls, chip: Chip) -> None:
        """For the few refusals that the chip gives before it looks at any argument."""

    def check(self, chip: Chip) -> None:
        """Raises the chip's refusals, in the chip's order."""

    def plan(self, executor: OpExecutor) -> None:
        """Calls L0 ops. For empty tensors it returns without any."""
        raise NotImplementedError(f"{type(self).__name__} has no plan method")

    @classmethod
    def parameters(cls) -> Sequence[Parameter]:
        return _parameters(cls)

    @classmethod
    def bind(cls, arguments: Sequence[object]) -> Spec:
        parameters = cls.parameters()
        if len(arguments) != len(parameters):
            names = ", ".join(parameter.name for parameter in parameters)
            raise invalid(f"got {len(arguments)} arguments; expected {len(parameters)}: {names}")
        given = {}
        for parameter, value in zip(parameters, arguments, strict=True):
            if value is None and not parameter.optional:
                expected = _expectation(parameter)
                raise AclnnError(cls.null_status, f"{parameter.name} is null; expected {expected}")
            named = replace(value, name=parameter.name) if isinstance(value, Tensor) else value
            given[parameter.field] = named
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            field = error.errors()[0]["loc"][0]
        wrong = next(parameter for parameter in parameters if parameter.field == field)
        found = "a tensor" if isinstance(given[wrong.field], Tensor) else repr(given[wrong.field])
        raise invalid(f"{wrong.name} is {found:.80}; expected {_expectation(wrong)}")


class Query(Spec):
    """A one-phase function that only computes numbers, such as a size."""

    def answer(self, chip: Chip) -> Sequence[int]:
        raise NotImplementedError(f"{type(self).__name__} has no answer method")

    def plan(self, executor: OpExecutor) -> None:
        executor.answer = self.answer(executor.chip)


@cache
def _parameters(spec: type[Spec]) -> Sequence[Parameter]:
    parameters = []
    for field, info in spec.model_fields.items():
        declared = [item for item in info.metadata if isinstance(item, Parameter)]
        if not declared:
            raise TypeError(f"{spec.__name__}.{field} needs reads(), writes() or attribute()")
        optional = type(None) in get_args(info.annotation)
        python_type = get_args(info.annotation)[0] if optional else info.annotation
        name = declared[-1].name or to_camel(field)
        parameters.append(
            replace(
                declared[-1], name=name, field=field, optional=optional, python_type=python_type
            )
        )
    return parameters


def _expectation(parameter: Parameter) -> str:
    expectations: dict[object, str] = {
        Tensor: "a tensor",
        DType: "a dtype, such as ACL_INT8",
        bool: "True or False",
        int: f"an integer that fits {parameter.c_type}",
        float: "a number",
        str: "a string",
        tuple[int, ...]: "a sequence of integers",
    }
    return expectations.get(parameter.python_type, parameter.c_type)
