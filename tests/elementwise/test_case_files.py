"""The repairs that published cases of the elementwise APIs need."""

from tests.aclnn.conformance.cases import atk, attr, conform, saved, tensor


def scalar(dtype, value):
    return {**attr(dtype, value), "type": "scalar"}


def test_cases_that_are_invalid_as_they_stand_are_repaired(tmp_path):
    x, null, mask = tensor("fp32", [4]), tensor("fp32", [4], "null"), tensor("bool", [4])
    cases = [
        atk(0, "Arange", scalar("int32", 9), scalar("int32", 2), scalar("int32", 0)),
        atk(1, "InplaceMaskedFillTensor", x, mask, x),
        atk(2, "DivMod", x, x, attr("int", 3)),
        atk(3, "GeTensor", null, null),
        atk(4, "GeTensor", x, x),
    ]
    run = conform(saved(tmp_path / "atk.json", cases))
    assert run.outcomes == ["passed"] * 5, run.output
    for repair in "are swapped", "rank-0 int8 1", "3 becomes 2", "161001 is expected (1 case)":
        assert repair in run.output
