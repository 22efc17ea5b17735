"""The plugin, as pytest finds it through its entry point."""

import pytest

from tests.aclnn.conformance.cases import (
    atk_quantize,
    conform,
    known_quantize,
    saved,
    ttk,
    ttk_quantize,
)
from tests.support import run_python


@pytest.fixture
def folder(tmp_path):
    saved(tmp_path / "a" / "atk.json", [atk_quantize(0), atk_quantize(1, [1000])])
    saved(tmp_path / "ttk.csv", ttk(ttk_quantize("row")))
    saved(tmp_path / "known.json", [known_quantize("wrong", [1], [2])])
    return tmp_path


def run_pytest(folder, *arguments):
    return run_python("-m", "pytest", "-q", *arguments, cwd=folder, check=False)


def test_cases_are_items_that_xdist_spreads(folder):
    output = run_pytest(folder, "--aclnn-conform", "--aclnn-max-elements=99", "-n2", "-rsf").stdout
    assert "1 failed, 2 passed, 1 skipped" in output
    assert "FAILED known.json::wrong" in output
    assert "known.json --case wrong --max-elements 99" in output
    assert "atk.json:1: over --max-elements: x has 1,000 elements" in output


def test_one_item_by_its_id(folder):
    assert "1 passed in" in run_pytest(folder, "--aclnn-conform", "ttk.csv::row").stdout


def test_it_is_idle_and_light_unless_asked(folder):
    loaded = "{'pytest_aclnn', 'aclnn', 'numpy', 'pydantic'} & set(sys.modules)"
    saved(folder / "test_it.py", f"import sys\ndef test(): assert {loaded} == {{'pytest_aclnn'}}")
    output = run_pytest(folder).stdout
    assert "1 passed in" in output, output


def test_a_usage_error_names_the_plugins_option(folder):
    done = run_pytest(folder, "--aclnn-conform", "--aclnn-import", "my--op.py")
    assert "--aclnn-import my--op.py does not exist" in done.stderr


def test_the_built_in_suite_is_collected_and_spread(tmp_path):
    chosen = "aclnnInplaceFloor and Ascend950"
    expected = len(conform("-k", chosen.replace("Floor", "Floor/") + " and dense").outcomes)
    output = run_pytest(tmp_path, "--aclnn-suite", "-k", chosen, "-n2", "-rp").stdout
    assert output.count("PASSED suite::aclnnInplaceFloor/Ascend950/") >= expected > 0
    assert "failed" not in output
