"""Files as people save them, broken files, the limits, and fuzzing."""

import csv
import json

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from aclnn.conformance.case import Verdict
from aclnn.conformance.files import read_cases
from aclnn.conformance.files.cells import parse_cell
from aclnn.conformance.files.text import MAX_FILE_BYTES
from aclnn.conformance.options import Options
from aclnn.conformance.runner import Runner
from tests.aclnn.conformance.cases import (
    atk,
    atk_quantize,
    attr,
    calls_of,
    conform,
    known_quantize,
    saved,
    tensor,
    ttk,
    ttk_quantize,
)

ROWS = ttk_quantize("量化"), ttk_quantize("b")
CSV = ttk(*ROWS)
JSON = json.dumps([atk_quantize("量化"), atk_quantize("b")], indent=1, ensure_ascii=False)
HEADER, FIRST, SECOND = CSV.splitlines()


def meaning(file):
    inputs = [arguments["x"].codes.tobytes() for _, arguments in calls_of(file)]
    return [(case.name, case.api) for case in read_cases(file)], inputs


def assert_reads_as(clean, data, file):
    expected = meaning(saved(file, clean))
    file.write_bytes(data)
    assert meaning(file) == expected
    assert expected[0] == [("量化", "aclnnQuantize"), ("b", "aclnnQuantize")]


