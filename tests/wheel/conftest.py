"""Huawei's torch_npu wheel, on the chip that ACLNN_SOC selects: `make test-torch-npu`."""

import pytest
import torch
import torch_npu

import aclnn

assert hasattr(torch_npu, "_C"), "this is the stand-in; run `make test-torch-npu`"

# So every test here also shows that strict mode gives no false alarm.
aclnn.set_strict(True)


@pytest.fixture(autouse=True)
def _seeded_and_drained():
    torch.manual_seed(0)
    yield
    torch.npu.synchronize()
