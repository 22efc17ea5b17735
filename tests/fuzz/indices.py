"""Seeded calls to the indexing APIs with hostile index values: the reference's result, or a fault.

python -m tests.fuzz.indices CALLS [SEED]

Each tensor is a NumPy array of its own, with no slack, so that a sanitizer sees a stray access.
"""

import sys
from collections import Counter

import numpy as np

import aclnn
from aclnn.conformance.record import all_records, family_of, members
from aclnn.reference.values import Values
from executor import Chip, DType
from executor.parameters import Role
from tests.fuzz.doors import loaded_libraries, set_isa_for
from tests.support import assert_same_bits

KERNEL_FAULT = 507035
ENDS = [2**31 - 1, -(2**31), 2**31, 2**32, 2**32 + 1, 2**61, 2**62, 2**63 - 1, -(2**63)]


def hostile(index, rng):
    if index.dtype not in (DType.INT32, DType.INT64):
        return index
    near, far = rng.integers(-13, 13, index.shape), rng.choice(ENDS, index.shape)
    kinds = rng.choice(3, index.shape, p=[0.5, 0.3, 0.2])
    return Values.of(index.dtype, np.choose(kinds, [index.codes, near, far]))


def with_hostile_indices(record, sample, rng):
    names = {"self"} if record.spec.api == "aclnnOneHot" else {"index", "indices"}
    arguments = list(sample.arguments)
    for place, parameter in enumerate(record.spec.parameters()):
        if parameter.name in names and (indices := members(arguments[place])):
            changed = [hostile(index, rng) for index in indices]
            arguments[place] = changed[0] if isinstance(arguments[place], Values) else changed
    return arguments


def placed(argument):
    if isinstance(argument, list):
        return list(map(placed, argument))
    if not isinstance(argument, Values):
        return argument
    memory = np.array(argument.codes, order="C").reshape(-1).view(np.uint8)
    return aclnn.Tensor.from_buffer(memory, argument.dtype, argument.shape)


def judge(record, chip, arguments):
    parameters = record.spec.parameters()
    given = [
        placed(each).numpy()[()] if "aclScalar" in parameter.c_type else placed(each)
        for parameter, each in zip(parameters, arguments, strict=True)
    ]
    [at] = [at for at, parameter in enumerate(parameters) if parameter.role.is_written]
    inputs = [each for i, each in enumerate(given) if parameters[i].role is not Role.OUTPUT]
    try:
        aclnn.apply(record.spec.api, *inputs, out=given[at] if at else None)
    except aclnn.AclnnError as error:
        if error.status != KERNEL_FAULT:
            raise
        assert chip is Chip.A2, error
        assert record.spec.api in ("aclnnIndex", "aclnnIndexPutImpl"), error
        expected, outcome = arguments[at], "fault"
    else:
        [expected], outcome = record.reference(chip, *arguments), "matched the reference"
    if expected is not None:
        codes = given[at].buffer.view(expected.codes.dtype).reshape(expected.shape)
        assert_same_bits(Values(expected.dtype, codes), expected, record.spec.api)
    return outcome


def main(calls, seed="0"):
    rng, outcomes = np.random.default_rng(int(seed)), Counter()
    for api, record in all_records().items():
        if family_of(api) != "indexing" or record.spec.finds_shape or "Fill" in api:
            continue
        for chip in Chip.A950, Chip.A2:
            aclnn.set_soc(chip.value)
            samples = list(record.samples(chip, rng))
            for number in range(int(calls) // 2):
                set_isa_for(number // 3)
                aclnn.set_num_threads(1 + number % 3)
                sample = samples[rng.integers(len(samples))]
                outcomes[judge(record, chip, with_hostile_indices(record, sample, rng))] += 1
    assert len(outcomes) == 2, outcomes
    print(dict(outcomes))
    print("ran on", *loaded_libraries())


if __name__ == "__main__":
    main(*sys.argv[1:])
