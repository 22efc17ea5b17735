"""Seeded random calls to every API: each gives the reference's result or a status.

python -m tests.fuzz {python,c} CALLS [SEED [API...]]

The APIs that one module defines share their code, so they share the CALLS too.
"""

import random
import sys
from collections import Counter
from dataclasses import replace
from itertools import islice

import numpy as np

import aclnn
from aclnn.conformance.record import all_records, members
from aclnn.reference.bounds import Bounded, allowed_error
from executor.parameters import Role
from executor.tensor import is_dense
from tests.fuzz.descriptors import descriptors, mapped
from tests.fuzz.doors import CDoor, loaded_libraries, set_isa_for, through_python
from tests.fuzz.mutations import mutated
from tests.support import assert_same_bits

LEAST_CALLS = 4
KERNEL_FAULT = 507035


def judge(record, chip, sample, arguments, door):
    """Makes the call, checks it, and returns what kind of outcome it had."""
    roles = [parameter.role for parameter in record.spec.parameters()]
    tensors = descriptors(arguments)
    outputs = [each for each, role in zip(arguments, roles, strict=True) if role.is_written]
    before = {id(tensor.memory): tensor.memory.copy() for tensor in tensors}
    status = door(record.spec, arguments)

    empty = any(0 in tensor.shape for tensor in tensors)
    if status not in (0, KERNEL_FAULT):
        assert all((tensor.memory == before[id(tensor.memory)]).all() for tensor in tensors)
        return "refused" if status else "too large to run"
    is_retagged = Role.IN_PLACE in roles and record.spec.takes_blocked_formats
    if record.spec.api == "aclnnConvertWeightToINT4Pack":
        # As on the chip, fp4 gets its own blocks, whatever the storage shape says.
        is_retagged = outputs[0].format.is_nz and outputs[0].dtype.is_float
    is_cut = any(tensor.result_shape not in (None, tuple(tensor.shape)) for tensor in tensors)
    # Such an API ignores its output's strides.
    is_cut |= record.spec.finds_shape and not is_dense(outputs[0].shape, outputs[0].strides)
    # A C host's view may run into its block's slack.
    if is_retagged or is_cut or not all(each.fits or 0 in each.shape for each in tensors):
        return "ran"
    writers = {key: np.zeros(memory.size, int) for key, memory in before.items()}
    for output in filter(None, outputs):
        if 0 not in output.shape:
            np.add.at(writers[id(output.memory)], output.byte_indices(), min(output.dtype.bits, 8))
    for tensor in tensors:
        changed = tensor.memory != before[id(tensor.memory)]
        assert not changed[writers[id(tensor.memory)] == 0].any(), f"stray write near {tensor}"

    collide = any((bits > 8).any() for bits in writers.values())
    # Some APIs, as on the chip, go by position and not by the format's label.
    relabelled = any(
        new.format.is_private != old.format.is_private
        for listed, given in zip(sample.arguments, arguments, strict=True)
        for old, new in zip(members(listed), descriptors([given]), strict=False)
    )
    if (
        status
        or empty
        or collide
        or relabelled
        or any(tensor.indices() is None for tensor in tensors)
    ):
        return "ran"
    given = [
        mapped(lambda d: replace(d, memory=before[id(d.memory)]).read(), each) for each in arguments
    ]
    with np.errstate(all="ignore"):
        results = record.reference(chip, *given)
    for output, expected in zip(outputs, results, strict=True):
        if expected is None or output is None:
            continue
        if isinstance(expected, Bounded) and any(tensor.is_noise for tensor in tensors):
            # A bound does not allow for sums that overflow halfway.
            return "ran"
        actual = output.read()
        codes, allowed = (
            each.reshape(actual.shape) for each in (expected.codes, allowed_error(expected))
        )
        assert_same_bits(actual, Bounded(expected.dtype, codes, allowed=allowed))
    return "matched the reference"


def small_samples(record, chip):
    return [each for each in record.samples(chip, np.random.default_rng(0)) if not each.is_large]


def fuzz(record, calls, seed, door):
    api, outcomes = record.spec.api, Counter()
    # Drawing a chip's samples costs as much as many calls.
    chips = random.Random(f"{api} {seed}").sample(list(record.spec.chips), k=len(record.spec.chips))
    drawn = ((chip, found) for chip in chips if (found := small_samples(record, chip)))
    samples = dict(islice(drawn, 1 + calls // 20))
    for number in range(calls):
        rng = random.Random(f"{api} {seed} {number}")
        chip = rng.choice(list(samples))
        aclnn.set_soc(chip.value)
        set_isa_for(number)
        sample = rng.choice(samples[chip])
        arguments = mutated(sample, record.spec.parameters(), rng)
        try:
            outcomes[judge(record, chip, sample, arguments, door)] += 1
        except BaseException:
            print(f"{api} call {number} on {chip}:", *arguments, sep="\n  ", file=sys.stderr)
            raise
    return outcomes


def main(door_name, calls, seed="0", *apis):
    door = CDoor() if door_name == "c" else through_python
    records = [record for api, record in all_records().items() if api in apis or not apis]
    sharers, total = Counter(record.spec.__module__ for record in records), Counter()
    for record in records:
        share = max(int(calls) // sharers[record.spec.__module__], LEAST_CALLS)
        total += (outcomes := fuzz(record, share, seed, door))
        print(record.spec.api, dict(outcomes), flush=True)
    assert min(total["refused"], total["matched the reference"]) > total.total() / 10, total
    print("ran on", *loaded_libraries())


main(*sys.argv[1:])
