"""Gives traces to the runtime as APIs, so that they share its plan cache, checks and streams."""

from __future__ import annotations

import threading
from functools import cache
from itertools import count
from typing import Annotated, Any
from weakref import WeakValueDictionary

from pydantic import create_model

import l0op
from aclnn.tile.trace import CHIPS, Trace, refusing_as
from executor import Int64, OpExecutor, Spec, Tensor, checks, invalid, reads, writes
from executor.spec import SPECS
from kernels_c import lib

_traces: WeakValueDictionary[int, Trace] = WeakValueDictionary()
_registering = threading.Lock()


class _Replay(Spec):
    """Its fields are a trace's inputs, its outputs, and its number."""

    chips = CHIPS
    takes_blocked_formats = True

    def plan(self, executor: OpExecutor) -> None:
        *tensors, number = (value for _, value in self)
        trace = _traces[number]
        inputs, outputs = tensors[: len(trace.inputs)], tensors[len(trace.inputs) :]
        with refusing_as(self.api):
            for result, out in zip(trace.replay(inputs, executor), outputs, strict=True):
                checks.require_dtype(out, [result.dtype])
                checks.require_shape(out, result.shape, "as the result")
                checks.require_plain_format(out)
                l0op.view_copy(result, out, executor)


def register(name: str, trace: Trace) -> str:
    """The API that runs `trace`, for as long as the caller keeps the trace alive."""
    inputs = tuple(each._descriptor.name for each in trace.inputs)
    if len(inputs) + len(trace.outputs) >= lib.MAX_PARAMETERS:
        raise invalid(
            f"there are {len(inputs)} inputs and {len(trace.outputs)} results; one call takes at "
            f"most {lib.MAX_PARAMETERS - 1} tensors, so split the function"
        )
    with _registering:
        _traces[trace.number] = trace
        return _api_for(name, inputs, len(trace.outputs))


@cache
def _api_for(name: str, inputs: tuple[str, ...], results: int) -> str:
    """One spec serves all the traces that have these tensors, whatever their shapes."""
    outputs = ["out"] if results == 1 else [f"out[{index}]" for index in range(results)]
    parameters = [reads({}, each) for each in inputs] + [writes({}, each) for each in outputs]
    fields: dict[str, Any] = {
        f"tensor{index}": (Annotated[Tensor, parameter], ...)
        for index, parameter in enumerate(parameters)
    }
    spec = create_model("Replay", __base__=_Replay, **fields, trace=(Int64, ...))
    candidates = (name if serial == 1 else f"{name}#{serial}" for serial in count(1))
    spec.api = next(api for api in candidates if api not in SPECS)
    SPECS.define(spec.api, spec)
    return spec.api
