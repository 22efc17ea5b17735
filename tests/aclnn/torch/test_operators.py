"""torch.ops.npu and torch.ops.atb on CPU tensors."""

import pytest

import aclnn

torch = pytest.importorskip("torch")
pytest.importorskip("aclnn.torch")

npu, quantize_per_tensor = torch.ops.npu, torch.ops.atb._npu_quantize_per_tensor

INT4, HIFLOAT8, FLOAT4_E2M1 = 285, 290, 296
NIBBLES = [1, -2, 3, -4, 5, -6, 7, -8]
PACKED = 0x87A5C3E1 - 2**32


def f32(*values):
    return torch.tensor(values, dtype=torch.float32)


def f16(*values):
    return torch.tensor(values, dtype=torch.float16)


def i8(*values):
    return torch.tensor(values, dtype=torch.int8)


def ones(*shape, dtype=torch.int8):
    return torch.ones(shape, dtype=dtype)


def assert_holds(tensor, dtype, values):
    assert (tensor.dtype, tensor.tolist()) == (dtype, values)


def test_npu_quantize_divides_or_multiplies():
    assert_holds(npu.npu_quantize(f32(21), f32(7), None, torch.qint8), torch.int8, [3])
    assert_holds(npu.npu_quantize(f32(21), f32(7), None, torch.qint8, -1, False), torch.int8, [127])


@pytest.mark.parametrize(
    ("code", "dtype", "values"),
    [
        (torch.int8, torch.int8, [-1, 127]),
        (torch.quint8, torch.uint8, [0, 255]),
        (torch.uint8, torch.uint8, [0, 255]),
        (torch.qint32, torch.int32, [-1, 256]),
        (torch.int32, torch.int32, [-1, 256]),
        (torch.float8_e4m3fn, torch.float8_e4m3fn, [-1, 256]),
        (torch.float8_e5m2, torch.float8_e5m2, [-1, 256]),
        (HIFLOAT8, torch.uint8, [0x88, 0x60]),
    ],
    ids=str,
)
def test_the_dtype_codes_of_npu_quantize(code, dtype, values):
    assert_holds(npu.npu_quantize(f32(-2, 512), f32(2), None, code), dtype, values)


@pytest.mark.parametrize("code", [torch.quint4x2, torch.int32, INT4], ids=str)
def test_multiplying_packs_int4(code):
    y = npu.npu_quantize(f32(*NIBBLES), f32(1), None, code, div_mode=False)
    assert_holds(y, torch.int32, [PACKED])


def test_multiplying_takes_the_last_axis_unless_told_of_a_negative_one():
    x, scales = ones(2, 2, dtype=torch.float32), f32(2, 3)
    assert npu.npu_quantize(x, scales, None, 258, 0, False).tolist() == [[2, 3], [2, 3]]
    assert npu.npu_quantize(x, scales, None, 258, -2, False).tolist() == [[2, 2], [3, 3]]
    assert npu.npu_quantize(6 * x, scales, None, torch.int8, 0).tolist() == [[3, 3], [2, 2]]


def test_npu_anti_quant_adds_the_offset_and_reads_carriers():
    assert_holds(npu.npu_anti_quant(i8(1, -2), f32(2), offset=f32(3)), torch.float16, [8, 2])
    packed = torch.tensor([PACKED], dtype=torch.int32)
    y = npu.npu_anti_quant(packed, f32(1), dst_dtype=torch.bfloat16, src_dtype=torch.quint4x2)
    assert_holds(y, torch.bfloat16, NIBBLES)
    hifloat8 = torch.tensor([0x08, 0x2F], dtype=torch.uint8)
    assert_holds(npu.npu_anti_quant(hifloat8, f32(2)), torch.float16, [2, 30])


