"""Target: the implementation under test."""

from collections.abc import Sequence
from typing import Protocol

from aclnn.conformance.trial import Trial
from aclnn.reference.values import Values
from executor import AclnnError


class Fault(Exception):
    """The implementation did something wrong."""


class Target(Protocol):
    def stands_for(self, soc: str) -> bool: ...

    def has(self, api: str, soc: str) -> bool: ...

    def run(self, trial: Trial, soc: str, phase_1_only: bool) -> Sequence[Values | None]:
        """The outputs. Raises AclnnError if phase 1 refuses, else Fault or StrayWrite."""

    def close(self) -> None: ...


class Runtime:
    """This package, in this process, on the chip that is selected."""

    def stands_for(self, soc: str) -> bool:
        return True

    def has(self, api: str, soc: str) -> bool:
        return True

    def run(self, trial: Trial, soc: str, phase_1_only: bool) -> Sequence[Values | None]:
        executor = trial.plan()
        try:
            return [] if phase_1_only else trial.run(executor)
        except AclnnError as error:
            raise Fault(f"phase 2 returned {error.status}: {error.message}") from None

    def close(self) -> None:
        pass
