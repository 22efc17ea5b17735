"""What the block, group and fused quantizers share."""

from collections.abc import Sequence
from ctypes import c_float
from typing import Annotated, ClassVar

from aclnn.ops.family import Family
from aclnn.ops.refusals import refusing_with
from executor import Chip, DataType, DType, Tensor, Text, attribute, checks, invalid, on_every_chip
from executor.parameters import Role
from executor.status import NOT_IMPLEMENTED, TILING_ERROR

CONST = "const aclTensor*"
FLOAT = on_every_chip(DType.FLOAT)
NOT_310P = Chip.A950, Chip.A2

DstType = Annotated[DataType, attribute("int64_t")]
Mode = Annotated[Text, attribute("char*")]


class Generated(Family):
    """An API that checks only dtypes itself, and leaves all else to its operator's tiling."""

    absent_status: ClassVar[int] = NOT_IMPLEMENTED

    def check_dtypes(self, chip: Chip) -> None:
        """By default, each required tensor against its list."""
        for each in self.parameters():
            if each.dtypes and not each.optional:
                checks.require_dtype(getattr(self, each.field), each.dtypes[chip])

    def check_tiling(self, chip: Chip) -> None:
        raise NotImplementedError

    def check(self, chip: Chip) -> None:
        self.check_dtypes(chip)
        if self.has_results:
            with refusing_with(TILING_ERROR):
                self.check_tiling(chip)

    @property
    def has_results(self) -> bool:
        outputs = (each.field for each in self.parameters() if each.role is Role.OUTPUT)
        return not all(getattr(self, field).is_empty for field in outputs)


def narrowed(number: float) -> float:
    """A double parameter is a float32 before it is checked or used."""
    return c_float(number).value


def require_dst_type(dst_type: DType, y: Tensor) -> None:
    if dst_type is not y.dtype:
        raise invalid(f"dstType is {dst_type}; expected {y.dtype} ({y.dtype.value}), as {y.name}")


def require_for(name: str, value: object, allowed: Sequence[object], dtype: DType) -> None:
    """An attribute whose choices depend on the result's dtype."""
    if value not in allowed:
        raise invalid(f"{name} is {value}; expected {checks.one_of(allowed)} for {dtype}")


def require_even_rows(y: Tensor) -> None:
    if y.dtype.bits == 4 and y.shape[-1] % 2:
        raise invalid(f"{y.name} is {y.dtype} {list(y.shape)}; expected an even last dimension")
