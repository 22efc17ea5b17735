"""The calls of vllm-ascend's W8A8 linear methods, against the same arithmetic in plain torch."""

import pytest
import torch
import torch_npu

import aclnn

M, K, N = 5, 96, 48

# Such a client reaches npu_quantize through its own operator, which exists only on the device.
library = torch.library.Library("client", "DEF")
library.define("quantize(Tensor x, Tensor reciprocal, Tensor offset) -> Tensor")
library.impl(
    "quantize",
    lambda x, reciprocal, offset: torch_npu.npu_quantize(
        x, reciprocal, offset, torch.qint8, -1, False
    ),
    "PrivateUse1",
)


@pytest.fixture(autouse=True, params=["Ascend950", "Ascend910B"])
def chip(request):
    torch.manual_seed(0)
    aclnn.set_soc(request.param)


def loaded(weight, nz):
    parameter = torch.nn.Parameter(weight.npu(), requires_grad=False)
    parameter.data = parameter.data.transpose(0, 1).contiguous()
    if nz:
        parameter.data = torch_npu.npu_format_cast(parameter.data, 29)
    return parameter


def random_weight():
    return torch.randint(-128, 128, (N, K), dtype=torch.int8)


@pytest.mark.parametrize("nz", [False, True])
@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16], ids=str)
def test_static(dtype, nz):
    x, weight = torch.randn(M, K, dtype=dtype), random_weight()
    reciprocal = 1 / torch.tensor([0.02], dtype=dtype).repeat(K)
    offset = torch.tensor([3], dtype=torch.int8).repeat(K).to(dtype)
    bias, scale = torch.randint(-999, 999, (N,), dtype=torch.int32), torch.randn(N) / 1000
    deq_scale = scale
    if dtype is torch.float16:
        # The client's own words: sign-extended, with low bits that the chip does not read.
        deq_scale = scale.view(torch.int32).long()
        scale = (scale.view(torch.int32) & -0x2000).view(torch.float32)

    codes = torch.ops.client.quantize(x.npu(), reciprocal.npu(), offset.npu())
    y = torch_npu.npu_quant_matmul(
        codes, loaded(weight, nz), deq_scale.npu(), bias=bias.npu(), output_dtype=dtype
    )

    expected = (x.float() * reciprocal.float() + offset.float()).round().clamp(-128, 127).int()
    assert torch.equal(codes.cpu().int(), expected)
    assert torch.equal(y.cpu(), ((expected @ weight.int().t() + bias).float() * scale).to(dtype))


@pytest.mark.parametrize("shape", [(M, K), (M, 1, K)], ids=str)
@pytest.mark.parametrize(
    ("dtype", "scale_dtype"),
    [(torch.bfloat16, torch.bfloat16), (torch.float16, torch.float32)],
    ids=str,
)
def test_dynamic(dtype, scale_dtype, shape):
    x, weight, bias = torch.randn(shape, dtype=dtype), random_weight(), torch.randn(N, dtype=dtype)
    weight_scale = (torch.rand(N, 1) / 100).to(scale_dtype).flatten()

    codes, scale = torch_npu.npu_dynamic_quant(x.npu(), dst_type=torch.int8)
    if x.dim() == 3:
        codes, scale = codes.squeeze(1), scale.squeeze(1)
    y = torch_npu.npu_quant_matmul(
        codes,
        loaded(weight, nz=True),
        weight_scale.npu(),
        pertoken_scale=scale,
        bias=bias.npu(),
        output_dtype=dtype,
    )

    rows, codes, scale = x.float().view(M, K), codes.cpu(), scale.cpu()[:, None]
    assert torch.equal(scale, rows.abs().amax(1, keepdim=True) * (1 / 127))
    assert (codes - rows / scale).abs().max() <= 0.5001
    sums = (codes.int() @ weight.int().t()).float()
    assert torch.equal(y.cpu(), (sums * weight_scale.float() * scale + bias.float()).to(dtype))


def test_a_float16_weight_scale_is_refused():
    codes, scale = torch_npu.npu_dynamic_quant(torch.randn(M, K).half().npu())
    weight, weight_scale = loaded(random_weight(), nz=True), torch.ones(N).half().npu()
    with pytest.raises(RuntimeError, match="161002: x2Scale is FLOAT16"):
        torch_npu.npu_quant_matmul(
            codes, weight, weight_scale, pertoken_scale=scale, output_dtype=torch.float16
        )


def test_atb_fills_a_tensor_on_the_device():
    x, scale = torch.full((1, 16, 16), 7.0).half().npu(), torch.full((16, 16), 2.0).half().npu()
    y = torch.zeros(1, 16, 16, dtype=torch.int8, device="npu")
    torch_npu._npu_quantize_per_tensor(x, scale, torch.ones_like(scale, dtype=torch.int8), y)
    assert y.unique().tolist() == [4]
