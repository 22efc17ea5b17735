"""Trial: one call through both phases, watched for writes that it should not make."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import copy

from aclnn.api.calls import Executor, launch
from aclnn.api.dtypes import numpy_dtype
from aclnn.conformance.placement import Layout, Placed
from aclnn.reference.values import Values
from executor import DType, Spec, kinds
from executor.parameters import Parameter, Role


class StrayWrite(Exception):
    """The call changed memory that is not its output."""


class Trial:
    """Its `arguments` have each tensor placed in memory, those of a list too."""

    def __init__(
        self, spec: type[Spec], arguments: Sequence[object], layout: Layout = Layout.DENSE
    ) -> None:
        self.spec = spec
        self.arguments = [
            _placed(parameter, value, layout)
            for parameter, value in zip(spec.parameters(), arguments, strict=True)
        ]

    def plan(self) -> Executor:
        given = [_passed(each, lambda placed: placed.tensor) for each in self.arguments]
        return Executor(self.spec.api, given)

    def check(self) -> None:
        """Raises what phase 1 would, but leaves the descriptors as they are."""
        given = [_passed(each, lambda placed: copy(placed.tensor)) for each in self.arguments]
        Executor(self.spec.api, given)

    def run(self, executor: Executor | None = None) -> list[Values | None]:
        """The values of each output parameter; None for one that is null."""
        executor = executor or self.plan()
        if not (size := executor.workspace_size):
            launch(self.spec.api, None, 0, executor)
            return self.outputs()
        workspace = Placed(Values.blank(DType.UINT8, [size]), Layout.DENSE, is_output=True)
        launch(self.spec.api, workspace.storage, size, executor)
        if workspace.has_stray_writes():
            raise StrayWrite("bytes beside the workspace were written")
        return self.outputs()

    def tensors(self) -> Iterator[tuple[Parameter, str, Placed | None]]:
        """Each tensor with its name; a list gives its members."""
        for parameter, given in zip(self.spec.parameters(), self.arguments, strict=True):
            for name, each in parameter_members(parameter, given):
                yield parameter, name, each if isinstance(each, Placed) else None

    def outputs(self) -> list[Values | None]:
        results = []
        for parameter, name, placed in self.tensors():
            if parameter.role.is_written:
                if placed and placed.has_stray_writes():
                    raise StrayWrite(f"bytes outside {name} were written")
                results.append(placed.read() if placed else None)
            elif placed and not placed.is_untouched():
                raise StrayWrite(f"the input {name} was written")
        return results

    def wrote_nothing(self) -> bool:
        return all(placed.is_untouched() for _, _, placed in self.tensors() if placed)


def parameter_members(parameter: Parameter, value: object) -> list[tuple[str, object]]:
    if parameter.kind is kinds.TENSOR_LIST and isinstance(value, list | tuple):
        return [(f"{parameter.name}[{index}]", each) for index, each in enumerate(value)]
    return [(parameter.name, value)]


def numpy_scalar(scalar: Values) -> object:
    """An aclScalar, as a Python caller passes it."""
    return scalar.codes.view(numpy_dtype(scalar.dtype) or scalar.codes.dtype)[()]


def _placed(parameter: Parameter, value: object, layout: Layout) -> object:
    if parameter.kind is kinds.TENSOR_LIST and isinstance(value, list | tuple):
        return [_placed(parameter, each, layout) for each in value]
    if isinstance(value, Values) and parameter.kind is not kinds.SCALAR:
        return Placed(value, layout, parameter.role is Role.OUTPUT)
    return value


def _passed(value: object, tensor_of: Callable[[Placed], object]) -> object:
    if isinstance(value, list):
        return [_passed(each, tensor_of) for each in value]
    if isinstance(value, Values):
        return numpy_scalar(value)
    return tensor_of(value) if isinstance(value, Placed) else value
