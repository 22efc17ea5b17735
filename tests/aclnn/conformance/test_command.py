"""The command: the built-in suite, selection, exit statuses and reports."""

import json
import os
import pty
import resource
import shlex
import subprocess
import sys
from contextlib import suppress
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

import aclnn
from aclnn.command.main import app
from aclnn.conformance.selection import apis_in_question
from tests.aclnn.conformance.cases import (
    atk,
    atk_quantize,
    attr,
    conform,
    known_quantize,
    saved,
    tensor,
    ttk,
    ttk_quantize,
)
from tests.support import COMMAND, ROOT, run_python

HOSTILE = "<script>]]>&'\" [bold]$(x)\x1b[2J\ud800"


@pytest.fixture
def answers(tmp_path):
    cases = [
        known_quantize("right", [1, 2], [1, 2]),
        known_quantize(HOSTILE, [[1, 2], [3, 4]], [[1, 3], [9, 4]]),
        {"name": "later", "api": "aclnnSvd", "args": []},
    ]
    return saved(tmp_path / "my answers.json", cases)


def test_the_built_in_suite_has_samples_views_and_refusals_on_each_chip():
    before = aclnn.get_soc()
    run = conform("-k", "aclnnQuantize/ and edges-float-int8 or aclnnQuantize/ and null-x")
    assert (run.status, run.outcomes) == (0, ["passed"] * 18)
    assert run["aclnnQuantize/Ascend310P/edges-FLOAT-INT8/reversed"]["soc"] == "Ascend310P"
    assert run["aclnnQuantize/Ascend950/null-x/refused"]
    assert aclnn.get_soc() == before


def test_a_failure_shows_its_worst_element_and_can_be_rerun(answers):
    run = conform(answers, "--seed", 7, "--exact")
    assert run.status == 1
    assert run.output.endswith("\n1 passed, 1 failed, 1 skipped\n")
    lines = [line.split(None, 1) for line in run.output.splitlines()]
    for line in ["worst", "out[1, 0]"], ["expected", "9"], ["actual", "3"]:
        assert line in lines
    assert ["input", "x[1, 0] = 3 (0x40400000)"] in lines
    assert "\x1b" not in run.output
    [rerun] = [shlex.split(line[1]) for line in lines if line[:1] == ["rerun"]]
    assert rerun[:2] + rerun[-3:] == ["aclnn", "conform", "--seed", "7", "--exact"]
    assert conform(*rerun[2:]).outcomes == ["failed"]


@pytest.mark.parametrize(
    ("keyword", "status", "count"),
    [("RIGHT", 0, 1), ("not script", 0, 2), ("svd", 1, 1), ("nothing", 1, 0), ("answers", 1, 3)],
)
def test_exit_0_only_if_something_ran_and_nothing_failed(answers, keyword, status, count):
    run = conform(answers, "-k", keyword)
    assert (run.status, len(run.outcomes)) == (status, count)


def test_reports(answers, tmp_path):
    junit, page = tmp_path / "new" / "junit.xml", tmp_path / "report.html"
    run = conform(answers, "--junit", junit, "--html", page)
    assert run.report["format_version"] == 1
    assert run.report["apis"]["aclnnSvd"]["reasons"] == {"unsupported_api": 1}
    root = ElementTree.parse(junit).getroot()
    assert [root.get(key) for key in ("tests", "failures", "skipped")] == ["3", "1", "1"]
    assert "::<script>]]>&" in root.find(".//failure/..").get("name")
    assert root.find(".//skipped").get("message").startswith("unsupported API")
    text = page.read_text()
    assert "&lt;script&gt;" in text and "[4, 8)" in text and "aclnnSvd" in text
    assert not any(word in text for word in ("<script", "src=", "href=", "url("))


def test_a_report_never_replaces_a_case_file(answers, tmp_path):
    before = answers.read_text()
    assert "would overwrite a case file" in conform(answers, "--html", answers).output
    assert answers.read_text() == before
    for _ in range(2):
        conform(tmp_path, "--json", tmp_path / "report.json")
        assert len(json.loads((tmp_path / "report.json").read_text())["cases"]) == 3


@pytest.mark.parametrize("flag", ["--json", "--junit", "--html"])
def test_nor_one_that_the_run_does_not_read(answers, tmp_path, flag):
    for file in answers, saved(tmp_path / "rows.csv", ttk(ttk_quantize("first"))):
        before = file.read_text()
        run = conform(flag, file, "-k", "null-x")
        assert (run.status, file.read_text()) == (2, before)
        assert "would overwrite a case file" in run.output


def test_an_earlier_report_is_not_a_case_file(answers, tmp_path):
    report = tmp_path / "report.json"
    conform(answers, "--json", report)
    for paths in [tmp_path], [answers, report]:
        assert conform(*paths).outcomes == ["passed", "failed", "unsupported_api"]


def test_a_mistyped_case_name_is_refused(answers):
    run = conform(answers, "--case", "right", "--case", "rigth")
    assert run.status == 2
    assert "--case rigth: no case has this name" in run.output


def test_a_rerun_keeps_the_chip_that_the_environment_chose(answers):
    done = run_python(*COMMAND, "conform", answers, env={"ACLNN_SOC": "Ascend910B"}, check=False)
    assert " --soc Ascend910B\n" in done.stdout


