"""SmolLM2-135M through Huawei's torch_npu wheel, beside torch's own CPU run in the same dtype.

The weights are random, which changes no timing, so nothing is downloaded.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.harness import ALL_THREADS, print_table

SMOLLM2 = {
    "hidden_size": 576,
    "intermediate_size": 1536,
    "num_hidden_layers": 30,
    "num_attention_heads": 9,
    "num_key_value_heads": 3,
    "vocab_size": 49152,
    "tie_word_embeddings": True,
}
PROMPT, STEPS, ROUNDS = 128, 4, 3


class Text:
    """One growing sequence. Each token is read by the host, as `generate` does."""

    def __init__(self, model: Any, prompt: Any) -> None:
        self.model, self.prompt = model, prompt.to(model.device)

    def _extend(self, tokens: Any) -> None:
        out = self.model(tokens, cache=self.cache, logits_to_keep=1)
        self.cache, self.last = out.cache, out.logits.argmax(-1)
        self.last.item()

    def read_prompt(self) -> float:
        self.cache, start = None, time.perf_counter()
        self._extend(self.prompt)
        return PROMPT / (time.perf_counter() - start)

    def decode(self) -> float:
        start = time.perf_counter()
        for _ in range(STEPS):
            self._extend(self.last)
        return STEPS / (time.perf_counter() - start)

    def decode_again(self) -> float:
        """The last steps once more, whose plans are now all cached."""
        self.cache.crop(-STEPS)
        return self.decode()


def medians(*steps: Callable[[], float]) -> list[float]:
    rounds = [[step() for step in steps] for _ in range(1 + ROUNDS)]
    return [statistics.median(column) for column in zip(*rounds[1:], strict=True)]


def measure(device: str) -> dict[str, list[float]]:
    """By dtype: the speeds of the prompt, of decoding, and of decoding again."""
    import torch
    from transformers import LlamaConfig, LlamaForCausalLM

    torch.set_grad_enabled(False)
    model = LlamaForCausalLM(LlamaConfig(**SMOLLM2)).eval().to(device)
    speeds = {}
    for dtype in "float32", "bfloat16":
        text = Text(model.to(getattr(torch, dtype)), torch.arange(PROMPT)[None])
        speeds[dtype] = medians(text.read_prompt) + medians(text.decode, text.decode_again)
    return speeds


def measured(device: str, *launcher: str, **variables: str) -> Any:
    """In a process of its own: the wheel has a thread that polls, and would slow torch's run."""
    command = [sys.executable, *launcher, "-m", __name__, device]
    return json.loads(subprocess.check_output(command, env=os.environ | variables))


def compared(ours: float, theirs: float) -> list[str]:
    return [f"{ours:.1f}", f"{theirs:.1f}", f"{ours / theirs:.2f}x"]


def main() -> None:
    launcher, wheel = ("-m", "aclnn", "run", "--torch-npu", "real"), Path(sys.prefix, "torch_npu")
    ours, theirs = measured("npu", *launcher, PYTHONPATH=str(wheel)), measured("cpu")
    rows = []
    for dtype, (prompt, fresh, cached) in ours.items():
        rows += [
            [dtype, f"prompt of {PROMPT}", *compared(prompt, theirs[dtype][0]), ""],
            [dtype, "decoding", *compared(fresh, theirs[dtype][1]), f"{1 - fresh / cached:.0%}"],
        ]
    print_table(
        f"SmolLM2-135M through torch_npu, tokens a second, {ALL_THREADS} threads",
        ["dtype", "work", "aclnn", "torch", "speed-up", "in plan cache misses"],
        rows,
    )


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1])))
