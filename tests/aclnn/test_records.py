"""What every API must do, driven by its record."""

import numpy as np
import pytest

import aclnn
from aclnn.conformance.placement import Layout
from aclnn.conformance.record import all_records, family_of
from aclnn.conformance.trial import Trial
from aclnn.ops.catalog import builtin_specs
from aclnn.reference.bounds import allowed_error
from executor import Chip, Query
from kernels_c import lib
from tests.aclnn.conformance.cases import conform
from tests.support import assert_as_expected, refused, running_on

RECORDS = all_records()
*OTHER_ISAS, BEST_ISA = ISAS = aclnn.available_isas()
VIEWS = [layout for layout in Layout if layout is not Layout.DENSE]
each_api = pytest.mark.parametrize("api", RECORDS, ids=lambda api: f"{family_of(api)}-{api}")


def machines(sample, is_unfused_too):
    """Those besides the best instruction set on one thread. Only a large sample can be split."""
    yield from ({"isa": isa, "threads": 3} for isa in OTHER_ISAS)
    if is_unfused_too:
        yield {"isa": BEST_ISA, "threads": 3, "fusion": False}
    if sample.is_large:
        yield {"isa": BEST_ISA, "threads": 3}


def compared_bytes(outputs, expected):
    return [
        found.codes[allowed_error(wanted) < np.inf].tobytes()
        for found, wanted in zip(outputs, expected, strict=True)
        if wanted is not None
    ]


def check_sample(record, chip, sample, turn):
    """The other machines find the first call's plan, and run it on other addresses.

    Unfused calls and views need plans of their own, so small samples take them in turns.
    """
    label = f"{chip} {sample.name}"
    expected = record.reference(chip, *sample.arguments)
    with running_on(isa=BEST_ISA, threads=1):
        outputs = Trial(record.spec, sample.arguments).run()
    assert_as_expected(outputs, expected, label)
    first = compared_bytes(outputs, expected)
    for machine in machines(sample, is_unfused_too=sample.is_large or turn % 3 == 0):
        with running_on(**machine):
            outputs = Trial(record.spec, sample.arguments).run()
        assert compared_bytes(outputs, expected) == first, f"{label}: other bytes with {machine}"
    if sample.strided and (sample.is_large or turn % 3):
        view = VIEWS[turn % len(VIEWS)]
        with running_on(strict=True):
            outputs = Trial(record.spec, sample.arguments, view).run()
        assert_as_expected(outputs, expected, f"{label} {view.value}")


def check_once(record, chip, sample, turn):
    with running_on(isa=ISAS[turn % len(ISAS)]):
        outputs = Trial(record.spec, sample.arguments).run()
    assert_as_expected(outputs, record.reference(chip, *sample.arguments), f"{chip} {sample.name}")


def test_every_api_has_a_record():
    assert {spec.api for spec in builtin_specs() if not issubclass(spec, Query)} <= set(RECORDS)


@each_api
@pytest.mark.parametrize(
    "on_every_chip", [False, pytest.param(True, marks=pytest.mark.slow)], ids=["quick", "thorough"]
)
def test_samples_give_the_reference_and_the_same_bytes_everywhere(api, on_every_chip):
    """The chips share their kernels, so a sample that they share needs every machine only once."""
    record, checked = RECORDS[api], set()
    lib.aclnn_rt_cache_clear()
    for first_turn, chip in enumerate(record.spec.chips):
        aclnn.set_soc(chip.value)
        names = set()
        for turn, sample in enumerate(record.samples(chip, np.random.default_rng(0)), first_turn):
            assert sample.name not in names, "names must be unique"
            names.add(sample.name)
            print(chip, sample.name)
            if on_every_chip or sample.name not in checked:
                check_sample(record, chip, sample, turn)
            elif not sample.is_large:
                check_once(record, chip, sample, turn)
        checked |= names
    assert checked


@pytest.mark.slow
@each_api
def test_every_sample_in_every_layout(api):
    run = conform("-k", f"{api}/", "--seed", 1)
    assert run.status == 0, run.output


@each_api
def test_refusals_give_their_status_and_write_nothing(api):
    for chip in Chip:
        aclnn.set_soc(chip.value)
        refusals = list(RECORDS[api].refusals(chip))
        assert refusals
        for refusal in refusals:
            print(chip, refusal.name)
            trial = Trial(RECORDS[api].spec, refusal.arguments)
            with refused(refusal.status, f"{api}: {refusal.status}: ", refusal.mentions):
                trial.plan()
            assert trial.wrote_nothing()
