"""examples/w8a8_llm.py, on a tiny model that needs no download."""

import re
import runpy

import pytest

from tests.support import COMMAND, ROOT, run_python

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")


EXAMPLE = str(ROOT / "examples/w8a8_llm.py")


def tiny_model():
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 96, "vocab_size": 50}
    config = transformers.LlamaConfig(num_hidden_layers=1, num_attention_heads=2, **sizes)
    return transformers.LlamaForCausalLM(config).bfloat16()


def test_the_whole_example_under_aclnn_run(tmp_path):
    tokenizers = pytest.importorskip("tokenizers")
    words = tokenizers.Tokenizer(tokenizers.models.WordLevel({"?": 0, "the": 3, "a": 4}, "?"))
    words.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    transformers.PreTrainedTokenizerFast(tokenizer_object=words).save_pretrained(tmp_path)
    tiny_model().save_pretrained(tmp_path)
    options = "--model", tmp_path, "--tokens", "2", "--smoothing", "0.5"
    output = run_python(*COMMAND, "run", EXAMPLE, *options, timeout=600).stdout
    float32, _, w8a8 = map(float, re.findall(r"perplexity ([\d.]+)", output))
    assert w8a8 == pytest.approx(float32, rel=0.1)


@torch.no_grad()
def test_smoothing_keeps_a_model_with_outliers_close_to_the_original():
    example = runpy.run_path(EXAMPLE)
    model = tiny_model()
    model.model.norm.weight[0] *= 100
    model.lm_head.weight[:, 0] /= 100
    calibration, tokens = torch.randint(50, (2, 1, 40))
    exact = model(tokens).logits.float()

    def error(smoothing):
        quantized = example["quantized"](model, smoothing)
        assert not example["linear_layers"](quantized)
        return (quantized(tokens).logits - exact).norm() / exact.norm()

    assert error(example["fit_smoothing"](model, calibration, 0.5)) < 0.03 < error({})
