"""Which launches share a pass, and that it never shows in the bytes."""

from typing import Annotated

import ml_dtypes
import numpy as np
import pytest

import aclnn
import l0op
from executor import DType, Spec, Tensor, Text, updates
from l0op.elementwise import operations as ops
from l0op.elementwise.engine import copy_into
from tests.support import run_script, running_on

X = np.arange(1, 1 + 300 * 300, dtype=np.float32).reshape(300, 300) % 97
BF16 = ml_dtypes.bfloat16


def plan_of(api, *arguments):
    return str(getattr(aclnn, f"{api}GetWorkspaceSize")(*arguments)[1]).splitlines()


def test_a_chain_is_one_pass_with_no_workspace_and_still_shows_each_op():
    arguments = X.astype(BF16).T, X.astype(np.float16), X.astype(BF16).T
    head, *launches, workspace = plan_of("aclnnMul", *arguments)
    assert head == "aclnnMul on Ascend950: 6 launches in 1 pass"
    op_types = [line.split()[1].partition("(")[0] for line in launches]
    assert op_types == ["Contiguous", "Cast", "Cast", "Mul", "Cast", "ViewCopy"]
    assert [line.endswith("(fused into 5)") for line in launches] == [True] * 5 + [False]
    assert workspace == "workspace: 0 bytes"
    with running_on(fusion=False):
        lines = plan_of("aclnnMul", *arguments)
    assert lines[0].endswith(": 6 launches")
    assert lines[7] != workspace


def test_the_variable_switches_it_off_and_the_log_shows_the_members():
    script = "aclnn.cast(np.ones((3, 2), np.float32).T, 'int8')"
    logging = {"ASCEND_GLOBAL_LOG_LEVEL": "1", "ASCEND_LOG_PRINT_TO_STDOUT": "1"}
    for fusion, launches in ("1", ["fused: Contiguous"]), ("0", ["Contiguous", "Cast"]):
        log = run_script(script, env={"ACLNN_FUSION": fusion, **logging}).stdout
        found = [line.partition("launch ")[2] for line in log.splitlines() if ": launch " in line]
        assert [line.partition("(")[0] for line in found] == launches
        assert "Cast(dst_type=INT8)" in found[-1]


@pytest.mark.parametrize(("shape", "passes"), [((300,), 2), ((), 1)])
def test_a_broadcast_operand_is_converted_once(shape, passes):
    head, *_ = plan_of("aclnnMul", X.astype(np.int16), np.ones(shape, np.int8), X.astype(np.int32))
    assert f" in {passes} pass" in head


def transposed(x, executor):
    return executor.create_view(x, x.shape, strides=x.strides[::-1])


def reads_another_view_of_its_output(x, y, executor):
    l0op.view_copy(ops.add(transposed(x, executor), y, executor), x, executor)


def reads_an_input_that_changes_meanwhile(x, y, executor):
    before = ops.neg(x, executor)
    copy_into("Copy", y, x, executor)
    l0op.view_copy(ops.add(before, before, executor), y, executor)


def feeds_two_passes(x, y, executor):
    total = ops.add(x, y, executor)
    l0op.view_copy(ops.neg(total, executor), x, executor)
    l0op.view_copy(ops.mul(total, total, executor), y, executor)


def reads_a_result_through_another_view(x, y, executor):
    total = ops.add(x, y, executor)
    l0op.view_copy(ops.sub(total, transposed(total, executor), executor), x, executor)


def is_longer_than_a_pass(x, y, executor):
    total = x
    for _ in range(60):
        half = l0op.cast(total, DType.FLOAT16, executor)
        total = ops.add(half, 0.5, executor, dtype=DType.FLOAT)
    l0op.view_copy(total, y, executor)


def updates_an_output_that_overlaps_itself(x, y, executor):
    first_row = executor.create_view(x, x.shape, strides=(0, 1))
    l0op.view_copy(ops.add(first_row, y, executor), first_row, executor)


Y = X[::-1] + 1
HAZARDS = {
    reads_another_view_of_its_output: (X.T + Y, Y),
    reads_an_input_that_changes_meanwhile: (Y, -2 * X),
    feeds_two_passes: (-(X + Y), (X + Y) ** 2),
    reads_a_result_through_another_view: ((X + Y) - (X + Y).T, Y),
    is_longer_than_a_pass: (X, X + 30),
    updates_an_output_that_overlaps_itself: (np.vstack([X[0] + Y[-1], X[1:]]), Y),
}


class Hazard(Spec):
    api = "testHazard"

    x: Annotated[Tensor, updates()]
    y: Annotated[Tensor, updates()]
    name: Text

    def plan(self, executor):
        globals()[self.name](self.x, self.y, executor)


@pytest.mark.parametrize("fusion", [True, False])
@pytest.mark.parametrize("hazard", HAZARDS, ids=lambda hazard: hazard.__name__)
def test_the_launches_keep_their_meaning(hazard, fusion):
    x, y = X.copy(), Y.copy()
    with running_on(fusion=fusion, threads=3):
        aclnn.call("testHazard", (x, y, hazard.__name__))
    np.testing.assert_array_equal((x, y), HAZARDS[hazard])
