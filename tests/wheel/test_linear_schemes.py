"""The calls of each of vllm-ascend's linear schemes, against NumPy on the same codes."""

import ml_dtypes
import numpy as np
import pytest
import torch
import torch_npu

from tests.wheel.support import only_on_950

M, K, N = 5, 256, 128
NZ, BF16 = 29, torch.bfloat16
E4M3, FP4, E8M0 = torch.float8_e4m3fn, torch_npu.float4_e2m1fn_x2, torch_npu.float8_e8m0fnu
MX_SCALES = {"scale_dtype": E8M0, "pertoken_scale_dtype": E8M0}
LAYOUTS = pytest.mark.parametrize("is_nz", [False, True], ids=["nd", "nz"])


@pytest.fixture(autouse=True)
def _with_internal_formats():
    torch.npu.config.allow_internal_format = True
    yield
    torch.npu.config.allow_internal_format = False


@pytest.fixture
def x():
    return torch.randn(M, K).to(BF16).npu()


def numbers(tensor):
    return tensor.cpu().double().numpy()


def nibbles(tensor):
    packed = tensor.cpu().view(torch.uint8).numpy()
    return np.stack([packed & 15, packed >> 4], -1).reshape(len(packed), -1)


def int4s(tensor):
    return (nibbles(tensor) ^ 8).astype(np.float64) - 8


def mx_numbers(codes, exponents):
    """Of rows of FP8, or of FP4 packed in bytes, with a power of two for each 32."""
    is_fp8 = codes.dtype == E4M3
    values = numbers(codes) if is_fp8 else nibbles(codes).view(ml_dtypes.float4_e2m1fn)
    powers = exponents.cpu().view(torch.uint8).numpy().reshape(len(values), -1) - 127.0
    return values.astype(np.float64) * np.exp2(powers).repeat(32, 1)


def assert_near(found, expected, error=2**-7):
    """`error` is relative to the largest value; by default, that of two roundings to bfloat16."""
    found = found if isinstance(found, np.ndarray) else numbers(found)
    np.testing.assert_allclose(found, expected, rtol=0, atol=error * np.abs(expected).max())


def integers(limit, *shape, dtype=torch.int8):
    return torch.randint(-limit, limit + 1, shape, dtype=dtype).npu()


def scales(*shape, dtype=torch.float32):
    return (torch.rand(shape) / 100 + 0.005).to(dtype).npu()


def loaded(weight, is_nz):
    parameter = torch.nn.Parameter(weight, requires_grad=False)
    parameter.data = weight.transpose(0, 1).contiguous()
    if is_nz:
        parameter.data = torch_npu.npu_format_cast(parameter.data, NZ)
        assert torch_npu.get_npu_format(parameter) == NZ
    return parameter


