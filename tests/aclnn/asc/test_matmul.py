"""asc.adv.Matmul, in each shape of program that pyasc's own tutorials and tests have."""

import numpy as np
import pytest

from aclnn import asc
from aclnn.asc.lib import host
from aclnn.asc.runtime.config import KernelType
from tests.aclnn.asc.helpers import E, P, bind, fails, in_gm, in_kernel, noise, same, sync, warns

ND = asc.CubeFormat.ND
HOST_TYPES = {"float16": "DT_FLOAT16", "float32": "DT_FLOAT", "int8": "DT_INT8"}
SPACE = np.zeros(64, np.uint8)
on_cube_alone = in_kernel(kernel_type=KernelType.AIC_ONLY, matmul_cube_only=True)


def host_tiling(m, n, k, dtype, cores, bases=(), batch=0):
    builder = host.MultiCoreMatmulTiling(host.get_ascendc_platform())
    builder.set_a_type(
        host.TPosition.GM, host.CubeFormat.ND, host.DataType[HOST_TYPES[dtype]], False
    )
    builder.set_c_type(host.TPosition.VECCALC, host.CubeFormat.ND, host.DataType.DT_FLOAT)
    builder.set_dim(cores)
    builder.set_shape(m, n, k)
    builder.enable_bias(True)
    builder.set_fix_split(*bases)
    builder.set_batch_num(batch)
    tiling = asc.adv.TCubeTiling()
    assert builder.get_tiling(tiling) == 0
    return tiling


def by_hand(m, n, k, **fields):
    """As tests write them: step_k_a, step_k_b and db_* stay 0."""
    shape = {"m": m, "n": n, "k_a": k, "k_b": k}
    shape |= {"single_core_m": m, "single_core_n": n, "single_core_k": k}
    ones = dict.fromkeys(
        ["used_core_num", "depth_a1", "depth_b1", "step_m", "step_n", "is_bias"], 1
    )
    return asc.adv.TCubeTiling(**shape | ones | {"base_m": 16, "base_n": 16, "base_k": 16} | fields)


def declared(a, c, bias=asc.float32, transposed=(False, False), layout=0, **options):
    def kind(dtype, is_trans=False):
        return asc.adv.MatmulType(P.GM, ND, dtype, is_trans, asc.LayoutMode(layout))

    inputs = kind(a, transposed[0]), kind(a, transposed[1])
    return asc.adv.Matmul(*inputs, kind(c), kind(bias), **options)


def ready(a, b, c_dtype, tiling=None, **options):
    """A registered Matmul of two arrays, inside a cube-only launch."""
    matmul = declared(asc.DataType(a.dtype.name), c_dtype, **options)
    tiling = tiling or by_hand(a.shape[-2], b.shape[-1], a.shape[-1])
    asc.adv.register_matmul(asc.TPipe(), in_gm(SPACE).get_phy_addr(), matmul, tiling)
    matmul.set_tensor_a(in_gm(a))
    matmul.set_tensor_b(in_gm(b))
    return matmul


def exact(a, b):
    return a.astype(np.float64) @ b.astype(np.float64)


@asc.jit
def corner(tiling):
    index, rows = asc.get_block_idx(), tiling.m.ceildiv(tiling.single_core_m)
    return index % rows * tiling.single_core_m, index // rows * tiling.single_core_n


@asc.jit
def with_tails(a, b, bias, c, workspace, tiling, flip_a: asc.ConstExpr, flip_b: asc.ConstExpr):
    row, column = corner(tiling)
    matmul = declared(a.dtype, c.dtype, bias.dtype, (flip_a, flip_b))
    # An idle core forms addresses beyond the arguments.
    a_gm = bind(a + (row if flip_a else row * tiling.k_a))
    b_gm = bind(b + (column * tiling.k_b if flip_b else column))
    asc.adv.register_matmul(asc.TPipe(), workspace, matmul, tiling)
    if asc.get_block_idx() < tiling.used_core_num:
        matmul.set_tensor_a(a_gm, flip_a)
        matmul.set_tensor_b(b_gm, flip_b)
        matmul.set_bias(bind(bias + column))
        if tiling.m - row < tiling.single_core_m:
            matmul.set_tail(tail_m=tiling.m - row)
        if tiling.n - column < tiling.single_core_n:
            matmul.set_tail(tail_n=tiling.n - column)
        matmul.iterate_all(bind(c + row * tiling.n + column))
        matmul.end()


