"""The pytest plugin: `pytest --aclnn-conform FOLDER` collects conformance case files as tests,
and `--aclnn-suite` the built-in suite.

pytest loads it in every run, so it stands outside the package, whose import loads NumPy.
"""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("aclnn", "aclnn conformance cases; see `aclnn conform --help`").addoption
    add("--aclnn-conform", action="store_true", help="collect the JSON and CSV case files")
    add("--aclnn-suite", action="store_true", help="collect the built-in suite")
    add("--aclnn-seed", type=int, metavar="N", help="draw other inputs")
    add("--aclnn-soc", metavar="CHIP", help="run on this chip only")
    add("--aclnn-exact", action="store_true", help="demand equal bits where they are promised")
    add("--aclnn-standard", metavar="NAME", help="judge floats by this standard")
    add("--aclnn-max-elements", metavar="N", help="skip a case with a larger tensor")
    add("--aclnn-fail-invalid", action="store_true", help="count an invalid case as failed")
    add("--aclnn-library", type=Path, metavar="PATH", help="test this libopapi.so")
    add("--aclnn-timeout", type=float, metavar="SECONDS", help="the library's time for a case")
    add("--aclnn-import", action="append", dest="aclnn_imports", help="load your own operators")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("aclnn_conform") or config.getoption("aclnn_suite"):
        from aclnn.conformance import pytest_items

        pytest_items.start(config)
        config.pluginmanager.register(pytest_items)
