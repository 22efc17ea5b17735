"""`torch_npu.testing`: what the tests of torch_npu's operators import."""

from aclnn.torch.torch_npu.testing import (
    common_distributed as common_distributed,
    common_utils as common_utils,
    testcase as testcase,
)
