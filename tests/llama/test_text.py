"""SmolLM2-135M-Instruct on llama.cpp's Ascend backend, against its CPU backend."""

import re
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

from tests.llama.programs import (
    ON_THE_CPU,
    PROGRAMS,
    command,
    environment,
    model,
    package,
    run,
    warnings_in,
)

KINDS = "F16", "Q8_0", "Q4_0"
QUESTION = "--temp", 0, "--single-turn", "--prompt", "What is the capital of France?"
# Each is the backend's own fault; docs/llama.md says how.
EXPECTED_WARNINGS = {"free-in-use", "unsynchronized"}

SETTINGS = {
    "default": {},
    "no graphs": {"GGML_CANN_ACL_GRAPH": "off"},
    "legacy pool": {"GGML_CANN_MEM_POOL": "leg"},
    "priority pool": {"GGML_CANN_MEM_POOL": "prio"},
    "two devices": {"ASCEND_RT_VISIBLE_DEVICES": "0,1"},
    "two devices, no graphs": {"ASCEND_RT_VISIBLE_DEVICES": "0,1", "GGML_CANN_ACL_GRAPH": "off"},
    "fused, plain weights": {"GGML_CANN_OPERATOR_FUSION": "on", "GGML_CANN_WEIGHT_NZ": "off"},
}


def answer(kind, flash, **variables):
    options = "--flash-attn", flash, "--n-predict", 12, "--ctx-size", 512, "--verbosity", 4
    return run("llama-completion", *model(kind), *QUESTION, *options, **variables)


def assert_sensible(done):
    assert "offloaded 31/31 layers" in done.stderr
    assert "capital of France is Paris" in done.stdout


@pytest.mark.parametrize(("kind", "flash", "setting"), [*product(KINDS, ("on", "off"), SETTINGS)])
def test_it_answers_on_the_910b(kind, flash, setting):
    done = answer(kind, flash, **SETTINGS[setting])
    assert_sensible(done)
    assert ("CANN1 model buffer" in done.stderr) == setting.startswith("two devices")
    said = warnings_in(done.stderr)
    assert len(said) == len(set(said))
    assert {kind for _, kind in said} <= EXPECTED_WARNINGS | (
        {"overlap"} if "fused" in setting else set()
    )


@pytest.mark.parametrize("kind", KINDS)
def test_it_answers_on_the_950_without_flash_attention(kind):
    assert_sensible(answer(kind, "off", ACLNN_SOC="Ascend950"))


def test_the_950_says_what_to_do_about_flash_attention():
    done = answer("F16", "on", ACLNN_SOC="Ascend950", check=False)
    assert done.returncode
    assert "aclnnFusedInferAttentionScoreV5" in done.stderr
    assert "Ascend910B" in done.stderr


def perplexity(kind, *options):
    text = package() / "vendor/llama.cpp/CONTRIBUTING.md"
    done = run("llama-perplexity", *model(kind), "--file", text, "-c", 256, "--chunks", 8, *options)
    return float(re.search(r"Final estimate: PPL = ([\d.]+)", done.stdout + done.stderr)[1])


@pytest.mark.parametrize("kind", KINDS)
def test_perplexity_is_the_cpus(kind, figures):
    expected = perplexity(kind, *ON_THE_CPU)
    found = [perplexity(kind, "--flash-attn", flash) for flash in ("on", "off")]
    figures.append(f"perplexity, {kind}: CPU {expected}; flash attention on, off {found}")
    assert found == pytest.approx([expected] * 2, rel=0.02)


def test_llama_cpp_python_plans_in_its_own_interpreter():
    source = f"""
import sys, llama_cpp
llm = llama_cpp.Llama({str(model("Q8_0")[1])!r}, n_gpu_layers=-1, verbose=False)
print(llm("The capital of France is", max_tokens=4, temperature=0)["choices"][0]["text"])
print("aclnn.ops.normalization.rms_norm" in sys.modules)
"""
    variables = environment(PYTHONPATH=str(package()), LLAMA_CPP_LIB_PATH=str(PROGRAMS))
    said = subprocess.check_output([sys.executable, "-c", source], env=variables, text=True)
    assert "Paris" in said
    assert said.endswith("True\n")


def test_memory_stays_level_over_1000_tokens(figures):
    options = "--n-predict", 1100, "--ctx-size", 1280, "--ignore-eos", "--no-conversation"
    words = command("llama-completion", *model("Q8_0"), *options, "--seed", 1, "--prompt", "Once")
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    sizes = []
    with subprocess.Popen(words, env=environment(), **pipes) as process:
        while process.stdout.read(100):
            status = Path(f"/proc/{process.pid}/status").read_text()
            sizes += [int(size) >> 10 for size in re.findall(r"VmRSS:\s*(\d+)", status)]
    assert (process.returncode, len(sizes) > 20) == (0, True)
    figures.append(f"resident MiB: {sizes[3]} near token 100, at most {max(sizes)} until 1,100")
    # The cache of keys and values is 28 MiB, and is touched as it fills.
    assert max(sizes) - sizes[3] < 32
