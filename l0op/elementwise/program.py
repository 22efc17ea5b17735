"""The loop engine's programs: from formulas to the parameters that params/loop.h describes."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from struct import Struct, pack
from typing import NamedTuple

from executor import DType, Tensor
from executor.tensor import Shape, dense_strides
from kernels_c import lib

_HEADER = Struct("<3i4x")
_SOURCE = Struct("<ii16s")
_STEP = Struct(f"<{lib.OPERATION_NAME_BYTES}si{lib.OPERATION_INPUTS}i")


class Constant(NamedTuple):
    dtype: DType
    bytes: bytes


class Operation(NamedTuple):
    """A block function that kernels declare through operation.h."""

    name: bytes
    compute_type: DType
    result_type: DType


@dataclass(slots=True)
class Formula:
    """output = operation(*operands), which broadcast. With no operation it is a Cast or a copy."""

    operation: Operation | None
    operands: Sequence[Tensor | Constant]
    output: Tensor


def compile_pass(formulas: Sequence[Formula]) -> tuple[list[Tensor], bytes]:
    """The inputs and parameters of one pass that gives the last formula's output."""
    output = formulas[-1].output
    made = {formula.output.storage for formula in formulas[:-1]}
    sources = {
        operand: None
        for formula in formulas
        for operand in formula.operands
        if isinstance(operand, Constant) or operand.storage not in made
    }
    program = _Program(list(sources))
    for formula in formulas:
        program.add(formula)

    shape, strides = _axes(program.sources, output, formulas[-1].operation is None)
    words = [*shape, *(stride for each in strides for stride in each)]
    parts = [
        _HEADER.pack(len(shape), len(sources), len(program.steps)),
        *(
            _SOURCE.pack(source.dtype, True, source.bytes)
            if isinstance(source, Constant)
            else _SOURCE.pack(source.dtype, False, b"")
            for source in sources
        ),
        *program.steps,
        pack(f"<{len(words)}q", *words),
    ]
    return [source for source in sources if isinstance(source, Tensor)], b"".join(parts)


class _Program:
    """Numbers the values. A formula's result has its tensor's dtype, so every rounding stays."""

    def __init__(self, sources: list[Tensor | Constant]) -> None:
        self.sources = sources
        self.steps: list[bytes] = []
        self._dtypes = [source.dtype for source in sources]
        self._values: dict[object, int] = {source: index for index, source in enumerate(sources)}

    def add(self, formula: Formula) -> None:
        values, operation = self._values, formula.operation
        inputs = [
            values[
                operand if operand in values or isinstance(operand, Constant) else operand.storage
            ]
            for operand in formula.operands
        ]
        if operation:
            inputs = [self._cast(value, operation.compute_type) for value in inputs]
            inputs = [self._step(operation.name, operation.result_type, inputs)]
        values[formula.output.storage] = self._cast(inputs[0], formula.output.dtype)

    def _cast(self, value: int, dtype: DType) -> int:
        if self._dtypes[value] is dtype:
            return value
        if (value, dtype) not in self._values:
            self._values[value, dtype] = self._step(b"", dtype, [value])
        return self._values[value, dtype]

    def _step(self, name: bytes, dtype: DType, inputs: list[int]) -> int:
        unused = inputs[:1] * (lib.OPERATION_INPUTS - len(inputs))
        self.steps.append(_STEP.pack(name, dtype, *inputs, *unused))
        self._dtypes.append(dtype)
        return len(self._dtypes) - 1


def _axes(
    sources: Sequence[Tensor | Constant], output: Tensor, only_converts: bool
) -> tuple[Shape, list[Shape]]:
    first = sources[0]
    if only_converts and isinstance(first, Tensor) and is_blocked_like(first, output):
        return (prod(first.storage_shape),), [(1,), (1,)]
    return output.shape, [_strides(view, output.shape) for view in (*sources, output)]


def is_blocked_like(x: Tensor, y: Tensor) -> bool:
    """Whether both are blocked alike, so that x goes to y as it is stored, padding and all."""
    return x.storage_format.is_private and x.storage_format is y.storage_format


def _strides(view: Tensor | Constant, shape: Shape) -> Shape:
    if isinstance(view, Constant):
        return (0,) * len(shape)
    # A blocked tensor's strides say nothing about its memory.
    strides = dense_strides(view.shape) if view.storage_format.is_private else view.strides
    if view.shape == shape:
        return strides
    spread = [stride * (size != 1) for size, stride in zip(view.shape, strides, strict=True)]
    return (*[0] * len(shape), *spread)[len(spread) :]
