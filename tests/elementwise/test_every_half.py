"""Each API of one tensor, on all 65,536 values of each 16-bit float, against its reference."""

import numpy as np
import pytest

from aclnn.conformance.record import record_of
from aclnn.conformance.records.elementwise.family import ROWS
from aclnn.conformance.records.elementwise.rows import Call, on_chip
from aclnn.conformance.trial import Trial
from aclnn.reference.formats import code_type
from aclnn.reference.values import Values
from executor import Chip, DType
from tests.support import assert_as_expected

record_of("aclnnAdd")
CHIP = Chip.A950
UNARY = [
    api
    for api, row in ROWS.items()
    if row.out and row.operands.rstrip("K") == "T" and DType.BF16 in on_chip(row.inputs, CHIP)
]


@pytest.mark.parametrize("dtype", [DType.FLOAT16, DType.BF16], ids=str)
@pytest.mark.parametrize("api", UNARY)
def test_every_16_bit_input(api, dtype):
    row, record = ROWS[api], record_of(api)
    x = Values(dtype, np.arange(2**16, dtype=np.uint16).view(code_type(dtype)))
    given = [x, *[Values.of(DType.FLOAT, 1.5) for _ in row.operands[1:]], *row.attributes[0]]
    calls = ([*given, Values.blank(out, x.shape)] for out in (dtype, DType.BOOL))
    arguments = next(each for each in calls if not Call(row, CHIP, each).refusal())
    assert_as_expected(Trial(record.spec, arguments).run(), record.reference(CHIP, *arguments))