def test_npu_dynamic_quant():
    x = f16([127, -3, 1, 0], [8, 254, -254, 2])
    y, scale = npu.npu_dynamic_quant(x)
    assert_holds(y, torch.int8, [[127, -3, 1, 0], [4, 127, -127, 1]])
    assert_holds(scale, torch.float32, [1, 2])
    y, scale = npu.npu_dynamic_quant(x, smooth_scales=f16(2, 1, 1, 1))
    assert (y[0].tolist(), scale.tolist()) == ([127, -2, 0, 0], [2, 2])
    assert npu.npu_dynamic_quant(x, quant_mode="pertensor")[1].tolist() == [2]
    assert npu.npu_dynamic_quant(x[None], quant_mode="perchannel")[1].shape == (1, 4)
    y, scale = npu.npu_dynamic_quant(f16([15, -1]), dst_type=HIFLOAT8, dst_type_max=15)
    assert_holds(y, torch.uint8, [[0x2F, 0x88]])
    y, _ = npu.npu_dynamic_quant(f16([*NIBBLES[:7], -7]), dst_type=torch.quint4x2)
    assert_holds(y, torch.int32, [[0x97A5C3E1 - 2**32]])


def test_npu_dynamic_quant_asymmetric():
    y, scale, offset = npu.npu_dynamic_quant_asymmetric(f16([0, 100, 255]))
    assert (y.tolist(), scale.tolist(), offset.tolist()) == ([[-128, -28, 127]], [1], [-128])


def test_npu_trans_quant_param():
    assert_holds(npu.npu_trans_quant_param(f32(1), f32(1)), torch.int64, [0x40203F800000])
    assert npu.npu_trans_quant_param(f32(1), f32(0, 0, 0)).shape == (3,)
    assert npu.npu_trans_quant_param(f32(1, 1), f32(0)).shape == (2,)
    low_words = [npu.npu_trans_quant_param(f32(1.0009), None, m) % 2**32 for m in (None, 0, 1)]
    assert low_words == [0x3F800000, 0x3F800000, 0x3F802000]


def test_a_float32_scale_silently_loses_bits_unless_the_output_is_bfloat16():
    # 1.0009 keeps 10 bits of mantissa as 1.0; the product with 2047 would otherwise be 2048.8.
    x1, x2, scale = i8([89]), i8([23, 23]), f32(1.0009, 1.0009)
    y = npu.npu_quant_matmul(x1, x2, scale, output_dtype=torch.float16)
    assert_holds(y, torch.float16, [[2047, 2047]])
    y = npu.npu_quant_matmul(x1, x2, scale, pertoken_scale=f32(1), output_dtype=torch.float16)
    assert_holds(y, torch.float16, [[2048, 2048]])
    # 257 is a tie in bfloat16, which the lost bits would break upwards.
    x1, x2 = i8([16, 1]), i8([16, 16], [1, 1])
    assert npu.npu_quant_matmul(x1, x2, scale, output_dtype=torch.bfloat16)[0, 0] == 258
    y = npu.npu_quant_matmul(x1, x2, scale, output_dtype=torch.bfloat16, x1_dtype=torch.int8)
    assert y[0, 0] == 256


def test_the_default_output_is_int8_with_the_offset_folded_in():
    y = npu.npu_quant_matmul(ones(1, 4), ones(4, 2), f32(0.5, 100), offset=f32(3, -200))
    assert_holds(y, torch.int8, [[5, 55]])


def test_batches_broadcast_and_a_transpose_is_only_strides():
    generator = torch.Generator().manual_seed(0)
    x1, x2 = (
        torch.randint(-128, 128, shape, dtype=torch.int8, generator=generator)
        for shape in [(2, 1, 3, 40), (4, 5, 40)]
    )
    y = npu.npu_quant_matmul(x1, x2.mT, f32(1), output_dtype=torch.int32)
    assert torch.equal(y, x1.int() @ x2.int().mT)


def test_a_dtype_argument_relabels_its_input():
    x1, x2 = (torch.full(shape, 0x10, dtype=torch.uint8) for shape in [(1, 3), (3, 2)])
    labels = {"x1_dtype": HIFLOAT8, "x2_dtype": HIFLOAT8, "output_dtype": torch.float32}
    assert_holds(npu.npu_quant_matmul(x1, x2, f32(1, 2), **labels), torch.float32, [[12, 24]])