@pytest.mark.parametrize(
    ("dtype", "result", "bias_dtype", "flips", "cube_only"),
    [
        ("float16", "float32", "float32", (False, False), False),
        ("float16", "float16", "float16", (True, False), True),
        ("float32", "float32", "float32", (False, True), False),
        ("int8", "int32", "int32", (True, True), True),
    ],
)
def test_mixed_and_cube_only_launches_with_tails(dtype, result, bias_dtype, flips, cube_only):
    m, n, k = 75, 53, 21
    a, b, bias = noise((m, k), dtype), noise((k, n), dtype, 1), noise(n, bias_dtype, 2)
    tiling = by_hand(m, n, k, single_core_m=32, single_core_n=48, used_core_num=6)
    stored = [each.T.copy() if flip else each for each, flip in zip((a, b), flips, strict=True)]
    c = np.zeros((m, n), result)
    launch = with_tails[7 if cube_only else 4]
    launch(*stored, bias, c, SPACE, tiling, *flips, matmul_cube_only=cube_only)
    same(c, (exact(a, b) + bias).astype(result))


@asc.jit
def leaky_tiles(a, b, bias, c, workspace, tiling):
    tiling.share_l1_size = asc.property(asc.TOTAL_L1_SIZE)
    pipe, queue = asc.TPipe(), asc.TQue(P.VECOUT, 1)
    pipe.init_buffer(queue, 1, tiling.base_m * tiling.base_n * 4)
    matmul = declared(a.dtype, c.dtype)
    asc.adv.register_matmul(pipe, workspace, matmul)
    matmul.init(tiling)
    blocks = tiling.m // tiling.single_core_m
    row = asc.get_block_idx() % tiling.used_core_num % blocks * tiling.single_core_m
    column = asc.get_block_idx() % tiling.used_core_num // blocks * tiling.single_core_n
    matmul.set_tensor_a(bind(a + row * tiling.k_a))
    matmul.set_tensor_b(bind(b + column))
    matmul.set_bias(bind(bias + column))
    with matmul.iterate() as count:
        tile = queue.alloc_tensor(c.dtype)
        matmul.get_tensor_c(tile, en_sequential_write=True)
        asc.leaky_relu(tile, tile, 0.25, tiling.base_m * tiling.base_n)
        queue.enque(tile)
        down = tiling.single_core_m // tiling.base_m
        start = (
            (row + count % down * tiling.base_m) * tiling.n + column + count // down * tiling.base_n
        )
        rows = asc.DataCopyParams(
            tiling.base_m, tiling.base_n // 8, 0, (tiling.n - tiling.base_n) // 8
        )
        asc.data_copy(bind(c + start), queue.deque(c.dtype), rows)
        queue.free_tensor(tile)


def leaky_case(m, n, k, dtype):
    a, b, bias = noise((m, k), dtype), noise((k, n), dtype, 1), noise(n, "float32", 2)
    sums = exact(a, b) + bias
    return (a, b, bias, np.zeros((m, n), np.float32), SPACE), np.where(sums < 0, sums / 4, sums)


def test_iterate_feeds_the_vector_unit_tile_by_tile():
    tiling = host_tiling(1024, 640, 32, "float16", 2, (256, 128))
    assert (tiling.used_core_num, tiling.single_core_m, tiling.single_core_n) == (2, 512, 640)
    arguments, expected = leaky_case(1024, 640, 32, "float16")
    leaky_tiles[1](*arguments, tiling)
    same(arguments[3], expected)


