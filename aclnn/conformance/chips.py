"""Chip names, as cases and libraries give them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from aclnn.api.settings import current_chip, get_soc, set_soc
from executor import AclnnError, Chip

_EARLIER_NAMES = ("ascend910_95", "ascend910d")


@contextmanager
def using_soc(soc: str) -> Iterator[None]:
    before = get_soc()
    set_soc(modern_name(soc))
    try:
        yield
    finally:
        set_soc(before)


def modern_name(soc: str) -> str:
    return Chip.A950.value if soc.lower().startswith(_EARLIER_NAMES) else soc


@cache
def chip_named(soc: str) -> Chip | None:
    """None for a chip that we cannot stand in for."""
    try:
        with using_soc(soc):
            return current_chip()
    except AclnnError:
        return None
