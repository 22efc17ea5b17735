"""Trial: one call through both phases, watched for writes that it should not make."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy

from aclnn.api.calls import Executor, launch
from aclnn.conformance.placement import Layout, Placed
from aclnn.reference.values import Values
from executor import DType, Spec
from executor.parameters import Role


class StrayWrite(Exception):
    """The call changed memory that is not its output."""


class Trial:
    def __init__(
        self, spec: type[Spec], arguments: Sequence[object], layout: Layout = Layout.DENSE
    ) -> None:
        self.spec = spec
        self.arguments = [
            Placed(value, layout, parameter.role is Role.OUTPUT)
            if isinstance(value, Values)
            else value
            for parameter, value in zip(spec.parameters(), arguments, strict=True)
        ]

    def plan(self) -> Executor:
        given = [each.tensor if isinstance(each, Placed) else each for each in self.arguments]
        return Executor(self.spec.api, given)

    def check(self) -> None:
        """Raises what phase 1 would, but leaves the descriptors as they are."""
        given = [copy(each.tensor) if isinstance(each, Placed) else each for each in self.arguments]
        Executor(self.spec.api, given)

    def run(self, executor: Executor | None = None) -> list[Values | None]:
        """The values of each output parameter; None for one that is null."""
        executor = executor or self.plan()
        size = executor.workspace_size
        workspace = Placed(Values.blank(DType.UINT8, [size]), Layout.DENSE, is_output=True)
        launch(self.spec.api, workspace.storage, size, executor)
        if workspace.has_stray_writes():
            raise StrayWrite("bytes beside the workspace were written")
        return self.outputs()

    def outputs(self) -> list[Values | None]:
        results = []
        for parameter, placed in zip(self.spec.parameters(), self.arguments, strict=True):
            if parameter.role.is_written:
                if isinstance(placed, Placed) and placed.has_stray_writes():
                    raise StrayWrite(f"bytes outside {parameter.name} were written")
                results.append(placed.read() if isinstance(placed, Placed) else None)
            elif isinstance(placed, Placed) and not placed.is_untouched():
                raise StrayWrite(f"the input {parameter.name} was written")
        return results

    def wrote_nothing(self) -> bool:
        return all(each.is_untouched() for each in self.arguments if isinstance(each, Placed))