def mx_weight(is_fp8):
    codes = torch.randn(N, K).to(E4M3) if is_fp8 else torch.randint(256, (N, K // 2)).byte()
    return codes.npu(), torch.randint(120, 126, (N, K // 32), dtype=torch.uint8).npu()


def kronecker_factors():
    """P1 as a checkpoint holds it, P2, and the matrix by which they multiply a row."""
    left, right = (torch.randn(size, size).div(4).to(BF16).npu() for size in (8, K // 8))
    return left, right, np.kron(numbers(left), numbers(right))


@LAYOUTS
def test_w8a8_static(x, is_nz):
    weight, scale, bias = integers(127, N, K), scales(N), integers(999, N, dtype=torch.int32)
    reciprocal = 1 / torch.tensor([0.03], dtype=BF16).npu().repeat(K)
    offset = torch.tensor([3], dtype=torch.int8).npu().repeat(K).to(BF16)
    codes = torch_npu.npu_quantize(x, reciprocal, offset, torch.qint8, -1, False)
    y = torch_npu.npu_quant_matmul(
        codes, loaded(weight, is_nz), scale, bias=bias, output_dtype=BF16
    )
    unrounded = (numbers(x) * numbers(reciprocal) + 3).clip(-128, 127)
    assert np.abs(numbers(codes) - unrounded).max() < 0.6
    assert_near(y, (numbers(codes) @ numbers(weight).T + numbers(bias)) * numbers(scale))


@LAYOUTS
def test_w8a8_dynamic(x, is_nz):
    weight, scale, bias = integers(127, N, K), scales(N, dtype=BF16), torch.randn(N).to(BF16).npu()
    codes, per_token = torch_npu.npu_dynamic_quant(x, dst_type=torch.int8)
    y = torch_npu.npu_quant_matmul(
        codes, loaded(weight, is_nz), scale, pertoken_scale=per_token, bias=bias, output_dtype=BF16
    )
    inputs = numbers(codes) * numbers(per_token)[:, None]
    assert_near(inputs, numbers(x), 0.51 / 127)
    assert_near(y, inputs @ numbers(weight).T * numbers(scale) + numbers(bias))


@LAYOUTS
def test_w8a16(x, is_nz):
    weight, scale, offset = integers(120, N, K), scales(N, dtype=BF16), integers(3, N).to(BF16)
    y = torch_npu.npu_weight_quant_batchmatmul(
        x=x, weight=loaded(weight, is_nz), antiquant_scale=scale, antiquant_offset=offset, bias=None
    )
    assert_near(y, numbers(x) @ ((numbers(weight).T + numbers(offset)) * numbers(scale)))


def check_int4_product(codes, per_token, inputs, dtype):
    weight, scale, bias = integers(7, N, K), scales(N), torch.randn(N).to(BF16).npu()
    packed = torch_npu.npu_convert_weight_to_int4pack(weight.to(torch.int32))
    y = torch_npu.npu_quant_matmul(
        codes, packed.t(), scale, pertoken_scale=per_token, output_dtype=dtype
    )
    decoded = int4s(codes) * numbers(per_token)[:, None]
    assert_near(decoded, inputs, 0.55 / 7)
    assert_near(y.to(BF16) + bias, decoded @ numbers(weight).T * numbers(scale) + numbers(bias))


def test_w4a4_dynamic(x):
    codes, per_token = torch_npu.npu_dynamic_quant(x, dst_type=torch.quint4x2)
    check_int4_product(codes, per_token, numbers(x), torch.float16)


def test_w4a4_flatquant(x):
    left, right, transform = kronecker_factors()
    codes, per_token = torch_npu.npu_kronecker_quant(
        x.view(M, 8, -1), left.t().contiguous(), right, clip_ratio=1.0
    )
    check_int4_product(codes.view(M, -1), per_token, numbers(x) @ transform, BF16)


def check_mx_product(quantized, inputs, weight, arranged, **options):
    codes, exponents = quantized
    options = {"group_sizes": [1, 1, 32], **MX_SCALES, **options}
    y = torch_npu.npu_quant_matmul(
        codes, *arranged, pertoken_scale=exponents, output_dtype=BF16, **options
    )
    decoded = mx_numbers(codes, exponents)
    assert_near(decoded, inputs, 0.13 if codes.dtype == E4M3 else 0.26)
    bias = numbers(options["bias"]) if "bias" in options else 0
    assert_near(y, decoded @ mx_numbers(*weight).T + bias)


def transposed(codes, exponents):
    return codes.transpose(0, 1), exponents.reshape(N, -1, 2).transpose(0, 1)


@only_on_950
def test_w8a8_mxfp8(x):
    weight, bias = mx_weight(is_fp8=True), torch.randn(N).to(BF16).npu()
    dense = [each.contiguous() for each in transposed(*weight)]
    quantized = torch_npu.npu_dynamic_mx_quant(x, dst_type=E4M3)
    check_mx_product(quantized, numbers(x), weight, dense, bias=bias.float())


@only_on_950
def test_deepseek_fp8(x):
    codes, _ = mx_weight(is_fp8=True)
    powers = torch.randint(-7, -2, (N // 128, K // 128))
    exponents = ((2.0**powers).npu().view(torch.int32) >> 23 & 0xFF).to(torch.uint8)
    exponents = exponents.repeat_interleave(4, 1).repeat_interleave(128, 0)
    assert torch.equal(exponents.cpu()[::128, ::4].long(), powers + 127)
    quantized = torch_npu.npu_dynamic_mx_quant(x, dst_type=E4M3)
    check_mx_product(quantized, numbers(x), (codes, exponents), transposed(codes, exponents))


@only_on_950
def test_w4a4_mxfp4(x):
    weight, bias = mx_weight(is_fp8=False), torch.randn(N).to(BF16).npu()
    quantized = torch_npu.npu_dynamic_mx_quant(x, dst_type=FP4, round_mode="round")
    options = {"x1_dtype": FP4, "x2_dtype": FP4, "bias": bias.float()}
    check_mx_product(quantized, numbers(x), weight, transposed(*weight), **options)


@only_on_950
def test_w4a4_mxfp4_flatquant(x):
    weight, (left, right, transform) = mx_weight(is_fp8=False), kronecker_factors()
    quantized = torch_npu.npu_kronecker_quant(
        x.view(M, 8, -1), left.t().contiguous(), right, clip_ratio=1.0, dst_dtype=FP4
    )
    options = {"x1_dtype": FP4, "x2_dtype": FP4}
    check_mx_product(quantized, numbers(x) @ transform, weight, transposed(*weight), **options)


@only_on_950
def test_w4a8_mxfp(x):
    codes, exponents = weight = mx_weight(is_fp8=False)
    blocked = torch_npu.npu_format_cast(codes, NZ, customize_dtype=E4M3, input_dtype=FP4)
    quantized = torch_npu.npu_dynamic_mx_quant(x, dst_type=E4M3)
    options = {"x2_dtype": FP4, "group_sizes": [0, 0, 32]}
    check_mx_product(quantized, numbers(x), weight, transposed(blocked, exponents), **options)


@pytest.mark.parametrize("shape", [(K, N), (2, K, N), (2, 2, K, N)])
def test_a_format_cast_keeps_the_values_when_internal_formats_are_off(shape):
    torch.npu.config.allow_internal_format = False
    weight = integers(127, *shape)
    assert torch.equal(torch_npu.npu_format_cast(weight, NZ).cpu(), weight.cpu())
