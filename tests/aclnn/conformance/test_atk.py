"""ATK files: ranges, binding, repairs and derived outputs."""

import numpy as np
import pytest

from executor import DType, Format
from tests.aclnn.conformance.cases import atk, atk_quantize, attr, calls_of, conform, saved, tensor

NO, YES = attr("bool", False), attr("bool", True)
ABSENT = tensor("bool", [])


def drawn(tmp_path, dtype, ranged, **options):
    file = saved(tmp_path / "atk.json", [atk_quantize(0, [4000], ranged, dtype)])
    [(_, arguments)] = calls_of(file, **options)
    return arguments["x"].floats()


@pytest.mark.parametrize(
    ("dtype", "ranged", "expected"),
    [
        ("fp32", 1.5, [1.5]),
        ("fp16", [3, 3], [3]),
        ("int8", [1, -1], [-1, 0, 1]),
        ("uint8", [-5, 2], [0, 1, 2]),
        ("bool", [True, False], [0, 1]),
        ("bf16", ["-inf"], [-np.inf]),
        ("fp32", "nan", [np.nan]),
        ("int8", ["nan"], [0]),
        ("int8", ["inf"], [127]),
        ("int32", "( 0, 3 ]", [1, 2, 3]),
        ("int32", "[-2, 0)", [-2, -1]),
        ("fp32", [7, 1, 4], [1, 4, 7]),
        ("int8", {"name": "nd", "mean": [2.6, 2.6], "std": [0, 0]}, [3]),
    ],
)
def test_a_range_gives_just_its_values(tmp_path, dtype, ranged, expected):
    np.testing.assert_array_equal(np.unique(drawn(tmp_path, dtype, ranged)), expected)


def test_real_ranges(tmp_path):
    wide = drawn(tmp_path, "fp16", ["-inf", "inf"])
    assert -65504 <= wide.min() < -60000 and 60000 < wide.max() <= 65504
    assert drawn(tmp_path, "bf16", "(0, 1)").max() < 1
    normal = drawn(tmp_path, "fp32", {"name": "nd", "mean": [50, 50], "std": [3, 3]})
    assert (normal.mean(), normal.std()) == pytest.approx((50, 3), abs=0.2)


def test_inputs_depend_on_the_seed_and_the_names_only(tmp_path):
    def inputs(path, numbers, seed=0):
        file = saved(tmp_path / path, [atk_quantize(number) for number in numbers])
        return [arguments["x"].codes.tobytes() for _, arguments in calls_of(file, seed=seed)]

    first, second = inputs("a.json", [1, 2])
    assert inputs("moved/a.json", [2]) == [second]
    assert len({first, second, *inputs("b.json", [1]), *inputs("a.json", [1], seed=1)}) == 4


def test_each_api_gets_its_outputs_and_a_chip_that_has_it(tmp_path):
    x, row = tensor("fp16", [3, 16]), tensor("fp16", [16])
    floats, mode = tensor("fp32", [16]), attr("string", ["floor", "ceil", "trunc"])
    dims = [{**attr("int", axis), "type": "attrs"} for axis in (1, 0)]
    per_channel = attr("int", 2), NO, attr("string", "perchannel")
    null, label = tensor("fp16", [1], "null"), attr("non_param", "NCHW")
    cases = [
        atk(0, "AscendQuant", x, row, row, YES, mode, attr("int", 3)),
        atk(1, "AscendAntiQuant", tensor("int32", [3, 2]), floats, floats, attr("int", 27), YES),
        atk(2, "DynamicQuant", x, row, label),
        atk(3, "DynamicQuantV3", x, null, null, *per_channel),
        atk(4, "TransQuantParamV2", floats, floats),
        atk(5, "Permute", x, dims),
        atk(6, "Cast", x, attr("torch_dtype", "bfloat16")),
        atk(7, "DynamicQuantV2", x, tensor("fp16", [2, 16]), tensor("int32", [2]), attr("int", 2)),
    ]
    run = conform(saved(tmp_path / "atk.json", cases), "--exact")
    assert run.outcomes == ["passed"] * 8, run.output
    assert (run["0"]["soc"], run["1"]["soc"]) == ("Ascend910B", "Ascend950")
    assert run["7"]["repairs"] == ["groupIndexOptional is drawn as sorted row ends"]


