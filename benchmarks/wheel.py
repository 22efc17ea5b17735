"""SmolLM2-135M through Huawei's torch_npu wheel, beside torch's own CPU run in the same dtype.

The weights are random, which changes no timing, so nothing is downloaded.
"""

import copy
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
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
PROMPT, STEPS, ROUNDS = 128, 6, 3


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


def medians(*contenders: Any) -> list[float]:
    rounds = [[each() for each in contenders] for _ in range(1 + ROUNDS)]
    return [statistics.median(column) for column in zip(*rounds[1:], strict=True)]


def measure() -> Iterator[list[object]]:
    import torch
    from transformers import LlamaConfig, LlamaForCausalLM

    torch.set_grad_enabled(False)
    model = LlamaForCausalLM(LlamaConfig(**SMOLLM2)).eval()
    prompt = torch.randint(SMOLLM2["vocab_size"], (1, PROMPT))
    for dtype in "float32", "bfloat16":
        model.to(getattr(torch, dtype))
        ours, peer = Text(copy.deepcopy(model).npu(), prompt), Text(model, prompt)
        speeds = medians(ours.read_prompt, peer.read_prompt)
        yield [dtype, f"prompt of {PROMPT}", *compared(*speeds), ""]
        fresh, cached, theirs = medians(ours.decode, ours.decode_again, peer.decode)
        yield [dtype, "decoding", *compared(fresh, theirs), f"{1 - fresh / cached:.0%}"]


def compared(ours: float, theirs: float) -> list[str]:
    return [f"{ours:.1f}", f"{theirs:.1f}", f"{ours / theirs:.2f}x"]


def main() -> None:
    """`import torch` would load the wheel for every benchmark, so only a child has it."""
    command = [sys.executable, "-m", "aclnn", "run", "--torch-npu", "real", "-m", __name__]
    wheel = Path(sys.prefix, "torch_npu")
    sys.exit(subprocess.run(command, env={**os.environ, "PYTHONPATH": str(wheel)}).returncode)


if __name__ == "__main__":
    print_table(
        f"SmolLM2-135M through torch_npu, tokens a second, {ALL_THREADS} threads",
        ["dtype", "work", "aclnn", "torch", "speed-up", "in plan cache misses"],
        measure(),
    )
