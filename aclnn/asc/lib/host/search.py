"""Chooses a legal tiling. The vendor's search, which models speed, gives other numbers.

Kernels seldom handle tails, so we prefer shares and tiles that divide their extents.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from itertools import product

from aclnn.asc.language.adv.tiling import TCubeTiling, broken_rule
from aclnn.asc.machine.memory import BIAS, L0C, L1, SIZES, UB, ceil_div, round_up

FREE = -1
SIDE = 16  # Of a fractal.
# 128 x 128 sums leave room for two such buffers in UB.
_USUAL_BASES = 128, 128, 32
_RESERVED = 256


class IllegalTiling(Exception):
    """Its text is the rule that is broken."""


@dataclass
class Axis:
    """What was asked of m, n or k."""

    name: str
    extent: int = FREE
    pitch: int = FREE
    base: int = FREE
    base_range: tuple[int, int] = (FREE, FREE)
    share: int = FREE
    share_range: tuple[int, int] = (FREE, FREE)
    alignment: int = FREE

    @property
    def work(self) -> int:
        return self.pitch if self.extent == FREE else self.extent

    @property
    def whole(self) -> int:
        return self.extent if self.pitch == FREE else self.pitch

    def shares(self, cores: int) -> set[int]:
        if self.share != FREE:
            return {self.share}
        grain = math.lcm(SIDE if self.base == FREE else self.base, max(self.alignment, 1))
        cuts = (ceil_div(self.work, parts) for parts in range(1, cores + 1))
        shares = {min(self.work, round_up(cut, grain)) for cut in cuts}
        return {share for share in shares if _within(share, self.share_range)}

    def bases(self, share: int, usual: int, grain: int) -> list[int]:
        """The best first."""
        if self.base != FREE:
            return [self.base]
        least = round_up(max(self.base_range[0], grain), grain)
        most = max(least, usual if self.name == "k" else min(usual, round_up(share, grain)))
        sizes = [size for size in range(most, 0, -grain) if _within(size, self.base_range)]
        if not sizes:
            raise IllegalTiling(
                f"no multiple of {grain} is in the range given for base_{self.name}"
            )
        return sizes if self.name == "k" else sorted(sizes, key=lambda size: share % size > 0)


@dataclass
class Request:
    axes: tuple[Axis, ...] = field(default_factory=lambda: tuple(map(Axis, "mnk")))
    k_b: int = FREE
    cores: int = 1
    input_size: int = 4
    bias_size: int = 4
    transposed: tuple[bool, bool] = (False, False)
    #: The bytes of L1, L0C, UB and the bias table that the Matmul may use.
    room: tuple[int, ...] = (SIZES[L1] - _RESERVED, SIZES[L0C], SIZES[UB] - _RESERVED, SIZES[BIAS])
    #: Fields that go into the tiling as they are.
    copied: dict[str, int] = field(default_factory=dict)

    def solve(self) -> TCubeTiling:
        m, n, k = self.axes
        for axis in self.axes:
            if min(axis.work, axis.whole) <= 0:
                raise IllegalTiling(
                    f"{axis.name} must be positive: see set_shape and set_org_shape"
                )
        shares = (*self._split(), k.work if k.share == FREE else k.share)
        tiling = TCubeTiling(
            used_core_num=math.prod(
                ceil_div(a.work, s) for a, s in zip(self.axes, shares, strict=True)
            ),
            m=m.whole,
            n=n.whole,
            k_a=k.whole,
            k_b=k.whole if self.k_b == FREE else self.k_b,
            **{f"single_core_{name}": share for name, share in zip("mnk", shares, strict=True)},
            **dict.fromkeys(
                ("depth_a1", "depth_b1", "step_m", "step_n", "step_k_a", "step_k_b"), 1
            ),
            **dict.fromkeys(("db_l0a", "db_l0b", "db_l0c", "batch_m", "batch_n"), 1),
            **dict.fromkeys(("single_batch_m", "single_batch_n"), 1),
            **self.copied,
        )
        # With B alone transposed, both inputs are cut along k in whole blocks.
        k_grain = max(SIDE, 32 // self.input_size) if self.transposed == (False, True) else SIDE
        choices = map(Axis.bases, self.axes, shares, _USUAL_BASES, (SIDE, SIDE, k_grain))
        for bases in product(*choices):
            tiling.base_m, tiling.base_n, tiling.base_k = bases
            if not (rule := self._broken_rule(tiling)):
                tiling.share_l1_size = self._l1_bytes(tiling)
                tiling.share_l0c_size = tiling.base_m * tiling.base_n * 4
                return tiling
        raise IllegalTiling(rule)

    def _split(self) -> tuple[int, int]:
        m, n, _ = self.axes
        # The matrices of a batch lie one after another only if no core takes a part of one.
        cores = 1 if self.copied.get("batch_num") else self.cores

        def used(shares: tuple[int, int]) -> int:
            return ceil_div(m.work, shares[0]) * ceil_div(n.work, shares[1])

        def merit(shares: tuple[int, int]) -> tuple[object, ...]:
            is_exact = not (m.work % shares[0] or n.work % shares[1])
            return is_exact, used(shares), min(shares) / max(shares), shares

        splits = list(product(m.shares(cores), n.shares(cores)))
        if fitting := [shares for shares in splits if used(shares) <= cores]:
            return max(fitting, key=merit)
        if splits and (m.share, n.share) != (FREE, FREE):
            return min(splits, key=used)
        raise IllegalTiling(f"no shares within set_single_range cover m and n on {cores} cores")

    def _broken_rule(self, tiling: TCubeTiling) -> str | None:
        l1, l0c, _, table = self.room
        if rule := broken_rule(tiling, self.input_size, l0c):
            return rule
        if tiling.is_bias and tiling.base_n * self.bias_size > table:
            return (
                f"base_n is {tiling.base_n}; its bias must fit the {table} bytes of the bias table"
            )
        if (needed := self._l1_bytes(tiling)) > l1:
            return f"a tile of A, of B and of the bias take {needed} bytes; they must fit L1's {l1}"
        return None

    def _l1_bytes(self, t: TCubeTiling) -> int:
        inputs = (t.base_m + t.base_n) * t.base_k * self.input_size
        return int(inputs + t.is_bias * t.base_n * self.bias_size)


def _within(size: int, bounds: tuple[int, int]) -> bool:
    least, most = bounds
    return least <= size and (most == FREE or size <= most)
