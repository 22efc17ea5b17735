"""What pyasc or the chip would reject runs with a warning, and is an error in strict mode."""

import runpy
import textwrap

import numpy as np
import pytest

import aclnn
from aclnn import asc
from aclnn.asc.language.core.struct import Field, Struct
from aclnn.asc.lib import host
from tests.aclnn.asc.helpers import P, bind, fails, in_gm, local, on_cube, on_vector, reports, warns


class Shape(Struct):
    rows = Field(asc.int32, 0)
    columns = Field(asc.int32, 4)


@pytest.fixture
def launch(tmp_path):
    """Runs a kernel whose body starts on line 4, with `n` a runtime 1 and `fixed` a constant 1."""

    def launch(body, after=""):
        head = "from aclnn import asc\n@asc.jit\ndef kernel(n, shape, fixed: asc.ConstExpr):\n"
        (file := tmp_path / "kernel.py").write_text(
            f"{head}{textwrap.indent(body, '    ')}\n{after}"
        )
        runpy.run_path(str(file))["kernel"][1](1, Shape(), 1)

    return launch


@pytest.mark.parametrize(
    ("body", "line", "what"),
    [
        ("for i in range(n):\n    if i > 5:\n        break", 6, "`break`"),
        ("for i in range(n):\n    continue", 5, "`continue`"),
        ("x = 0 < n < 2", 4, "a chain of comparisons"),
        ("x = n in (1, 2)", 4, "`in`"),
        ("x = n and n and n", 4, "`and` or `or` of more than two"),
        ("x = [i for i in range(2)]", 4, "a comprehension"),
        ("x = lambda: 0", 4, "a lambda"),
        ("def inner(): pass", 4, "a nested function"),
        ("try: pass\nfinally: pass", 4, "`try`"),
        ("shape.rows += 1", 4, "an augmented assignment to a field"),
        ("x = min(n, 2)", 4, "the builtin `min`"),
        ("for x in (1, 2): pass", 4, "`for` over anything but a range"),
        ("if n > 5:\n    return", 5, "`return` inside"),
        ("for i in range(n):\n    if fixed:\n        return", 6, "`return` inside"),
        ("if n:\n    x = 1\nelse:\n    x = 2\ny = x", 8, "this use of `x`"),
        ("if n:\n    if fixed:\n        x = 1\nx += 1", 7, "this use of `x`"),
        ("for i in asc.range(n):\n    pass\ny = i", 6, "this use of `i`"),
    ],
)
def test_python_that_pyasc_rejects(launch, body, line, what):
    with reports() as messages:
        launch(body)
    assert len(messages) == 1
    assert f"kernel.py:{line}: this runs here, but pyasc cannot compile {what}" in messages[0]
    aclnn.set_strict(True)
    with fails(f"kernel.py:{line}: .*cannot compile"):
        launch(body)


@pytest.mark.parametrize(
    "body",
    [
        "if fixed:\n    x = 1\nelse:\n    return\nif n:\n    x = 2\ny = x",
        "x = n\nif n:\n    x = n + 1\ny = x",
        "for i in asc.static_range(2):\n    x = i\ny = x + i",
        "for i in range(n):\n    x = i\nfor i in range(n):\n    x = i\n    y = x",
        "for i in range(n):\n    x = i\nif fixed:\n    x = 2\ny = x",
        "x = (n and n) and n\nshape.rows = shape.rows + len([1])",
        "min = 1\nx: bool = min + sum()\nprint(end='')",
    ],
)
def test_python_that_it_accepts(launch, body):
    launch(body, after="def sum(): return 0")


@pytest.mark.parametrize("insert_sync", [None, True, False])
def test_automatic_tensors_get_no_events_if_insert_sync_is_off(insert_sync):
    @asc.jit(insert_sync=insert_sync)
    def kernel(x):
        tile = asc.LocalTensorAuto(asc.float32, 8)
        asc.data_copy(tile, bind(x), 8)
        asc.adds(tile, tile, 1, 8)

    with reports() as messages:
        kernel[1](np.zeros(8, np.float32))
    assert ["race" in each for each in messages] == [True] * (insert_sync is False)


def test_a_core_has_only_its_own_buffers():
    with warns("a cube core has no UB"):
        on_cube(lambda: local(np.int8([1])).set_value(0, 2))()
    with warns("a vector core has no L1"):
        on_vector(lambda: local(np.int8([1]), P.A1).set_value(0, 2))()


@on_vector
def test_objects_show_what_they_hold():
    pipe, queue, buffer = asc.TPipe(), asc.TQue(P.VECIN, 2), asc.TBuf(P.A1)
    assert (repr(queue), repr(buffer)) == (
        "<TQue in VECIN, depth 2: no buffers yet>",
        "<TBuf in A1: no buffer yet>",
    )
    pipe.init_buffer(queue, 2, 64)
    pipe.init_buffer(buffer, 100)
    tile, kernel = queue.alloc_tensor(asc.half), asc.jit(lambda x, n: None)
    kind, array = asc.adv.MatmulType(P.GM, asc.CubeFormat.ND, asc.half), in_gm(np.int8([1, 2]))
    for value, text in [
        (pipe, "<TPipe: 3 buffers, 128 bytes of UB, 128 bytes of L1>"),
        (queue, "<TQue in VECIN, depth 2: 2 x 64 bytes, 1 free, 0 queued>"),
        (buffer, "<TBuf in A1: 128 bytes>"),
        (tile[16:], "<LocalTensor float16[16] in VECIN, at byte 32 of UB>"),
        (array[1:], "<GlobalTensor int8 in GM, at byte 1 of argument array>"),
        (array.get_phy_addr(1), "<GlobalAddress of int8, at byte 1 of argument array>"),
        (asc.LocalMemAllocator(), "<LocalMemAllocator of UB, 0 bytes used>"),
        (asc.array(asc.int8, [1, 2]), "array(int8, [1, 2])"),
        (Shape(rows=2), "Shape(rows=2, columns=4)"),
        (asc.adv.TCubeTiling(m=8), "TCubeTiling(m=8)"),
        (kind, "MatmulType(GM, ND, float16)"),
        (asc.adv.Matmul(kind, kind, kind), "<Matmul float16 to float16, m x n x k: no tiling yet>"),
        (host.MatmulApiTiling(), "<MatmulApiTiling m=-1, n=-1, k=-1, dim=1>"),
        (kernel[8], "<launch of <lambda>(x, n), core_num 8>"),
    ]:
        assert repr(value) == text
    assert repr(kernel).startswith(f"<asc.jit <lambda>(x, n) at {__file__}:")
