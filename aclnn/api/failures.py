"""Turns the C runtime's statuses into exceptions."""

from executor import AclnnError
from kernels_c import lib, text_of


def last_failure(status: int) -> AclnnError:
    failure = lib.aclnn_rt_last_failure()
    return AclnnError(status, text_of(failure.message), text_of(failure.api))


def check(status: int) -> None:
    if status:
        raise last_failure(status)
