"""The two phases, and the one-call form, for any API by its name."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import prod
from typing import Any

import numpy as np

from aclnn.api.arguments import install_hooks
from aclnn.api.failures import check
from aclnn.api.outputs import new_bytes
from aclnn.api.streams import Stream, queue, stream_address
from aclnn.api.tensor import Tensor, TensorLike, is_tensor, require_tensor, view_of_tensor
from aclnn.api.views import View, memory_of
from executor import AclnnError, DType, Format, invalid
from executor.message import Call
from executor.parameters import Role
from executor.planner import plan_call
from executor.spec import SPECS
from executor.status import PARAM_INVALID, PARAM_NULLPTR, refusing_as
from executor.tensor import Shape, is_dense
from kernels_c import address_of, fastcall, ffi, lib, text_of

install_hooks()


class Executor:
    """What phase 1 returns: a plan and the tensors that it will run on. Print it to see the plan.

    Phase 2 uses it up, whether or not it succeeds, unless it was made repeatable.
    """

    def __init__(self, api: str, arguments: Sequence[object]) -> None:
        self.api = api
        self._plan = _plan(api, tuple(arguments))
        # A list, so that of two threads only one can take the arguments.
        self._unused = [_frozen(arguments)]
        self._repeatable = self._has_run = False
        self._before_rewrites: dict[int, Tensor] = {}
        self._found_shape: Shape | None = None
        self._apply_rewrites(arguments)

    def __str__(self) -> str:
        """Plans again, since most plans are never printed and keep no text."""
        message = bytes(ffi.buffer(self._plan.words, 8 * self._plan.length))
        return str(plan_call(Call.read(message))[0])

    def __repr__(self) -> str:
        return f"<aclnn.Executor of {self.api}>"

    @property
    def workspace_size(self) -> int:
        return int(self._plan.workspace_size)

    def set_repeatable(self) -> None:
        """Lets phase 2 run any number of times, as aclSetAclOpExecutorRepeatable does."""
        fastcall.check_repeatable(address_of(self._plan), self.api, self._arguments())
        self._repeatable = True

    def rebind(self, **tensors: TensorLike) -> None:
        """Points tensors, by parameter name, at other memory with the same dtype and layout.

        A tensor list is given whole.
        """
        arguments = list(self._arguments())
        with refusing_as(self.api):
            if not self._repeatable:
                raise invalid(
                    "only a repeatable executor can be rebound; call set_repeatable() first"
                )
            indices = {
                parameter.name: index
                for index, parameter in enumerate(SPECS[self.api].parameters())
                if parameter.role is not Role.ATTRIBUTE and arguments[index] is not None
            }
            for name, tensor in tensors.items():
                if name not in indices:
                    raise invalid(
                        f"this executor has no tensor {name}; it has {', '.join(indices)}"
                    )
                index = indices[name]
                if tensor is not arguments[index]:
                    planned = self._before_rewrites.get(index, arguments[index])
                    _require_same_layout(name, tensor, planned)
                arguments[index] = tensor
        self._apply_rewrites(arguments)
        self._unused = [_frozen(arguments)]

    def _arguments(self, take: bool = False) -> tuple[object, ...]:
        try:
            return self._unused.pop() if take else self._unused[0]
        except IndexError:
            message = (
                "this executor has been through phase 2, which uses it up; call phase 1 again, or "
                "call set_repeatable() right after phase 1"
            )
            raise AclnnError(PARAM_INVALID, message, self.api) from None

    def _apply_rewrites(self, arguments: Sequence[object]) -> None:
        for index in range(self._plan.rewrite_count):
            if self._plan.rewrites + index != lib.aclnn_rt_late_rewrite(self._plan):
                self._retag(self._plan.rewrites[index], arguments)

    def _apply_late_rewrite(self, late: Any, arguments: Sequence[object]) -> None:
        rewrite = ffi.new("aclnn_rewrite *", late[0])
        if lib.aclnn_rt_complete_rewrite(rewrite):
            self._found_shape = tuple(rewrite.shape[0 : rewrite.rank])
            self._retag(rewrite, arguments)

    def _retag(self, rewrite: Any, arguments: Sequence[object]) -> None:
        index = sum(each.member < 0 for each in self._plan.arguments[0 : rewrite.argument])
        tensor, storage_format = arguments[index], Format(rewrite.storage_format)
        if isinstance(tensor, Tensor):
            self._before_rewrites.setdefault(index, replace(tensor))
            vars(tensor).update(
                dtype=DType(rewrite.dtype),
                storage_format=storage_format,
                storage_shape=tuple(rewrite.storage_shape[0 : rewrite.storage_rank]),
                shape=tuple(rewrite.shape[0 : rewrite.rank]),
                strides=tuple(rewrite.strides[0 : rewrite.rank]),
            )
        elif storage_format.is_private:
            name = text_of(self._plan.arguments[rewrite.argument].name)
            message = f"{name} becomes {storage_format}, which only an aclnn.Tensor can record"
            raise AclnnError(PARAM_INVALID, message, self.api)


def get_workspace_size(api: str, *arguments: object) -> tuple[int, Executor]:
    """Phase 1 of the API named `api`: checks the arguments and plans, touching no data."""
    executor = Executor(api, arguments)
    if api in SPECS and SPECS[api].runs_in_phase_one:
        call(api, arguments)
        executor._has_run = True
    return executor.workspace_size, executor


def launch(
    api: str, workspace: Any, workspace_size: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Phase 2 of the API named `api`: runs at once, or is queued on `stream`."""
    with refusing_as(api):
        if not isinstance(executor, Executor):
            status = PARAM_NULLPTR if executor is None else PARAM_INVALID
            raise AclnnError(
                status, f"executor is {executor!r:.80}; expected what phase 1 returned"
            )
        if executor._has_run:
            return
        arguments = executor._arguments(take=not executor._repeatable)
        size = int(workspace_size) if isinstance(workspace_size, int | np.integer) else -1
        if not 0 <= size < 2**64:
            raise invalid(f"workspaceSize is {workspace_size!r:.80}; expected a number of bytes")
        memory = None if workspace is None else memory_of("workspace", workspace)
    check(lib.aclnn_rt_check_api(executor._plan, api.encode()))
    binding = (memory.address, memory.capacity, memory.read_only) if memory else (0, 0, False)
    given = address_of(executor._plan), executor.api, arguments, binding, size
    if late := lib.aclnn_rt_late_rewrite(executor._plan):
        if stream is not None:
            stream_address(api, stream)
            stream.synchronize()
        fastcall.run(*given, 0)
        executor._apply_late_rewrite(late, arguments)
    elif stream is None:
        fastcall.run(*given, 0)
    else:
        queue(api, stream, fastcall.run, given, memory)