@pytest.mark.parametrize("name", ["a.csv", "a.json"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gbk"])
def test_encodings_and_line_ends(tmp_path, name, line_end, encoding):
    clean = CSV if name == "a.csv" else JSON
    assert_reads_as(clean, clean.replace("\n", line_end).encode(encoding), tmp_path / name)


@pytest.mark.parametrize(
    "text",
    [
        ttk(*ROWS, delimiter=";"),
        "sep=;\n" + ttk(*ROWS, delimiter=";"),
        ttk(*ROWS, delimiter="\t"),
        ttk(*ROWS, quoting=csv.QUOTE_ALL),
        f"Quantize cases, v2,,,\n\n{HEADER}\n,,,,,\n{FIRST}\n \n{HEADER}\n{SECOND},,more",
        f"{HEADER.title().replace('_', ' ')}\n{FIRST.upper()}\n{SECOND.lower()}\n",
        CSV.replace('","', '" , "').replace(",acl", " ,\xa0acl").replace(",api", " , api"),
        ttk(*({**row, "remark": 'two\nlines, "quoted"'} for row in ROWS)),
        ttk(*(dict(reversed(row.items())) for row in ROWS)),
        CSV.replace("acl", "\uff41\uff43\uff4c").replace("'axis': 1", "'axis': '1'"),
    ],
    ids=range(10),
)
def test_csv_as_saved(tmp_path, text):
    assert_reads_as(CSV, text.encode(), tmp_path / "a.csv")


@pytest.mark.parametrize(
    "text",
    [
        JSON.upper().replace("NULL,", "null,").replace('"B"', '" b "'),
        JSON.removesuffix("]") + ",]",
        "\n".join(map(json.dumps, json.loads(JSON))),
    ],
    ids=["upper case", "trailing comma", "lines"],
)
def test_json_as_saved(tmp_path, text):
    assert_reads_as(JSON, text.encode(), tmp_path / "a.json")


def test_a_broken_case_is_located_and_costs_only_itself(tmp_path):
    good, cut = json.dumps(atk_quantize(0)), json.dumps(atk_quantize(1))[:60]
    wrong = json.dumps(atk_quantize(2, dtype="fp17"))
    short = json.dumps(known_quantize("short", [1], [1])).replace("0000803f", "803f", 1)
    saved(tmp_path / "a.json", f"[{good},\n{cut},\n  {wrong},\n{good}]")
    saved(tmp_path / "b.csv", f"{HEADER}\n{FIRST[:-1]}\n{SECOND.replace('(8,)', '(8,')}\n{FIRST}")
    saved(tmp_path / "c.json", f"[{short}]")
    run = conform(tmp_path)
    assert run.output.endswith("3 passed, 0 failed, 5 skipped\n")
    for report in (
        "a.json::item2 (line 2, column 1): invalid case: this is not JSON",
        "a.json::2 (line 3, column 3): invalid case: inputs[0].dtype is 'fp17'",
        "(line 2): invalid case: the row is not CSV: a quote is not closed",
        "b.csv::b (line 3): invalid case: tensor_view_shapes is '((4, 8), (8,, None",
        "c.json::short (line 1, column 2): invalid case: args[0].hex has 2 bytes; FLOAT [1] takes",
    ):
        assert report in run.output


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", "[" * 100_000, "nested deeper than the limit of 32"),
        ("a.json", '[{"id": ' + "[" * 40 + "]" * 40 + "}]", "nested deeper than the limit of 32"),
        ("a.json", '{"id":,' * 100_000, "over 100 broken items"),
        ("a.json", "", "holds no case"),
        ("a.json", "{}" * 100_001, "over the limit of 100,000 cases"),
        ("a.csv", "name,value\n1,2\n", "header with api_name or op_name"),
        ("a.csv", "PK\x03\x04", "save it as CSV"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read(tmp_path, name, text, cause):
    run = conform(saved(tmp_path / name, text))
    assert (run.status, run.outcomes) == (1, ["invalid"])
    assert cause in run.output


def test_a_file_over_the_limit(tmp_path):
    with (tmp_path / "a.json").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    assert "over the limit of 32 MiB" in conform(tmp_path).output


fuzzing = settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
WORDS = "nan -inf null int4 bool uint64 e8m0 float8_e8m0 FRACTAL_NZ NC1HWC0 ELEWISE (0,1) attrs"
ATOMS = (
    st.none()
    | st.booleans()
    | st.integers(-3, 9)
    | st.sampled_from([2**31, 2**63, -(2**63), 10**400, *WORDS.split()])
    | st.floats()
    | st.text(max_size=3)
)
VALUES = st.recursive(
    ATOMS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text("ab"), inner, max_size=2),
    max_leaves=6,
)
NO, MATRIX, ROW = attr("bool", False), tensor("int8", [8, 8]), tensor("fp32", [8])
WHOLE_CASES = [
    atk_quantize(0, ranged={"name": "nd", "mean": [0, 1], "std": [1, 2]}),
    atk(1, "QuantMatmulV3", MATRIX, MATRIX, ROW, ROW, ROW, NO, NO),
    atk(2, "AscendAntiQuant", MATRIX, ROW, ROW, attr("int", 1), NO),
    known_quantize("known", [1, 2], [1, 2]),
]
WHOLE_ROWS = [
    ttk_quantize(
        "api",
        tensor_view_strides="((1, 4), (2,), None, (8, 1))",
        tensor_view_offsets="(1, 0, 0, 0)",
        tensor_storage_shapes="((40,), None)",
        tensor_formats="('ND', 'ND')",
        precision_tolerances="((0.1, 0.1),)",
    ),
    {
        "op_name": "quant_batch_matmul_v3",
        "input_shapes": "((2, 8), (8, 3), (3,))",
        "input_dtypes": "('int8', 'int8', 'uint64')",
        "input_formats": "('ND', 'ND')",
        "input_data_ranges": "((-1, 1), (0, 1, 2))",
        "output_shapes": "((2, 3),)",
        "output_dtypes": "float16",
        "attributes": "{'transpose_x1': False}",
    },
]


def mutated(data, value):
    """With one part, at any depth, replaced."""
    if not isinstance(value, dict | list | tuple) or not value or not data.draw(st.integers(0, 5)):
        return data.draw(VALUES)
    copy = dict(value) if isinstance(value, dict) else list(value)
    key = data.draw(st.sampled_from(list(copy if isinstance(copy, dict) else range(len(copy)))))
    copy[key] = mutated(data, copy[key])
    return copy


def assert_passes_or_is_skipped(file):
    runner = Runner(Options(max_elements=4096))
    for outcome in map(runner.run, read_cases(file)):
        assert outcome.verdict is not Verdict.FAILED, outcome.message


@fuzzing
@given(st.data(), st.sampled_from(WHOLE_CASES[:3]))
def test_fuzzed_atk_cases(tmp_path, data, case):
    assert_passes_or_is_skipped(saved(tmp_path / "a.json", [mutated(data, case)]))


@fuzzing
@given(st.data())
def test_fuzzed_known_answers_are_read(tmp_path, data):
    assert len(read_cases(saved(tmp_path / "a.json", [mutated(data, WHOLE_CASES[3])]))) == 1


@fuzzing
@given(st.data(), st.sampled_from(WHOLE_ROWS))
def test_fuzzed_ttk_rows(tmp_path, data, row):
    column = data.draw(st.sampled_from(list(row)))
    cell = repr(mutated(data, parse_cell(row[column])))
    assert_passes_or_is_skipped(saved(tmp_path / "a.csv", ttk({**row, column: cell})))


@fuzzing
@given(st.sampled_from(["a.csv", "a.json"]), st.integers(0, 999), st.integers(0, 9), st.binary())
def test_fuzzed_bytes(tmp_path, name, start, length, noise):
    data = (CSV if name == "a.csv" else JSON).encode()
    start %= len(data)
    (tmp_path / name).write_bytes(data[:start] + noise + data[start + length :])
    assert_passes_or_is_skipped(tmp_path / name)


def tuples_of(items):
    return st.lists(items, max_size=3).map(tuple)


@given(st.recursive(st.none() | st.integers(-99, 99) | st.floats(), tuples_of, max_leaves=9))
def test_a_cell_reads_as_python_writes_it(value):
    assert repr(parse_cell(repr(value))) == repr(value)


def test_too_many_cases_are_refused_before_any_is_parsed(tmp_path, monkeypatch):
    monkeypatch.setattr("aclnn.conformance.files.text.MAX_CASES", 2)
    monkeypatch.delattr("aclnn.conformance.files.fields.or_skipped")
    rows, items = ttk(*map(ttk_quantize, "abc")), list(map(atk_quantize, range(3)))
    for file in saved(tmp_path / "a.csv", rows), saved(tmp_path / "a.json", items):
        assert "over the limit of 2 cases" in conform(file)["file"]["message"]


def test_a_tuple_without_its_quotes_is_named(tmp_path):
    rows = ttk(ttk_quantize("torn"), ttk_quantize("whole")).replace('"', "", 2)
    run = conform(saved(tmp_path / "a.csv", rows))
    assert run.outcomes == ["invalid", "passed"]
    assert "'((4' ends early; put a cell that holds ',' in double quotes" in run["torn"]["message"]


CHINESE = ["中", "量化", "用例一", "测试a", "逐通道量化\uff0c负轴", "大shape"]
CHINESE += ["精度", "随机", "溢出", "蓖缚舰哥", "≥0"]
WESTERN = ["größe", "café", "ação", "Deë Fâbô-Baçdänô"]
UNICODE = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gbk", CHINESE),
        ("cp1252", ["café", "5 €"]),
        *((each, CHINESE + WESTERN) for each in UNICODE),
    ],
)
def test_a_short_file_keeps_its_names(tmp_path, encoding, names):
    for name in names:
        for file, text in (
            ("a.csv", f"testcase_name,api_name\n{name},Cast\n"),
            ("b.csv", f'testcase_name,api_name,x,y\n{name},Cast,"((4,),(4,))",{{"dtype":0}}\n'),
            ("a.json", f'[{{"id": "{name}", "aclnn_name": "Cast"}}]'),
        ):
            (tmp_path / file).write_bytes(text.encode(encoding))
            assert [case.name for case in read_cases(tmp_path / file)] == [name]
