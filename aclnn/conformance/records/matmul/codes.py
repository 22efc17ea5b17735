"""Operands for the records of the low-bit matmuls."""

from dataclasses import replace

import numpy as np

from aclnn.conformance.inputs import random_values
from aclnn.conformance.placement import Stored, Strided
from aclnn.conformance.records.terms import E8M0, F32, I32
from aclnn.reference import formats
from aclnn.reference.fractal_nz import blocked_shape
from aclnn.reference.values import Values
from executor import DType, Format
from executor.tensor import Shape

FP4, WORD = DType.FLOAT4_E2M1, DType.UINT64
NZ = Format.FRACTAL_NZ


def codes(rng: np.random.Generator, dtype: DType, shape: Shape) -> Values:
    """`shape` counts codes: INT32 and FLOAT carry eight of the last axis in each element."""
    if dtype not in (I32, F32):
        return random_values(rng, dtype, shape, spread=2)
    words = rng.integers(0, 2**32, (*shape[:-1], shape[-1] // 8), np.uint32)
    return Values(dtype, words.view(formats.code_type(dtype)))


def factors(rng: np.random.Generator, dtype: DType, shape: Shape, size: float = 1) -> Values:
    """Scales of both signs, as far as the dtype has them."""
    if dtype in (E8M0, DType.UINT8):
        return Values(dtype, rng.integers(122, 130, shape, np.uint8))
    numbers = (rng.uniform(0.1, 1, shape) * rng.choice([-size, size], shape)).astype(np.float32)
    if dtype.bits == 64:
        return Values.of(dtype, 1 << 46 | 3 << 37 | numbers.view(np.uint32).astype(np.int64))
    return Values.of(dtype, numbers)


def viewed_transposed(stored: Values) -> Values:
    return Strided.transposed(replace(stored, codes=stored.codes.swapaxes(-1, -2)))


def in_blocks(stored: Values, width: int, format: Format = NZ) -> Values:
    """`width` counts codes."""
    blocks = blocked_shape(stored.shape, width // 8 if stored.dtype in (I32, F32) else width)
    return Stored.within(blocks, replace(stored, format=format))
