"""What the records cannot say of the shape APIs."""

import ml_dtypes
import numpy as np
import pytest

import aclnn
from tests.support import refused, run_script


def test_cat_of_a_thousand_tensors_needs_no_workspace():
    parts = [np.full((i % 3 + 1, 2), i, np.int16 if i % 7 else np.float32).T for i in range(1000)]
    expected = np.concatenate(parts, 1)
    out = np.empty_like(expected)
    size, executor = aclnn.aclnnCatGetWorkspaceSize(parts, 1, out)
    assert size == 0
    aclnn.aclnnCat(None, 0, executor)
    assert np.array_equal(out, expected)


def test_an_output_over_its_inputs_still_gets_the_right_result():
    x = np.arange(6, dtype=np.int32)
    aclnn.call("aclnnCat", ([x[4:], x[:4]], 0, x))
    assert x.tolist() == [4, 5, 0, 1, 2, 3]
    aclnn.call("aclnnRoll", (x, [-2], [0], x))
    assert x.tolist() == [0, 1, 2, 3, 4, 5]


def test_an_output_that_is_written_in_pieces_is_judged_as_a_whole():
    out = np.zeros((4, 2), np.int32)
    aclnn.set_strict(True)
    with refused(161002, "out overlaps self"):
        aclnn.call("aclnnConstantPadNd", (out[2:].reshape(4, 1), [0, 1], 0, out))
    piled_up = np.lib.stride_tricks.as_strided(out, (2,), (0,))
    with refused(161002, "several elements at one address"):
        aclnn.call("aclnnRoll", (np.int32([1, 2]), [1], [0], piled_up))


def test_cat_of_rows_is_one_launch_that_threads_share(machine):
    rng = np.random.default_rng(0)
    for rows, widths in (1, [300_001, 7, 500_000]), (90_000, [1, 2, 4]), (9, [70_001, 3] * 2):
        parts = [rng.integers(0, 99, (rows, n + 2), np.uint8)[::-1, 1:-1] for n in widths]
        out = np.zeros((rows, sum(widths) + 1), np.uint8)[:, 1:]
        _, executor = aclnn.aclnnCatGetWorkspaceSize(parts, 1, out)
        assert ": 1 launch\n" in str(executor)
        aclnn.aclnnCat(None, 0, executor)
        assert np.array_equal(out, np.concatenate(parts, 1))


def test_one_view_may_be_both_the_input_and_the_output_of_tril():
    aclnn.set_strict(True)
    x = np.ones((3, 6), np.float16)[:, ::2]
    aclnn.call("aclnnTril", (x, 0, x))
    assert x.tolist() == [[1, 0, 0], [1, 1, 0], [1, 1, 1]]


def test_a_triangle_keeps_the_bits_of_its_nans():
    x = np.uint16([[0x7F81, 0xFFFF], [0x8000, 0xFF81]])
    found = aclnn.apply("aclnnTriu", x.view(ml_dtypes.bfloat16), 0)
    assert found.view(np.uint16).tolist() == [[0x7F81, 0xFFFF], [0, 0xFF81]]


def test_a_4_bit_piece_cannot_start_inside_a_byte():
    def nibbles(*shape):
        layouts = aclnn.ACL_FORMAT_ND, aclnn.ACL_FORMAT_ND, shape
        return aclnn.Tensor(np.zeros(8, np.uint8), aclnn.ACL_FLOAT4_E2M1, shape, (1,), 0, *layouts)

    with refused(561003, "starts inside a byte"):
        aclnn.call("aclnnCat", ([nibbles(3), nibbles(3)], 0, nibbles(6)))


@pytest.mark.parametrize(
    ("repeats", "result", "phrase"),
    [
        ([1, 2, 0], [7, 8, 8, 0], "add up to 3, but outputSize is 4, so the result is padded"),
        ([3, 2, 1], [7, 7, 7, 8], "add up to 6, but outputSize is 4, so the result is cut"),
        ([1, 2**63 - 1, 2**63 - 1], [7, 8, 8, 8], "is cut"),
        ([2, -5, 2], [7, 7, 9, 9], "repeats[1] is -5"),
    ],
)
def test_counts_that_do_not_add_up_are_named(repeats, result, phrase):
    arguments = np.int8([7, 8, 9]), np.int64(repeats), 4
    assert aclnn.apply("aclnnRepeatInterleave", *arguments).tolist() == result
    aclnn.set_strict(True)
    with refused(507035, phrase):
        aclnn.apply("aclnnRepeatInterleave", *arguments)


def test_such_counts_warn_once():
    source = """
        for _ in range(2):
            aclnn.apply("aclnnRepeatInterleaveTensor", np.int32([1, 1]), 3)
    """
    assert run_script(source).stderr.count("add up to 2, but outputSize is 3") == 1


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.int32, np.int64, np.complex128])
def test_flip_reverses_rows_that_end_inside_a_vector(machine, dtype):
    for length in 1, 2, 3, 5, 8, 15, 16, 17, 33:
        x = np.arange(3 * length).astype(dtype).reshape(3, length)
        assert np.array_equal(aclnn.apply("aclnnFlip", x, [1]), x[:, ::-1])
