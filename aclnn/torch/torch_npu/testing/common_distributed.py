"""`torch_npu.testing.common_distributed`."""

import unittest
from typing import Any

from aclnn.torch.torch_npu import npu


def skipIfUnsupportMultiNPU(npu_number_needed: int) -> Any:
    reason = f"needs {npu_number_needed} NPUs"
    return unittest.skipIf(npu.device_count() < npu_number_needed, reason)
