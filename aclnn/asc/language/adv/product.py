"""One core's share of C = A * B + bias: where its parts lie, their sums, and how those leave.

The library's own traffic through L1 and L0 is not modelled. The checker sees its reads and writes
of global memory on the FIX pipe, in order; the reads wait for whatever MTE2 waits for.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from aclnn.asc.language.basic.fixpipe import convert_sums
from aclnn.asc.language.basic.mmad import ACCUMULATORS, multiply
from aclnn.asc.language.core.dtype import float16, float32, int8, int32
from aclnn.asc.language.core.enums import QuantModes
from aclnn.asc.language.core.tensor import BaseTensor, GlobalTensor
from aclnn.asc.machine.checker import FIX, MTE2, V
from aclnn.asc.machine.core import Core
from aclnn.asc.machine.diagnostics import bad_value, fault
from aclnn.asc.machine.identity import Unit
from aclnn.asc.machine.memory import GM, UB, Access, Array

# By the dtypes of the sums and of C. The others leave as they are.
_UNSCALED = {(float32, float16): QuantModes.F322F16}
_SCALED = {
    (float32, int8): QuantModes.QF322B8_PRE,
    (int32, float16): QuantModes.DEQF16,
    (int32, int8): QuantModes.REQ8,
}
ATOMICS: dict[int, Callable[[Array, Array], Array]] = {1: np.add, 2: np.maximum, 3: np.minimum}


class Input(NamedTuple):
    tensor: GlobalTensor
    is_transposed: bool


class Part(NamedTuple):
    rows: range
    columns: range


@dataclass
class Product:
    #: The whole shape, which gives only row pitches.
    m: int
    n: int
    k_a: int
    k_b: int
    #: This core's m, n and k.
    shape: tuple[int, ...]
    c_pitch: int = 0  # If it is not n.
    a: Input | None = None
    b: Input | None = None
    bias: GlobalTensor | None = None
    quant: GlobalTensor | int | None = None

    def inputs(self) -> tuple[Input, Input]:
        if self.a is None or self.b is None:
            raise fault(f"{'A' if self.a is None else 'B'} is not set: call set_tensor_a and _b")
        return self.a, self.b

    def whole(self) -> Part:
        if min(self.shape) < 0 or not self.shape[2]:
            raise bad_value(f"this core's m, n and k are {self.shape}; they must be positive")
        return Part(range(self.shape[0]), range(self.shape[1]))

    def tiles(self, height: int, width: int, by_rows: bool, step: int) -> Iterator[Part]:
        """From slowest to fastest: groups of `step` columns, rows, the columns of the group.
        `by_rows` swaps the axes."""
        rows, columns = (
            [axis[start : start + size] for start in axis[::size]]
            for axis, size in zip(self.whole(), (height, width), strict=True)
        )
        grouped, across = (rows, columns) if by_rows else (columns, rows)
        for start in range(0, len(grouped), step):
            for outer in across:
                for inner in grouped[start : start + step]:
                    yield Part(inner, outer) if by_rows else Part(outer, inner)

    def batch(
        self, counts: Sequence[int], strides: Sequence[int], has_biases: bool
    ) -> Iterator[tuple[Product, int]]:
        """Each product, and where its C starts. The smaller count's matrices serve several."""
        (m, n, k), total = self.shape, max(counts)
        if total % min(counts):
            raise bad_value(f"of the batch counts {counts}, one must be a multiple of the other")
        steps = strides[0] or m * k, strides[1] or k * n
        for index in range(total):
            a, b = (
                each._replace(tensor=each.tensor[index // (total // count) * step])
                for each, count, step in zip(self.inputs(), counts, steps, strict=True)
            )
            bias = None if self.bias is None else self.bias[index * n * has_biases]
            yield replace(self, a=a, b=b, bias=bias), index * m * n

    def sums(self, core: Core, part: Part, earlier: Array | None = None) -> Array:
        (a, b), depth = self.inputs(), range(self.shape[2])
        core.checker.follow(MTE2, FIX)
        left = _read(core, a, part.rows, depth, self.m if a.is_transposed else self.k_a)
        right = _read(core, b, depth, part.columns, self.k_b if b.is_transposed else self.n)
        if earlier is None and self.bias is not None:
            earlier = _row(core, self.bias, part.columns)
        return multiply(left, right, earlier, ACCUMULATORS[a.tensor.dtype])

    def store(
        self, core: Core, sums: Array, part: Part, c: BaseTensor, packed: bool, atomic: int
    ) -> None:
        """Puts a part at its place in C, or packed at C's start."""
        is_local = c.placed("tensor", GM, UB) is UB
        if is_local and (atomic or core.identity.unit is Unit.CUBE):
            raise bad_value("an atomic or cube-only Matmul writes only to global memory")
        core.checker.issue(FIX, in_order=True)
        values = self._converted(core, sums, part, c)
        pitch, start = self.shape[1] if is_local else self.c_pitch or self.n, 0
        if packed:
            pitch = len(part.columns)
        else:
            start = part.rows.start * pitch + part.columns.start
        region = c.region(len(part.columns), [(len(part.rows), pitch)], start)
        if is_local:
            core.checker.issue(V, in_order=True)
            core.write(region, values)
            core.checker.barrier(V)
        elif atomic:
            core.write(region, ATOMICS[atomic](region.contents(), values), access=Access.ATOMIC)
        else:
            core.write(region, values)

    def _converted(self, core: Core, sums: Array, part: Part, c: BaseTensor) -> Array:
        source = int32 if sums.dtype == np.int32 else float32
        mode, words = _SCALED.get((source, c.dtype)), np.zeros(1, np.uint64)
        if mode is None:
            mode = _UNSCALED.get((source, c.dtype), QuantModes.NoQuant)
        elif self.quant is None:
            raise fault(
                f"{source} sums become {c.dtype} only by a scale: call set_quant_scalar or "
                "set_quant_vector first"
            )
        elif isinstance(self.quant, int):
            words[0] = self.quant
        else:
            words = _row(core, self.quant, part.columns)
        return convert_sums(sums, mode, words, c)


def _read(core: Core, matrix: Input, rows: range, columns: range, pitch: int) -> Array:
    if matrix.is_transposed:
        return _read(core, Input(matrix.tensor, False), columns, rows, pitch).T
    start = rows.start * pitch + columns.start
    return core.read(matrix.tensor.region(len(columns), [(len(rows), pitch)], start))


def _row(core: Core, tensor: GlobalTensor, columns: range) -> Array:
    return core.read(tensor.region(len(columns), offset=columns.start))
