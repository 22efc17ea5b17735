"""msOpST's JSON."""

import numpy as np
import pytest

from aclnn.conformance.judging.criteria import Differences, error_threshold
from aclnn.reference.values import Values
from executor import DType
from tests.aclnn.conformance.cases import calls_of, conform, saved


def desc(dtype="float16", shape=(2, 3), **more):
    return {"format": "ND", "type": dtype, "shape": shape, **more}


def case(op, inputs, outputs, name="a", **more):
    return {"case_name": name, "op": op, "input_desc": inputs, "output_desc": outputs, **more}


def sqrt(name="a", **more):
    return case("Sqrt", [desc(**more)], [desc()], name)


def inputs_of(tmp_path, item):
    return [arguments["self"] for _, arguments in calls_of(saved(tmp_path / "a.json", [item]))]


def test_types_find_their_apis(tmp_path):
    slope = [{"name": "negative_slope", "type": "float", "value": 0.5}]
    neutral = [{"name": "base", "type": "float", "value": -1.0}]
    items = [
        case("Add", [desc(), desc(shape=[3])], [desc()], "add"),
        case("Equal", [desc("int32"), desc("int32")], [desc("bool")], "equal"),
        case("LeakyRelu", [desc()], [desc()], "leaky", attr=slope),
        case("Exp", [desc("float")], [desc("float")], "exp", attr=neutral),
        case("Exp", [desc()], [desc()], "exp2", attr=[{"name": "base", "value": 2}]),
        case("AddCustom", [desc()], [desc()], "custom"),
        case("LeakyRelu", [desc()], [desc()], "bare"),
    ]
    run = conform(saved(tmp_path / "a.json", items))
    assert run.outcomes == ["passed"] * 4 + ["unsupported_mode", "unsupported_api", "invalid"]
    assert run["equal"]["api"] == "aclnnEqTensor"
    assert "attr lacks negativeSlope" in run["bare"]["message"]


def test_lists_multiply_with_the_last_fastest(tmp_path):
    lists = {"shape": [[2], []], "dtype": ["float16", "float"]}
    item = case("Sqrt", [desc(**lists, value_range=[[1, 1], [4, 4]])], [desc(**lists)])
    found = [(x.shape, x.dtype, x.wide().max()) for x in inputs_of(tmp_path, item)]
    assert found == [
        (shape, dtype, value)
        for shape in ((2,), ())
        for dtype in (DType.FLOAT16, DType.FLOAT)
        for value in (1, 4)
    ]
    assert conform(tmp_path / "a.json").outcomes == ["passed"] * 8


def test_values_come_from_the_case_or_a_file_beside_it(tmp_path):
    np.arange(6, dtype="f2").tofile(tmp_path / "x.bin")
    for value in [[0, 1, 2], [3, 4, 5]], "x.bin":
        [x] = inputs_of(tmp_path, sqrt(value=value))
        assert x.wide().tolist() == [[0, 1, 2], [3, 4, 5]]
    [x] = inputs_of(tmp_path, sqrt(shape=[-1, 3], typical_shape=[2, 3]))
    assert x.shape == (2, 3)


@pytest.mark.parametrize(
    ("name", "mean"),
    [("uniform", 2), ("normal", 1), ("laplace", 1), ("beta", 0.25), ("softmax", 1e-4)],
)
def test_distributions(tmp_path, name, mean):
    item = sqrt(dtype="float", shape=[10_000], data_distribute=name, value_range=[1, 3])
    assert inputs_of(tmp_path, item)[0].wide().mean() == pytest.approx(mean, rel=0.15)


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        (sqrt(dtype=["float", "float16"]), "output_desc[0] make 1 sub-cases, and those of input"),
        (sqrt(value="none.bin"), "expected a .bin file that exists"),
        (sqrt(value="short.bin"), "has 3 bytes; the tensor has 12"),
        (sqrt(data_distribute="poisson"), "data_distribute is 'poisson'"),
        (sqrt(value_range=[1]), "expected two numbers"),
        (sqrt(shape=[-1]), "typical_shape is missing"),
        ({**sqrt(), "input_desc": 3}, "expected an array of objects"),
        ({**sqrt(), "error_threshold": [0.1]}, "an error and a share"),
        (sqrt(shape=[[1]] * 400, dtype=["float"] * 400) | {"output_desc": []}, "over the limit"),
    ],
)
def test_a_broken_case_names_its_cause_and_costs_only_itself(tmp_path, item, cause):
    (tmp_path / "short.bin").write_bytes(b"abc")
    run = conform(saved(tmp_path / "a.json", [item, sqrt("whole")]))
    assert run.outcomes == ["invalid", "passed"]
    assert cause in run["a"]["message"]


def test_a_case_may_expect_a_refusal(tmp_path):
    wrong = case("Add", [desc(), desc(shape=[4])], [desc()], "wrong", expect="failed")
    run = conform(saved(tmp_path / "a.json", [wrong, sqrt() | {"expect": "failed"}]))
    assert run.outcomes == ["passed", "failed"]
    assert run["a"]["message"] == "phase 1 returned 0; expected a refusal"


def test_no_code_is_run(tmp_path):
    saved(tmp_path / "golden.py", f"open({str(tmp_path / 'made')!r}, 'w')")
    named = dict.fromkeys(("calc_expect_func_file", "fuzz_impl"), "golden.py:golden")
    run = conform(saved(tmp_path / "a.json", [sqrt() | named, sqrt("b", shape="fuzz") | named]))
    assert run.outcomes == ["passed", "unsupported_mode"]
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    ("actual", "complaint"),
    [
        ([100.9, 100.9, 100, 100], None),
        ([102, 100, 100, 100], None),
        ([102, 102, 100, 100], "2 of 4 elements miss by more than 0.01"),
        ([112, 100, 100, 100], "1 of 4 elements miss by a tenth or more"),
        ([np.nan, 100, 100, 100], "1 of 4 elements miss by a tenth or more"),
    ],
)
def test_the_error_threshold(actual, complaint):
    found, expected = (Values.of(DType.FLOAT, each) for each in (actual, [100] * 4))
    differences = Differences(found, expected, np.flatnonzero(found.differs_from(expected)))
    said = error_threshold(0.01, 0.25)(differences)[1]
    assert said.startswith(complaint) if complaint else said is None


@pytest.mark.parametrize(
    "shapes",
    [
        {"shape": [-1, 3], "typical_shape": [[2, 3], [4, 3]]},
        {"shape": [[-1, 3], [-2]], "typical_shape": [[2, 3], [4, 3]]},
        {"shape": [[2, 3], [-1, 3]], "typical_shape": [4, 3]},
        {"shape": [[1, 1, 16, 16]] * 2, "ori_shape": [[2, 3], [4, 3]], "format": "FRACTAL_NZ"},
    ],
)
def test_each_shape_has_its_own_typical_or_original_one(tmp_path, shapes):
    item = case("Sqrt", [desc(**shapes)], [desc(**shapes)])
    assert [x.shape for x in inputs_of(tmp_path, item)] == [(2, 3), (4, 3)]
