import pytest

from tests.support import ROOT, run_python


@pytest.mark.parametrize("door", ["python", "c"])
def test_random_descriptors_give_the_reference_or_a_status(door):
    output = run_python("-m", "tests.fuzz", door, 60, cwd=ROOT, timeout=600).stdout
    assert "matched the reference" in output
