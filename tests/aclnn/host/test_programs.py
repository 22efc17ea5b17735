"""Whole programs, which check themselves. `make sanitize` runs these too."""

import re

import pytest

from tests.aclnn.host.sanitize import ASAN_OPTIONS
from tests.aclnn.host.toolchain import PROGRAMS
from tests.support import ROOT

# C has no delete[], and sanitizers bring in the C++ runtime, whose new[] we then use.
FREES_WHAT_NEW_GAVE = {"ASAN_OPTIONS": f"{ASAN_OPTIONS}:alloc_dealloc_mismatch=0"}


@pytest.mark.parametrize(
    "name",
    [
        "runtime.c",
        "descriptors.cpp",
        "executors.c",
        "kinds.c",
        "threads.cpp",
        "virtual.c",
        "graphs.c",
        "random.c",
    ],
)
def test_a_correct_program_is_silent_under_strict(name, toolchain):
    assert not toolchain.build(PROGRAMS / name).run(ACLNN_STRICT="1").stdout


def test_phase_two_gives_a_descriptor_the_shape_that_it_found(toolchain):
    program = toolchain.build(PROGRAMS / "nonzero.c")
    program.run(ACLNN_STRICT="1", **FREES_WHAT_NEW_GAVE)


def test_unused_memory_and_idle_streams_cost_nothing(toolchain):
    if toolchain.flags:
        pytest.skip("sanitizers keep freed memory")
    toolchain.build(PROGRAMS / "costs.c").run()


def test_the_habits_of_an_inference_engine_give_right_results_and_few_warnings(toolchain):
    said = toolchain.build(PROGRAMS / "habits.c").run(stderr=True, ACLNN_SOC="Ascend910B").stderr
    assert re.findall(r"(?m)\[([\w-]+)\]$", said) == [
        "free-in-use",
        "unsynchronized",
        "misaligned",
        "storage-shape",
        "workspace-overlap",
    ]


def test_threads_that_always_plan(toolchain):
    toolchain.build(PROGRAMS / "threads.cpp").run(ACLNN_CACHE_LIMIT="2", ACLNN_NUM_THREADS="3")


@pytest.mark.parametrize("variables", [{}, {"DISABLE_L2_CACHE": "1"}], ids=["cached", "uncached"])
def test_weights(variables, toolchain):
    program = toolchain.build(PROGRAMS / "weights.c")
    program.run(ACLNN_SOC="Ascend910B", ACLNN_STRICT="1", **FREES_WHAT_NEW_GAVE, **variables)


def test_the_c_example(toolchain):
    output = toolchain.build(ROOT / "examples/c/quantize.c").run(ACLNN_STRICT="1").stdout
    assert list(map(int, output.split())) == [2, 1, 6, 2, -10, -3, 127, 4]


@pytest.mark.parametrize("soc", ["Ascend950", "Ascend910B"])
def test_a_w8a8_layer(soc, toolchain):
    program = toolchain.build(ROOT / "examples/cpp/w8a8_layer.cpp")
    assert "within 1%" in program.run(ACLNN_SOC=soc, ACLNN_STRICT="1").stdout


def test_a_host_exits_cleanly_with_work_queued_and_is_told_its_leaks_on_request(toolchain):
    program = toolchain.build(PROGRAMS / "untidy.c")
    assert not program.run().stdout
    log = program.run(
        "finalise", ASCEND_GLOBAL_LOG_LEVEL="1", ASCEND_LOG_PRINT_TO_STDOUT="1"
    ).stdout
    assert f"executors 1, descriptors 3, memory blocks 4 ({2**22 + 48} bytes)" in log
    assert "never synchronized 1" in log


@pytest.mark.parametrize(
    ("content", "status"),
    [
        (b"", 0),
        (
            b'\xef\xbb\xbf{"dump": {"list": [1, -2.5e+3, true, null, "\\"\xc3\xa9"], "a": {}}}\r\n',
            0,
        ),
        *[(text, 100006) for text in (b"{", b'{"a" 1}', b"[1,]", b"{} x", b'"\\', b"01", b"{}\0")],
        (b"[" * 100000, 100006),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_the_configuration_file(content, status, toolchain, tmp_path):
    (tmp_path / "acl.json").write_bytes(content)
    output = toolchain.build(PROGRAMS / "initialise.c").run(tmp_path / "acl.json").stdout
    assert output == f"{status} 8\n"


@pytest.mark.parametrize(
    ("content", "output"),
    [
        (
            '{"dump": {"defaultDevice": 1}, "defaultDevice" : {"default_device": "3"}}',
            "0 3 3 107002",
        ),
        ('{"dump": {"defaultDevice": {"default_device": "3"}}}', "0 -1 -1 107002"),
        ('{"defaultDevice": {"default_device": 3}}', "500001 -1 -1 107002"),
        ('{"defaultDevice": {"default_device": "03"}}', "500001 -1 -1 107002"),
        ('{"defaultDevice": {"default_device": "8"}}', "107001 -1 -1 107002"),
    ],
)
def test_a_default_device(content, output, toolchain, tmp_path):
    (tmp_path / "acl.json").write_text(content)
    program = toolchain.build(PROGRAMS / "default_device.c")
    assert program.run(tmp_path / "acl.json", ACLNN_STRICT="1").stdout == output
    assert program.run(tmp_path / "acl.json", stderr=True).stdout.startswith("0 ")


def test_initialising_again(toolchain, tmp_path):
    (tmp_path / "a").write_text("{}")
    (tmp_path / "b").write_text("[]")
    program = toolchain.build(PROGRAMS / "initialise.c")
    assert program.run(*"x.aab", cwd=tmp_path).stdout == "100003 100003 0 0 100000 8\n"
    assert program.run("", ACLNN_SOC="Ascend9").stdout == "361001 8\n"


@pytest.mark.parametrize(("listed", "count"), [("3", 1), ("1,5,7", 3), ("0,9,1", 1), ("x", 0)])
def test_visible_devices(listed, count, toolchain):
    program = toolchain.build(PROGRAMS / "initialise.c")
    assert program.run(ASCEND_RT_VISIBLE_DEVICES=listed).stdout == f"{count}\n"
