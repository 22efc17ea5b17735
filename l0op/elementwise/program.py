"""The loop engine's programs: from formulas to the parameters that params/loop.h describes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from math import prod
from struct import Struct, pack
from typing import NamedTuple

from executor import DType, Tensor
from executor.tensor import Shape, dense_strides
from kernels_c import lib

_MOST_SOURCES: int = lib.LOOP_MAX_SOURCES
_INPUTS: int = lib.OPERATION_INPUTS
_CAST: int = lib.OPERATION_CAST
_HEADER = Struct("<3i4x")
_SOURCE = Struct("<ii16s")
_STEP = Struct(f"<ii{_INPUTS}i4x")


class Constant(NamedTuple):
    dtype: DType
    bytes: bytes


class Operation(NamedTuple):
    """A block function that kernels declare through operation.h."""

    number: int
    compute_type: DType
    result_type: DType


@dataclass(slots=True)
class Formula:
    """output = operation(*operands), which broadcast. With no operation it is a Cast or a copy."""

    operation: Operation | None
    operands: Sequence[Tensor | Constant]
    output: Tensor

    @property
    def size(self) -> int:
        """It brings at most this many sources, and three times as many steps."""
        return len(self.operands)

    @property
    def room(self) -> int:
        """4-bit elements are converted only where they lie dense, and blocks have no strides."""
        for tensor in (self.output, *self.operands):
            if isinstance(tensor, Tensor) and (
                tensor.dtype.bits == 4 or tensor.storage_format.is_private
            ):
                return 0
        return _MOST_SOURCES - self.size

    def compile(self, formulas: Sequence[Formula]) -> tuple[tuple[Tensor, ...], bytes]:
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
        shape, strides = self._axes(program.sources)
        parts = [
            _HEADER.pack(len(shape), len(sources), len(program.steps)),
            *map(_packed_source, sources),
            *program.steps,
            pack(f"<{len(shape) * (1 + len(strides))}q", *shape, *chain(*strides)),
        ]
        return tuple([each for each in sources if isinstance(each, Tensor)]), b"".join(parts)

    def _axes(self, sources: Sequence[Tensor | Constant]) -> tuple[Shape, list[Shape]]:
        x, y = sources[0], self.output
        if not self.operation and isinstance(x, Tensor) and _blocks(x) == _blocks(y) > 0:
            # A blocked tensor is copied as it is stored, padding and all.
            return (_blocks(y),), [(1,), (1,)]
        return y.shape, [_strides(view, y.shape) for view in (*sources, y)]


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
            inputs = [self._step(operation.number, operation.result_type, inputs)]
        values[formula.output.storage] = self._cast(inputs[0], formula.output.dtype)

    def _cast(self, value: int, dtype: DType) -> int:
        if self._dtypes[value] is dtype:
            return value
        if (value, dtype) not in self._values:
            self._values[value, dtype] = self._step(_CAST, dtype, [value])
        return self._values[value, dtype]

    def _step(self, operation: int, dtype: DType, inputs: list[int]) -> int:
        unused = inputs[:1] * (_INPUTS - len(inputs))
        self.steps.append(_STEP.pack(operation, dtype, *inputs, *unused))
        self._dtypes.append(dtype)
        return len(self._dtypes) - 1


def _blocks(tensor: Tensor) -> int:
    """The elements that it stores in blocks."""
    return prod(tensor.storage_shape) if tensor.storage_format.is_private else 0


def _packed_source(source: Tensor | Constant) -> bytes:
    if isinstance(source, Constant):
        return _SOURCE.pack(source.dtype, True, source.bytes)
    return _SOURCE.pack(source.dtype, False, b"")


def _strides(view: Tensor | Constant, shape: Shape) -> Shape:
    if isinstance(view, Constant):
        return (0,) * len(shape)
    # A blocked tensor's strides say nothing about its memory.
    strides = dense_strides(view.shape) if view.storage_format.is_private else view.strides
    if view.shape == shape:
        return strides
    spread = [stride * (size != 1) for size, stride in zip(view.shape, strides, strict=True)]
    return (*[0] * len(shape), *spread)[len(spread) :]
