"""aclnnConstantPadNd and aclnnReflectionPad1d."""

import l0op
from aclnn.ops.dtypes import BASIC
from aclnn.ops.family import listed
from aclnn.ops.refusals import require_same_format
from aclnn.ops.shape.base import EVERY_FLOAT8, Rearrangement
from executor import (
    FLOAT4S,
    Chip,
    DType,
    Format,
    IntArray,
    OpExecutor,
    Scalar,
    Tensor,
    checks,
    invalid,
)
from executor.dtypes import COMPLEXES, WIDE_UNSIGNED
from executor.tensor import Shape
from l0op.elementwise.fill import fill
from l0op.shape.pad import mirror_pad, pad

_NARROW_FLOATS = (*EVERY_FLOAT8, *FLOAT4S)


class ConstantPadNd(Rearrangement):
    """self, padded with `value`. `pad` has a pair for each axis, last first; below 0 it crops."""

    api = "aclnnConstantPadNd"
    accepts = listed(*BASIC, *WIDE_UNSIGNED, *COMPLEXES, a950=_NARROW_FLOATS)
    why_that_shape = "which is self's with the pads added, from the last axis back"

    pad: IntArray
    value: Scalar

    def result_shape(self) -> Shape:
        shape, pads = list(self.x.shape), list(self.pad)
        if len(pads) % 2 or len(pads) > 2 * len(shape):
            raise invalid(f"pad is {pads}; expected up to {len(shape)} pairs, for self {shape}")
        for axis, before, after in zip(
            reversed(range(len(shape))), pads[::2], pads[1::2], strict=False
        ):
            if min(before, after, before + after) < -shape[axis]:
                raise invalid(f"pad {pads} crops more than the {shape[axis]} of self's axis {axis}")
            shape[axis] += before + after
            if not shape[axis] and max(pads) > 0:
                raise invalid(f"pad {pads} leaves axis {axis} empty, so no entry may be positive")
        return tuple(shape)

    def check(self, chip: Chip) -> None:
        super().check(chip)
        if self.x.storage_format is not Format.ND:
            require_same_format(self.out, self.x)
        if self.x.dtype in _NARROW_FLOATS and min(self.pad, default=0) < 0:
            raise invalid(f"pad is {list(self.pad)}, and {self.x.dtype} cannot be cropped")

    def move(self, x: Tensor, out: Tensor, executor: OpExecutor) -> None:
        before = dict(zip(reversed(range(x.rank)), self.pad[::2], strict=False))
        pad(x, dict(sorted(before.items())), self._filler(executor), out, executor)

    def _filler(self, executor: OpExecutor) -> Scalar | Tensor:
        dtype = self.x.dtype
        if dtype not in _NARROW_FLOATS:
            return self.value.to(dtype)
        single = self.value.to(DType.FLOAT)
        if dtype is DType.FLOAT8_E8M0:
            # It has no Cast, and is a float's exponent.
            code = Scalar(DType.UINT8, int.from_bytes(single.bytes, "little") >> 23 & 255)
            return executor.create_view(fill((), code, executor), (), dtype=dtype)
        # 4-bit elements are cast only in pairs.
        return executor.create_view(l0op.cast(fill((2,), single, executor), dtype, executor), ())


class ReflectionPad1d(Rearrangement):
    """self, padded along its last axis with its mirror image, whose edge is not repeated."""

    api = "aclnnReflectionPad1d"
    header = "aclnn_reflection_pad1d.h"
    accepts = listed(*BASIC, a950=(*COMPLEXES, *WIDE_UNSIGNED, *EVERY_FLOAT8), a2=COMPLEXES)
    why_that_shape = "which is self's with the padding added to the last axis"

    padding: IntArray

    def result_shape(self) -> Shape:
        checks.require_rank(self.x, 2, 3)
        *leading, width = shape = self.x.shape
        if 0 in shape[-2:]:
            raise invalid(f"self {list(shape)} is empty; only the first of three axes may be")
        if len(self.padding) != 2 or max(self.padding) >= width or sum(self.padding) <= -width:
            raise invalid(
                f"padding is {list(self.padding)}; expected two entries below self's last extent, "
                f"{width}, that leave some of it"
            )
        return (*leading, width + sum(self.padding))

    def is_idle(self) -> bool:
        return self.x.is_empty

    def check(self, chip: Chip) -> None:
        super().check(chip)
        require_same_format(self.out, self.x)
        checks.require_rank(self.out, self.x.rank, self.x.rank)
        if self.out.shape[-1] != (shape := self.result_shape())[-1]:
            self.check_shape(shape)

    def move(self, x: Tensor, out: Tensor, executor: OpExecutor) -> None:
        mirror_pad(x, self.padding[0], out, executor)
