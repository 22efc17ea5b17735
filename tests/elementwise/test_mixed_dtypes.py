"""More calls of mixed dtypes than the records hold, each computed or refused as its row says."""

import numpy as np
import pytest

import aclnn
from aclnn.conformance.record import record_of
from aclnn.conformance.records.elementwise.family import ROWS, mixed_call
from aclnn.conformance.trial import Trial
from tests.support import assert_as_expected, refused

record_of("aclnnAdd")


@pytest.mark.slow
@pytest.mark.parametrize("api", ROWS)
def test_drawn_calls(api):
    record, rng = record_of(api), np.random.default_rng(1)
    for chip in record.spec.chips:
        aclnn.set_soc(chip.value)
        for number in range(100 * len(ROWS[api].operands)):
            call = mixed_call(ROWS[api], chip, rng)
            trial = Trial(record.spec, call.arguments)
            if refusal := call.refusal():
                with refused(*refusal):
                    trial.plan()
            else:
                assert_as_expected(trial.run(), record.reference(chip, *call.arguments), number)
