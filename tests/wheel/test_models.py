"""transformers' models against the CPU: small ones with random weights, and the published ones."""

import copy
import re
from functools import cache

import pytest
import torch
import transformers as hf

from tests.support import COMMAND, ROOT, run_python
from tests.wheel.support import IS_950, moved

SIZES = pytest.mark.parametrize("size", ["small", pytest.param("real", marks=pytest.mark.slow)])
SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
# By default the chip rounds the operands of a float32 convolution to 10 bits of mantissa.
HF32_ERROR = 5e-3
LAYERS = {"hidden_size": 64, "intermediate_size": 96, "num_hidden_layers": 2, "vocab_size": 200}
WHISPER_HALF = {"layers": 1, "attention_heads": 2, "ffn_dim": 64}

# For each class: a published model, and the configuration of a small one.
MODELS = {
    hf.LlamaForCausalLM: (
        SMOL,
        hf.LlamaConfig(
            **LAYERS, num_attention_heads=4, num_key_value_heads=2, initializer_range=0.1
        ),
    ),
    hf.BertModel: (
        "sentence-transformers/all-MiniLM-L6-v2",
        hf.BertConfig(**LAYERS, num_attention_heads=4),
    ),
    hf.ResNetForImageClassification: (
        "microsoft/resnet-50",
        hf.ResNetConfig(embedding_size=8, hidden_sizes=[16, 32], depths=[1, 1], num_labels=10),
    ),
    hf.WhisperForConditionalGeneration: (
        "openai/whisper-tiny",
        hf.WhisperConfig(
            d_model=32,
            max_source_positions=20,
            **{
                f"{half}_{name}": value
                for half in ("encoder", "decoder")
                for name, value in WHISPER_HALF.items()
            },
        ),
    ),
}


@pytest.fixture(autouse=True)
def _without_gradients():
    with torch.no_grad():
        yield


class WithTheChipsGelu(torch.overrides.TorchFunctionMode):
    """Before Ascend950 the wheel calls aclnnGelu, which has only the tanh form."""

    def __torch_function__(self, function, types, args=(), kwargs=None):
        if function is torch.nn.functional.gelu and not IS_950:
            kwargs = {"approximate": "tanh"}
        return function(*args, **kwargs or {})


@cache
def load(kind, size, dtype=torch.float32):
    name, config = MODELS[kind]
    if size == "real":
        return kind.from_pretrained(name, dtype=dtype)
    torch.manual_seed(0)
    return kind(config).to(dtype).eval()


def assert_near(found, exact, error=1e-4):
    assert (found.cpu() - exact).abs().max() < error * exact.abs().max()


def prompts(size, is_padded):
    if size == "real":
        tokenizer = hf.AutoTokenizer.from_pretrained(SMOL, padding_side="left")
        texts = ["The capital of France is", "One, two,"][: 1 + is_padded]
        return dict(tokenizer(texts, padding=True, return_tensors="pt"))
    mask = torch.tensor([[1] * 7, [0] * 3 + [1] * 4][: 1 + is_padded])
    return {"input_ids": torch.randint(3, 200, mask.shape), "attention_mask": mask}


def generate(model, prompt, count=4, **options):
    made = model.generate(
        **moved(prompt, model.device),
        max_new_tokens=count,
        pad_token_id=0,
        output_logits=True,
        return_dict_in_generate=True,
        **options,
    )
    return made.sequences.cpu(), torch.stack(made.logits, 1).cpu()


def logits_along(model, prompt, sequences):
    """What the CPU predicts at each step of a text, whoever chose its tokens."""
    count = sequences.shape[1] - prompt["input_ids"].shape[1]
    mask = torch.nn.functional.pad(prompt["attention_mask"], (0, count), value=1)
    positions = (mask.cumsum(1) - 1).clamp(min=0)
    return model(sequences, mask, positions).logits[:, -count - 1 : -1].float()


@SIZES
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16], ids=str)
@pytest.mark.parametrize("attention", ["eager", "sdpa"])
def test_llama_generates(size, dtype, attention):
    exact, peer = load(hf.LlamaForCausalLM, size), load(hf.LlamaForCausalLM, size, dtype)
    model = copy.deepcopy(peer).npu()
    model.set_attn_implementation(attention)

    def checked(prompt, **options):
        sequences, logits = generate(model, prompt, **options)
        expected = logits_along(exact, prompt, sequences)
        if dtype == torch.float32:
            assert_near(logits, expected)
        else:
            peers_error = (logits_along(peer, prompt, sequences) - expected).norm()
            assert (logits - expected).norm() < 3 * peers_error
        return sequences[:, -logits.shape[1] :], logits

    for is_padded in False, True:
        tokens, logits = checked(prompts(size, is_padded), do_sample=False)
        assert torch.equal(tokens, logits.argmax(2))

    prompt, samples = prompts(size, False), []
    for seed in 1, 1, 2:
        torch.manual_seed(seed)
        tokens, logits = checked(prompt, do_sample=True, temperature=3.0, top_k=20, top_p=0.95)
        assert (logits.gather(2, tokens[..., None]) >= logits.topk(20).values[..., -1:]).all()
        samples.append(tokens.tolist())
    assert samples[0] == samples[1] != samples[2]


@SIZES
def test_bert_embeds_a_padded_batch(size):
    model, tokens = load(hf.BertModel, size), torch.randint(100, 200, (2, 9))
    mask = torch.tensor([[1] * 9, [1] * 5 + [0] * 4])
    found = copy.deepcopy(model).npu()(tokens.npu(), mask.npu())
    with WithTheChipsGelu():
        expected = model(tokens, mask)
    assert_near(found.last_hidden_state, expected.last_hidden_state)
    assert_near(found.pooler_output, expected.pooler_output)


@SIZES
def test_resnet_classifies(size):
    model = load(hf.ResNetForImageClassification, size)
    image = torch.randn(1, 3, *[224 if size == "real" else 32] * 2)
    on_npu, expected = copy.deepcopy(model).npu(), model(image).logits
    assert_near(on_npu(image.npu()).logits, expected, HF32_ERROR)
    torch.npu.conv.allow_hf32 = False
    exact = on_npu(image.npu()).logits
    torch.npu.conv.allow_hf32 = True
    assert_near(exact, expected)


@SIZES
def test_whisper_transcribes(size):
    model = load(hf.WhisperForConditionalGeneration, size)
    prompt = {"input_features": torch.randn(1, 80, 2 * model.config.max_source_positions)}
    tokens, logits = generate(copy.deepcopy(model).npu(), prompt)
    with WithTheChipsGelu():
        expected_tokens, expected_logits = generate(model, prompt)
    assert torch.equal(tokens, expected_tokens)
    assert_near(logits, expected_logits, HF32_ERROR)


@pytest.mark.slow
def test_the_w8a8_example_has_the_stand_ins_perplexity():
    def perplexities(which):
        example = ROOT / "examples/w8a8_llm.py"
        done = run_python(*COMMAND, "run", "--torch-npu", which, example, "--tokens=2", timeout=900)
        return [float(each) for each in re.findall(r"perplexity ([\d.]+)", done.stdout)]

    (*floats, w8a8), (*expected_floats, expected_w8a8) = map(perplexities, ["real", "stand-in"])
    assert floats == pytest.approx(expected_floats, rel=0.01)
    # On this short text, changing only the last bit of the weights' scales spreads it over 6%.
    assert w8a8 == pytest.approx(expected_w8a8, rel=0.06)


@pytest.mark.slow
def test_the_example_answers():
    done = run_python(ROOT / "examples/generate.py", "What is the capital of France?", timeout=900)
    assert "Paris" in done.stdout