def test_twice_the_cores_that_the_tiling_uses_is_only_a_warning():
    tiling = host_tiling(128, 64, 32, "float32", 16)
    arguments, expected = leaky_case(128, 64, 32, "float32")
    with warns("race between cores: vector core 16 writes .* vector core 0 writes"):
        leaky_tiles[tiling.used_core_num](*arguments, tiling)
    same(arguments[3], expected)


def test_a_cube_core_returns_from_the_function_that_registers():
    seen = []

    @asc.jit
    def multiply(workspace):
        matmul = declared(asc.float16, asc.float32)
        asc.adv.register_matmul(asc.TPipe(), workspace, matmul, by_hand(16, 16, 16))
        seen.append(f"inside {asc.get_block_idx()}")

    @asc.jit
    def kernel(workspace):
        multiply(workspace)
        seen.append(f"{'cube' if asc.ascend_is_aic() else 'vector'} {asc.get_block_idx()}")

    kernel[1](SPACE)
    assert seen == ["cube 0", "inside 0", "vector 0", "inside 1", "vector 1"]
    with fails("would hang: the launch has no cube core"):
        kernel[1](SPACE, kernel_type=KernelType.AIV_ONLY)
    with warns("pass matmul_cube_only=True"):
        kernel[1](SPACE, kernel_type=KernelType.AIC_ONLY)


@pytest.mark.parametrize(("atomic", "combine"), [(1, np.sum), (2, np.max), (3, np.min)])
def test_cores_that_share_k_meet_in_atomic_stores_with_no_race(atomic, combine):
    @asc.jit
    def kernel(a, b, c, workspace):
        matmul = declared(a.dtype, c.dtype)
        asc.adv.register_matmul(asc.TPipe(), workspace, matmul, by_hand(5, 7, 32, single_core_k=16))
        matmul.set_tensor_a(bind(a + asc.get_block_idx() * 16))
        matmul.set_tensor_b(bind(b + asc.get_block_idx() * 16 * 7))
        matmul.iterate_all(bind(c), en_atomic=atomic)

    a, b, c = noise((5, 32), "float16"), noise((32, 7), "float16", 1), noise((5, 7), "float32", 2)
    expected = combine([c, exact(a[:, :16], b[:16]), exact(a[:, 16:], b[16:])], axis=0)
    kernel[1](a, b, c, SPACE)
    same(c, expected)


@pytest.mark.parametrize(
    ("fields", "config", "order"),
    [
        ({}, None, "00 10 01 11 02 12"),
        ({"step_n": 2}, None, "00 01 10 11 02 12"),
        ({"iterate_order": 1}, None, "00 01 02 10 11 12"),
        ({"step_m": 2}, asc.IterateOrder.ORDER_N, "00 10 01 11 02 12"),
        ({"iterate_order": 1}, asc.IterateOrder.ORDER_M, "00 10 01 11 02 12"),
    ],
)
@on_cube_alone
def test_tiles_come_in_order_and_ragged_ones_are_packed_by_their_own_width(fields, config, order):
    a, b = noise((20, 8), "float32"), noise((8, 37), "float32", 1)
    settings = (
        asc.adv.MatmulConfig() if config is None else asc.adv.MatmulConfig(iterate_order=config)
    )
    matmul = ready(a, b, asc.float32, by_hand(20, 37, 8, **fields), matmul_config=settings)
    c, expected = np.zeros((20, 37), np.float32), exact(a, b)
    for (row, column), _ in zip(order.split(), matmul.iterate(), strict=True):
        packed = np.full(257, 0.5, np.float32)
        matmul.get_tensor_c(in_gm(packed), en_sequential_write=True)
        matmul.get_tensor_c(in_gm(c))
        tile = expected[16 * int(row) :, 16 * int(column) :][:16, :16].ravel()
        same(packed[: tile.size + 1], [*tile, 0.5])
    same(c, expected)


@on_cube_alone
def test_partial_sums_add_to_the_previous_tile():
    a, b, c = noise((4, 8), "float16"), noise((8, 6), "float16", 1), np.zeros((4, 6), np.float32)
    matmul = ready(a, b, asc.float32)
    with fails("there is none of this shape"):
        next(matmul.iterate(en_partial_sum=True))
    for adds in False, True, True:
        matmul.set_tensor_a(in_gm(a))
        assert len(list(matmul.iterate(adds))) == 1
    matmul.get_tensor_c(in_gm(c))
    same(c, 3 * exact(a, b))


