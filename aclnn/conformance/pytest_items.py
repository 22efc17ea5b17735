"""Case files and the built-in suite as pytest items. pytest_aclnn registers this on request."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from aclnn.conformance.case import Case, Verdict
from aclnn.conformance.files import read_cases
from aclnn.conformance.options import Options, UsageError, element_count
from aclnn.conformance.reports.summary import failure_text, skip_text
from aclnn.conformance.runner import Runner
from aclnn.conformance.selection import apis_in_question, is_case_file
from aclnn.conformance.suite import builtin_cases

_RUNNER = pytest.StashKey[Runner]()
_SWITCHES = "aclnn_conform", "aclnn_suite"


def start(config: pytest.Config) -> None:
    given = {
        name.removeprefix("aclnn_"): value
        for name, value in vars(config.option).items()
        if name.startswith("aclnn_") and name not in _SWITCHES and value is not None
    }
    try:
        if "max_elements" in given:
            given["max_elements"] = element_count(given["max_elements"])
        given["imports"] = tuple(given.get("imports", ()))
        config.stash[_RUNNER] = runner = Runner(Options(**given))
    except UsageError as error:
        raise pytest.UsageError(re.sub(r"(?<!\S)--(?=[a-z])", "--aclnn-", str(error))) from None
    config.add_cleanup(runner.close)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> CaseFile | None:
    is_wanted = parent.config.getoption("aclnn_conform") and is_case_file(file_path)
    return CaseFile.from_parent(parent, path=file_path) if is_wanted else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(session: pytest.Session, items: list[pytest.Item]) -> None:
    """First, so that -k selects among these too."""
    if session.config.getoption("aclnn_suite"):
        items += session.genitems(Suite.from_parent(session, name="suite", nodeid="suite"))


class Suite(pytest.Collector):
    def collect(self) -> Iterator[CaseItem]:
        options = self.config.stash[_RUNNER].options
        apis = apis_in_question(re.sub(r".*[()].*", "", self.config.getoption("keyword")), [])
        for case in builtin_cases(options, apis, every_layout=False):
            yield CaseItem.from_parent(self, name=case.name, case=case)


class CaseFile(pytest.File):
    def collect(self) -> Iterator[CaseItem]:
        for case in read_cases(self.path):
            yield CaseItem.from_parent(self, name=case.name, case=case)


class CaseItem(pytest.Item):
    def __init__(self, *, case: Case, **node: Any) -> None:
        super().__init__(**node)
        self.case = case
        self.extra_keyword_matches.add(case.api)

    def runtest(self) -> None:
        outcome = self.config.stash[_RUNNER].run(self.case)
        self.user_properties += [("repair", repair) for repair in outcome.repairs]
        if outcome.verdict is Verdict.SKIPPED:
            raise pytest.skip.Exception(skip_text(outcome), _use_item_location=True)
        if outcome.verdict is Verdict.FAILED:
            pytest.fail(failure_text(outcome), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, max(self.case.line - 1, 0), f"{self.case.api} {self.name}"
