"""libatb.so, against the NumPy reference's formula."""

import numpy as np
import pytest
import torch
import torch_npu


def expected_codes(x, scale, offset):
    x, factor = x.float().numpy(), scale.float().numpy()
    if factor.size > 1:
        quotient = x / factor
    else:
        reciprocal = (1 / factor).astype(np.float16 if scale.dtype == torch.float16 else np.float32)
        quotient = x * reciprocal.astype(np.float32)
    shifted = quotient.astype(np.float16) + (offset.numpy() if offset.numel() else np.int8(0))
    return np.rint(shifted.clip(-128, 127)).astype(np.int8)


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
@pytest.mark.parametrize("scale_shape", [(1,), (40,), (5, 40)])
@pytest.mark.parametrize("has_offset", [True, False])
def test_quantize_per_tensor(dtype, scale_shape, has_offset):
    x, scale = torch.randn(3, 5, 40).to(dtype), (torch.rand(scale_shape) / 30 + 0.01).to(dtype)
    offset = torch.randint(-9, 9, scale_shape if has_offset else [0], dtype=torch.int8)
    y = torch.empty(x.shape, dtype=torch.int8, device="npu")
    torch_npu._npu_quantize_per_tensor(x.npu(), scale.npu(), offset.npu(), y)
    np.testing.assert_array_equal(y.cpu().numpy(), expected_codes(x, scale, offset))


def test_another_operation_is_refused_by_name(capfd):
    x = torch.ones(16, 16, dtype=torch.float16).npu()
    with pytest.raises(RuntimeError, match="CreateOperation failed"):
        torch_npu._npu_matmul_add_fp32(x, x, x.float())
    assert "LinearOperation" in capfd.readouterr().err
    assert x.sum().item() == 256
