import contextlib
import signal
import threading
import time
import weakref
from pathlib import Path
from typing import Annotated

import numpy as np
import pytest

import aclnn
from executor import DType, Kernel, Spec, Tensor, compile_kernels, on_every_chip, updates
from tests.support import refused, run_script

ONE = np.ones(1, np.float32)


@pytest.fixture(scope="module")
def gate_api():
    kernels = compile_kernels(Path(__file__).with_name("gate.c"))

    class Gate(Spec):
        api = "testGate"
        flag: Annotated[Tensor, updates(on_every_chip(DType.INT32))]

        def plan(self, executor):
            executor.add_to_launcher_list(
                "Gate", Kernel.from_cffi(kernels, "gate"), [], [self.flag]
            )

    return Gate.api


@pytest.fixture
def blocked(gate_api):
    """A stream that stands still until the flag is set: to 1 to go on, to 2 to fail."""
    stream, flag = aclnn.Stream(), np.zeros(1, np.int32)
    aclnn.call(gate_api, (flag,), stream)
    yield stream, flag
    flag[0] = 1
    stream.synchronize()


def test_work_runs_in_the_background_and_in_order(blocked):
    stream, flag = blocked
    y = aclnn.quantize(np.float32([7]), ONE, out=np.int8([0]), stream=stream)
    z = aclnn.cast(y, "int32", stream=stream)
    assert (y[0], stream.query()) == (0, False)
    flag[0] = 1
    stream.synchronize()
    assert (z[0], stream.query()) == (7, True)


def test_phase_2_releases_the_gil(gate_api):
    flag = np.zeros(1, np.int32)
    threading.Timer(0.01, flag.fill, [1]).start()
    aclnn.call(gate_api, (flag,))
    assert flag[0] == 1


def test_an_event_joins_two_streams(blocked):
    producer, flag = blocked
    start = aclnn.Event()
    assert start.query()
    y = aclnn.quantize(np.float32([7]), ONE, out=np.int8([0]), stream=producer)
    event = producer.record_event()
    with aclnn.Stream() as consumer:
        start.record(consumer)
        consumer.wait_event(event)
        z = aclnn.cast(y, "int32", stream=consumer)
        start.synchronize()
        time.sleep(0.02)
        assert not event.query() and not consumer.query()
        with refused(161002, "has not been reached"):
            start.elapsed_time(event)
        flag[0] = 1
    assert z[0] == 7
    assert start.elapsed_time(event) >= 20


def test_queued_work_holds_its_arrays_and_then_lets_go(blocked):
    stream, flag = blocked
    x, workspace, out = (
        np.full((2, 3), 5, np.float32).T,
        np.empty(512, np.uint8),
        np.zeros((3, 2), "b"),
    )
    size, executor = aclnn.aclnnQuantizeGetWorkspaceSize(x, ONE, None, aclnn.ACL_INT8, 0, out)
    aclnn.aclnnQuantize(workspace, size, executor, stream)
    references = [weakref.ref(x), weakref.ref(workspace)]
    del x, workspace, executor
    time.sleep(0.02)
    assert all(reference() is not None for reference in references)
    flag[0] = 1
    give_up = time.monotonic() + 30
    while any(reference() is not None for reference in references):
        assert time.monotonic() < give_up
        time.sleep(0.002)
    assert (out == 5).all()


def test_a_kernel_fault_comes_from_the_next_synchronize(blocked):
    stream, flag = blocked
    y = aclnn.quantize(np.float32([7]), ONE, stream=stream)
    flag[0] = 2
    with refused(507035, "testGate", "the flag was 2"):
        stream.synchronize()
    assert y[0] == 7


WAITS = {
    "stream": lambda stream: stream.synchronize(),
    "event": lambda stream: stream.record_event().synchronize(),
    "room to launch": lambda stream: aclnn.cast(ONE, "int32", stream=stream),
    "room to record": lambda stream: stream.record_event(),
    "room to wait": lambda stream: stream.wait_event(aclnn.Stream().record_event()),
}


@pytest.mark.parametrize("wait", WAITS)
def test_a_signal_interrupts_a_wait(blocked, wait):
    stream = blocked[0]
    for _ in range(4096 if wait.startswith("room") else 0):
        stream.record_event()
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.1)
            WAITS[wait](stream)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert not stream.query()


def test_a_queue_longer_than_its_limit():
    x, out = np.arange(10_000, dtype=np.int32), np.zeros(10_000, np.float32)
    with aclnn.Stream() as stream:
        for i in range(len(x)):
            aclnn.cast(x[i : i + 1], "float32", out=out[i : i + 1], stream=stream)
    np.testing.assert_array_equal(out, x)


QUEUE_MUCH = """
        x, stream = np.full(1 << 21, 3, np.float32), aclnn.Stream()
        ys = [aclnn.quantize(x, np.ones(1, np.float32), stream=stream) for _ in range(30)]
"""


def test_fork_with_work_queued():
    child = """
        import os
        if not (pid := os.fork()):
            ys.append(aclnn.quantize(x, np.ones(1, np.float32), stream=stream))
            stream.synchronize()
            os._exit(0 if all((y == 3).all() for y in ys) else 1)
        assert os.waitpid(pid, 0)[1] == 0
    """
    run_script(QUEUE_MUCH + child)


def test_exit_finishes_queued_work(tmp_path):
    last = f"""
        out = np.memmap({str(tmp_path / "out")!r}, np.int8, "w+", shape=x.shape)
        aclnn.quantize(x, np.ones(1, np.float32), out=out, stream=stream)
        del x, ys, out, stream
    """
    assert run_script(QUEUE_MUCH + last).stderr == ""
    assert (np.fromfile(tmp_path / "out", np.int8) == 3).all()


def test_launch_blocking_finishes_the_work_inside_the_call():
    run_script(QUEUE_MUCH + "        assert stream.query()", env={"ASCEND_LAUNCH_BLOCKING": "1"})


def test_work_queued_just_before_ctrl_c_still_holds_its_arrays(blocked, monkeypatch):
    def interrupt_once(*_):
        monkeypatch.undo()
        raise KeyboardInterrupt

    x = np.ones(4, np.float32)
    alive = weakref.ref(x)
    monkeypatch.setattr(aclnn.api.streams._Keeper, "hold", interrupt_once)
    with contextlib.suppress(KeyboardInterrupt):
        aclnn.quantize(x, ONE, stream=blocked[0])
    del x
    assert alive() is not None
