"""The fake kernels, through opcheck and torch.compile."""

import pytest

torch = pytest.importorskip("torch")
registry = pytest.importorskip("aclnn.torch.registry")

npu = torch.ops.npu


def samples():
    torch.manual_seed(0)
    x, scale = torch.randn(4, 16).half(), torch.rand(16) + 0.5
    codes, weight = (torch.randint(-9, 9, shape, dtype=torch.int8) for shape in [(4, 16), (16, 16)])
    per_token = {"pertoken_scale": torch.rand(4), "output_dtype": torch.float16}
    return [
        (torch.ops.atb._npu_quantize_per_tensor.default, (x, x[0], codes[0], codes.clone()), {}),
        (npu.npu_quantize.default, (x, scale, None, torch.qint8), {}),
        (npu.npu_quantize.default, (x, x[0], x[1], torch.quint4x2, -1, False), {}),
        (npu.npu_anti_quant.default, (codes.int(), scale[:1]), {"dst_dtype": torch.bfloat16}),
        (npu.npu_dynamic_quant.default, (x,), {"dst_type": 290}),
        (npu.npu_dynamic_quant_asymmetric.default, (x,), {"quant_mode": "perchannel"}),
        (npu.npu_trans_quant_param.default, (scale[:1], scale), {}),
        (npu.npu_quant_matmul.default, (codes, weight.t(), scale), per_token),
        (npu.npu_quant_matmul.default, (codes[None], weight, scale), {"offset": scale}),
        (npu.npu_dtype_cast.default, (x.clone().requires_grad_(), torch.float32), {}),
        (npu.npu_format_cast.default, (weight.t(), 29), {}),
        (npu.npu_format_cast.default, (weight, 2), {}),
        (npu.npu_format_cast.Tensor, (weight, codes), {}),
        (npu.get_npu_format.default, (weight,), {}),
    ]


def test_every_operator_has_a_sample():
    defined = {f"{each.namespace}::{each.name}" for each in registry.OPERATORS}
    in_place = {"npu::npu_format_cast_", "npu::npu_format_cast_.acl_format"}
    assert {operator.name() for operator, *_ in samples()} == defined - in_place


def test_the_in_place_casts_keep_to_their_schemas():
    for operator, other in (
        (npu.npu_format_cast_.acl_format, 29),
        (npu.npu_format_cast_.default, torch.zeros(2, 2)),
    ):
        checks = "test_schema", "test_faketensor"
        torch.library.opcheck(operator, (torch.ones(2, 2), other), test_utils=checks)


@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample[0].name())
def test_opcheck(sample):
    torch.library.opcheck(*sample)


def test_a_meta_tensor_among_real_ones_is_refused():
    codes, scale = torch.ones(4, 4, dtype=torch.int8), torch.ones(4)
    assert npu.npu_quant_matmul(codes.to("meta"), codes.to("meta"), scale.to("meta")).is_meta
    with pytest.raises(RuntimeError, match="same device, but x2 is on meta"):
        npu.npu_quant_matmul(codes, codes.to("meta"), scale)
    with pytest.raises(RuntimeError, match="same device, but offset is on meta"):
        npu.npu_anti_quant(codes, scale, offset=scale.to("meta"))


@pytest.mark.parametrize("target", [29, torch.ones(2, 2)], ids=["format", "tensor"])
def test_gradients_pass_through_a_format_cast(target):
    weight = torch.ones(2, 2, requires_grad=True)
    (3 * npu.npu_format_cast(weight, target)).sum().backward()
    assert weight.grad.tolist() == [[3, 3], [3, 3]]


def test_one_compiled_graph_gives_the_eager_results():
    def run_all(calls):
        return [operator(*args, **kwargs) for operator, args, kwargs in calls]

    eager, compiled = (samples()[:-1] for _ in range(2))
    results = torch.compile(run_all, fullgraph=True)(compiled)
    torch.testing.assert_close(results, run_all(eager), rtol=0, atol=0)
    assert torch.equal(compiled[0][1][-1], eager[0][1][-1])


def test_a_layer_compiles_once_for_any_number_of_tokens():
    weight = npu.npu_format_cast(torch.randint(-9, 9, (16, 8), dtype=torch.int8), 29)
    weight_scale = torch.rand(8)

    def layer(x):
        codes, scale = npu.npu_dynamic_quant(x, dst_type=torch.int8)
        return npu.npu_quant_matmul(
            codes, weight, weight_scale, pertoken_scale=scale, output_dtype=x.dtype
        )

    compiled = torch.compile(layer, fullgraph=True, dynamic=True, backend="aot_eager")
    for tokens, stance in (3, "default"), (50, "fail_on_recompile"):
        x = torch.randn(tokens, 16).bfloat16()
        with torch.compiler.set_stance(stance):
            assert torch.equal(compiled(x), layer(x))
