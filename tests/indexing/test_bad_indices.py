"""An index out of range touches nothing outside its tensor, and is named."""

import numpy as np
import pytest

import aclnn
from tests.support import ROOT, refused, run_python, run_script

FAULT = 507035
X = np.arange(1, 13, dtype=np.float32).reshape(4, 3)
ROWS, ONE = np.ones((2, 3), np.float32), np.ones(1, np.float32)


def calls(bad):
    """The arguments of each API, with `bad` as an index into an extent of 4."""
    vector, column = np.array([1, bad]), np.array([[1], [bad]])
    return {
        "aclnnGatherV2": (X, 0, vector),
        "aclnnIndexSelect": (X, 0, vector),
        "aclnnEmbedding": (X, vector),
        "aclnnGather": (X, 0, column),
        "aclnnIndex": (X, [vector]),
        "aclnnIndexPutImpl": (X.copy(), [vector], ROWS, False, False),
        "aclnnIndexCopy": (X, 0, vector, ROWS),
        "aclnnInplaceIndexCopy": (X.copy(), 0, vector, ROWS),
        "aclnnIndexAdd": (X, 0, vector, ROWS, 1),
        "aclnnScatter": (X, 0, column, ROWS, 0),
        "aclnnInplaceScatter": (X.copy(), 0, column, ROWS, 1),
        "aclnnScatterAdd": (X, 0, column, ROWS),
        "aclnnScatterValue": (X, 0, column, 2.0, 0),
        "aclnnOneHot": (vector, 4, ONE, ONE, 0),
    }


NEVER_WRAP = ["IndexSelect", "Embedding", "IndexCopy", "InplaceIndexCopy", "IndexAdd", "OneHot"]


@pytest.mark.parametrize("api", calls(0))
@pytest.mark.parametrize("bad", [4, -5, 2**32, -(2**63)])
def test_strict_mode_names_the_api_the_index_and_the_extent(api, bad):
    aclnn.set_strict(True)
    arguments = calls(bad)[api]
    with refused(FAULT, api, f"holds {bad}, but axis 0 has extent 4"):
        aclnn.apply(api, *arguments)
    assert api == "aclnnOneHot" or (arguments[0] == X).all()


@pytest.mark.parametrize("api", calls(0))
def test_a_negative_index_wraps_only_where_a_chip_wraps_it(api):
    aclnn.set_strict(True)
    if api.removeprefix("aclnn") in NEVER_WRAP:
        with refused(FAULT, "holds -1", "expected 0 to 3"):
            aclnn.apply(api, *calls(-1)[api])
    else:
        assert (aclnn.apply(api, *calls(-1)[api]) == aclnn.apply(api, *calls(3)[api])).all()


def test_otherwise_it_reads_zero_and_warns_once():
    done = run_script(
        """
        import aclnn, numpy as np
        for bad in 7, 9:
            print(aclnn.apply("aclnnEmbedding", np.ones((4, 1), np.int32), np.array([bad, 0])).T)
        """
    )
    assert done.stdout == "[[0 1]]\n" * 2
    assert done.stderr == (
        "aclnn warning: aclnnEmbedding: indices holds 7, but axis 0 has extent 4; "
        "expected 0 to 3. Such an index reads 0 [index-range]\n"
    )


@pytest.mark.parametrize("api", ["aclnnIndex", "aclnnIndexPutImpl"])
def test_a2_asserts_and_a_stream_tells_it_at_the_next_synchronize(api):
    aclnn.set_soc("Ascend910B")
    stream = aclnn.Stream()
    aclnn.apply(api, *calls(4)[api], stream=stream)
    with refused(FAULT, api, "indices[0] holds 4", "expected -4 to 3"):
        stream.synchronize()


def test_the_first_bad_index_is_named_on_any_number_of_threads(machine):
    aclnn.set_strict(True)
    index = np.zeros((300, 1000), np.int32)
    index[140, 999], index[141:] = 77, 88
    with refused(FAULT, "holds 77"):
        aclnn.apply("aclnnGather", np.ones((300, 5), np.float32), 1, index)


def test_a_mask_that_selects_another_count_than_out_has_is_a_fault():
    with refused(FAULT, "indices[0] has 3 true elements; expected 2"):
        aclnn.apply("aclnnIndex", X, [np.array([True, True, False, True])], out=ROWS.copy())


def test_hostile_indices_give_the_reference():
    assert "matched the reference" in run_python("-m", "tests.fuzz.indices", 30, cwd=ROOT).stdout
