"""Tagged tensors for the family's samples."""

from collections.abc import Sequence
from dataclasses import replace

from numpy.random import Generator

from aclnn.conformance.inputs import random_values
from aclnn.reference.values import Values
from executor import DType, Format

TAGS = {3: Format.NCL, 4: Format.NCHW, 5: Format.NCDHW}


def tensor(
    rng: Generator | None, dtype: DType, shape: Sequence[int], tag: Format | None = None
) -> Values:
    """Blank without a generator. By default it has the tag that torch_npu would give it."""
    values = random_values(rng, dtype, shape, 2) if rng else Values.blank(dtype, shape)
    return replace(values, format=TAGS.get(len(shape), Format.ND) if tag is None else tag)


def blank(dtype: DType, shape: Sequence[int], tag: Format | None = None) -> Values:
    return tensor(None, dtype, shape, tag)


def replaced(arguments: Sequence[object], at: int, value: object) -> list[object]:
    return [value if place == at else each for place, each in enumerate(arguments)]
