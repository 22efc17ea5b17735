"""Turns a Hugging Face model's linear layers into W8A8 dynamic layers, and compares the two.

    pip install torch transformers
    python examples/w8a8_llm.py [--model NAME_OR_FOLDER] [--prompt TEXT] [--smoothing 0..1]

The layers make the calls that vllm-ascend makes on an NPU, here on CPU tensors. Under `aclnn run`,
transformers imports torch_npu, so the models then move to the npu device.
"""

import argparse
import copy
import time
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

import aclnn.torch  # noqa: F401  (registers torch.ops.npu)

FRACTAL_NZ = 29

# Smoothing is fitted to the first text, and perplexity is measured on the second.
CALIBRATION_TEXT = """\
A bakery starts work long before its customers wake. At three in the morning the ovens are lit, \
and the dough that rested overnight is cut, weighed and shaped. Flour, water, salt and yeast are \
all that a plain loaf needs, yet no two days give the same bread: a damp week slows the crust, and \
a warm night hurries the rise. "How do you know when it is ready?" an apprentice once asked. The \
baker tapped the base of a loaf, and told her to listen. By 7:30 there were 240 loaves on the \
shelves, and by noon there were none."""

EVALUATION_TEXT = """\
Rivers rarely run straight for long. Water on the outside of a bend moves faster than water on the \
inside, so it wears away one bank while it drops sand and gravel against the other. Over many \
years the bend grows into a loop, and the neck of the loop narrows until a flood cuts through it. \
The river then takes the shorter path, and the old loop is left behind as a curved lake.

People who live beside such a river have to plan for this. A field may lose a metre of soil every \
winter, while the farm across the water gains the same amount. Old maps often show a border that \
follows a channel which dried up a century ago. Engineers once tried to solve the problem by \
digging straight channels and lining them with concrete, but the water simply reached the next \
town sooner, and the floods there became worse. Today many cities are doing the opposite. They \
remove the walls, plant trees along the banks, and leave low meadows where the river can spread \
out after heavy rain. The work is slow and it needs a great deal of land, but fish and birds \
return within a few years, and the houses downstream stay dry."""


class W8A8Linear(torch.nn.Module):
    """int8 weights with a scale for each output, and int8 inputs with a scale for each token."""

    def __init__(self, linear: torch.nn.Linear, smooth_scales: torch.Tensor | None) -> None:
        super().__init__()
        weight = linear.weight.float()
        if smooth_scales is not None:
            weight = weight / smooth_scales
        scale = weight.abs().amax(dim=1).clamp(min=1e-12) / 127
        codes = torch.ops.npu.npu_quantize(weight, scale, None, torch.qint8, 0)
        self.weight = torch.ops.npu.npu_format_cast(codes.t().contiguous(), FRACTAL_NZ)
        self.weight_scale, self.smooth_scales, self.bias = scale, smooth_scales, linear.bias

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        codes, token_scale = torch.ops.npu.npu_dynamic_quant(
            x.flatten(end_dim=-2), smooth_scales=self.smooth_scales, dst_type=torch.int8
        )
        y = torch.ops.npu.npu_quant_matmul(
            codes,
            self.weight,
            self.weight_scale,
            pertoken_scale=token_scale,
            bias=self.bias,
            output_dtype=x.dtype,
        )
        return y.view(*x.shape[:-1], -1)


def linear_layers(model: Any) -> dict[str, torch.nn.Linear]:
    return {name: m for name, m in model.named_modules() if isinstance(m, torch.nn.Linear)}


def fit_smoothing(model: Any, tokens: torch.Tensor, strength: float) -> dict[str, torch.Tensor]:
    """SmoothQuant: shrinks the inputs that hold outliers, and grows their weights to match."""
    scales = {}

    def observe(name: str, linear: torch.nn.Linear, x: torch.Tensor) -> None:
        inputs = x.abs().flatten(end_dim=-2).amax(dim=0).clamp(min=1e-5)
        weights = linear.weight.abs().amax(dim=0).clamp(min=1e-5)
        scales[name] = (weights ** (1 - strength) / inputs**strength).bfloat16()

    hooks = [
        layer.register_forward_pre_hook(lambda m, args, name=name: observe(name, m, args[0]))
        for name, layer in linear_layers(model).items()
    ]
    model(tokens)
    for hook in hooks:
        hook.remove()
    return scales


def quantized(model: Any, smoothing: dict[str, torch.Tensor]) -> Any:
    model = copy.deepcopy(model)
    for name, linear in linear_layers(model).items():
        model.set_submodule(name, W8A8Linear(linear, smoothing.get(name)))
    return model


def generate(model: Any, prompt: Any, count: int) -> tuple[torch.Tensor, float]:
    """`count` new tokens, and how many came each second."""
    model.generate(**prompt, max_new_tokens=2, do_sample=False)
    start = time.perf_counter()
    tokens = model.generate(**prompt, min_new_tokens=count, max_new_tokens=count, do_sample=False)
    return tokens[0, -count:], count / (time.perf_counter() - start)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--prompt", default="Why is the sky blue?")
    parser.add_argument("--tokens", type=int, default=48, help="how many to generate")
    parser.add_argument("--smoothing", type=float, default=0, help="try 0.5 against outliers")
    return parser.parse_args()


@torch.no_grad()
def main() -> None:
    options = parse_arguments()
    tokenizer = AutoTokenizer.from_pretrained(options.model)
    float32, bfloat16 = (
        AutoModelForCausalLM.from_pretrained(options.model, dtype=dtype)
        for dtype in (torch.float32, torch.bfloat16)
    )
    device = "npu" if hasattr(torch, "npu") else "cpu"
    float32, bfloat16 = float32.to(device), bfloat16.to(device)
    calibration, evaluation = (
        tokenizer(text, return_tensors="pt").input_ids.to(device)
        for text in (CALIBRATION_TEXT, EVALUATION_TEXT)
    )
    text = options.prompt
    if tokenizer.chat_template:
        chat = [{"role": "user", "content": text}]
        text = tokenizer.apply_chat_template(chat, add_generation_prompt=True, tokenize=False)
    prompt = tokenizer(text, return_tensors="pt").to(device)

    smoothing = fit_smoothing(float32, calibration, options.smoothing) if options.smoothing else {}
    models = {"float32": float32, "bfloat16": bfloat16, "W8A8": quantized(bfloat16, smoothing)}
    print(f"{options.model}: {len(linear_layers(bfloat16))} linear layers; {options.prompt}")
    for name, model in models.items():
        perplexity = model(evaluation, labels=evaluation).loss.exp()
        tokens, speed = generate(model, prompt, options.tokens)
        print(f"\n{name}: perplexity {perplexity:.2f}, {speed:.1f} tokens a second")
        print(f"  {tokenizer.decode(tokens)!r}")


if __name__ == "__main__":
    main()
