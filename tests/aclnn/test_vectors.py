"""Known answers, which hold both the kernels and the references to outside values."""

import pytest

import aclnn
from aclnn.api.settings import current_chip
from aclnn.conformance.case import Skip, Verdict
from aclnn.conformance.files import read_cases
from aclnn.conformance.options import Options
from aclnn.conformance.record import all_records
from aclnn.conformance.reports.summary import failure_text
from aclnn.conformance.runner import Runner
from tests.support import ROOT, assert_same_bits

RECORDS = all_records()
CASES = [
    case
    for path in sorted(ROOT.glob("tests/vectors/*.json"))
    for case in read_cases(path)
    if case.api in RECORDS or isinstance(case.prepare, Skip)
]
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)


@each_case
def test_known_answer(case, machine):
    outcome = Runner(Options()).run(case)
    assert outcome.verdict is Verdict.PASSED, failure_text(outcome)


@each_case
def test_the_reference_gives_the_known_answer(case):
    aclnn.set_soc(*case.socs)
    record = RECORDS[case.api]
    call = case.prepare(record, Options())
    if not call.status:
        results = record.reference(current_chip(), *call.arguments)
        for index, (result, answer) in enumerate(zip(results, call.answers, strict=True)):
            if answer and any(call.standard.of_output(index).tolerances):
                # The answer is not exact, but must lie within the reference's own bound.
                assert_same_bits(answer, result)
            elif answer:
                assert_same_bits(result, answer)
