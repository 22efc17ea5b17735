"""The APIs that only move elements. `Values` have no layout, so little is left of them."""

from collections.abc import Sequence

from aclnn.reference.values import Values
from executor import Chip, Format


def permute(chip: Chip, x: Values, dims: Sequence[int], out: Values) -> list[Values]:
    return [Values(x.dtype, x.codes.transpose(dims))]


def npu_format_cast(chip: Chip, src: Values, dst: Values) -> list[Values]:
    return [Values(src.dtype, src.codes, dst.format)]


def trans_matmul_weight(chip: Chip, weight: Values) -> list[Values]:
    return [Values(weight.dtype, weight.codes, Format.FRACTAL_NZ)]
