"""FusedInferAttentionScore's actual lengths: which positions of a tensor each batch owns."""

from collections.abc import Sequence
from itertools import pairwise

from executor import invalid


def for_each_batch(
    name: str, lengths: Sequence[int] | None, batches: int, most: int
) -> list[range]:
    """One length serves all batches, and none means the most."""
    lengths = lengths or [most]
    if 1 < len(lengths) < batches:
        raise invalid(f"{name} has {len(lengths)} entries; expected 1, or {batches} or more")
    lengths = [*lengths] * batches if len(lengths) == 1 else lengths[:batches]
    for length in lengths:
        if not 0 <= length <= most:
            raise invalid(f"{name} holds {length}; expected 0 to {most}")
    return [range(length) for length in lengths]


def end_to_end(name: str, ends: Sequence[int] | None, tokens: int) -> list[range]:
    if not ends:
        raise invalid(f"{name} is absent; the layout TND needs each batch's cumulative end in it")
    for start, end in pairwise([0, *ends]):
        if not start <= end <= tokens:
            raise invalid(
                f"{name} holds {end} after {start}; expected cumulative ends, which never fall, "
                f"of at most {tokens}"
            )
    return [range(start, end) for start, end in pairwise([0, *ends])]
