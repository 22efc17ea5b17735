"""`aclnn package`, and the hosts that call what it writes."""

import shutil
import subprocess
import sys
from typing import Annotated

import pytest

from aclnn.host import asc_alias
from aclnn.host.packages import load, origin_of
from aclnn.host.prefix import compile_flags, ensure_prefix, link_flags
from aclnn.packaging.checks import PackageError
from aclnn.packaging.package import package_module
from executor import Spec, Tensor, reads
from executor.spec import SPECS
from tests.support import COMMAND, ROOT, refused, run_python

EXAMPLE = ROOT / "examples/asc/squared_relu"
LIBRARY = "op_api/lib/libcust_opapi.so"
SPEC = """\
from typing import Annotated
from executor import *
class Mine(Spec):
    api = {api!r}
    header = {header!r}
    {field}
"""
# It keeps the GIL through every call, as a C++ extension does unless it takes care not to.
PYTHON_HOST = """\
import ctypes as c, os, sys
lib = c.PyDLL(os.environ["ASCEND_CUSTOM_OPP_PATH"] + "/op_api/lib/libcust_opapi.so")
lib.aclCreateTensor.restype, lib.aclGetRecentErrMsg.restype = c.c_void_p, c.c_char_p
count, size, executor = 100_000, c.c_uint64(), c.c_void_p()
shape, one, data = (c.c_int64 * 1)(count), c.c_uint64(1), [c.c_void_p(), c.c_void_p()]
lib.aclrtSetDevice(0)
for each in data:
    lib.aclrtMalloc(c.byref(each), c.c_size_t(4 * count), 0)
(c.c_float * count).from_address(data[0].value)[:] = [3] * count
layout = shape, one, 0, None, c.c_int64(), 2, shape, one
x, y = (c.c_void_p(lib.aclCreateTensor(*layout, each)) for each in data)

def call():
    phase_1 = lib.aclnnSquaredReluCustomGetWorkspaceSize
    status = phase_1(x, c.c_float(2), y, c.byref(size), c.byref(executor))
    return status or lib.aclnnSquaredReluCustom(None, size, executor, None)

print(call(), lib.aclrtSynchronizeStream(None), c.c_float.from_address(data[1].value).value)
c.CDLL(sys.argv[1])
print(call(), lib.aclGetRecentErrMsg().decode())
os.environ["TASK_QUEUE_ENABLE"] = "0"
print(call())  # Left in the queue as Python exits.
"""
FORKING_HOST = """\
#include <sys/wait.h>
#include <unistd.h>
#define main call_once
#define aclInit(file) 0
#define aclFinalize() 0
#include "main.c"
#undef main

int main(void) {
    int status = call_once();
    if (!fork())
        _exit(call_once());
    return wait(&status) < 0 || WEXITSTATUS(status) != 1;
}
"""


def build(source, folder, *flags):
    prefix, program = ensure_prefix(), folder / f"{source}.out"
    flags = [*flags, *compile_flags(prefix), *link_flags(prefix)]
    include, library = f"-I{folder}/vendor/op_api/include", folder / "vendor" / LIBRARY
    subprocess.run(["cc", source, include, library, *flags, "-o", program], cwd=folder, check=True)
    return program


def run_alone(program):
    return subprocess.run([program], env={}, cwd="/", capture_output=True, text=True, timeout=60)


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    """Packaged in a folder whose name needs quoting in C and in JSON, with pyasc's own import."""
    folder = shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("package") / 'é "??/ \\n')
    module = folder / "squared_relu.py"
    module.write_text(module.read_text().replace("from aclnn import asc", "import asc"))
    done = run_python(*COMMAND, "package", "squared_relu", "-o", "vendor", cwd=folder)
    header = "vendor/op_api/include/aclnn_squared_relu_custom.h"
    assert done.stdout.split() == [header, f"vendor/{LIBRARY}"]
    return folder


def test_a_c_host_needs_no_environment_and_hears_if_the_module_has_moved(example):
    program = build("main.c", example, "-Wall", "-Wextra", "-Werror")
    done = run_alone(program)
    assert (done.returncode, done.stdout, done.stderr) == (0, "0 0 0.5 2 4.5\n", "")
    moved = (example / "squared_relu.py").rename(example / "moved.py")
    try:
        done = run_alone(program)
    finally:
        moved.rename(example / "squared_relu.py")
    assert done.returncode == 1
    assert f"{example}/squared_relu.py, which has been moved or removed" in done.stderr


def test_the_child_of_a_c_hosts_fork_is_refused(example):
    (example / "forking.c").write_text('#include "acl/acl.h"\n' + FORKING_HOST)
    done = run_alone(build("forking.c", example))
    assert done.returncode == 0
    assert "361001" in done.stderr and "did not survive this process's fork" in done.stderr


def test_a_host_may_keep_the_gil_unless_it_has_torch_npus_queue(example):
    wheel = example / "libtorch_npu.so"
    mock = ["cc", "-shared", "-xc", "/dev/null", f"-Wl,-soname,{wheel.name}", "-o", wheel]
    subprocess.run(mock, check=True)
    variables = {"ASCEND_CUSTOM_OPP_PATH": str(example / "vendor"), "ACLNN_STRICT": "0"}
    done = run_python("-c", PYTHON_HOST, wheel, env=variables)
    ran, refusal, *_, last = done.stdout.splitlines()
    assert (ran, last) == ("0 0 18.0", "0")
    assert refusal.startswith("361001") and "set TASK_QUEUE_ENABLE=0" in refusal


