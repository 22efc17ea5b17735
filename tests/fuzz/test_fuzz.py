"""`make sanitize` fuzzes every API too."""

import pytest

from tests.support import ROOT, run_python

A_FEW = ["aclnnQuantize", "aclnnAdd", "aclnnCat", "aclnnMatmul", "aclnnSoftmax", "aclnnGather"]


@pytest.mark.parametrize("door", ["python", "c"])
@pytest.mark.parametrize(
    "apis", [A_FEW, pytest.param([], marks=pytest.mark.slow)], ids=["a-few", "all"]
)
def test_random_descriptors_give_the_reference_or_a_status(door, apis):
    output = run_python("-m", "tests.fuzz", door, 100, 0, *apis, cwd=ROOT, timeout=600).stdout
    assert "matched the reference" in output
