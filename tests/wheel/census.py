"""Counts the operators that work through the wheel: `make census-torch-npu`.

The list is torch's own OpInfo table. An operator works if its first samples all give the CPU's
results, even if the wheel chooses to run it on the CPU. Arguments name the operators to try, or are
`all`, and then each one's outcome is shown.
"""

import re
import sys
import warnings
from collections import Counter
from itertools import islice
from pathlib import Path

import torch
import torch_npu
from torch.testing._internal.common_methods_invocations import op_db
from torch.utils._pytree import tree_map, tree_map_only

from aclnn.ops.catalog import builtin_specs
from tests.wheel.support import moved

SAMPLES = 12
DTYPES = torch.float32, torch.int64, torch.complex64
WORKS, DIFFERS, LACKING = "works", "differs", "needs an API that aclnn lacks"
REFUSED, WHEEL_REFUSES = "aclnn refuses a sample", "the wheel refuses a sample"


class NoAnswer(Exception):
    """The CPU cannot run the sample either."""


def on(device, op, sample):
    def place(value):
        is_device = isinstance(value, torch.device) or (isinstance(value, str) and value == "cpu")
        return device if is_device else value

    x, args, kwargs = tree_map(place, moved((sample.input, sample.args, sample.kwargs), device))
    return moved(op(x, *args, **kwargs), "cpu")


def compare(op, sample):
    try:
        expected = on("cpu", op, sample)
    except Exception:
        raise NoAnswer from None
    found = on("npu", op, sample)
    # Random and uninitialised results can only be held to their shapes.
    called = op.op.__code__.co_names if hasattr(op.op, "__code__") else ()
    if op.has_nondeterministic_output or "wrapper_set_seed" in called:
        found, expected = tree_map_only(torch.Tensor, torch.zeros_like, (found, expected))
    torch.testing.assert_close(found, expected, rtol=2e-3, atol=2e-3, equal_nan=True)


def outcome(op):
    dtype = next(each for each in (*DTYPES, *op.dtypes) if each in op.dtypes)
    torch.manual_seed(0)
    try:
        for sample in islice(op.sample_inputs("cpu", dtype), SAMPLES):
            compare(op, sample)
    except NoAnswer:
        return None, ""
    except AssertionError as error:
        return DIFFERS, f"{error}: {sample.summary()}"
    except Exception as error:
        return kind_of_failure(str(error))
    return WORKS, ""


def kind_of_failure(text):
    if lacking := re.search(r"(aclnn\w+) or \w+GetWorkspaceSize not|Acl op is disabled", text):
        return LACKING, lacking[1] or ""
    if refusal := re.search(r"\(E[ZE]\d+\): (.*)", text):
        return REFUSED, refusal[1]
    return WHEEL_REFUSES, text


def count_apis():
    binary = Path(torch_npu.__file__).with_name("lib").joinpath("libtorch_npu.so").read_bytes()
    named = {each.decode() for each in re.findall(rb"(aclnn[A-Z]\w+?)GetWorkspaceSize\0", binary)}
    ours = named & {spec.api for spec in builtin_specs()}
    print(f"aclnn has {len(ours)} of the {len(named)} APIs that the wheel names")


def main(names):
    warnings.simplefilter("ignore")
    torch.npu.conv.allow_hf32 = False
    counts = Counter()
    for op in op_db:
        if op.dtypes and (names in ([], ["all"]) or op.name in names):
            kind, detail = outcome(op)
            counts.update([kind] if kind else [])
            if names:
                print(f"{op.full_name}: {kind}: {' '.join(detail.split())[:400]}")
    for kind, count in counts.most_common():
        print(f"{count:4} {count / counts.total():4.0%}  {kind}")
    count_apis()


if __name__ == "__main__":
    main(sys.argv[1:])