@pytest.mark.parametrize("by_variable", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_conform_judges_it(example, by_variable):
    library = ensure_prefix() / "lib64/libopapi.so" if by_variable else f"vendor/{LIBRARY}"
    variables = {"ASCEND_CUSTOM_OPP_PATH": "/nowhere:vendor" * by_variable}
    arguments = "--import", "squared_relu.py", "cases.json", "--library", library, "--exact"
    done = run_python(*COMMAND, "conform", *arguments, cwd=example, env=variables)
    assert "3 passed, 0 failed, 0 skipped" in done.stdout


@pytest.fixture
def module(tmp_path, monkeypatch):
    """Writes a module, and afterwards forgets it, its specs and the alias that it was given."""
    monkeypatch.setattr(SPECS, "_defined", dict(SPECS))
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(asc_alias, "install", lambda: None)

    def write(api="myOp", header="my_op.h", field="x: Annotated[Tensor, reads()]", after=""):
        sys.modules.pop("mine", None)
        (tmp_path / "mine.py").write_text(SPEC.format(api=api, header=header, field=field) + after)
        return str(tmp_path / "mine.py")

    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield write
    sys.modules.pop("mine", None)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"api": "my-op"}, "mine.py:3: the API's name, 'my-op', is no C identifier"),
        ({"api": "x(){} int y"}, "no C identifier"),
        ({"api": "opé"}, "no C identifier"),
        ({"api": "switch"}, "no C identifier"),
        ({"api": "aclnnAdd"}, "aclnnAdd clashes with aclnn's own API"),
        ({"api": "aclrtMalloc"}, "clashes with a function of aclnn"),
        ({"api": "exp"}, "or of the C library"),
        ({"header": "../my_op.h"}, "expected a file's name"),
        ({"header": "aclnn_add.h"}, "aclnn_add.h clashes"),
        ({"header": None}, "no spec that names a header"),
        ({"field": "default: Int"}, "'default' of myOp is no C identifier"),
        ({"field": "workspace_size: Int"}, "two parameters named workspaceSize"),
        ({"field": "x: FloatArray"}, r"C cannot pass the parameter const float\* x"),
        ({"field": "x: int"}, r"Mine.x needs reads\(\)"),
        ({"field": "x: Annotated[int, attribute('oops')]"}, "(?s)did not compile.*oops"),
        ({"after": "import json\njson.loads('')"}, "JSONDecodeError at .*mine.py:8"),
        ({"after": "def ("}, "SyntaxError at .*mine.py:7"),
    ],
)
def test_what_cannot_be_packaged_is_named_and_nothing_is_written(module, tmp_path, spec, message):
    with pytest.raises(PackageError, match=message):
        package_module(module(**spec), tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_packaging_again_removes_only_its_own_stale_headers(module, tmp_path):
    package_module(
        module(header="old.h", field='"""Ends */ a comment ??/"""\n    x: Int'), tmp_path
    )
    (tmp_path / "op_api/include/theirs.h").write_text("")
    package_module(module(header="new.h"), tmp_path)
    assert sorted(each.name for each in tmp_path.glob("op_api/include/*")) == ["new.h", "theirs.h"]
    with pytest.raises(PackageError, match="cannot write"):
        package_module(module(), tmp_path / "mine.py")


def test_a_module_that_has_changed_says_how(module, tmp_path):
    class Packaged(Spec):
        x: Annotated[Tensor, reads()]

    origin = origin_of(Packaged, "mine", tmp_path / "mine.py")
    for change, message in [
        ({"api": "myOther"}, "no longer defines this API"),
        ({"field": "x: Int"}, "passes (TENSOR x), but the spec in"),
        ({"after": "1 / 0"}, f"ZeroDivisionError at {tmp_path}/mine.py:7"),
    ]:
        module(**change)
        with refused(361001, message):
            load("myOp", origin)


KINDS = """\
    scale: Scalar
    many: Annotated[TensorList, reads()]
    small: Int8
    big: UInt64
    on: Bool
    ratio: Double
    kind: DataType
    text: Text
    ints: IntArray
    floats: FloatList
    flags: BoolArray | None

    def check(self, chip):
        shown = self.scale.value, len(self.many), self.small, self.big, self.on, self.ratio
        print(*shown, self.kind, self.text, self.ints, self.floats, self.flags)
        self.ints[5]
"""
KINDS_HOST = """\
#include "acl/acl.h"
#include "my_op.h"

int main(void) {
    uint64_t size;
    aclOpExecutor *executor;
    const aclTensor *x = aclCreateTensor(NULL, 0, ACL_FLOAT, NULL, 0, ACL_FORMAT_ND, NULL, 0, NULL);
    int status = myOpGetWorkspaceSize(
        x, aclCreateScalar(&(float){1.5f}, ACL_FLOAT), aclCreateTensorList(&x, 1), -3, UINT64_MAX,
        true, 0.1, ACL_INT8, "hi", aclCreateIntArray((int64_t[]){4, 5}, 2),
        aclCreateFloatArray((float[]){0.25f}, 1), NULL, &size, &executor);
    return fputs(aclGetRecentErrMsg(), stderr), status != 561000;
}
"""


def test_every_kind_of_argument_arrives_and_an_authors_error_names_their_line(module, tmp_path):
    package_module(module(after=KINDS), tmp_path / "vendor")
    (tmp_path / "host.c").write_text(KINDS_HOST)
    done = run_alone(build("host.c", tmp_path))
    assert done.stdout == f"1.5 1 -3 {2**64 - 1} True 0.1 INT8 hi (4, 5) (0.25,) None\n"
    assert done.returncode == 0 and f"IndexError at {tmp_path}/mine.py:22" in done.stderr
