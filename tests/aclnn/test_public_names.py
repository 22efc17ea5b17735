"""What `aclnn` exports is a promise, so nothing may get there by accident."""

import inspect
import re

import aclnn
from tests.support import ROOT

NAMES = [name for name in dir(aclnn) if not name.startswith(("_", "ACL_"))]


def test_every_exported_name_is_in_the_manual():
    manual = "".join((ROOT / "docs" / page).read_text() for page in ("python.md", "apis.md"))
    documented = set(re.findall(r"(?:`(?:aclnn\.)?|(?=aclnn[A-Z]))(\w+)", manual))
    assert {name.removesuffix("GetWorkspaceSize") for name in NAMES} - documented == set()
    assert not hasattr(aclnn, "DType")


def test_an_editor_can_describe_every_function():
    functions = [each for name in NAMES if inspect.isfunction(each := getattr(aclnn, name))]
    assert aclnn.aclnnQuantizeGetWorkspaceSize in functions
    for function in functions:
        assert function.__doc__, function
        for parameter in inspect.signature(function).parameters.values():
            assert parameter.annotation is not parameter.empty, function
