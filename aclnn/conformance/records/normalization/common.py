"""What the family's samples share."""

from collections.abc import Iterator
from itertools import cycle

from aclnn.conformance.records.accepted import floats_of
from aclnn.conformance.records.terms import BF16, F32, blank
from aclnn.reference.values import Values
from executor import Chip, DType

#: Around the lengths at which lines stop lying side by side, and need no padding.
ROWS = (1, 1), (37, 5), (64, 31), (3, 32), (2, 3, 33), (2, 96), (2, 1100)
#: Shared among threads.
LARGE = 70, 2000


def lacking(chip: Chip) -> DType:
    """A dtype that the chip refuses."""
    return BF16 if chip is Chip.A310P else DType.INT32


def typed_rows(chip: Chip) -> Iterator[tuple[DType, tuple[int, ...]]]:
    """Each shape in float32, and in one other dtype."""
    for shape, half in zip(ROWS, cycle(floats_of(chip)[1:])):
        yield F32, shape
        yield half, shape
    if chip is Chip.A950:
        yield F32, LARGE


def like(values: Values) -> Values:
    return Values(values.dtype, blank(values.dtype, values.shape).codes, values.format)