def call(api: str, arguments: tuple[object, ...], stream: Stream | None = None) -> None:
    """Both phases at once, with a workspace of the runtime's own. No descriptor is retagged."""
    if stream is None:
        fastcall.call(api, arguments)
    else:
        queue(api, stream, fastcall.call, (api, arguments))


def call_and_cut(api: str, arguments: tuple[object, ...], out: Any, stream: Stream | None) -> Any:
    """`call` for an output whose shape depends on the data. Returns the result, within `out`."""
    view = require_tensor(api, "out", out)
    if not isinstance(out, Tensor) and not is_dense(view.shape, view.strides):
        message = f"out has strides {list(view.strides)}; expected a contiguous array"
        raise AclnnError(PARAM_INVALID, f"{message}, since the result is written densely", api)
    executor = Executor(api, arguments)
    size = executor.workspace_size
    launch(api, new_bytes(api, DType.UINT8, [size]), size, executor, stream)
    shape = executor._found_shape
    if shape is None or isinstance(out, Tensor):
        return out
    return out.reshape(-1)[: prod(shape)].reshape(shape)


def query(api: str, *arguments: object) -> list[int]:
    """The answer of a one-phase function."""
    plan = _plan(api, arguments)
    return [plan.answer[index] for index in range(plan.answer_length)]


def _plan(api: str, arguments: tuple[object, ...]) -> Any:
    return ffi.gc(
        ffi.cast("aclnn_plan *", fastcall.plan(api, arguments)), lib.aclnn_rt_plan_release
    )


def _frozen(arguments: Sequence[object]) -> tuple[object, ...]:
    """The caller may change a list between the phases."""
    return tuple([tuple(each) if isinstance(each, list) else each for each in arguments])


def _require_same_layout(name: str, tensor: TensorLike, planned: TensorLike) -> None:
    if not is_tensor(planned):
        if not isinstance(tensor, list | tuple) or len(tensor) != len(planned):
            raise invalid(f"{name} must be a list of {len(planned)} tensors, as in phase 1")
        for index, pair in enumerate(zip(tensor, planned, strict=True)):
            _require_same_layout(f"{name}[{index}]", *pair)
        return
    if not is_tensor(tensor):
        raise invalid(f"{name} is a {type(tensor).__name__}; expected a tensor")
    new, old = (_layout(view_of_tensor(name, each)) for each in (tensor, planned))
    if new != old:
        raise invalid(f"{name} is {new}, and the plan is for {old}; only the address can change")


def _layout(view: View) -> str:
    strides = [step if size > 1 else 0 for size, step in zip(view.shape, view.strides, strict=True)]
    blocks = f" {view.storage_format} {list(view.storage_shape)}" * view.storage_format.is_private
    return f"{view.dtype} {list(view.shape)} strides {strides} offset {view.offset}{blocks}"
