"""Places tensors in the workspace by their lifetimes, as the original does."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate


@dataclass(slots=True)
class Lifetime:
    """`size` bytes that are needed from launch `first` to launch `last`, both included."""

    size: int
    first: int
    last: int


def slot_size(size: int) -> int:
    return (size + 32 + 511) // 512 * 512


def place(lifetimes: Sequence[Lifetime]) -> tuple[list[int], int]:
    """Each tensor's offset, and the total. The lifetimes come in the order of their starts."""
    sizes: list[int] = []
    busy_until: list[int] = []
    buckets = []
    for lifetime in lifetimes:
        free = [bucket for bucket, last in enumerate(busy_until) if last < lifetime.first]
        if not free:
            free = [len(sizes)]
            sizes.append(0)
            busy_until.append(0)
        bucket = free[-1]
        sizes[bucket] = max(sizes[bucket], slot_size(lifetime.size))
        busy_until[bucket] = lifetime.last
        buckets.append(bucket)
    starts = [0, *accumulate(sizes)]
    return [starts[bucket] for bucket in buckets], starts[-1]
