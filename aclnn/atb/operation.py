"""The life cycle of an ATB operation. Setup is the executor's phase 1, and Execute its phase 2."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

import numpy as np

from aclnn.api.calls import Executor, launch
from aclnn.api.outputs import prepare_output
from aclnn.api.streams import Stream
from aclnn.api.tensor import TensorLike
from aclnn.api.views import View
from aclnn.atb.kinds import kind_of
from aclnn.atb.params import ElewiseParam
from aclnn.atb.status import AtbError, Status, invalid_param
from aclnn.atb.tensors import TensorDesc, describe, read_tensor, seen_as
from executor import AclnnError

_WORKSPACE_UNIT = 512


class Context:
    """Where operations run. It has no stream until it is given one."""

    def __init__(self) -> None:
        self._has_stream = False
        self._stream: Stream | None = None

    def __repr__(self) -> str:
        return (
            f"<atb.Context on {self._stream}>" if self._has_stream else "<atb.Context, no stream>"
        )

    def set_execute_stream(self, stream: Stream | None) -> None:
        """Execute queues on an `aclnn.Stream`; with None, it runs at once."""
        if stream is not None and not isinstance(stream, Stream):
            message = f"stream is {stream!r:.80}; expected an aclnn.Stream or None"
            raise AtbError(Status.ERROR_INVALID_PARAM, message, "Context")
        self._stream, self._has_stream = stream, True

    def get_execute_stream(self) -> Stream | None:
        return self._stream


@dataclass
class VariantPack:
    """An operation's tensors, all contiguous. An absent offset is an empty tensor, or None."""

    in_tensors: Sequence[TensorLike | None] = field(default_factory=list)
    out_tensors: Sequence[TensorLike] = field(default_factory=list)


@dataclass(frozen=True)
class _Setup:
    context: Context
    descs: list[TensorDesc]
    attributes: tuple[object, ...]
    workspace_size: int


class Operation:
    """Creating one is CreateOperation: later changes to `param` do not reach it."""

    name = "ElewiseOperation"

    def __init__(self, param: ElewiseParam) -> None:
        self._kind = kind_of(param)
        self._setup: _Setup | None = None

    def __repr__(self) -> str:
        return f"<atb.Operation {self.name}, {self.input_num} in, {self.output_num} out>"

    @property
    def input_num(self) -> int:
        return len(self._kind.inputs)

    @property
    def output_num(self) -> int:
        return len(self._kind.outputs)

    def infer_shape(self, in_descs: Sequence[TensorDesc]) -> list[TensorDesc]:
        _require_count(in_descs, self._kind.inputs, Status.ERROR_INVALID_IN_TENSOR_NUM)
        if not all(isinstance(desc, TensorDesc) for desc in in_descs):
            raise invalid_param("infer_shape takes a TensorDesc for each input; see TensorDesc.of")
        return self._kind.infer(in_descs)

    def setup(self, pack: VariantPack, context: Context) -> int:
        """Checks the tensors and plans for their shapes. Returns the size of the workspace."""
        self._setup = None
        if not isinstance(context, Context):
            raise invalid_param(f"context is {context!r:.80}; expected a Context")
        views = self._read(pack, Status.ERROR_INVALID_IN_TENSOR_NUM)
        descs, attributes = [*map(describe, views)], self._kind.attributes()
        self._kind.check_setup(descs[: self.input_num], descs[self.input_num :])
        needed = self._plan(views, descs, attributes).workspace_size
        size = -(-needed // _WORKSPACE_UNIT) * _WORKSPACE_UNIT
        self._setup = _Setup(context, descs, attributes, size)
        return size

    def execute(
        self, pack: VariantPack, workspace: Any, workspace_size: int, context: Context
    ) -> None:
        """Runs on the context's stream, with the memory of `pack` and the last setup's shapes."""
        setup = self._setup
        if setup is None:
            raise invalid_param("execute needs a successful setup first")
        if isinstance(context, Context) and not context._has_stream:
            raise invalid_param("the context has no stream; call set_execute_stream first")
        if context is not setup.context:
            raise invalid_param("the context is not the one that setup was given")
        if not isinstance(workspace_size, Integral) or workspace_size < setup.workspace_size:
            raise invalid_param(
                f"workspace_size is {workspace_size}, and setup asked for {setup.workspace_size}"
            )
        if workspace is None and setup.workspace_size:
            raise invalid_param(f"workspace is None, and setup asked for {setup.workspace_size}")
        views = self._read(pack, Status.ERROR_INVALID_PARAM)
        names = self._kind.inputs + self._kind.outputs
        for name, view, planned in zip(names, views, setup.descs, strict=True):
            if (size := describe(view).data_size) != planned.data_size:
                raise invalid_param(
                    f"{name} has {size} bytes, and had {planned.data_size} in setup; call it again"
                )
        executor = self._plan(views, setup.descs, setup.attributes)
        try:
            launch(executor.api, workspace, setup.workspace_size, executor, context._stream)
        except AclnnError as error:
            raise invalid_param(error.message) from None

    def run(self, pack: VariantPack) -> None:
        """Setup and Execute, at once and with a workspace of its own."""
        context = Context()
        context.set_execute_stream(None)
        size = self.setup(pack, context)
        self.execute(pack, np.empty(size, np.uint8) if size else None, size, context)

    def forward(self, tensors: Sequence[TensorLike | None]) -> list[Any]:
        """The whole life cycle. The outputs are new, and of the first input's kind."""
        _require_count(tensors, self._kind.inputs, Status.ERROR_INVALID_IN_TENSOR_NUM)
        descs = self.infer_shape([*map(describe, map(read_tensor, self._kind.inputs, tensors))])
        outputs = [
            prepare_output("atb", None, tensors[0], desc.dtype, desc.shape)[0] for desc in descs
        ]
        self.run(VariantPack(tensors, outputs))
        return outputs

    def _read(self, pack: VariantPack, miscounted: Status) -> list[View | None]:
        if not isinstance(pack, VariantPack):
            raise invalid_param(f"pack is a {type(pack).__name__}; expected a VariantPack")
        kind = self._kind
        _require_count(pack.in_tensors, kind.inputs, miscounted)
        _require_count(pack.out_tensors, kind.outputs, miscounted)
        return [
            *map(read_tensor, kind.inputs + kind.outputs, [*pack.in_tensors, *pack.out_tensors])
        ]

    def _plan(
        self, views: list[View | None], descs: list[TensorDesc], attributes: tuple[object, ...]
    ) -> Executor:
        try:
            return Executor(self._kind.api, (*map(seen_as, views, descs), *attributes))
        except AclnnError as error:
            raise invalid_param(error.message) from None


def _require_count(given: Sequence[object], names: Sequence[str], status: Status) -> None:
    # A bare tensor has a length too, and would be read as a list of its rows.
    if not isinstance(given, Sequence):
        raise invalid_param(f"got a {type(given).__name__}; expected a list: [{', '.join(names)}]")
    if len(given) != len(names):
        raise AtbError(status, f"got {len(given)} tensors for ({', '.join(names)})")
