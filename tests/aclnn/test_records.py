"""What every API must do, driven by its record."""

from functools import cache

import numpy as np
import pytest

import aclnn
from aclnn.conformance.placement import Layout
from aclnn.conformance.record import all_records
from aclnn.conformance.trial import Trial
from aclnn.ops.catalog import builtin_specs
from executor import Chip, Query
from kernels_c import lib
from tests.support import assert_same_bits, refused

RECORDS = all_records()
each_api_on_its_chips = pytest.mark.parametrize(
    ("api", "chip"),
    [(api, chip) for api, record in RECORDS.items() for chip in record.spec.chips],
    ids=str,
)


@cache
def answered_samples(api, chip):
    record = RECORDS[api]
    samples = list(record.samples(chip, np.random.default_rng(0)))
    assert samples
    assert len({sample.name for sample in samples}) == len(samples), "names must be unique"
    return [(sample, record.reference(chip, *sample.arguments)) for sample in samples]


def assert_outputs(actual, expected, label):
    for found, wanted in zip(actual, expected, strict=True):
        if wanted is not None:
            assert_same_bits(found, wanted, label)


def test_every_api_has_a_record():
    assert {spec.api for spec in builtin_specs() if not issubclass(spec, Query)} <= set(RECORDS)


@each_api_on_its_chips
def test_samples_give_the_reference_bits(api, chip, machine):
    aclnn.set_soc(chip.value)
    for sample, expected in answered_samples(api, chip):
        assert_outputs(Trial(RECORDS[api].spec, sample.arguments).run(), expected, sample.name)


@each_api_on_its_chips
@pytest.mark.parametrize("layout", [each for each in Layout if each is not Layout.DENSE], ids=str)
def test_strided_views_give_the_same(api, chip, layout):
    aclnn.set_soc(chip.value)
    aclnn.set_strict(True)
    for sample, expected in answered_samples(api, chip):
        if sample.strided:
            trial = Trial(RECORDS[api].spec, sample.arguments, layout)
            assert_outputs(trial.run(), expected, sample.name)


@each_api_on_its_chips
def test_a_cached_plan_is_the_cold_plan(api, chip):
    aclnn.set_soc(chip.value)
    lib.aclnn_rt_cache_clear()
    for sample, expected in answered_samples(api, chip):
        cold, warm = (Trial(RECORDS[api].spec, sample.arguments) for _ in range(2))
        first, second = cold.plan(), warm.plan()
        assert str(first) == str(second)
        assert_outputs(warm.run(second), expected, sample.name)
        assert cold.wrote_nothing()


@pytest.mark.parametrize("api", RECORDS)
@pytest.mark.parametrize("chip", Chip, ids=str)
def test_refusals_give_their_status_and_write_nothing(api, chip):
    aclnn.set_soc(chip.value)
    refusals = list(RECORDS[api].refusals(chip))
    assert refusals
    for refusal in refusals:
        print(refusal.name)
        trial = Trial(RECORDS[api].spec, refusal.arguments)
        with refused(refusal.status, f"{api}: {refusal.status}: ", refusal.mentions):
            trial.plan()
        assert trial.wrote_nothing()
