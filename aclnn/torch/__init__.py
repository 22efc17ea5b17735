"""torch_npu's quantization operators for PyTorch.

Importing this registers `torch.ops.npu.*` and `torch.ops.atb.*` for CPU tensors. The public names
are `stand_in` and `host_view`.
"""

try:
    import torch  # noqa: F401
except ModuleNotFoundError as error:
    if error.name != "torch":
        raise
    message = "aclnn.torch and the torch_npu stand-in need PyTorch: pip install torch"
    raise ModuleNotFoundError(message, name="torch") from None

from aclnn.torch import formats, operators  # noqa: F401
from aclnn.torch.internals import host_view as host_view
from aclnn.torch.standing_in import stand_in as stand_in