def test_matmul_repairs_are_made_and_told(tmp_path):
    x1, x2, scale = tensor("int8", [5, 24]), tensor("int8", [24, 40]), tensor("fp32", [40], [0, 1])
    words, half = tensor("int64", [40], 1.5), tensor("fp16", [])
    int4s = tensor("int32", [5, 24], 1), tensor("int32", [40, 24], -1)
    cases = [
        atk(0, "QuantMatmulV3", x1, x2, scale, scale, tensor("int32", [40]), NO, NO),
        atk(1, "QuantMatmulV4", x1, x2, words, ABSENT, ABSENT, ABSENT, NO, NO, YES, half),
        atk(2, "QuantMatmulWeightNz", x1, x2, *[scale] * 7, NO, NO, attr("int", 0)),
        atk(3, "QuantMatmulV4", *int4s, words, ABSENT, ABSENT, ABSENT, NO, YES, NO, half),
    ]
    file = saved(tmp_path / "atk.json", cases)
    v3, v4, nz, packed = (arguments for _, arguments in calls_of(file))
    assert (v3["offset"], v3["bias"], v3["out"].dtype) == (None, None, DType.BF16)
    assert set(v4["scale"].codes.tolist()) == {0x0000_4000_3FC0_0000}
    assert (v4["out"].dtype, v4["out"].shape) == (DType.FLOAT16, (5, 40))
    assert (nz["x2"].format, nz["x1Scale"]) == (Format.FRACTAL_NZ, None)
    assert packed["x1"].codes.tolist() == [[0x11111111] * 3] * 5
    assert (packed["x2"].shape, packed["out"].shape) == ((40, 3), (5, 40))
    run = conform(file)
    assert run.outcomes[:3] == ["passed"] * 3
    assert "aclnnQuantMatmulV3: offset is made null (1 case)" in run.output


def test_the_standard_and_its_options_are_read(tmp_path):
    accuracies = "default", {"single_bm": {"type": "high_precision", "fp16_error": "2**-10"}}, "md5"
    cases = [atk_quantize(n) | {"standard": {"acc": acc}} for n, acc in enumerate(accuracies)]
    cases.append(atk_quantize(3) | {"standard": {"acc": {"double_benchmark": {}}}})
    found = [call.standard for call, _ in calls_of(saved(tmp_path / "atk.json", cases))]
    assert [each.name for each in found] == ["single_bm", "single_bm", "binary", "mixed"]
    assert (found[1].kind, found[1].limits) == ("high_precision", {"fp16_error": 2**-10})


def test_skips_keep_their_reasons_apart(tmp_path):
    cases = [
        atk(0, "Svd", [tensor("fp32", [2])], {"type": "scalar", "range_values": 1}),
        atk(1, "Cast", tensor("uint1", [2]), attr("torch_dtype", "float32")),
        atk_quantize(2, [2**40, 2**40]),
        atk_quantize(3, scales=[5]),
        atk_quantize(4, dtype="bf16"),
    ]
    file = saved(tmp_path / "atk.json", cases)
    run = conform(file)
    assert run.outcomes == ["unsupported_api", "unsupported_mode", "too_large", "invalid", "passed"]
    assert "scales has 5 elements" in run["3"]["message"]
    assert run.status == 0
    assert conform(file, "--fail-invalid")["3"]["outcome"] == "failed"
    assert conform(file, "--soc", "Ascend310P")["4"]["reason"] == "unsupported_mode"
    assert conform(file, "--max-elements", "31")["4"]["reason"] == "too_large"
    assert conform(file, "--max-elements", "2^5")["4"]["outcome"] == "passed"


def test_a_prefix_or_a_folder_names_the_chip(tmp_path):
    for path, soc in ("arch22_atk.json", "Ascend910B"), ("arch20/atk.json", "Ascend310P"):
        assert conform(saved(tmp_path / path, [atk_quantize(0)]))["0"]["soc"] == soc
