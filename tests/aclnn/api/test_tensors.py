"""The kinds of tensor argument, and those that must be refused."""

import dataclasses
import itertools

import en_dtypes
import ml_dtypes
import numpy as np
import pytest
from numpy.lib.stride_tricks import as_strided

import aclnn
from tests.support import needs_torch, refused, run_script

ONE = np.ones(1, np.float32)
from_buffer = aclnn.Tensor.from_buffer


class Producer:
    def __init__(self, array, versioned):
        self.array, self.versioned = array, versioned

    def __dlpack__(self, **options):
        if options and not self.versioned:
            raise TypeError
        return self.array.__dlpack__(**options)


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


@pytest.mark.parametrize("versioned", [False, True])
def test_dlpack_producers_are_read_and_written_in_place(versioned):
    x, out = np.arange(12, dtype=np.float16).reshape(3, 4)[::-1, 1::2], np.zeros((3, 2), np.int8)
    aclnn.quantize(Producer(x, versioned), ONE, out=Producer(out, versioned))
    np.testing.assert_array_equal(out, x)
    np.testing.assert_array_equal(aclnn.quantize(Producer(x, versioned), ONE), x)


def test_torch_tensors_give_torch_tensors(torch):
    x = torch.arange(24, dtype=torch.bfloat16).reshape(4, 6)[1:, ::2]
    for given in x, Producer(x, versioned=True):
        out = torch.zeros(3, 3, dtype=torch.int8)
        assert aclnn.quantize(given, torch.ones(1), dtype=torch.qint8, out=out) is out
        assert torch.equal(out, x.to(torch.int8))
    y = aclnn.quantize(x, ONE, dtype=torch.float8_e5m2)
    assert torch.equal(y.view(torch.uint8), x.to(torch.float8_e5m2).view(torch.uint8))
    assert aclnn.quantize(x, ONE, dtype="hifloat8").dtype is torch.uint8


def test_torch_tensors_without_plain_memory_are_refused(torch):
    aclnn.quantize(torch.ones(4), ONE)  # From now on, C is the first to look at such a tensor.
    shrunk = torch.ones(64)
    shrunk.untyped_storage().resize_(16)
    for tensor, phrase in [
        (torch.ones(4, device="meta"), "device meta"),
        (torch.ones(4).to_sparse(), "no plain memory"),
        (torch.ones(4, dtype=torch.complex64).conj().imag, "lazy view"),
        (shrunk, "of a buffer of 16 bytes"),
    ]:
        with refused(161002, phrase):
            aclnn.quantize(tensor, ONE)


def test_a_torch_tensor_that_moves_between_the_phases_is_followed(torch):
    x, out = torch.full([4], 5.0), torch.zeros(4, dtype=torch.int8)
    _, executor = aclnn.aclnnQuantizeGetWorkspaceSize(x, ONE, None, aclnn.ACL_INT8, 0, out)
    out.untyped_storage().resize_(1 << 20)
    aclnn.aclnnQuantize(None, 0, executor, None)
    assert out.tolist() == [5] * 4


def test_dtypes_of_other_libraries():
    assert aclnn.cast(np.array([1.5], ml_dtypes.bfloat16), np.float32).tolist() == [1.5]
    hifloat8 = np.array([18.0, -1], np.float32).astype(en_dtypes.hifloat8)
    assert aclnn.cast(hifloat8, "float32").tolist() == [20, -1]
    assert aclnn.quantize(np.float32([18, -1]), ONE, dtype=en_dtypes.hifloat8).tolist() == [
        0x41,
        0x88,
    ]


def test_a_tensor_gives_a_tensor_of_the_true_dtype():
    x = from_buffer(
        np.float32([0, 1, 2, 15]).tobytes(), aclnn.ACL_FLOAT, [2], strides=[2], offset=1
    )
    y = aclnn.quantize(x, ONE, dtype="hifloat8")
    assert (y.dtype, y.numpy().tolist()) == (aclnn.ACL_HIFLOAT8, [0x08, 0x2F])


def test_an_unaligned_array_works(machine):
    x = np.zeros(401, np.uint8)[1:].view(np.float32)
    x[:] = np.arange(100)
    assert aclnn.quantize(x, ONE).tolist() == list(range(100))


@pytest.mark.parametrize(
    ("x", "phrase"),
    [
        (np.ones(4, ">f4"), "x is byte-swapped"),
        (np.ones(4, object), "no aclDataType"),
        (np.ones(4, ml_dtypes.int4), "INT4 is packed"),
        (np.ones(4, "f4,u1")["f0"], "no whole elements"),
        (as_strided(np.ones(4, np.float32), [4], [4096]), "of a buffer of 16 bytes"),
        (as_strided(np.ones(4, np.float32), [4], [-4]), "bytes -12 to 4"),
        (as_strided(np.ones(4, np.float32), [4], [2**62]), "overflows"),
        (from_buffer(bytes(4), "float32", [2**40, 2**40], strides=[0, 0]), "overflows"),
        (from_buffer(bytes(4), "int4", [4], offset=1), "inside a byte"),
        (np.ones([1] * 26, np.float32), "rank 26"),
    ],
    ids=range(10),
)
def test_an_unusable_array_is_refused_even_when_warm(x, phrase):
    out = np.full(4, 99, np.int8)
    aclnn.quantize(np.ones(4, np.float32), ONE)
    with refused(161002, "aclnnQuantize", phrase):
        aclnn.quantize(x, ONE, out=out)
    assert (out == 99).all()


