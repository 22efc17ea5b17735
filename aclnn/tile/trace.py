"""Records the L0 ops that a function calls, so that any number of plans can replay them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, NoReturn

import l0op.tile
from aclnn.api.tensor import Tensor as UserTensor, TensorLike, view_of_tensor
from aclnn.api.views import is_array
from executor import AclnnError, Chip, DType, Format, OpExecutor, Tensor, invalid, status
from executor.checks import one_of
from executor.status import INNER_NULLPTR, PARAM_INVALID
from executor.tensor import Shape, Storage, dense_strides

CHIPS = (Chip.A950, Chip.A2)

#: An L0 op: it takes the executor last, and returns a tensor or a tuple of them.
Op = Callable[..., Any]

active_trace: ContextVar[Trace | None] = ContextVar("active_trace", default=None)
_numbers = count()


def is_tensor(value: object) -> bool:
    return isinstance(value, UserTensor) or is_array(value)


@dataclass(frozen=True, eq=False)
class Traced:
    """What stands for a tensor inside a jit function: a dtype and a shape, and no elements."""

    _trace_number: int
    _descriptor: Tensor

    # Makes `array * traced` come to __rmul__.
    __array_ufunc__ = None

    @property
    def dtype(self) -> DType:
        return self._descriptor.dtype

    @property
    def shape(self) -> Shape:
        return self._descriptor.shape

    @property
    def ndim(self) -> int:
        return self._descriptor.rank

    def __repr__(self) -> str:
        return f"<traced {self._descriptor}>"

    def __mul__(self, other: object) -> Any:
        return _trace_of(self).apply("tile.mul", l0op.tile.mul, (self, other))

    __rmul__ = __mul__

    def __abs__(self) -> Any:
        return _trace_of(self).apply("tile.abs", l0op.tile.absolute, (self,))

    def __bool__(self, *_: object, **__: object) -> NoReturn:
        message = f"{self!r} has no elements yet; only tile primitives can use it"
        raise AclnnError(PARAM_INVALID, message, "tile.jit")

    __array__ = __float__ = __bool__


def _trace_of(value: Traced) -> Trace:
    trace = active_trace.get()
    if trace is None or trace.number != value._trace_number:
        message = f"{value!r} is used outside the jit call that made it; return it instead"
        raise AclnnError(PARAM_INVALID, message, "tile.jit")
    return trace


@dataclass(frozen=True)
class _Step:
    op: Op
    arguments: Sequence[object]
    results: Sequence[Traced]


@dataclass(eq=False)
class Trace:
    """It does not depend on strides: each plan gets those from its own arguments."""

    chip: Chip
    number: int = field(default_factory=lambda: next(_numbers))
    inputs: list[Traced] = field(default_factory=list)
    #: The last inputs: tensors that the function took from outside its arguments.
    captured: list[TensorLike] = field(default_factory=list)
    outputs: Sequence[Traced] = ()
    steps: list[_Step] = field(default_factory=list)

    def add_input(self, name: str, tensor: TensorLike) -> Traced:
        view = view_of_tensor(name, tensor)
        shape, format = view.shape, view.storage_format
        layout = (view.strides, 0, format, format, view.storage_shape)
        if not format.is_private:
            layout = (dense_strides(shape), 0, Format.ND, Format.ND, shape)
        descriptor = Tensor(name, view.dtype, shape, *layout, Storage(len(self.inputs)))
        self.inputs.append(Traced(self.number, descriptor))
        return self.inputs[-1]

    def admit(self, value: object) -> object:
        """A tensor as this trace's own stand-in; anything else as it is."""
        if isinstance(value, Traced):
            _trace_of(value)
        if not is_tensor(value):
            return value
        for age, known in enumerate(reversed(self.captured), 1):
            if known is value:
                return self.inputs[-age]
        traced = self.add_input(f"captured{len(self.captured)}", value)
        self.captured.append(value)
        return traced

    def apply(self, api: str, op: Op, arguments: Sequence[object]) -> Any:
        """Checks one call on a launcher list of its own, so that a refusal points at its line."""
        with refusing_as(api):
            given = [self.admit(value) for value in arguments]
            descriptors = [v._descriptor if isinstance(v, Traced) else v for v in given]
            made = _try_out(op, descriptors, self.chip)
        results = [
            Traced(self.number, replace(tensor, name=f"the result of {api}"))
            for tensor in as_tuple(made)
        ]
        self.steps.append(_Step(op, given, results))
        return tuple(results) if isinstance(made, tuple) else results[0]

    def replay(self, inputs: Sequence[Tensor], executor: OpExecutor) -> list[Tensor]:
        tensors = dict(zip(self.inputs, inputs, strict=True))
        for step in self.steps:
            given = [tensors[v] if isinstance(v, Traced) else v for v in step.arguments]
            tensors.update(zip(step.results, as_tuple(step.op(*given, executor)), strict=True))
        return [tensors[output] for output in self.outputs]


def as_tuple(result: Any) -> tuple[Any, ...]:
    return tuple(result) if isinstance(result, tuple | list) else (result,)


def _try_out(op: Op, arguments: Sequence[object], chip: Chip) -> Any:
    try:
        if chip not in CHIPS:
            raise invalid(f"{chip} has no tile layer")
        return op(*arguments, OpExecutor(chip))
    except AclnnError as refusal:
        accepting = [other for other in CHIPS if _accepts(op, arguments, other)]
        if not accepting:
            raise
        hint = f". The chip is {chip}; {one_of(accepting)} would accept this call (see ACLNN_SOC)"
        raise AclnnError(refusal.status, refusal.message + hint) from None


def _accepts(op: Op, arguments: Sequence[object], chip: Chip) -> bool:
    try:
        op(*arguments, OpExecutor(chip))
    except AclnnError:
        return False
    return True


class refusing_as(status.refusing_as):
    """The tile layer has one status for a refusal, whichever L0 op makes it."""

    def status_for(self, given: int) -> int:
        return PARAM_INVALID if given == INNER_NULLPTR else given
