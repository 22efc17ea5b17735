"""Known answers, which hold both the kernels and the references to outside values."""

import json

import numpy as np
import pytest

import aclnn
from aclnn.conformance.record import all_records
from aclnn.conformance.trial import Trial
from aclnn.reference import formats
from aclnn.reference.values import Values
from aclnn.settings import current_chip
from executor import DType
from tests.support import ROOT, assert_same_bits, refused

RECORDS = all_records()
CASES = [
    case
    for path in sorted(ROOT.glob("tests/vectors/*.json"))
    for case in json.loads(path.read_text())
    if case["api"] in RECORDS
]


def tensor(entry, key):
    dtype = DType.named(entry["dtype"])
    if key not in entry:
        return Values.blank(dtype, entry["shape"])
    codes = formats.from_bytes(dtype, np.frombuffer(bytes.fromhex(entry[key]), np.uint8))
    return Values(dtype, codes.reshape(entry["shape"]))


def argument(entry):
    if not isinstance(entry, dict):
        return entry
    return DType.named(entry["acl_dtype"]) if "acl_dtype" in entry else tensor(entry, "hex")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_known_answer(case, machine):
    aclnn.set_soc(case["soc"])
    record, arguments = RECORDS[case["api"]], list(map(argument, case["args"]))
    trial = Trial(record.spec, arguments)
    if "status" in case:
        with refused(case["status"]):
            trial.plan()
        return
    parameters = record.spec.parameters()
    outputs = [arg for p, arg in zip(parameters, case["args"], strict=True) if p.role.is_written]
    for results in trial.run(), record.reference(current_chip(), *arguments):
        for entry, result in zip(outputs, results, strict=True):
            if entry and "expect" in entry:
                assert_same_bits(result, tensor(entry, "expect"))
