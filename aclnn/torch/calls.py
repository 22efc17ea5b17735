"""Calls an aclnn API for a torch operator."""

from collections.abc import Callable

from aclnn.api.calls import call
from aclnn.torch.dtypes import Labelled
from executor import AclnnError


def call_aclnn(
    api: str, *arguments: object, phases: Callable[[str, tuple[object, ...]], object] = call
) -> None:
    if Labelled in map(type, arguments):
        arguments = tuple(each.view() if type(each) is Labelled else each for each in arguments)
    try:
        phases(api, arguments)
    except AclnnError as error:
        raise RuntimeError(f"call {api} failed, detail: {error}") from error
