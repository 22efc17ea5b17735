"""A pyasc kernel as the body of an L0 op."""

import signal
import threading
from typing import Annotated

import numpy as np
import pytest

import aclnn
import l0op
from aclnn import asc
from aclnn.asc.language.core.struct import Field, Struct
from aclnn.asc.lib import host
from aclnn.asc.runtime.config import KernelType
from examples.asc import library_matmul
from executor import DType, Spec, Tensor, reads, writes
from l0op.elementwise import operations
from tests.aclnn.asc.helpers import bind, line, noise, same, warns
from tests.support import ROOT, refused, run_script

EXAMPLE = ROOT / "examples/asc/squared_relu"


def operator(body):
    """Defines an API whose plan is `body(executor, x, y)`, and gives a function that calls it."""

    class Operator(Spec):
        api = "testPyascBody"
        x: Annotated[Tensor, reads()]
        out: Annotated[Tensor, writes()]

        def plan(self, executor):
            y = executor.alloc_tensor(self.out.shape, self.out.dtype)
            l0op.view_copy(body(executor, self.x, y) or y, self.out, executor)

    def call(x, stream=None):
        out = np.zeros_like(x)
        aclnn.call(Operator.api, (x, out), stream=stream)
        return out

    return call


def of_kernel(launch, *more):
    return operator(
        lambda executor, x, y: asc.add_to_launcher_list(
            executor, "Body", launch, x, y, *more, outputs=[y]
        )
    )


def test_it_takes_scratch_structs_constants_and_options_as_they_were_in_phase_1():
    class Step(Struct):
        size = Field(asc.int32)

    @asc.jit
    def kernel(x, y, spare, step, combine: asc.ConstExpr):
        me = asc.get_block_idx()
        bind(spare).set_value(me, bind(x).get_value(me))
        asc.sync_all()
        bind(y).set_value(me, combine(bind(spare).get_value((me + step.size) % 4), 100))

    def body(executor, x, y):
        spare, step = executor.alloc_tensor([4], DType.INT32), Step(size=1)
        named = {"step": step, "combine": lambda a, b: a + b, "kernel_type": KernelType.MIX_AIV_1_0}
        x = l0op.contiguous(x, executor)
        asc.add_to_launcher_list(
            executor, "Roll", kernel[4], x, y, spare, outputs=[y], scratch=[spare], **named
        )
        step.size = 2

    call = operator(body)
    for start in 0, 8:
        same(
            call(np.arange(start, start + 8, dtype=np.int32)[::2]),
            np.add([102, 104, 106, 100], start),
        )


def test_a_matmul_takes_its_tiling_from_phase_1_and_its_workspace_from_the_plan():
    def body(executor, x, y):
        builder, tiling = host.MultiCoreMatmulTiling(), asc.adv.TCubeTiling()
        builder.set_shape(40, 40, 40)
        builder.set_dim(2)
        builder.get_tiling(tiling)
        space, launch = executor.alloc_tensor([1 << 20], DType.UINT8), library_matmul.kernel[1]
        asc.add_to_launcher_list(
            executor, "Square", launch, x, x, y, space, tiling, outputs=[y], scratch=[space]
        )

    x = noise((40, 40), np.float32)
    same(operator(body)(x), x @ x)


def test_it_can_update_what_an_earlier_launch_wrote():
    kernel = asc.jit(lambda y: bind(y).set_value(1, bind(y).get_value(0) + 1))

    def body(executor, x, _):
        y = operations.neg(x, executor)
        asc.add_to_launcher_list(executor, "Update", kernel[1], y, outputs=[y])
        return operations.mul(y, 2.0, executor)

    same(operator(body)(np.float32([1, 2, 3])), [-2, 0, -6])


def test_on_a_stream_it_runs_in_the_background_and_in_order():
    go = threading.Event()

    @asc.jit
    def kernel(x, y):
        assert go.wait(30)
        bind(y).set_value(0, bind(x).get_value(0) + 1)

    with aclnn.Stream() as stream:
        call = of_kernel(kernel[1])
        result = call(
            aclnn.apply("aclnnMuls", call(np.float32([1]), stream), 10, stream=stream), stream
        )
        assert not stream.query()
        go.set()
    same(result, [21])


def test_it_keeps_its_race_checks():
    call = of_kernel(asc.jit(lambda x, y: bind(y).set_value(0, 1))[2])
    with warns("race between cores"):
        call(np.int32([0]))
    aclnn.set_strict(True)
    with refused(507035, "Body", "race between cores", __file__):
        call(np.int32([0]))


def test_it_cannot_leave_its_operands_or_write_an_input():
    with warns("leave argument y, which has 8"):
        of_kernel(asc.jit(lambda x, y: bind(y).set_value(2, 1))[1])(np.int32([0, 0]))
    with refused(507035, "argument x is read-only"):
        of_kernel(asc.jit(lambda x, y: bind(x).set_value(0, 1))[1])(np.int32([0]))


def test_an_error_in_it_names_its_line_also_from_a_stream():
    kernel, place = asc.jit(lambda x, y: np.zeros(1).reshape(2)), line()
    with refused(507035, f"ValueError at {place}: cannot reshape"), aclnn.Stream() as stream:
        of_kernel(kernel[1])(np.int32([0]), stream)


def test_ctrl_c_in_it_reaches_the_caller(request):
    def interrupt():
        raise KeyboardInterrupt

    # A background job starts with the signal ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    with pytest.raises(KeyboardInterrupt):
        of_kernel(asc.jit(lambda x, y: interrupt())[1])(np.int32([0]))


def test_mistakes_are_found_in_phase_1():
    kernel = asc.jit(lambda x, y: None)
    with refused(561103, "not contiguous; use l0op.contiguous"):
        of_kernel(kernel[1])(np.int32([0, 0, 0])[::2])
    with refused(561103, "asc has no dtype 'bool'"):
        of_kernel(kernel[1])(np.array([True]))
    with pytest.raises(TypeError, match="too many"):
        of_kernel(kernel[1], 3)(np.int32([0]))
    with pytest.raises(TypeError, match=r"expected kernel\[core_num\]"):
        of_kernel(kernel)(np.int32([0]))


def test_a_fork_and_the_exit_wait_for_queued_kernels():
    script = """
        import os, warnings, squared_relu
        warnings.simplefilter("ignore", DeprecationWarning)
        x, stream = np.full(200_000, 3, np.float32), aclnn.Stream()
        y = aclnn.apply("aclnnSquaredReluCustom", x, 1.0, stream=stream)
        if not (child := os.fork()):
            with aclnn.Stream() as own:
                z = aclnn.apply("aclnnSquaredReluCustom", y, 1.0, stream=own)
            os._exit(int(z[-1]))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
        aclnn.apply("aclnnSquaredReluCustom", x, 1.0, stream=stream)
    """
    done = run_script(script, cwd=EXAMPLE)
    assert (done.stdout, done.stderr) == ("81\n", "")
