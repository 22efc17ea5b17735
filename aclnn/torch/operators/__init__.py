"""torch_npu's operators. Each allocates its results and hands the rest to an aclnn API."""

from aclnn.torch.operators import atb, cast, matmul, quantize  # noqa: F401
