"""`aclnn info API`."""

import pytest
from typer.testing import CliRunner

from aclnn.command.main import app


def info(name):
    return CliRunner().invoke(app, ["info", name])


@pytest.mark.parametrize("name", ["aclnnQuantize", "quantize", "aclnnQuantizeGetWorkspaceSize"])
def test_it_shows_parameters_dtypes_and_differences(name):
    said = " ".join(info(name).output.split())
    assert "header aclnnop/aclnn_quantize.h" in said
    assert "const aclTensor* zeroPoints (input, may be null)" in said
    assert "Ascend310P: FLOAT FLOAT16 const aclTensor* scales" in said
    assert "golden scripts differ" in said


def test_a_mistyped_name_suggests_the_nearest():
    done = info("aclnnSoftmx")
    assert done.exit_code == 2
    assert "did you mean aclnnSoftmax" in done.output