def test_a_bad_setting_is_a_usage_error(answers):
    done = run_python(*COMMAND, "conform", answers, env={"ACLNN_SOC": "Ascend1"}, check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert 'ACLNN_SOC is "Ascend1"' in done.stderr


def test_a_chip_may_go_by_its_earlier_name(tmp_path):
    cases = [known_quantize("named", [1], [1], soc="Ascend910D"), atk_quantize(0)]
    run = conform(saved(tmp_path / "a.json", cases), "--soc", "Ascend910_95")
    assert run.outcomes == ["passed", "passed"]


@pytest.mark.parametrize(
    ("file", "code", "cause"),
    [
        ("operator.py", "", "that name is taken by <module 'operator'"),
        ("my_op.v2.py", "", "cannot hold a dot"),
        ("exits_when_imported.py", "raise SystemExit(0)", "SystemExit"),
    ],
)
def test_a_module_that_cannot_be_imported_is_refused(
    answers, tmp_path, monkeypatch, file, code, cause
):
    monkeypatch.setattr(sys, "path", list(sys.path))
    run = conform(answers, "--import", saved(tmp_path / file, code))
    assert run.status == 2
    assert cause in run.output


@pytest.mark.parametrize(
    ("index", "keys", "cause"),
    [
        (-1, {"hex": "07"}, 'out is an output; give it "expect"'),
        (0, {"out": True}, 'give it "hex"'),
    ],
)
def test_a_known_answer_cannot_pass_for_lack_of_data(tmp_path, index, keys, cause):
    case = known_quantize("lacking", [0], [0])
    case["args"][index] = {"dtype": case["args"][index]["dtype"], "shape": [1], **keys}
    run = conform(saved(tmp_path / "a.json", [case]))
    assert run.outcomes == ["invalid"]
    assert cause in run["lacking"]["message"]


def test_a_row_that_starts_with_a_hash_is_counted(tmp_path):
    remarks = '# a remark, with a comma and one " quote\n# saved by a spreadsheet,,,,,\n'
    rows = ttk(ttk_quantize("#1"), ttk_quantize("2")).replace("\n", f"\n{remarks}")
    assert conform(saved(tmp_path / "a.csv", rows)).outcomes == ["disabled", "passed"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["no-such-file"], "no-such-file does not exist"),
        (["--soc", "Ascend1"], "expected Ascend950"),
        (["--standard", "loose"], "expected binary"),
        (["--max-elements", "many"], "such as 1048576"),
        (["--seed", "-1"], "0 or more"),
        (["--import", "no_such_module"], "No module named 'no_such_module'"),
        (["--import", "no_such_file.py"], "no_such_file.py does not exist"),
        (["--junit", "."], "cannot be written"),
    ],
)
def test_usage_errors(arguments, cause):
    run = conform(*arguments)
    assert run.status == 2
    assert cause in run.output


def test_a_keyword_that_names_an_api_spares_the_others_samples():
    assert apis_in_question("rmsnorm and Ascend950", []) == [
        api for api in apis_in_question("", []) if "RmsNorm" in api
    ]
    assert {"aclnnNLLLoss", "aclnnMean"} < set(apis_in_question("NLLLoss and mean", []))
    assert apis_in_question("aclnnNLLLoss/ and mean", []) == ["aclnnNLLLoss"]
    assert apis_in_question("not Mean", []) == apis_in_question("", [])


def test_a_users_own_operator(tmp_path):
    example = ROOT / "examples" / "custom_operator"
    arguments = "--import", "leaky_relu", "-k", "myLeakyRelu", "--soc", "Ascend950"
    done = run_python(*COMMAND, "conform", *arguments, cwd=example)
    assert done.stdout.endswith("31 passed, 0 failed, 0 skipped\n")
    case = atk(0, "myLeakyRelu", tensor("fp16", [3, 5]), attr("float", [0, 1]))
    file = saved(tmp_path / "atk.json", [case])
    done = run_python(*COMMAND, "conform", "--import", example / "leaky_relu.py", file)
    assert done.stdout.endswith("1 passed, 0 failed, 0 skipped\n")


def test_a_progress_bar_on_a_terminal_only(answers):
    assert "3/3" not in conform(answers).output
    ours, theirs = pty.openpty()
    shown, environment = b"", {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(
        [sys.executable, *COMMAND, "conform", answers], stdout=theirs, env=environment
    ):
        os.close(theirs)
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert b"3/3" in shown


def test_an_ascii_terminal_takes_any_name(tmp_path):
    file = saved(tmp_path / "a.json", [{"name": "量化", "api": "量", "args": []}])
    done = run_python(
        *COMMAND, "conform", file, "-v", env={"PYTHONIOENCODING": "ascii"}, check=False
    )
    assert "aclnn\\u91cf" in done.stdout
    assert done.stdout.endswith("0 passed, 0 failed, 1 skipped\n")


@pytest.mark.parametrize("flag", ["--json", "--junit", "--html"])
def test_a_failed_write_keeps_the_earlier_report(tmp_path, flag):
    cases, report = saved(tmp_path / "a.json", [atk_quantize(0)]), saved(tmp_path / "out", "old")
    limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limit[1]))
    try:
        done = CliRunner().invoke(app, ["conform", str(cases), flag, str(report)])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    assert (done.exit_code, report.read_text()) == (2, "old")
    assert sorted(tmp_path.iterdir()) == [cases, report]
