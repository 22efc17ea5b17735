"""Environment variables, the log, the trace, `aclnn info`, and what importing does."""

import json
import os

import numpy as np
import pytest

import aclnn
from tests.support import COMMAND, refused, run_python, run_script

CALL = "aclnn.quantize(np.ones((2, 3), np.float32).T, np.ones(1, np.float16))\n"


@pytest.mark.parametrize(
    ("given", "full"),
    [
        ("Ascend950", "Ascend950PR_9599"),
        ("Ascend910B", "Ascend910B3"),
        ("Ascend910_93", "Ascend910_9391"),
        ("ascend910b4-1", "Ascend910B4-1"),
        ("Ascend310P", "Ascend310P3"),
    ],
)
def test_chip_names(given, full):
    aclnn.set_soc(given)
    assert aclnn.get_soc() == full


def test_a_cached_plan_does_not_outlive_its_chip():
    x = np.ones(2, np.float32)
    aclnn.cast(x, "hifloat8")
    aclnn.set_soc("Ascend910_93")
    with refused(161002, "Ascend950 would accept"):
        aclnn.cast(x, "hifloat8")


@pytest.mark.parametrize(
    ("setter", "value", "phrase"),
    [
        (aclnn.set_soc, "Ascend911", "Ascend910_93"),
        (aclnn.set_soc, "Ascend950\0x", "Ascend910_93"),
        (aclnn.set_isa, "sse", "portable, avx2"),
        (aclnn.set_num_threads, 0, "from 1 to 1024"),
        (aclnn.set_num_threads, 1.5, "from 1 to 1024"),
        (aclnn.set_strict, "no", "0 or 1"),
    ],
)
def test_an_unknown_value_is_refused(setter, value, phrase):
    with refused(161002, setter.__name__, phrase):
        setter(value)


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("ACLNN_SOC", "910"),
        ("ACLNN_ISA", "mmx"),
        ("ACLNN_NUM_THREADS", "two"),
        ("ACLNN_TRACE", "/"),
    ],
)
def test_an_unknown_value_in_the_environment_fails_calls(variable, value):
    failed = run_script(CALL, env={variable: value}, check=False)
    assert f'aclnnQuantize: 361001: {variable} is "{value}"; expected' in failed.stderr


def test_info_shows_the_settings():
    env = {"ACLNN_SOC": "Ascend910B", "ACLNN_ISA": "portable", "ACLNN_NUM_THREADS": "5"}
    words = run_python(*COMMAND, "info", env=env | {"ACLNN_FUSION": "0"}).stdout.split()
    assert words[words.index("fusion") + 1] == "no"
    assert {aclnn.__version__, "Ascend910B3", "aclnnQuantize"} <= set(words)
    assert (words[words.index("set") + 1], words[words.index("threads") + 1]) == ("portable", "5")
    failed = run_python(*COMMAND, "info", env={"ACLNN_STRICT": "yes"}, check=False)
    assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)


def test_the_default_is_the_cpus_that_the_process_may_use():
    script = f"import os; os.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
    done = run_script(script + "print(aclnn.get_num_threads())", env={"ACLNN_NUM_THREADS": ""})
    assert done.stdout == "1\n"


def test_the_log_shows_calls_l0_ops_and_launches_on_hits_too():
    env = {"ASCEND_GLOBAL_LOG_LEVEL": "0", "ASCEND_LOG_PRINT_TO_STDOUT": "1"}
    log = run_script(CALL * 2, env=env).stdout
    for line in [
        "aclnnQuantize(x: FLOAT [3, 2] strides [1, 3], scales: FLOAT16 [1], zeroPoints=None",
        "l0op::Cast(scales: FLOAT16 [1], FLOAT)",
        "launch Quantize(dtype=torch.qint8, axis=1)",
        "t0  offset 0",
    ]:
        assert log.count(line) == 2
    assert "#2 aclnnQuantize" in log


@pytest.mark.parametrize(
    ("env", "levels"),
    [
        ({"ASCEND_GLOBAL_LOG_LEVEL": "0"}, set()),
        ({"ASCEND_SLOG_PRINT_TO_STDOUT": "1", "ASCEND_GLOBAL_LOG_LEVEL": "loud"}, {"[ERROR]"}),
        (
            {"ASCEND_LOG_PRINT_TO_STDOUT": "1", "ASCEND_GLOBAL_LOG_LEVEL": "1"},
            {"[INFO]", "[ERROR]"},
        ),
        ({"ASCEND_LOG_PRINT_TO_STDOUT": "1", "ASCEND_GLOBAL_LOG_LEVEL": "4"}, set()),
    ],
)
def test_log_levels(env, levels):
    log = run_script("aclnn.call('aclnnCast', (None, 2, None))", env=env, check=False).stdout
    assert {line.split()[0] for line in log.splitlines()} == levels


def test_the_trace_is_whole_json_even_after_a_crash(tmp_path):
    script = """
from typing import Annotated
from executor import *
class Odd(Spec):
    api = 'a "quoted"\\\\ name\\n'
    def plan(self, executor): pass
aclnn.call(Odd.api, ())
import os; os._exit(0)
"""
    run_script(CALL * 2 + script, env={"ACLNN_TRACE": str(tmp_path / "trace.json")})
    events = [e for e in json.loads((tmp_path / "trace.json").read_text()) if e["ph"] == "X"]
    launches = [("launch", name) for name in ("Contiguous", "Cast", "Quantize")]
    assert [(event["cat"], event["name"]) for event in events] == [
        ("plan", "aclnnQuantize"),
        *launches,
        ("cached plan", "aclnnQuantize"),
        *launches,
        ("plan", 'a "quoted"\\ name\n'),
    ]


def test_importing_loads_no_extra():
    loaded = set(run_script(CALL + "import sys; print(*sys.modules)").stdout.split())
    assert not loaded & {
        "torch",
        "ml_dtypes",
        "typer",
        "rich",
        "pytest",
        "onnxruntime",
        "setuptools",
    }


@pytest.mark.parametrize("name", ["executor.py", "executor/__init__.py"])
def test_a_module_that_hides_ours_is_named(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("raise SystemExit('the impostor ran')")
    failed = run_script("", cwd=tmp_path, check=False)
    assert f"{name} hides aclnn's own package `executor`" in failed.stderr
