"""llama.cpp's own test-backend-ops, an operation at a time, since one abort ends a run."""

import csv
import re
from collections import Counter
from functools import cache

import pytest

from tests.llama.exclusions import cause_of
from tests.llama.programs import run

_VERDICT = re.compile(r"(?m)(\w+\(.*\)): (?:\x1b\[[\d;]*m)?(OK|FAIL|not supported)")
_BATCH = 250


@cache
def claimed():
    """By operation, the cases that the backend says it supports."""
    listing = run("test-backend-ops", "support", "-b", "CANN0", "--output", "csv").stdout
    cases = {}
    for row in csv.DictReader(listing.splitlines()):
        if row["supported"] == "1":
            cases.setdefault(row["op_name"], []).append(f"{row['op_name']}({row['op_params']})")
    return cases


def verdicts(cases):
    """A case that has none was not reached."""
    done = run(
        "test-backend-ops", "-b", "CANN0", "-o", ",".join(cases), check=False, GGML_NO_BACKTRACE="1"
    )
    return _VERDICT.findall(done.stdout), done


@pytest.mark.parametrize("operation", sorted(claimed()))
def test_operation(operation, figures):
    cases = [case for case in claimed()[operation] if not cause_of(case)]
    distinct, counts = list(dict.fromkeys(cases)), Counter()
    for start in range(0, len(distinct), _BATCH):
        found, done = verdicts(distinct[start : start + _BATCH])
        failed = [case for case, verdict in found if verdict == "FAIL"]
        assert (done.returncode, failed) == (0, []), done.stdout[-1000:] + done.stderr[-2000:]
        counts.update(verdict for _, verdict in found)
    # The backend has claimed these, so it is the CPU's that has no result to compare with.
    passed, unjudged = counts["OK"], counts["not supported"]
    excluded = len(claimed()[operation]) - len(cases)
    figures.append(f"{operation}: {passed} passed, {excluded} excluded, {unjudged} not judged")
    assert passed
    assert passed + unjudged == len(cases)
