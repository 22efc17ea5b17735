"""The tile layer's Cast, which has rounding and saturation modes."""

from collections.abc import Sequence
from enum import IntEnum
from typing import TypeVar

from executor import (
    FLOAT4S,
    FLOAT8S,
    FLOATS,
    Chip,
    DType,
    OpExecutor,
    Tensor,
    invalid,
    l0_op,
)
from executor.checks import one_of
from kernels_c import lib
from l0op.elementwise.contiguous import contiguous
from l0op.elementwise.engine import compute_into, copy_into
from l0op.tile.rules import require_plain_tile


class CastMode(IntEnum):
    """How to round. NONE is TRUNC from a float to an integer, and RINT otherwise."""

    CAST_NONE = 0
    CAST_RINT = lib.CAST_RINT
    CAST_ROUND = lib.CAST_ROUND
    CAST_FLOOR = lib.CAST_FLOOR
    CAST_CEIL = lib.CAST_CEIL
    CAST_TRUNC = lib.CAST_TRUNC
    CAST_ODD = lib.CAST_ODD


class SaturationMode(IntEnum):
    """Whether a value out of range goes to the nearest end. As on the chip, ON is 0."""

    ON = 0
    OFF = 1


Mode = TypeVar("Mode", CastMode, SaturationMode)

F32, F16, BF16 = DType.FLOAT, DType.FLOAT16, DType.BF16
I8, I16, I32, I64 = DType.INT8, DType.INT16, DType.INT32, DType.INT64
U8, U16, U32 = DType.UINT8, DType.UINT16, DType.UINT32

_TARGETS: dict[DType, tuple[DType, ...]] = {
    F32: (F16, BF16, I16, I32, I64),
    F16: (F32, I32, I16, I8, U8),
    BF16: (F32, I32),
    I32: (F32, F16, I16, I64),
    I16: (F32, F16),
    I64: (F32, I32),
    I8: (F16,),
    U8: (F16,),
}
_MORE_TARGETS: dict[Chip, dict[DType, tuple[DType, ...]]] = {
    Chip.A2: {F16: (DType.INT4,), DType.INT4: (F16,)},
    Chip.A950: {
        F32: FLOAT8S,
        F16: (DType.HIFLOAT8,),
        BF16: (F16, *FLOAT4S),
        I8: (I16, I32),
        U8: (U16,),
        I16: (U8, I32, U32),
        I32: (U8, U16),
        U32: (U8, U16, I16),
        **dict.fromkeys(FLOAT8S, (F32,)),
        **dict.fromkeys(FLOAT4S, (BF16,)),
    },
}
_LARGEST = {
    F16: 65504.0,
    BF16: float.fromhex("0x1.FEp127"),
    DType.HIFLOAT8: 32768.0,
    DType.FLOAT8_E4M3FN: 448.0,
    DType.FLOAT8_E5M2: 57344.0,
}


def targets_of(source: DType, chip: Chip) -> tuple[DType, ...]:
    return _TARGETS.get(source, ()) + _MORE_TARGETS.get(chip, {}).get(source, ())


@l0_op("Cast")
def cast(
    x: Tensor, dtype: DType, mode: CastMode, satmode: SaturationMode, executor: OpExecutor
) -> Tensor:
    """x as `dtype`. A mode that the pair of dtypes lacks is no error: the default is used."""
    require_plain_tile("x", x)
    mode = _mode_in_effect(x.dtype, dtype, _member(CastMode, "mode", mode))
    satmode = _member(SaturationMode, "satmode", satmode)
    if x.dtype is dtype and mode is CastMode.CAST_RINT:
        return contiguous(x, executor)
    if x.dtype is not dtype:
        _require_pair(x, dtype, executor.chip)
    if 4 in (x.dtype.bits, dtype.bits) and x.shape[-1] % 2:
        raise invalid(f"a 4-bit tensor needs an even last dimension, unlike {x}")
    if (x.dtype, dtype) == (I32, F16):
        satmode = SaturationMode.ON
    x, y = contiguous(x, executor), executor.alloc_tensor(x.shape, dtype)
    attributes = {"dst_type": dtype, "mode": mode.name, "satmode": satmode.name}
    rounding = _rounding(x.dtype, dtype, mode, satmode is SaturationMode.ON)
    if rounding is None:
        copy_into("Cast", x, y, executor, attributes)
    else:
        operation, compute_type, constants = rounding
        compute_into(
            "Cast",
            operation,
            [x, *constants],
            y,
            executor,
            dtype=compute_type,
            attributes=attributes,
        )
    return y


def _rounding(
    source: DType, target: DType, mode: CastMode, saturates: bool
) -> tuple[str, DType, Sequence[float]] | None:
    """The operation to run first, its compute type and its constants; None if a plain Cast does."""
    if target.is_integer:
        lowest = -(2 ** (target.bits - 1)) if target.is_signed else 0
        limits = lowest, lowest + 2**target.bits - 1
        if source.is_integer:
            return ("tile_saturate", I64, limits) if saturates else None
        if target is I64:
            return "tile_round", F32, [mode.value]
        return "tile_to_integer", F32, [mode.value, saturates, *limits]
    largest = _LARGEST.get(target, 0) if saturates else 0
    if mode is CastMode.CAST_RINT or target is DType.HIFLOAT8:
        return ("tile_saturate", F32, [largest]) if largest else None
    if target is not F32:
        return "tile_round_to_grid", F32, [mode.value, target.value, largest]
    return (
        ("tile_round", F32, [mode.value])
        if source is F32
        else ("tile_round_integer", I64, [mode.value])
    )


def _member(kind: type[Mode], name: str, value: object) -> Mode:
    """A bool is refused, since True would mean OFF; so is a member of the other enumeration."""
    if type(value) in (kind, int) and isinstance(value, int) and value in list(kind):
        return kind(value)
    expected = one_of(member.name for member in kind)
    raise invalid(f"{name} is {value!r:.80}; expected the {kind.__name__} {expected}")


def _mode_in_effect(source: DType, target: DType, mode: CastMode) -> CastMode:
    if target is DType.HIFLOAT8 and source is not target:
        return CastMode.CAST_ROUND
    if mode is CastMode.CAST_ODD and (source, target) != (F32, F16):
        mode = CastMode.CAST_NONE
    if source in FLOATS and target.is_integer:
        return mode or CastMode.CAST_TRUNC
    rounding_pairs = (
        (F32, F32),
        (F32, F16),
        (F32, BF16),
        (BF16, F16),
        (I16, F16),
        (I32, F32),
        (I64, F32),
    )
    return mode if mode and (source, target) in rounding_pairs else CastMode.CAST_RINT


def _require_pair(x: Tensor, dtype: DType, chip: Chip) -> None:
    targets = targets_of(x.dtype, chip)
    if dtype not in targets:
        steps = [step for step in targets if step in FLOATS and dtype in targets_of(step, chip)]
        hint = f"; cast to {steps[0]} first" if steps else ""
        raise invalid(
            f"{x.name} is {x.dtype}, which has no cast to {dtype}, only to {one_of(targets)}{hint}"
        )
