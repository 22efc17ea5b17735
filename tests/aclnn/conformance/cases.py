"""Small case files, and the command that runs them."""

import csv
import io
import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from typer.testing import CliRunner

from aclnn.command.main import app
from aclnn.conformance.files import read_cases
from aclnn.conformance.options import Options
from aclnn.conformance.record import all_records


@dataclass
class Run:
    status: int
    output: str
    report: dict

    def __getitem__(self, name):
        [case] = [case for case in self.report["cases"] if case["name"] == name]
        return case

    @property
    def outcomes(self):
        return [case["reason"] or case["outcome"] for case in self.report["cases"]]


def conform(*arguments):
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        words = ["conform", "--json", report, *arguments]
        done = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
        found = json.loads(report.read_text()) if report.exists() else {}
    return Run(done.exit_code, done.output, found)


def calls_of(file, **options):
    """For each case, its call and its arguments by name."""
    for case in read_cases(file):
        record = all_records()[case.api]
        call = case.prepare(record, Options(**options))
        names = [parameter.name for parameter in record.spec.parameters()]
        yield call, dict(zip(names, call.arguments, strict=True))


def saved(file, content):
    file.parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str) else json.dumps(content)
    file.write_bytes(text.encode())
    return file


def tensor(dtype, shape, ranged=(-5, 5)):
    return {"type": "tensor", "dtype": dtype, "shape": shape, "range_values": ranged}


def attr(dtype, ranged):
    return {"type": "attr", "dtype": dtype, "shape": None, "range_values": ranged}


def atk(number, api, *inputs, accuracy="single_bm"):
    return {"id": number, "aclnn_name": api, "standard": {"acc": accuracy}, "inputs": list(inputs)}


def atk_quantize(number, shape=(4, 8), ranged=(-5, 5), dtype="fp32", scales=(1,)):
    x, scale = tensor(dtype, shape, ranged), tensor("fp32", scales, 1)
    no_zero_points = tensor("int8", [1], ["null"])
    attributes = attr("torch_dtype", ["int8"]), attr("int", [-1])
    return atk(number, "Quantize", x, scale, no_zero_points, *attributes)


def known_quantize(name, numbers, expected=None, out_shape=None, **more):
    """With a scale of 1."""

    def listed(dtype, key, array):
        return {"dtype": dtype, "shape": array.shape, key: array.tobytes().hex()}

    x, one = (listed("ACL_FLOAT", "hex", np.float32(each)) for each in (numbers, [1]))
    out = {"dtype": "ACL_INT8", "shape": out_shape, "out": True}
    out = listed("ACL_INT8", "expect", np.int8(expected)) if expected else out
    arguments = [x, one, None, {"acl_dtype": "ACL_INT8"}, 0, out]
    return {"name": name, "api": "aclnnQuantize", "args": arguments, **more}


def ttk_quantize(name, **changes):
    return {
        "testcase_name": name,
        "api_name": "aclnnQuantize",
        "tensor_view_shapes": "((4, 8), (8,), None, (4, 8))",
        "tensor_dtypes": "('float16', 'float32', None, 'int8')",
        "attributes": "{'dtype': 2, 'axis': 1}",
        "input_data_ranges": "((-50, 50), (0.5, 2))",
        **changes,
    }


def ttk(*rows, **dialect):
    text = io.StringIO()
    columns = list({column: None for row in rows for column in row})
    writer = csv.DictWriter(text, columns, lineterminator="\n", **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
