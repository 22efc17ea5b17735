"""Calls libopapi.so through ctypes: through_ctypes.py SCENARIO PREFIX."""

import ctypes
import shutil
import signal
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from ctypes import byref, c_char_p, c_float, c_int, c_int64, c_uint64, c_void_p
from pathlib import Path

LIBRARY = Path(sys.argv[2], "lib64/libopapi.so")
INT32, ND = 3, 2


def load(kind=ctypes.CDLL, path=LIBRARY):
    acl = kind(str(path))
    acl.aclCreateTensor.restype, acl.aclGetRecentErrMsg.restype = c_void_p, c_char_p
    assert acl.aclrtSetDevice(0) == 0
    return acl


def create(function, *arguments):
    handle = c_void_p()
    assert function(byref(handle), *arguments) == 0
    return handle


class Copy:
    """aclnnCast from INT32 to INT32."""

    def __init__(self, acl, length=1):
        self.acl, self.size, self.executor = acl, c_uint64(), c_void_p()
        self.data = [create(acl.aclrtMalloc, c_uint64(4 * length), 0) for _ in range(2)]
        self.x, self.out = ((c_int * length).from_address(data.value) for data in self.data)
        dims = byref(c_int64(length)), c_uint64(1)
        self.tensors = [
            c_void_p(acl.aclCreateTensor(*dims, INT32, None, c_int64(0), ND, *dims, data))
            for data in self.data
        ]
        self.x[0] = self.out[0] = 0

    def plan(self):
        x, out = self.tensors
        return self.acl.aclnnCastGetWorkspaceSize(
            x, INT32, out, byref(self.size), byref(self.executor)
        )

    def run(self, stream=None):
        assert self.plan() == 0, self.acl.aclGetRecentErrMsg()
        assert self.acl.aclnnCast(None, self.size, self.executor, stream) == 0
        return self


def replace_cast(plan):
    from aclnn.ops.elementwise.cast import Cast

    return type("Replaced", (Cast,), {"api": Cast.api, "plan": plan, "__module__": __name__})


def cold_threads():
    """aclnn is not imported yet. PyDLL keeps the GIL during its calls, and CDLL gives it up."""

    def work(index):
        acl = load([ctypes.CDLL, ctypes.PyDLL][index % 2])
        copy = Copy(acl, 1 + index)
        copy.x[index] = 7
        copy.run()
        assert acl.aclrtSynchronizeStream(None) == 0
        return copy.out[index]

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(work, range(40))) == [7] * 40


def faults():
    import aclnn

    acl = load()
    acl.aclrtGetSocName.restype = c_char_p
    aclnn.set_soc("Ascend910B")
    assert acl.aclrtGetSocName() == b"Ascend910B3", "there is one runtime"

    replace_cast(lambda spec, executor: 1 / 0)
    assert Copy(acl).plan() == 561000
    assert b"(EZ9999): aclnnCast: 561000: the planner raised ZeroDiv" in acl.aclGetRecentErrMsg()

    def interrupt(spec, executor):
        raise KeyboardInterrupt

    # A shell starts a background job with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    replace_cast(interrupt)
    try:
        Copy(acl).plan()
        time.sleep(5)
    except KeyboardInterrupt:
        return
    raise AssertionError("the interrupt was lost")


def waiting():
    """A cast of one element becomes a kernel that stands still until x is set: to 2, to fail."""
    from aclnn.ops.elementwise.cast import Cast
    from executor import Kernel, compile_kernels

    kernel = Kernel.from_cffi(compile_kernels(Path(__file__).parents[2] / "api/gate.c"), "gate")
    replace_cast(
        lambda spec, executor: (
            Cast.plan(spec, executor)
            if spec.x.count > 1
            else executor.add_to_launcher_list("Gate", kernel, [spec.x], [spec.out])
        )
    )
    acl, status = load(), c_int()
    first, second = create(acl.aclrtCreateStream), create(acl.aclrtCreateStream)
    event, gate = create(acl.aclrtCreateEvent), Copy(acl).run(first)
    assert acl.aclrtRecordEvent(event, first) == acl.aclrtStreamWaitEvent(second, event) == 0
    assert (acl.aclrtQueryEventStatus(event, byref(status)), status.value) == (0, 0)
    assert (acl.aclrtStreamQuery(second, byref(status)), status.value) == (0, 1)
    assert acl.aclrtSynchronizeEventWithTimeout(event, 5) == 507047
    assert acl.aclrtSynchronizeStreamWithTimeout(second, 5) == 507046
    assert acl.aclrtSynchronizeDeviceWithTimeout(5) == 507046
    assert acl.aclrtEventElapsedTime(byref(c_float()), event, event) == 107006
    # The queued wait keeps the record that it was given.
    assert acl.aclrtRecordEvent(event, None) == acl.aclrtSynchronizeEvent(event) == 0
    assert acl.aclrtSynchronizeStreamWithTimeout(second, 1) == 507046
    gate.x[0] = 1
    assert acl.aclrtSynchronizeStream(second) == 0

    for stops in False, True:
        assert acl.aclrtSetStreamFailureMode(first, c_uint64(stops)) == 0
        gate, later, elsewhere = Copy(acl).run(first), Copy(acl, 2), Copy(acl, 2)
        later.x[0] = elsewhere.x[0] = 7
        later.run(first)
        gate.x[0] = 2
        assert acl.aclrtSynchronizeStream(first) == 507035
        assert b"the flag was 2" in acl.aclGetRecentErrMsg()
        elsewhere.run(second)
        assert acl.aclrtSynchronizeStream(second) == (507035 if stops else 0)
        assert later.out[0] == elsewhere.out[0] == (0 if stops else 7)
    assert acl.aclrtResetDevice(0) == acl.aclrtSetDevice(0) == acl.aclrtSynchronizeDevice() == 0


def second_copy():
    from kernels_c import LIBRARY as original

    with tempfile.TemporaryDirectory() as folder:
        acl = load(path=shutil.copy(original, folder))
    assert Copy(acl).plan() == 361001
    assert b"two copies of libaclnn.so" in acl.aclGetRecentErrMsg()


globals()[sys.argv[1]]()
