"""What the one-call functions do before they reach their API: dtypes, settings, results."""

import numpy as np
import pytest

import aclnn
from aclnn import tile
from tests.support import refused

ONE = np.ones(1, np.float32)
X = np.ones((4, 8), np.float16)
CODES = np.ones((8, 8), np.int8)


@pytest.mark.parametrize("lookalike", [True, 2.0, np.float32(2)])
def test_what_only_equals_a_dtype_number_is_no_dtype(lookalike):
    aclnn.cast(X, int(lookalike))
    with refused(161002, "aclnnCast", "dtype is"):
        aclnn.cast(X, lookalike)


@pytest.mark.parametrize("setting", ["symmetric", "mode", "dst_type_max"])
@pytest.mark.parametrize("value", [None, X])
def test_a_setting_of_the_wrong_type_is_named(setting, value):
    with refused(161002, f"{setting} is"):
        aclnn.dynamic_quant(X, **{setting: value})


def test_an_array_is_no_flag_and_no_size():
    with refused(161002, "c_matrix_nz is"):
        tile.matmul(CODES, CODES, "int32", c_matrix_nz=X)
    executor = aclnn.aclnnCastGetWorkspaceSize(X, "float16", X.copy())[1]
    with refused(161002, "workspaceSize is"):
        aclnn.aclnnCast(None, X, executor, None)


def test_what_merely_has_a_shape_is_refused_by_name():
    with refused(161002, "aclnnQuantize", "x is a type"):
        aclnn.quantize(np.ndarray, ONE)


@pytest.mark.filterwarnings("ignore:.*nested tensors")
@pytest.mark.parametrize("layout", ["strided", "jagged"])
def test_nested_tensors_are_refused(layout):
    torch = pytest.importorskip("torch")
    x = torch.nested.nested_tensor([torch.ones(2), torch.ones(3)], layout=getattr(torch, layout))
    for function in aclnn.dynamic_quant, tile.abs:
        with refused(161002, "nested"):
            function(x)


@pytest.mark.parametrize("kind", ["numpy", "torch"])
@pytest.mark.parametrize(
    ("rows", "status", "phrase"), [(2**50, 207001, "no memory"), (2**59, 161002, "overflows")]
)
def test_a_result_that_cannot_be_allocated_has_a_status(kind, rows, status, phrase):
    library = pytest.importorskip(kind)
    x = library.broadcast_to(library.ones(1, dtype=library.int8), (rows, 8))
    with refused(status, "aclnnCast", phrase):
        aclnn.cast(x, "float32")
    with refused(status, "aclnnTransMatmulWeight", phrase):
        aclnn.trans_matmul_weight(x)


def test_a_refusal_of_the_result_names_the_api():
    with refused(161002, "aclnnAscendQuantV3", "multiple of 8"):
        aclnn.ascend_quant(ONE, ONE, dtype="int4")


def test_input_dtype_is_never_ignored():
    with refused(161002, "x1 is INT8, which does not carry HIFLOAT8"):
        aclnn.quant_matmul(CODES, CODES, ONE, input_dtype="hifloat8")


def test_input_dtype_reaches_a_weight_in_fractal_nz():
    twos = aclnn.cast(np.full((8, 8), 2, np.float32), "hifloat8")
    weight = aclnn.trans_matmul_weight(twos)
    y = aclnn.quant_matmul(twos, weight, ONE, ONE, dtype="float32", input_dtype="hifloat8")
    np.testing.assert_array_equal(y, np.full((8, 8), 32))


def test_an_empty_result_can_be_packed():
    assert aclnn.ascend_quant(X[:0], X[0], dtype="int4").shape == (0, 1)


def test_new_scales_of_an_empty_tensor_are_zero_and_given_ones_are_kept():
    np.full(4, 7, np.float32)  # NumPy hands this memory out again.
    assert aclnn.dynamic_quant(X[:, :0])[1].tolist() == [0] * 4
    out = None, np.full(4, 7, np.float32), None
    _, scale, offset = aclnn.dynamic_quant(X[:, :0], symmetric=False, out=out)
    assert (scale.tolist(), offset.tolist()) == ([7] * 4, [0] * 4)


@pytest.mark.parametrize(
    ("api", "arguments"),
    [
        ("aclnnIndexAdd", (X, 0, np.int64([]), X[:0], 1)),
        ("aclnnEmbedding", (X[:0], np.int64([0, 0]))),
        ("aclnnEmbedding", (aclnn.Tensor.from_buffer(ONE, "float32", (0, 8)), np.int64([0]))),
    ],
)
def test_a_new_output_that_the_api_skips_holds_no_stale_memory(api, arguments, monkeypatch):
    monkeypatch.setattr(np, "empty", np.ones)
    result = aclnn.apply(api, *arguments)
    elements = result.numpy() if isinstance(result, aclnn.Tensor) else result
    assert elements.size
    assert not elements.any()
