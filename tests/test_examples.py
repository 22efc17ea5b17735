import ml_dtypes
import numpy as np
import pytest
from safetensors.numpy import save_file

from tests.support import ROOT, run_python

EXAMPLES = ROOT / "examples"


def test_demo():
    output = run_python(EXAMPLES / "demo.py").stdout
    assert "3 launches" in output
    assert "[126  96]" in output


def test_custom_operator(tmp_path):
    output = run_python(EXAMPLES / "custom_operator/leaky_relu.py", cwd=tmp_path).stdout
    assert output.endswith("[[-1.0, 3.0], [1.0, -0.25], [-0.5, 2.0]]\n")
    assert not list(tmp_path.iterdir())


def test_checkpoint(tmp_path):
    weights = np.random.default_rng(0).normal(size=(40, 70))
    weights[3] = 0
    tensors = {
        "a": weights.astype(ml_dtypes.bfloat16),
        "b": weights.astype("f"),
        "bias": np.ones(9),
    }
    save_file(tensors, tmp_path / "model.safetensors")
    output = run_python(EXAMPLES / "quantize_checkpoint.py", tmp_path / "model.safetensors").stdout
    assert "2 matrices, 5,600 weights" in output
    assert output.count("equal") == 7


@pytest.mark.parametrize(
    ("content", "phrase"), [(None, "no such file"), (b"\xff" * 99, "not a readable")]
)
def test_a_bad_checkpoint_is_explained(tmp_path, content, phrase):
    path = tmp_path / "model.safetensors"
    if content:
        path.write_bytes(content)
    failed = run_python(EXAMPLES / "quantize_checkpoint.py", path, check=False)
    assert phrase in failed.stderr
    assert "Traceback" not in failed.stderr
