"""TTK files: cells, columns, and kernel rows."""

import numpy as np
import pytest

from aclnn.conformance.case import InvalidCase
from aclnn.conformance.files.cells import parse_cell
from aclnn.conformance.judging.standards import Tolerance
from tests.aclnn.conformance.cases import calls_of, conform, saved, ttk, ttk_quantize


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", None),
        ("((1, 2), [3,], None,)", ((1, 2), (3,), None)),
        ("((0.001, 1e-3))", (0.001, 0.001)),
        (
            "(-0, -inf, float('inf'), float(\"-inf\"), -nan)",
            (-0.0, -np.inf, np.inf, -np.inf, np.nan),
        ),
        ("{'a': TRUE, \"b\": [1], c: 'x, y'}", {"a": True, "b": (1,), "c": "x, y"}),
        ("ND", "ND"),
        ("\uff08\u2018ND\u2019\uff0c\uff09", ("ND",)),
    ],
)
def test_cells(text, expected):
    assert repr(parse_cell(text)) == repr(expected)


@pytest.mark.parametrize("text", ["(1, 2", "1 2", "{1}", "2**8", "print('x')", "'a", "(" * 9999])
def test_what_is_no_literal_is_refused(text):
    with pytest.raises(InvalidCase):
        parse_cell(text)


def test_no_cell_is_evaluated(tmp_path):
    code = f"open({str(tmp_path / 'made')!r}, 'w')"
    run = conform(saved(tmp_path / "a.csv", ttk(ttk_quantize("a", attributes=code))))
    assert run.outcomes == ["invalid"]
    assert not (tmp_path / "made").exists()


def arguments_of(tmp_path, row):
    [(_, arguments)] = calls_of(saved(tmp_path / "a.csv", ttk(row)))
    return arguments


def test_listed_values_and_both_bounds_are_planted(tmp_path):
    row = ttk_quantize("a", input_data_ranges="((-1, 1, nan, inf), (3,))")
    arguments = arguments_of(tmp_path, row)
    x = arguments["x"].floats()
    assert [np.sum(x == value) for value in (-1, 1, np.inf)] + [np.isnan(x).sum()] == [2] * 4
    assert set(arguments["scales"].floats()) == {3}


def test_the_default_range_and_values_given_as_attributes(tmp_path):
    attributes = "{'dtype': 'int8', 'axis': 1, 'scales': [1, 2, 3, 4, 5, 6, 7, 8], 'other': 0}"
    arguments = arguments_of(
        tmp_path, ttk_quantize("a", input_data_ranges="", attributes=attributes)
    )
    assert (arguments["x"].floats().min(), arguments["x"].floats().max()) == (-2, 2)
    assert arguments["scales"].floats().tolist() == [1, 2, 3, 4, 5, 6, 7, 8]


def test_views(tmp_path):
    def viewed(name, strides, stored):
        return ttk_quantize(
            name,
            tensor_view_strides=f"({strides}, None, None, (1, 4))",
            tensor_view_offsets="(5, 0, 0, 2)",
            tensor_storage_shapes=f"({stored}, None)",
        )

    x = arguments_of(tmp_path, viewed("a", (0, 2), None))["x"]
    assert (x.strides, x.lead) == ((0, 2), 5)
    assert (x.codes == x.codes[0]).all()
    rows = viewed("a", (0, 2), None), viewed("b", (10, 1), (43,)), viewed("c", (10, 1), (42,))
    assert conform(saved(tmp_path / "a.csv", ttk(*rows))).outcomes == [
        "passed",
        "passed",
        "invalid",
    ]


def test_tolerances(tmp_path):
    rows = [
        ttk_quantize("a", precision_tolerances="((0.01, 0.02, 9),)", absolute_precision="0,5"),
        ttk_quantize("b"),
    ]
    found = [
        call.standard.tolerances for call, _ in calls_of(saved(tmp_path / "a.csv", ttk(*rows)))
    ]
    assert found == [[Tolerance(0.01, 0.02, 0.5)], [Tolerance(None, None, 1e-8)]]


def test_chips_switches_and_names(tmp_path):
    rows = [
        ttk_quantize("same", soc_series="('Ascend310P',)"),
        ttk_quantize("same", soc_series="('-Ascend910_95',)"),
        ttk_quantize("old", soc_series="Ascend910"),
        ttk_quantize("", is_enabled="FALSE"),
        ttk_quantize("framework", api_name="torch.add"),
    ]
    run = conform(saved(tmp_path / "a.csv", ttk(*rows)))
    assert run.outcomes == ["passed", "passed", "unsupported_mode", "disabled", "unsupported_api"]
    assert (run["same"]["soc"], run["same~2"]["soc"]) == ("Ascend310P", "Ascend910B")
    assert run["auto_testcase_name_4"]["place"] == "line 5"


def kernel(op, shapes, dtypes, output_shapes, output_dtypes, attributes=None, **more):
    return {
        "op_name": op,
        "input_shapes": shapes,
        "input_dtypes": dtypes,
        "output_shapes": output_shapes,
        "output_dtypes": output_dtypes,
        "attributes": attributes,
        **more,
    }


def test_kernel_rows_run_through_their_api(tmp_path):
    x, qint8 = (4, 16), {"dtype": "torch.qint8", "axis": 0}
    rows = [
        kernel("quantize", (x, (4, 1), None), "float32", "ELEWISE", "int8", qint8),
        kernel("cast", (x,), "fp32", (x,), "bf16", {"dst_type": 27}),
        kernel("ascend_quant_v2", (x, (16,)), "fp16", (x,), "int4", {"dst_type": 29}),
        kernel("ascend_anti_quant_v2", (x, (16,), None), ("int8", "fp32"), (x,), "fp16"),
        kernel("dynamic_quant", (x, None, None), "fp16", (x, (4,)), ("int8", "fp32")),
        kernel(
            "dynamic_quant_v2",
            (x, (2, 16), (2,)),
            ("bf16", "bf16", "int32"),
            (x, (4,), (4,)),
            ("int8", "fp32", "fp32"),
            {"is_symmetrical": True},
        ),
        kernel(
            "quant_batch_matmul_v3",
            (x, (16, 3), (3,), None, (3,), (4,)),
            ("int8", "int8", "fp32", "int8", "int32", "fp32"),
            ((4, 3),),
            "bf16",
            {"dtype": 1},
        ),
        kernel(
            "quant_batch_matmul_v4",
            (x, (1, 1, 16, 32), None, None, (3,)),
            ("int8", "int8", None, None, "uint64"),
            ((4, 3),),
            "fp16",
            {"group_size": -1},
            input_formats=("ND", "FRACTAL_NZ"),
            input_ori_shapes=(x, (16, 3), None, None, (99,)),
        ),
        kernel("sort", (x,), "fp16", (x,), "fp16"),
    ]
    run = conform(saved(tmp_path / "a.csv", ttk(*rows)), "--exact")
    assert run.outcomes == ["passed"] * 8 + ["unsupported_api"], run.output
    assert run["auto_testcase_name_8"]["api"] == "aclnnQuantMatmulWeightNz"
    assert "scales is flattened" in run.output


def test_an_output_that_the_chip_leaves_unwritten_is_not_compared(tmp_path):
    shapes, dtypes = ((0, 8), (8, 3), (3,)), ("int8", "int8", "uint64")
    row = kernel("quant_batch_matmul_v3", shapes, dtypes, ((2, 3),), "fp16")
    assert conform(saved(tmp_path / "a.csv", ttk(row))).outcomes == ["passed"]
