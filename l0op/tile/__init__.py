"""The L0 ops of the tile layer. Unlike the others, each makes its own inputs contiguous."""

from l0op.tile.cast import CastMode, SaturationMode, cast
from l0op.tile.elementwise import (
    absolute,
    mul,
    scalar_div,
    scalar_div_s,
    scalar_max_s,
    scalar_sub,
    scalar_sub_s,
)
from l0op.tile.matmul import batch_matmul, matmul
from l0op.tile.quant import quant, quant_mm
from l0op.tile.reduce import amax, amin

__all__ = [
    "CastMode",
    "SaturationMode",
    "absolute",
    "amax",
    "amin",
    "batch_matmul",
    "cast",
    "matmul",
    "mul",
    "quant",
    "quant_mm",
    "scalar_div",
    "scalar_div_s",
    "scalar_max_s",
    "scalar_sub",
    "scalar_sub_s",
]
