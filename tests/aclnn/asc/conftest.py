import warnings

import pytest

import aclnn
from aclnn import asc


@pytest.fixture(autouse=True)
def correct_kernels_are_silent():
    """Any report that a test does not expect fails it."""
    aclnn.set_strict(False)
    with warnings.catch_warnings():
        warnings.simplefilter("error", asc.KernelWarning)
        yield
