"""examples/w8a8_llm.py, on a tiny model that needs no download."""

import runpy

import pytest

from tests.support import ROOT

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")


@torch.no_grad()
def test_smoothing_keeps_a_model_with_outliers_close_to_the_original():
    example = runpy.run_path(str(ROOT / "examples/w8a8_llm.py"))
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 96, "vocab_size": 50}
    config = transformers.LlamaConfig(num_hidden_layers=1, num_attention_heads=2, **sizes)
    model = transformers.LlamaForCausalLM(config).bfloat16()
    model.model.norm.weight[0] *= 100
    model.lm_head.weight[:, 0] /= 100
    calibration, tokens = torch.randint(50, (2, 1, 40))
    exact = model(tokens).logits.float()

    def error(smoothing):
        quantized = example["quantized"](model, smoothing)
        assert not example["linear_layers"](quantized)
        return (quantized(tokens).logits - exact).norm() / exact.norm()

    assert error(example["fit_smoothing"](model, calibration, 0.5)) < 0.03 < error({})
