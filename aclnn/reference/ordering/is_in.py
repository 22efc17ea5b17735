"""aclnnIsInTensorScalar and aclnnIsInScalarTensor."""

import numpy as np

from aclnn.reference.cast import converted
from aclnn.reference.formats import INTEGER_RANGES, Array
from aclnn.reference.promotion import scalar_as
from aclnn.reference.values import Values
from executor import Chip, DType


def _matches(chip: Chip, x: Values, scalar: Values) -> Array:
    dtype = x.dtype
    if dtype in INTEGER_RANGES and scalar.dtype not in INTEGER_RANGES:
        dtype = DType.FLOAT if chip is Chip.A950 else scalar.dtype
    return np.asarray(converted(x, dtype).numbers() == scalar_as(scalar, dtype).numbers())


def tensor_in_scalar(
    chip: Chip, x: Values, scalar: Values, assume_unique: bool, invert: bool, out: Values
) -> list[Values]:
    return [Values.of(DType.BOOL, _matches(chip, x, scalar) != invert)]


def scalar_in_tensor(
    chip: Chip, scalar: Values, x: Values, assume_unique: bool, invert: bool, out: Values
) -> list[Values]:
    return [Values.of(DType.BOOL, _matches(chip, x, scalar).any() != invert)]
