"""llama-bench: llama.cpp's Ascend backend on aclnn, against its own CPU backend."""

import json
import os
import statistics
import subprocess
from pathlib import Path

from benchmarks.harness import ALL_THREADS, print_table

_WORK = Path(__file__).parent.parent / "build/llama"
_TESTS = "prompt of 512", "decoding 128"
_ROUNDS = 3


def _tokens_a_second(kind: str, device: str) -> list[float]:
    command = [_WORK / "cmake/bin/llama-bench", "--model", _WORK / f"{kind}.gguf"]
    options = f"--device {device} --threads {ALL_THREADS} --repetitions 1 --output json".split()
    settings = {"ACLNN_SOC": "Ascend910B", "ASCEND_RT_VISIBLE_DEVICES": "0"}
    done = subprocess.run(
        command + options, env=settings | dict(os.environ), capture_output=True, check=True
    )
    return [test["avg_ts"] for test in json.loads(done.stdout)]


def main() -> None:
    kinds = [kind for kind in ("F16", "Q8_0", "Q4_0") if (_WORK / f"{kind}.gguf").exists()]
    if not kinds:
        print("\nllama.cpp is not timed; run `make llama` first")
        return
    rows = []
    for kind in kinds:
        turns = [[_tokens_a_second(kind, on) for on in ("CANN0", "none")] for _ in range(_ROUNDS)]
        for at, test in enumerate(_TESTS):
            ours, cpu = (statistics.median(turn[side][at] for turn in turns) for side in (0, 1))
            rows.append([kind, test, f"{ours:.0f}", f"{cpu:.0f}", f"{ours / cpu:.2f}x"])
    header = ["Weights", "Test", "aclnn", "CPU backend", "Speed-up"]
    print_table(f"llama.cpp, SmolLM2-135M: tokens a second on {ALL_THREADS} threads", header, rows)
