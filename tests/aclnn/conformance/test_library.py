"""--library, on a small library with faults of every kind, and on our own."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.aclnn.conformance.cases import atk_quantize, conform, known_quantize, saved
from tests.support import COMMAND, run_python

TIES, ROUNDED = [0.5, 1.5, 2.5] + [7] * 10, [0, 2, 2] + [7] * 10


def compiled(source, library):
    flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC"]
    subprocess.run([os.environ.get("CC", "cc"), *flags, source, "-o", library, "-lm"], check=True)
    return library


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    source = Path(__file__).with_name("faulty.c")
    return compiled(source, tmp_path_factory.mktemp("faulty") / "libopapi.so")


@pytest.fixture
def answers(tmp_path):
    cases = [
        known_quantize("before", [1, 2], [1, 2]),
        known_quantize("accepted", TIES, ROUNDED),
        known_quantize("refused", TIES, out_shape=[12], status=161002),
        known_quantize("after", [300], [127]),
    ]
    return saved(tmp_path / "answers.json", cases)


def test_a_sound_library_passes_on_its_own_chip(faulty, answers):
    run = conform(answers, "--library", faulty)
    assert (run.status, run.outcomes) == (0, ["passed"] * 4)
    assert run["accepted"]["soc"] == "Ascend910B"
    assert "a library may print" not in run.output


@pytest.mark.parametrize(
    ("fault", "victim", "message"),
    [
        ("rounding", "accepted", "out: 2 of 13 elements differ in their bits"),
        ("leaves-one", "accepted", "out: 1 of 13 elements differ"),
        ("past-the-end", "accepted", "bytes outside out were written"),
        ("before-the-start", "accepted", "bytes outside out were written"),
        ("input", "accepted", "the input x was written"),
        ("workspace", "accepted", "bytes beside the workspace were written"),
        ("refuses", "accepted", "phase 1 returned 161002; expected 0: no luck"),
        ("accepts", "refused", "phase 1 returned 0; expected 161002"),
        ("wrong-status", "refused", "phase 1 returned 561000; expected 161002"),
        ("phase-2", "accepted", "aclnnQuantize returned 361001: no luck"),
        ("crash", "accepted", "crashed: Segmentation fault (signal 11); it printed: "),
        ("exit", "accepted", "ended its process, with exit status 3"),
        ("hang", "accepted", "the library hung: no answer in 2 s"),
    ],
)
def test_a_fault_costs_one_case(faulty, answers, monkeypatch, fault, victim, message):
    monkeypatch.setenv("FAULT", fault)
    timeout = 2 if fault == "hang" else 60
    run = conform(answers, "--library", faulty, "--soc", "Ascend910B", "--timeout", timeout)
    assert message in run[victim]["message"]
    assert run.output.endswith("3 passed, 1 failed, 0 skipped\n")
    assert run.status == 1


def test_exact_catches_a_rounding_that_the_standard_allows(faulty, tmp_path, monkeypatch):
    monkeypatch.setenv("FAULT", "rounding")
    file = saved(tmp_path / "atk.json", [atk_quantize(0, [13], 2.5)])
    lenient = conform(file, "--library", faulty)["0"]
    assert (lenient["outcome"], lenient["differing"]) == ("passed", 13)
    worst = conform(file, "--library", faulty, "--exact")["0"]["mismatch"]
    assert (worst["expected"], worst["actual"]) == ("2", "3")


def test_what_the_library_lacks_is_skipped(faulty, tmp_path):
    run = conform("--library", faulty, "-k", "aclnnCast/Ascend910B/null-self")
    assert (run.status, run.outcomes) == (1, ["unsupported_api"])
    file = saved(tmp_path / "950.json", [known_quantize("a", [1], [1], soc="Ascend950")])
    assert conform(file, "--library", faulty)["a"]["message"] == "the case is for Ascend950 only"


def test_a_library_that_cannot_be_used_is_a_usage_error(faulty, answers, tmp_path):
    other = compiled(saved(tmp_path / "other.c", "int other;"), tmp_path / "other.so")
    for arguments, cause in (
        ([tmp_path / "none.so"], "is not a file"),
        ([answers], "invalid ELF header"),
        ([other], "export aclrtMalloc"),
        ([faulty, "--soc", "Ascend950"], "runs on Ascend910B2"),
    ):
        run = conform(answers, "--library", *arguments)
        assert run.status == 2
        assert cause in run.output


def test_our_own_library_passes():
    prefix = run_python(*COMMAND, "config", "--prefix").stdout
    chosen = "aclnnPermute or TransMatmulWeight or FormatCast or DynamicQuantV4 and /dense"
    library = Path(prefix.strip(), "lib64", "libopapi.so")
    run = conform("--library", library, "--soc", "Ascend950", "-k", chosen)
    assert run.status == 0, run.output
    assert len(run.report["apis"]) == 4