@on_cube_alone
def test_pitches_can_be_replaced():
    a, b, c = noise((4, 9), "float32"), noise((5, 7), "float32", 1), np.zeros((4, 11), np.float32)
    matmul = ready(a, b, asc.float32, by_hand(16, 16, 16))
    matmul.set_org_shape(4, 7, 9, 5, 11)
    matmul.set_single_shape(3, 6, 5)
    matmul.iterate_all(in_gm(c))
    same(c, np.pad(exact(a[:3, :5], b[:, :6]), [(0, 1), (0, 5)]))


def word(scale, offset=0):
    return np.float32(scale).view(np.uint32).astype(np.uint64) | np.uint64(offset << 37 | 1 << 46)


@pytest.mark.parametrize(
    ("dtype", "result"), [("int8", "float16"), ("int8", "int8"), ("float16", "int8")]
)
@pytest.mark.parametrize("per_column", [False, True])
@on_cube_alone
def test_quant_words_scale_the_sums(dtype, result, per_column):
    a, b, c = noise((5, 8), dtype), noise((8, 20), dtype, 1), np.zeros((5, 20), result)
    matmul = ready(a, b, asc.DataType(result))
    with fails("call set_quant_scalar or set_quant_vector"):
        matmul.iterate_all(in_gm(c))
    scales = 2.0 ** -(4 + np.arange(20) % 5 * per_column)
    if per_column:
        matmul.set_quant_vector(in_gm(word(scales, 3)))
    else:
        matmul.set_quant_scalar(word(scales[0], 3))
    for _ in matmul.iterate():
        matmul.get_tensor_c(in_gm(c))
    scaled = exact(a, b) * scales
    same(c, np.clip(np.rint(scaled) + 3, -128, 127) if result == "int8" else scaled.astype(result))


