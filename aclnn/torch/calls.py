"""Calls an aclnn API for a torch operator."""

from aclnn.calls import call
from aclnn.torch.dtypes import Labelled
from executor import AclnnError


def call_aclnn(api: str, *arguments: object) -> None:
    try:
        call(api, tuple([each.view() if type(each) is Labelled else each for each in arguments]))
    except AclnnError as error:
        raise RuntimeError(f"call {api} failed, detail: {error}") from error
