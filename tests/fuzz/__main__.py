"""Seeded random calls to every API: each gives the reference's result or a status.

python -m tests.fuzz {python,c} CALLS_PER_API [SEED]
"""

import random
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

import aclnn
from aclnn.conformance.record import all_records
from aclnn.reference.values import Values
from executor.parameters import Role
from kernels_c import LIBRARY
from tests.fuzz.descriptors import Descriptor
from tests.fuzz.doors import CDoor, through_python
from tests.fuzz.mutations import mutated
from tests.support import assert_same_bits

KERNEL_FAULT = 507035


def judge(record, chip, sample, arguments, door):
    """Makes the call, checks it, and returns what kind of outcome it had."""
    roles = [parameter.role for parameter in record.spec.parameters()]
    tensors = [each for each in arguments if isinstance(each, Descriptor)]
    outputs = [each for each, role in zip(arguments, roles, strict=True) if role.is_written]
    before = {id(tensor.memory): tensor.memory.copy() for tensor in tensors}
    status = door(record.spec, arguments)

    empty = any(0 in tensor.shape for tensor in tensors)
    if status not in (0, KERNEL_FAULT):
        assert all((tensor.memory == before[id(tensor.memory)]).all() for tensor in tensors)
        return "refused" if status else "too large to run"
    # Phase 1 retags an in-place tensor; and a C host's view may run into its block's slack.
    if Role.IN_PLACE in roles or not all(tensor.fits or 0 in tensor.shape for tensor in tensors):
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
        isinstance(new, Descriptor) and new.format.is_private != old.format.is_private
        for old, new in zip(sample.arguments, arguments, strict=True)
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
        replace(each, memory=before[id(each.memory)]).read()
        if isinstance(each, Descriptor)
        else each
        for each in arguments
    ]
    with np.errstate(all="ignore"):
        results = record.reference(chip, *given)
    for output, expected in zip(outputs, results, strict=True):
        if expected is not None:
            actual = output.read()
            assert_same_bits(actual, replace(expected, codes=expected.codes.reshape(actual.shape)))
    return "matched the reference"


def small_samples(record, chip):
    return [
        sample
        for sample in record.samples(chip, np.random.default_rng(0))
        if all(each.codes.size < 20_000 for each in sample.arguments if isinstance(each, Values))
    ]


def loaded_libraries():
    mappings = Path("/proc/self/maps").read_text().splitlines()
    return {line.split(maxsplit=5)[-1] for line in mappings if line.endswith(LIBRARY.name)}


def main(door_name, calls, seed="0"):
    door = CDoor() if door_name == "c" else through_python
    for api, record in all_records().items():
        samples = {chip: small_samples(record, chip) for chip in record.spec.chips}
        outcomes = Counter()
        for number in range(int(calls)):
            rng = random.Random(f"{api} {seed} {number}")
            chip = rng.choice(list(samples))
            aclnn.set_soc(chip.value)
            aclnn.set_isa(rng.choice(aclnn.available_isas()))
            sample = rng.choice(samples[chip])
            arguments = mutated(sample, record.spec.parameters(), rng)
            try:
                outcomes[judge(record, chip, sample, arguments, door)] += 1
            except BaseException:
                print(f"{api} call {number} on {chip}:", *arguments, sep="\n  ", file=sys.stderr)
                raise
        print(api, dict(outcomes), flush=True)
        assert outcomes["refused"] and (outcomes["matched the reference"] or outcomes["ran"])
    print("ran on", *loaded_libraries())


main(*sys.argv[1:])