@pytest.mark.parametrize(("batch_a", "batch_b"), [(2, 2), (1, 3), (4, 2)])
@on_cube_alone
def test_batches(batch_a, batch_b):
    a, b = noise((batch_a, 32, 8), "float16"), noise((batch_b, 8, 48), "float16", 1)
    total = max(batch_a, batch_b)
    tiling = host_tiling(32, 48, 8, "float16", 16, batch=total)
    matmul = ready(a, b, asc.float32, tiling, layout=asc.LayoutMode.NORMAL)
    c, bias = np.zeros((total, 32, 48), np.float32), noise((total, 1, 48), "float32", 2)
    matmul.set_bias(in_gm(bias))
    matmul.iterate_batch(in_gm(c), batch_a, batch_b, False)
    same(c, exact(a.repeat(total // batch_a, 0), b.repeat(total // batch_b, 0)) + bias)


@pytest.mark.parametrize("slip", [None, "event", "wait"])
def test_the_checker_sees_what_a_matmul_reads_and_writes(slip):
    @asc.jit
    def kernel(a, c, workspace):
        matmul = declared(a.dtype, c.dtype)
        asc.adv.register_matmul(asc.TPipe(), workspace, matmul, by_hand(8, 8, 8))
        tile = asc.LocalTensor(a.dtype, P.VECOUT, 0, 64)
        asc.duplicate(tile, 2, 64)
        sync(E.V_MTE3)
        asc.data_copy(bind(a), tile, 64)
        if slip != "event":
            sync(E.MTE3_MTE2)
        matmul.set_tensor_a(bind(a))
        matmul.set_tensor_b(bind(a))
        matmul.iterate_all(bind(c), sync=False, wait_iterate_all=True)
        if slip != "wait":
            matmul.wait_iterate_all()
        assert bind(c).get_value(63) == 32

    arguments = np.zeros(64, np.float32), np.zeros(64, np.float32), SPACE
    if slip is None:
        kernel[1](*arguments, kernel_type=KernelType.MIX_AIC_1_1)
        return
    with warns(
        "race: .* of argument " + {"event": "a that data_copy", "wait": "c that iterate_all"}[slip]
    ):
        kernel[1](*arguments, kernel_type=KernelType.MIX_AIC_1_1)


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        ({"step_n": 0}, "step_n is 0; it must be positive"),
        ({"single_core_k": -4}, "single_core_k is -4"),
        ({"base_m": 256, "base_k": 144}, "256 x 144 x 2 x 1 = 73728; it must fit .* of L0A"),
        ({"base_n": 256, "base_k": 128, "db_l0b": 2}, "base_n x base_k .* of L0B"),
        ({"base_m": 256, "base_n": 144}, "131072 bytes of L0C"),
    ],
)
@on_cube_alone
def test_an_illegal_tiling_names_its_rule(fields, rule):
    a = noise((16, 16), "float16")
    with fails(rf"test_matmul.py:\d+: illegal tiling: .*{rule}", ValueError):
        ready(a, a, asc.float32, by_hand(16, 16, 16, **fields))


@on_cube_alone
def test_refusals():
    a, c = noise((16, 16), "float16"), in_gm(np.zeros(256, np.float32))
    matmul, local = ready(a, a, asc.float32), asc.LocalTensor(asc.float32)
    plain = asc.adv.MatmulType(P.GM, ND, asc.float16)
    for call, message in [
        (lambda: asc.adv.Matmul(plain, plain, None), "c must be a MatmulType"),
        (lambda: declared(asc.float32, asc.int32), "C is int32"),
        (lambda: declared(asc.int16, asc.int32), "A is int16"),
        (lambda: matmul.set_tensor_a(c), "A is float32; here it must be float16"),
        (lambda: matmul.set_bias(in_gm(np.zeros(16, np.int32))), "the bias is int32"),
        (lambda: matmul.iterate_all(c, en_atomic=4), "en_atomic is 4"),
        (lambda: matmul.iterate_all(c, wait_iterate_all=True), "needs sync=False"),
        (lambda: matmul.iterate_all(local, fake_msg=False), "a LocalTensor takes no"),
        (lambda: matmul.iterate_all(local), "only to global memory"),
        (lambda: matmul.iterate_batch(c, 1, 1, True), "must be False for GM"),
        (lambda: matmul.iterate_batch(c, 1, 1, False), "LayoutMode.NORMAL"),
    ]:
        with fails(message, ValueError):
            call()
    for call, message in [
        (lambda: matmul.iterate(sync=False), "iterate with sync=False"),
        (lambda: matmul.set_tensor_b(local), "B outside global memory"),
        (lambda: matmul.iterate_n_batch, "Matmul.iterate_n_batch"),
        (lambda: declared(asc.int8, asc.int32, layout=2), "layout=BSNGD"),
        (lambda: asc.adv.Matmul(plain, asc.adv.MatmulType(P.GM, 1, asc.float16), plain), "NZ"),
    ]:
        with fails(message, NotImplementedError):
            call()
    with fails("is a loop only as"), matmul.iterate():
        pass
    with fails("no tile yet"):
        matmul.get_tensor_c(c)
    with fails("not registered"):
        declared(asc.int8, asc.int32).disable_bias()
    with warns("needs is_trans=True"):
        matmul.set_tensor_a(in_gm(a), True)
    matmul.set_single_shape(2**30, 16, 16)
    with fails("overruns argument"):
        matmul.iterate_all(c)


@on_cube_alone
def test_one_matmul_must_end_before_another_computes():
    a, c = noise((16, 16), "float16"), in_gm(np.zeros(256, np.float32))
    first, second = ready(a, a, asc.float32), declared(asc.float16, asc.float32)
    asc.adv.register_matmul(asc.get_tpipe_ptr(), c.get_phy_addr(), second, by_hand(16, 16, 16))
    second.set_tensor_a(in_gm(a))
    second.set_tensor_b(in_gm(a))
    first.iterate_all(c)
    first.end()
    second.iterate_all(c)
    with warns("has not ended"):
        first.iterate_all(c)
