"""OpParamCache: one operation for each distinct parameter."""

from __future__ import annotations

import threading

from aclnn.atb.operation import Operation
from aclnn.atb.params import ElewiseParam
from aclnn.atb.status import AtbError

_of_thread = threading.local()


class OpParamCache:
    """It never evicts. Shapes are not in the key, since each use runs setup again."""

    def __init__(self) -> None:
        self._operations: dict[str, Operation] = {}

    def __repr__(self) -> str:
        return f"<atb.OpParamCache of {len(self)} operations>"

    def __len__(self) -> int:
        return len(self._operations)

    @classmethod
    def get_instance(cls) -> OpParamCache:
        """This thread's cache: an operation remembers its last setup, so threads share none."""
        cache: OpParamCache = vars(_of_thread).setdefault("cache", cls())
        return cache

    def get_operation(self, param: ElewiseParam, name: str = Operation.name) -> Operation:
        # The text has every field, and unlike a float it equals itself when it is NaN.
        key = repr(param.model_dump() if isinstance(param, ElewiseParam) else param)
        if key not in self._operations:
            try:
                self._operations[key] = Operation(param)
            except AtbError as error:
                message = f"{name} CreateOperation failed! {error.message}"
                raise AtbError(error.status, message) from None
        return self._operations[key]