@pytest.mark.parametrize(
    "out", [np.frombuffer(bytes(4), np.int8), from_buffer(bytes(4), "int8", [4])]
)
def test_a_read_only_output_is_refused(out):
    with refused(161002, "out is read-only"):
        aclnn.quantize(np.ones(4, np.float32), ONE, out=out)


@pytest.mark.parametrize(
    ("shape", "options", "phrase"),
    [
        ([5], {}, "elements 0 to 4"),
        ([2], {"strides": [16]}, "count elements"),
        ([2], {"strides": [-1]}, "elements -1 to 0"),
        ([2], {"offset": 3}, "elements 3 to 4"),
        ([2], {"strides": [1, 1]}, "one entry for each"),
        ([2], {"format": aclnn.ACL_FORMAT_FRACTAL_NZ, "storage_shape": [16, 16]}, "0 to 255"),
        ([-1], {}, "negative"),
        ([2**64], {}, "overflows"),
        ([1.5], {}, "expected integers"),
    ],
)
def test_a_view_that_leaves_its_buffer_cannot_be_made(shape, options, phrase):
    with refused(161002, phrase):
        from_buffer(bytes(16), aclnn.ACL_FLOAT, shape, **options)


def test_a_tensor_altered_after_its_making_is_still_bounded():
    x = from_buffer(bytes(16), aclnn.ACL_FLOAT, [4])
    x = dataclasses.replace(x, shape=(4000,), storage_shape=(4000,))
    with refused(161002, "bytes 0 to 16000 of a buffer of 16"):
        aclnn.quantize(x, ONE)


def test_a_strided_view_beyond_its_storage_shape_is_a_late_failure():
    x = from_buffer(bytes(64), aclnn.ACL_FLOAT, [4], strides=[2], storage_shape=[4])
    with refused(561103, "elements 0 to 6 of a storage of 4"):
        aclnn.quantize(x, ONE)


def test_a_blocked_format_that_an_api_would_misread_is_a_warning():
    aclnn.set_strict(True)
    blocked = {"format": aclnn.ACL_FORMAT_FRACTAL_NZ, "storage_shape": [1, 1, 16, 16]}
    x = from_buffer(bytearray(512), "float16", [2, 16], **blocked)
    with refused(161002, "x is FRACTAL_NZ", "as if they were ND"):
        aclnn.dynamic_quant(x)
    with refused(161002, "out is FRACTAL_NZ", "written to it as ND"):
        aclnn.cast(np.ones((2, 16), np.float32), "float16", out=x)


def test_the_strides_of_a_blocked_output_are_never_followed():
    options = {"strides": [2**40], "format": aclnn.ACL_FORMAT_FRACTAL_NZ, "storage_shape": [4]}
    out = from_buffer(bytearray(4), "uint8", [4], **options)
    aclnn.cast(np.uint8([1, 2, 3, 4]), "uint8", out=out)
    assert list(out.buffer) == [1, 2, 3, 4]


def test_a_mask_is_not_dropped_in_silence():
    with refused(161002, "aclnnQuantize", "x is a masked array"):
        aclnn.quantize(np.ma.masked_invalid(np.float32([1, np.nan])), ONE)


def test_too_many_sizes_are_refused_without_reading_them_all():
    sizes = itertools.repeat(1, 1000)
    with refused(161002, "shape has too many entries"):
        from_buffer(ONE, "float32", sizes)
    assert len(list(sizes)) > 900


def test_a_tensor_cannot_be_edited_past_its_checks():
    with pytest.raises(AttributeError):
        from_buffer(ONE, "float32", [1]).dtype = "int8"


def test_numpy_ignores_the_offset_and_strides_that_reach_no_element():
    assert from_buffer(ONE, "float32", [0], offset=9).numpy().shape == (0,)
    assert from_buffer(ONE, "float32", [1], strides=[2**62]).numpy().tolist() == [1]


@needs_torch
@pytest.mark.parametrize("setup", ["pass", "del torch.Tensor.__dlpack_c_exchange_api__"])
def test_warm_calls_read_torch_views_with_or_without_its_c_exchange(setup):
    run_script(
        f"""
        import contextlib, torch
        with contextlib.suppress(AttributeError):
            {setup}
        for dtype in [torch.float32, torch.bfloat16, torch.int64, torch.bool] * 2:
            x = torch.arange(60).remainder(7).to(dtype).view(3, 4, 5)
            for view in x[1], x[1:, ::2, 3].T, x[2, 1, 1], x[2, 3].expand(2, 5):
                out = torch.zeros(view.shape, dtype=dtype)
                aclnn.call("aclnnInplaceCopy", (out, view))
                assert torch.equal(out, view)
        """
    )
