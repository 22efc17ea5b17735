"""The reports that programs read: JSON and JUnit XML."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import aclnn
from aclnn.conformance.case import Outcome, Verdict, printable
from aclnn.conformance.options import Options
from aclnn.conformance.reports import summary

#: Raised when a key is removed or changes its meaning; new keys may appear at any time.
FORMAT_VERSION = 1


def render_json(outcomes: Sequence[Outcome], options: Options) -> str:
    report = {
        "format_version": FORMAT_VERSION,
        "aclnn_version": aclnn.__version__,
        "options": asdict(options),
        "summary": _counts(summary.Tally.of(outcomes)),
        "apis": {api: _counts(tally) for api, tally in summary.by_api(outcomes).items()},
        "cases": list(map(_case, outcomes)),
    }
    return json.dumps(report, indent=1, default=str) + "\n"


def _counts(tally: summary.Tally) -> dict[str, object]:
    reasons = {reason.name.lower(): count for reason, count in tally.skips.items()}
    return {
        "passed": tally.passed,
        "failed": tally.failed,
        "skipped": tally.skipped,
        "reasons": reasons,
    }


def _case(outcome: Outcome) -> dict[str, object]:
    case = outcome.case
    return {
        "name": case.name,
        "file": case.file,
        "place": case.place,
        "api": case.api,
        "soc": outcome.soc,
        "outcome": outcome.verdict.value,
        "reason": outcome.reason.name.lower() if outcome.reason else None,
        "message": outcome.message,
        "repairs": list(outcome.repairs),
        "differing": outcome.differing,
        "mismatch": asdict(outcome.mismatch) if outcome.mismatch else None,
        "rerun": outcome.rerun,
        "seconds": round(outcome.seconds, 4),
    }


def render_junit(outcomes: Sequence[Outcome], options: Options) -> str:
    root = Element("testsuites", _attributes("aclnn conform", summary.Tally.of(outcomes)))
    suites = {
        api: SubElement(root, "testsuite", _attributes(api, tally))
        for api, tally in summary.by_api(outcomes).items()
    }
    for outcome in outcomes:
        case, time = outcome.case, f"{outcome.seconds:.4f}"
        test = SubElement(suites[case.api], "testcase", classname=case.api, name=case.id, time=time)
        if case.file:
            test.set("file", printable(str(case.file)))
        if outcome.verdict is Verdict.FAILED:
            failure = SubElement(test, "failure", message=outcome.message)
            failure.text = summary.failure_text(outcome)
        elif outcome.verdict is Verdict.SKIPPED:
            SubElement(test, "skipped", message=summary.skip_text(outcome)).text = case.place
        if outcome.repairs:
            SubElement(test, "system-out").text = "\n".join(outcome.repairs)
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'


def _attributes(name: str, tally: summary.Tally) -> dict[str, str]:
    tests = tally.passed + tally.failed + tally.skipped
    counts = {"tests": tests, "failures": tally.failed, "errors": 0, "skipped": tally.skipped}
    return {"name": name} | {key: str(count) for key, count in counts.items()}
