import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import aclnn
from aclnn import tile
from kernels_c import lib
from tests.support import refused, run_script

X = np.random.default_rng(0).normal(size=(4, 100)).astype(np.float32)


def normalize(x, top=1.0):
    peak = tile.amax(tile.abs(x), -1, keepdim=True)
    return tile.mul(tile.scalar_div(x, peak), top)


def normalized(x, top=1.0):
    return x / np.abs(x).max(-1, keepdims=True) * np.float32(top)


def test_one_launcher_list_in_one_workspace():
    jitted = tile.jit(normalize)
    assert np.array_equal(jitted(X, top=3), normalized(X, 3))
    assert np.array_equal(normalize(X, 3), normalized(X, 3))
    head, *lines = jitted.plan(X, top=3).splitlines()
    assert head == "tile.jit(normalize) on Ascend950: 4 launches in 3 passes"
    op_types = [line.split()[1].partition("(")[0] for line in lines[:4]]
    assert op_types == ["Abs", "Amax", "ScalarDiv", "Mul"]
    assert "-> out: FLOAT [4, 100]" in lines[3]
    # The quotient is fused, and takes no room: one slot of 2048 bytes, and one of 512.
    assert lines[4] == "workspace: 2560 bytes"


def test_a_warm_call_does_not_trace_again():
    seen = []

    @tile.jit
    def scale(x, factor):
        seen.append((x.shape, str(x.dtype), factor))
        return x * factor

    for x in X, X + 1, X[::-1], np.asfortranarray(X):
        lib.aclnn_rt_cache_clear()
        assert np.array_equal(scale(x, 2.0), x * 2)
    assert seen == [((4, 100), "FLOAT", 2.0)]
    scale(X[:2], 2.0)
    scale(X.astype(np.float16), 2.0)
    assert np.signbit(scale(np.abs(X), -0.0)).all()
    assert not np.signbit(scale(np.abs(X), 0.0)).any()
    aclnn.set_soc("Ascend910B")
    scale(X, 2.0)
    assert len(seen) == 6


def test_functions_of_one_name_stay_apart():
    doubled, tripled = tile.jit(lambda x: x * 2), tile.jit(lambda x: x * 3)
    both = tile.jit(lambda x: (doubled(x), tripled(x)))
    for _ in range(2):
        assert np.array_equal([doubled(X), tripled(X)], [X * 2, X * 3])
        assert np.array_equal(both(X), [X * 2, X * 3])


def test_results_may_be_inputs_repeats_and_later_operands():
    @tile.jit
    def several(x):
        y = x * 2
        return x, y, y, y * y

    results = several(X)
    assert np.array_equal(results, [X, X * 2, X * 2, (X * 2) ** 2])
    assert not np.shares_memory(results[0], X)


def test_outside_tensors_are_read_on_every_call():
    class Layer:
        weight = np.ones(100, np.float32)

        @tile.jit
        def forward(self, x):
            return self.weight * x * tile.abs(self.weight)

    layer = Layer()
    assert np.array_equal(layer.forward(X), X)
    layer.weight[:] = -2
    assert np.array_equal(layer.forward(X), X * -4)


def test_out_and_stream():
    jitted, x = tile.jit(normalize), X.copy()
    out = np.zeros((100, 4), np.float32).T
    with aclnn.Stream() as stream:
        assert jitted(X, out=out, stream=stream) is out
        queued = tile.mul(out, 2, stream=stream)
    assert np.array_equal(queued, normalized(X) * 2)
    assert np.array_equal(jitted(x, out=x), normalized(X))
    for wrong, mentions in (
        (np.zeros((4, 99), np.float32), "out has shape [4, 99]"),
        (np.zeros((4, 100)), "out is DOUBLE"),
        (np.broadcast_to(np.float32(0), (4, 100)), "read-only"),
        ([], "out is a list"),
    ):
        with refused(161002, "tile.jit(normalize): ", mentions):
            jitted(X, out=wrong)


def test_results_are_of_the_first_tensors_kind():
    torch = pytest.importorskip("torch")
    y = tile.jit(normalize)(torch.from_numpy(X))
    assert torch.equal(y, torch.from_numpy(normalized(X)))
    weight = torch.ones(100, 2, dtype=torch.int8)
    assert tile.quant_mm(y, weight, torch.ones(2)).dtype is torch.bfloat16


def test_threads_trace_apart():
    jitted = tile.jit(normalize)
    with ThreadPoolExecutor(4) as threads:
        results = list(threads.map(lambda top: jitted(X, top), range(32)))
    assert np.array_equal(results, [normalized(X, top) for top in range(32)])


@pytest.mark.parametrize(
    ("function", "mentions"),
    [
        (lambda x: None, "returned None"),
        (lambda x: (x, 3), "expected a tensor or a tuple"),
        (lambda x: x * 2 if x else x, "has no elements yet"),
        (lambda x: np.asarray(x), "has no elements yet"),
        (lambda x: tile.abs(x, out=X), "no out= or stream="),
        (lambda x: tile.cast(x * 2, "int8"), "tile.cast: 161002: the result of tile.mul is FLOAT"),
        (lambda x: [x] * 63, "at most 63 tensors"),
        (lambda x, out=None: x, "rename it"),
    ],
)
def test_mistakes_inside_a_function(function, mentions):
    with refused(161002, mentions):
        tile.jit(function)(X)
    assert np.array_equal(tile.abs(X), np.abs(X))


def test_mistakes_around_a_function():
    leaked = []
    keep = tile.jit(lambda x, *rest: leaked.append(x) or x)
    keep(X)
    for use in tile.abs, abs, lambda old: tile.jit(lambda x: x * old)(X):
        with refused(161002, "outside the jit call"):
            use(leaked[0])
    with refused(161002, "an argument of its own"):
        keep(X, (X, X))


def test_the_layer_loads_on_first_use():
    run_script(
        """
        import sys
        assert "aclnn.tile" not in sys.modules and "l0op.tile" not in sys.modules
        assert aclnn.tile.abs(np.float32([-1])) == 1
        assert not hasattr(aclnn, "tiles")
        """
    )


@tile.jit
def doubled(x):
    return x * 2


def test_a_jit_function_is_copied_and_pickled_like_any_function():
    assert copy.deepcopy(doubled) is doubled
    assert pickle.loads(pickle.dumps(doubled)) is doubled
