"""The chips, as far as operators tell them apart."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import Enum

from executor.dtypes import DType


class Chip(Enum):
    """Each value is a name that ACLNN_SOC takes. Atlas A3 (Ascend910_93) behaves as A2."""

    A950 = "Ascend950"
    A2 = "Ascend910B"
    A310P = "Ascend310P"

    def __str__(self) -> str:
        return self.value

    @classmethod
    def of_family(cls, family: str) -> Chip:
        return cls.A2 if family == "Ascend910_93" else cls(family)


DTypesByChip = Mapping[Chip, Sequence[DType]]


def by_chip(
    *, a950: Sequence[DType] = (), a2: Sequence[DType] = (), a310p: Sequence[DType] = ()
) -> DTypesByChip:
    return {Chip.A950: a950, Chip.A2: a2, Chip.A310P: a310p}


def on_every_chip(*dtypes: DType) -> DTypesByChip:
    return dict.fromkeys(Chip, dtypes)