def test_a_format_belongs_to_the_storage_and_changes_no_value():
    weight = torch.arange(6, dtype=torch.int8).reshape(2, 3)
    nz = npu.npu_format_cast(weight, 29)
    parameter = torch.nn.Parameter(weight, requires_grad=False)
    parameter.data = nz
    assert torch.equal(nz, weight)
    assert [npu.get_npu_format(t) for t in (weight, nz, nz.t(), parameter)] == [2, 29, 29, 29]
    assert npu.get_npu_format(npu.npu_format_cast(weight[0], 29)) == 2
    assert npu.get_npu_format(npu.npu_format_cast(weight, nz)) == 29
    assert npu.npu_format_cast_(nz, weight + 1) is nz
    assert (npu.get_npu_format(nz), nz[0].tolist()) == (29, [1, 2, 3])
    assert npu.get_npu_format(npu.npu_format_cast_(weight, 29)) == 29


def test_an_nz_weight_meets_the_rules_of_the_chip():
    def multiply(weight):
        return npu.npu_quant_matmul(ones(2, 3), weight, npu.npu_trans_quant_param(f32(1)))

    nz = npu.npu_format_cast(ones(3, 3), 29)
    assert multiply(nz).tolist() == [[3] * 3] * 2
    with pytest.raises(RuntimeError, match=r"WeightNz: 161002: .*neither may be 1"):
        multiply(npu.npu_format_cast(ones(3, 1), 29))
    aclnn.set_soc("Ascend310P")
    assert multiply(nz.t()).tolist() == [[3] * 3] * 2
    with pytest.raises(RuntimeError, match=r"WeightNz: 161002: .*expected \(n, k\)"):
        multiply(nz)


def test_npu_dtype_cast_is_aclnn_cast_and_differentiable():
    assert_holds(npu.npu_dtype_cast(f32(300.7), torch.int8), torch.int8, [44])
    pairs = npu.npu_dtype_cast(f32(0.5, -6, 3, 0), FLOAT4_E2M1)
    assert_holds(pairs, torch.uint8, [0xF1, 0x05])
    assert_holds(npu.npu_dtype_cast(pairs, 256, FLOAT4_E2M1), torch.float32, [0.5, -6, 3, 0])
    packed = npu.npu_dtype_cast(torch.tensor(NIBBLES, dtype=torch.int32), INT4)
    assert_holds(packed, torch.int32, [PACKED])
    x = f32(1, 2).requires_grad_()
    (npu.npu_dtype_cast(x, torch.float16) * f16(3, 4)).sum().backward()
    assert_holds(x.grad, torch.float32, [3, 4])


def test_quantize_per_tensor_fills_y_through_atb():
    x, scale = torch.tensor([0xBCFB, 0x27AE], dtype=torch.uint16).view(torch.float16).split(1)
    y = i8(0, 0)
    assert quantize_per_tensor(x.expand(2), scale, i8(3), y) is None
    assert y.tolist() == [-39, -39]
    quantize_per_tensor(x.expand(2), scale.expand(2), i8(3, 3), y)
    assert y.tolist() == [-38, -38]
    quantize_per_tensor(f16(4, 9).bfloat16(), f16(2, 3).bfloat16(), i8(), y)
    assert y.tolist() == [2, 3]


def test_inputs_are_not_copied(monkeypatch):
    seen = []
    monkeypatch.setattr(
        "aclnn.api.calls.fastcall.call", lambda api, arguments: seen.extend(arguments[:2])
    )
    x1, x2 = ones(4, 8)[::2], ones(3, 8).t()
    npu.npu_quant_matmul(x1, x2, f32(1), output_dtype=torch.int32)
    assert [(t.data_ptr(), t.stride()) for t in seen] == [
        (t.data_ptr(), t.stride()) for t in (x1, x2)
    ]


def matmul(x1=(2, 32), x2=(32, 16), scale=torch.float32, **options):
    return npu.npu_quant_matmul(ones(*x1), ones(*x2), ones(16, dtype=scale), **options)


