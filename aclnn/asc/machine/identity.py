"""The cores of a launch. They are numbered from 0, the cube cores first."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from itertools import groupby


class Unit(Enum):
    CUBE = "cube"
    VECTOR = "vector"


@dataclass(frozen=True)
class Identity:
    number: int
    unit: Unit
    index: int  # Among the cores of its kind.
    task_ratio: int

    def __str__(self) -> str:
        return f"{self.unit.value} core {self.index}"

    @property
    def group(self) -> int:
        return self.index // self.task_ratio


@dataclass(frozen=True)
class Grid:
    """`groups` times a few cores of each kind."""

    groups: int
    ratios: Mapping[Unit, int]

    def everyone(self) -> range:
        return range(self.groups * sum(self.ratios.values()))

    def of_kind(self, unit: Unit) -> range:
        cubes = self.groups * self.ratios[Unit.CUBE]
        return self.everyone()[:cubes] if unit is Unit.CUBE else self.everyone()[cubes:]

    def in_group(self, unit: Unit, group: int) -> range:
        ratio = self.ratios[unit]
        return self.of_kind(unit)[group * ratio : (group + 1) * ratio]

    def identity(self, number: int) -> Identity:
        unit = Unit.CUBE if number in self.of_kind(Unit.CUBE) else Unit.VECTOR
        return Identity(number, unit, number - self.of_kind(unit).start, self.ratios[unit])

    def describe(self, numbers: Iterable[int]) -> str:
        """As in "cube core 0 and vector cores 0 to 2, 5"."""
        parts = []
        for unit, cores in groupby(map(self.identity, sorted(numbers)), lambda core: core.unit):
            indices = [core.index for core in cores]
            parts.append(f"{unit.value} core{'s' * (len(indices) > 1)} {_as_runs(indices)}")
        return " and ".join(parts)


def _as_runs(indices: list[int]) -> str:
    grouped = groupby(enumerate(indices), lambda pair: pair[1] - pair[0])
    runs = [[index for _, index in run] for _, run in grouped]
    return ", ".join(f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs)
