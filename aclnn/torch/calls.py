"""Calls an aclnn API for a torch operator."""

from collections.abc import Callable

import torch

from aclnn.api.calls import call
from aclnn.torch.dtypes import Labelled
from aclnn.torch.formats import format_of
from aclnn.torch.refusals import report
from executor import AclnnError

_ATTRIBUTES = {type(None), bool, int, float, str}


def call_aclnn(api: str, *arguments: object) -> None:
    check_plain_formats(api, *arguments)
    call_ignoring_formats(api, *arguments)


def check_plain_formats(api: str, *arguments: object) -> None:
    for each in arguments:
        # Asking torch whether something is a tensor is slow if it is not.
        if type(each) in _ATTRIBUTES:
            continue
        tensor = each.tensor if isinstance(each, Labelled) else each
        if isinstance(tensor, torch.Tensor) and (tag := format_of(tensor)).is_private:
            report("blocked-format", api, f"this API cannot read a {tag} tensor; cast it to ND")


def call_ignoring_formats(
    api: str, *arguments: object, phases: Callable[[str, tuple[object, ...]], object] = call
) -> None:
    if Labelled in map(type, arguments):
        arguments = tuple(each.view() if type(each) is Labelled else each for each in arguments)
    try:
        phases(api, arguments)
    except AclnnError as error:
        raise RuntimeError(f"call {api} failed, detail: {error}") from error
