import pytest
import torch
from torch.utils._pytree import tree_map_only

import aclnn

IS_950 = aclnn.get_soc().startswith("Ascend950")
only_on_950 = pytest.mark.skipif(not IS_950, reason="only Ascend950 has it")


def moved(values, device):
    return tree_map_only(torch.Tensor, lambda tensor: tensor.to(device, copy=True), values)


def assert_as_on_the_cpu(function, *arguments, **tolerances):
    found, expected = function(*moved(arguments, "npu")), function(*moved(arguments, "cpu"))
    torch.testing.assert_close(moved(found, "cpu"), expected, equal_nan=True, **tolerances)
