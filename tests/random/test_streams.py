"""Which numbers a seed and an offset give, and that they cost no plan."""

import numpy as np
import pytest

import aclnn
from aclnn.conformance.record import record_of
from aclnn.conformance.trial import Trial
from aclnn.reference.random.philox import philox
from aclnn.reference.values import Values
from executor import Chip, DType
from kernels_c import lib
from tests.support import assert_as_expected, refused, run_script

ONES = 2**64 - 1
# From Random123's kat_vectors: the key, the counter's low and high halves, and the four words.
KNOWN_ANSWERS = [
    (0, 0, 0, [0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]),
    (ONES, ONES, ONES, [0x408F276D, 0x41C83B0E, 0xA20BC7C6, 0x6D5451FD]),
    (
        0x299F31D0_A4093822,
        0x85A308D3_243F6A88,
        0x03707344_13198A2E,
        [0xD16CFE09, 0x94FDCCEB, 0x5001E420, 0x24126EA1],
    ),
]
FIRST_BLOCK = KNOWN_ANSWERS[0][-1]
TURN = 256 * 624


def uniform(count, seed, offset, dtype=np.float32):
    x = np.empty(count, dtype)
    aclnn.call("aclnnInplaceUniform", (x, 0.0, 1.0, seed, offset))
    return x


def expected_uniform(count, seed, offset):
    return philox(seed, np.arange(count // 4), offset).ravel() % 2**23 / 2**23


@pytest.mark.parametrize(("key", "low", "high", "words"), KNOWN_ANSWERS)
def test_the_reference_gives_the_published_answers(key, low, high, words):
    assert philox(key, low, high).tolist() == words


def test_mode_0_starts_with_the_published_block(machine):
    assert (uniform(4, 0, 0) * 2**23).tolist() == [word % 2**23 for word in FIRST_BLOCK]
    assert (uniform(4, 0, 0, np.float16) * 2**10).tolist() == [word % 2**10 for word in FIRST_BLOCK]


def test_mode_1_spreads_the_published_block_over_a_threads_turns(machine):
    aclnn.set_pytorch_random(1)
    x = np.empty(TURN + 1, np.int64)
    aclnn.call("aclnnInplaceRandom", (x, -(2**63), 2**63 - 1, 0, 0))
    pairs = [high << 32 | low for high, low in (FIRST_BLOCK[:2], FIRST_BLOCK[2:])]
    assert [each + 2**63 for each in x[::TURN].tolist()] == pairs


def test_every_bit_of_the_seed_and_the_offset_counts(machine):
    for seed, _, offset, _ in KNOWN_ANSWERS:
        assert np.array_equal(uniform(600, seed, offset), expected_uniform(600, seed, offset))


@pytest.mark.parametrize("api", ["Uniform", "Normal", "Random", "RandomTensor"])
def test_mode_1_gives_the_reference(api):
    aclnn.set_pytorch_random(1)
    record = record_of(f"aclnnInplace{api}")
    calls = [sample.arguments for sample in record.samples(Chip.A950, np.random.default_rng(0))]
    if "Tensor" not in api:
        calls.append([Values.blank(DType.FLOAT, [4 * TURN + 77]), *calls[0][1:-1], 2**40 + 1])
    for arguments in calls:
        expected = record.reference(Chip.A950, *arguments)
        assert_as_expected(Trial(record.spec, arguments).run(), expected, arguments[0].dtype)


def test_only_ascend950_heeds_the_mode_and_not_for_double():
    usual = uniform(8, 1, 0)
    aclnn.set_pytorch_random(1)
    assert aclnn.get_pytorch_random() == 1
    assert not np.array_equal(uniform(8, 1, 0), usual)
    assert np.array_equal(uniform(8, 1, 0, np.float64), usual)
    aclnn.set_soc("Ascend910B")
    assert np.array_equal(uniform(8, 1, 0), usual)
    with refused(161002, "expected 0 or 1"):
        aclnn.set_pytorch_random(2)


def test_all_seeds_and_offsets_share_one_plan():
    lib.aclnn_rt_cache_clear()
    for seed, offset in (5, 4), (5, 8), (0, 8), (5, 0), (0, 0), (6, 12):
        assert np.array_equal(uniform(8, seed, offset), expected_uniform(8, seed, offset))
    assert lib.aclnn_rt_cache_size() == 1


def test_an_integer_before_the_variables_stays_in_the_key():
    x, seed = np.empty(999, np.int64), np.int64([1])
    for high in 0, 9:
        aclnn.call("aclnnInplaceRandomTensor", (x, -5, high, seed, seed, 4))
        assert x.max() == max(high - 1, 0)
    for end, step in (0, 1), (4, 2):
        assert len(aclnn.apply("aclnnSlice", x[:4], 0, 0, end, step)) == end // step


def test_executors_keep_their_own_variables_after_the_plan_has_left_the_cache():
    outputs = np.empty((3, 8), np.float32)
    planned = [
        aclnn.aclnnInplaceUniformGetWorkspaceSize(x, 0.0, 1.0, 7, i) for i, x in enumerate(outputs)
    ]
    lib.aclnn_rt_cache_clear()
    assert "StatelessRandomUniformV3() seed" in str(planned[0][1])
    stream = aclnn.Stream()
    for size, executor in planned:
        aclnn.aclnnInplaceUniform(np.empty(size, np.uint8), size, executor, stream)
    stream.synchronize()
    assert np.array_equal(outputs, [expected_uniform(8, 7, offset) for offset in range(3)])


def test_the_log_shows_each_calls_own_offset():
    source = """
        for offset in 4, 8:
            aclnn.call("aclnnInplaceNormal", (np.empty(2, "f"), 0.0, 1.0, 7, offset))
    """
    variables = {"ASCEND_LOG_PRINT_TO_STDOUT": "1", "ASCEND_GLOBAL_LOG_LEVEL": "1"}
    log = run_script(source, env=variables).stdout
    assert "seed=7, offset=4" in log and "seed=7, offset=8" in log
