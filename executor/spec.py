"""Spec: the one definition of an API. Its fields are the C parameters, in order."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, ClassVar, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from executor.chips import Chip
from executor.dtypes import DType, Format
from executor.kinds import TENSOR_LIST
from executor.op_executor import OpExecutor
from executor.parameters import Parameter, parameter_of
from executor.registry import Registry
from executor.status import PARAM_INVALID, PARAM_NULLPTR, AclnnError, invalid
from executor.tensor import Shape, Tensor

SPECS: Registry[type[Spec]] = Registry()


class Output(NamedTuple):
    """A dense tensor for an API to write. A blocked format needs `storage_shape`."""

    dtype: DType
    shape: Shape
    format: Format = Format.ND
    storage_shape: Shape | None = None


class Spec(BaseModel):
    """Subclass it with an `api` name, and the API exists.

    Null and mistyped arguments are refused for you; then `check` and `plan` run.
    """

    model_config = ConfigDict(strict=True, frozen=True, defer_build=True)

    api: ClassVar[str]
    #: The file under aclnnop/ that declares the API to C; None for one that only Python calls.
    header: ClassVar[str | None] = None
    #: The chips that have the API. Others refuse it with `absent_status`, after the null checks.
    chips: ClassVar[Collection[Chip]] = tuple(Chip)
    absent_status: ClassVar[int] = PARAM_INVALID
    #: Whether the API understands layouts such as FRACTAL_NZ. If not, meeting one is a warning.
    takes_blocked_formats: ClassVar[bool] = False
    #: Whether it refuses ND, so that `aclnn.apply` must tag plain arrays NCL, NCHW or NCDHW.
    needs_format_tags: ClassVar[bool] = False
    #: Whether an output may be exactly an input. Any other overlap is misuse.
    allows_in_place: ClassVar[bool] = False
    #: Whether the shape of its one output depends on the data; see `OpExecutor.retag`.
    finds_shape: ClassVar[bool] = False
    #: Whether phase 1 does all the work, at once, and phase 2 none.
    runs_in_phase_one: ClassVar[bool] = False
    #: How many of its last integers are variables, which `check` and `plan` must not look at.
    variables: ClassVar[int] = 0
    #: What a required argument that is null gives.
    null_status: ClassVar[int] = PARAM_NULLPTR

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "api" in vars(cls):
            SPECS.define(cls.api, cls)

    @classmethod
    def before_null_checks(cls, chip: Chip) -> None:
        """For the few refusals that the chip gives before it looks at any argument."""

    def check(self, chip: Chip) -> None:
        """Raises the chip's refusals, in the chip's order."""

    def infer_outputs(self, chip: Chip) -> Sequence[Output | None]:
        """One entry for each `writes` parameter; None leaves an optional one null.

        It runs without `check`, and while the outputs are None. Raise `invalid(...)` for arguments
        that give no answer; any other refusal can wait for the call itself.
        """
        raise invalid("this API cannot infer its outputs; pass them as out=")

    def plan(self, executor: OpExecutor) -> None:
        """Calls L0 ops. For empty tensors it returns without any."""
        raise NotImplementedError(f"{type(self).__name__} has no plan method")

    @classmethod
    def parameters(cls) -> Sequence[Parameter]:
        return _parameters(cls)

    @classmethod
    def _arrange(cls, parameters: list[Parameter]) -> list[Parameter]:
        """Lets a family reorder or respell what its fields declare."""
        return parameters

    @classmethod
    def bind(cls, arguments: Sequence[object]) -> Spec:
        given = cls._fields_from(arguments)
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            field = error.errors()[0]["loc"][0]
        wrong = next(parameter for parameter in cls.parameters() if parameter.field == field)
        raise invalid(f"{wrong.name} is {_shown(given[field]):.80}; expected {wrong.expectation}")

    @classmethod
    def _fields_from(cls, arguments: Sequence[object]) -> dict[Any, object]:
        parameters = cls.parameters()
        if len(arguments) != len(parameters):
            names = ", ".join(parameter.name for parameter in parameters)
            raise invalid(f"got {len(arguments)} arguments; expected {len(parameters)}: {names}")
        given: dict[Any, object] = {}
        for parameter, value in zip(parameters, arguments, strict=True):
            if isinstance(value, Tensor):
                value = value.named(parameter.name)
            elif value is None:
                if not parameter.optional:
                    raise cls._null(parameter.name, parameter.expectation)
            elif parameter.kind is TENSOR_LIST and isinstance(value, list | tuple):
                value = tuple(cls._member(f"{parameter.name}[{i}]", x) for i, x in enumerate(value))
            else:
                value = parameter.kind.from_message(value)
            given[parameter.field] = value
        return given

    @classmethod
    def _member(cls, name: str, member: object) -> object:
        if member is None:
            raise cls._null(name, "a tensor")
        return member.named(name) if isinstance(member, Tensor) else member

    @classmethod
    def _null(cls, name: str, expectation: str) -> AclnnError:
        return AclnnError(cls.null_status, f"{name} is null; expected {expectation}")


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
        if not (parameter := parameter_of(field, info)):
            raise TypeError(f"{spec.__name__}.{field} needs reads(), writes() or attribute()")
        parameters.append(parameter)
    return spec._arrange(parameters)


def _shown(value: object) -> str:
    if isinstance(value, list):
        return "a list of tensors"
    return "a tensor" if isinstance(value, Tensor) else repr(value)