REFUSALS = {
    "call aclnnQuantize failed, detail: aclnnQuantize: 161002: scales has 2 elements": (
        lambda: npu.npu_quantize(f32([1, 2, 3]), f32(1, 2), None, torch.qint8)
    ),
    "dtype is 258 (INT8); with div_mode=True": lambda: npu.npu_quantize(f32(1), f32(1), None, 258),
    "dtype is 292": lambda: npu.npu_quantize(f32(1), f32(1), None, 292),
    "dtype is torch.quint4x2": lambda: npu.npu_quantize(f32(1), f32(1), None, torch.quint4x2),
    "dtype is torch.quint8, which names no": (
        lambda: npu.npu_quantize(f32(1), f32(1), None, torch.quint8, -1, False)
    ),
    "divisible by 8": lambda: npu.npu_quantize(f32(1), f32(1), None, torch.int32, -1, False),
    "aclnnAscendQuantV3: 161002: offset is INT8": (
        lambda: npu.npu_quantize(f32(1), f32(1), i8(1), torch.qint8, -1, False)
    ),
    "aclnnAscendAntiQuant: 161002: scale is FLOAT16": lambda: npu.npu_anti_quant(i8(1), f16(1)),
    "since x is torch.int8": lambda: npu.npu_anti_quant(i8(1), f32(1), src_dtype=INT4),
    "has no axes": lambda: npu.npu_anti_quant(ones(dtype=torch.int32), f32(1)),
    "aclnnDynamicQuantV2: 161002: x is FLOAT": lambda: npu.npu_dynamic_quant(f32([1])),
    "aclnnDynamicQuantV4: 161002: quantMode": (
        lambda: npu.npu_dynamic_quant_asymmetric(f16([1]), quant_mode="token")
    ),
    "rank 2 or more": lambda: npu.npu_dynamic_quant(f16(1)),
    "calls it torch.quint4x2": lambda: npu.npu_dynamic_quant(f16([1] * 8), dst_type=INT4),
    "aclnnTransQuantParamV3: 161002: roundMode": lambda: npu.npu_trans_quant_param(f32(1), None, 2),
    "aclnnQuantMatmulV5: 161002: x2Scale is FLOAT16": lambda: matmul(scale=torch.float16),
    "aclnnQuantMatmulV5: 161002: x1Scale": (
        lambda: matmul((2, 3, 32), pertoken_scale=torch.ones(2, 3), output_dtype=torch.bfloat16)
    ),
    "both need rank 2": lambda: matmul((32,)),
    "same item size": lambda: matmul(x1_dtype=torch.float16),
    "group_sizes is [1, 2]": lambda: matmul(group_sizes=[1, 2]),
    f"groupSize is {1 << 32 | 2 << 16 | 3}": lambda: matmul(group_sizes=[1, 2, 3]),
    "acl_format is 99": lambda: npu.npu_format_cast(f32(1), 99),
    "src is torch.float16 [1]": lambda: npu.npu_format_cast_(f32(1), f16(1)),
    "aclnnCast: 561103": lambda: npu.npu_dtype_cast(i8(1), HIFLOAT8),
    "ElewiseOperation setup failed! ElewiseOperation: ERROR_INVALID_TENSOR_INI_MATCH (13)": (
        lambda: quantize_per_tensor(f32(1), f32(1), i8(0), i8(0))
    ),
    "scale has rank 0": lambda: quantize_per_tensor(f16(1), f16(1)[0], i8(), i8(0)),
    "at_tensor is not contiguous": (
        lambda: quantize_per_tensor(f16(1, 1), f16(1), i8(), ones(4)[::2])
    ),
    "ATB tensor supports at most 8 dimensions, but got 9": (
        lambda: quantize_per_tensor(ones(*[1] * 9).half(), f16(1), i8(), ones(1))
    ),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_refusals_are_runtime_errors(message):
    with pytest.raises(RuntimeError) as caught:
        REFUSALS[message]()
    assert message in str(caught.value)


def test_the_selected_chip_decides():
    aclnn.set_soc("Ascend910B")
    with pytest.raises(RuntimeError, match="Ascend950 would accept this call"):
        npu.npu_dynamic_quant(f16([1]), dst_type=torch.float8_e4m3fn)
