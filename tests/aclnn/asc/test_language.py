"""Launches, arguments, and where compiled code differs from plain Python."""

import struct
import sys

import numpy as np
import pytest

from aclnn import asc
from aclnn.asc.language import missing
from aclnn.asc.language.core.dtype import KnownTypes
from aclnn.asc.language.core.struct import Field, Struct, StructField
from aclnn.asc.lib import runtime as rt
from aclnn.asc.runtime import config
from aclnn.asc.runtime.config import KernelType
from tests.aclnn.asc.helpers import P, bind, fails, in_gm, local, on_vector, reports, same, warns


def received(*args):
    seen = []
    asc.jit(lambda value: seen.append(value))[1](*args)
    return seen[0]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (
            "i / 2, -i // 2, -i % 2, i % -2, 15 / i",
            "int32(3) int32(-3) int32(-1) int32(1) int32(2)",
        ),
        (
            "i * 0.5, i * f, f * i, np.float32(2.5) * i",
            "int32(0) int32(14) float32(17.5) int32(14)",
        ),
        ("f // 2, f / 0, 1 - f", "float32(1.25) float32(inf) float32(-1.5)"),
        ("i < 7.5, i == 7.5, 8 > i", "int1(0) int1(1) int1(1)"),
        ("f * nan != 1, f * nan == 1", "int1(0) int1(0)"),
        ("i + (2**31 - 7), i << 31, -i >> 1", "int32(-2147483648) int32(-2147483648) int32(-4)"),
        ("i & 5, i | 8, i ^ 1", "int32(5) int32(15) int32(6)"),
        ("f + 2**24 - 2**24, asc.number(2048, asc.half) + 1", "float32(2.0) float16(2048.0)"),
        ("i.ceildiv(2), asc.ceildiv(7, i), asc.ceildiv(7, 2)", "int32(4) int32(1) 4"),
        ("(-f).cast(asc.int32), (-i).cast(asc.uint8)", "int32(-2) uint8(249)"),
        ("*asc.range(1, 6, 2), *asc.range(3, 0, -1)", "int32(1) int32(3) int32(5)"),
        ("*asc.static_range(2, 0, -1), *asc.array(asc.int8, [200])", "2 1 int8(-56)"),
    ],
)
def test_runtime_scalars_follow_c(expression, expected):
    scope = {"i": received(7), "f": received(2.5), "asc": asc, "np": np, "nan": np.nan}
    assert " ".join(map(repr, eval(f"({expression},)", scope))) == expected


@pytest.mark.parametrize(
    "expression",
    ["i ** 2", "~i", "f % 2", "f << 1", "i / 0", "i.cast(asc.half)", "asc.range(0, i, -1)"],
)
def test_what_compiled_scalars_cannot_do(expression):
    with pytest.raises(asc.KernelError):
        eval(expression, {"i": received(7), "f": received(2.5), "asc": asc})


def test_range_and_logic_inside_a_kernel():
    seen = []

    @asc.jit
    def noted(value):
        seen.append(repr(value))
        return value

    @asc.jit
    def kernel(zero, nothing: asc.ConstExpr):
        for i in range(3, 4):
            noted(i / 2)
        noted(zero and noted(5))
        noted(i or noted(0) or zero)
        seen.append(nothing and nothing.absent)
        seen.append([n / 2 or 9 for n in (0, 1)])

    with warns("pyasc cannot compile"):
        kernel[1](0, None)
    assert seen == ["int32(1)", "int32(5)", "int1(0)", "int32(0)", "int1(1)", None, [9, 0.5]]
    assert list(range(1)) == [0]
    assert "<And>" not in globals()["__builtins__"]


def test_device_functions():
    @asc.jit
    def halve(value, constant: "asc.ConstExpr[int]", extra=3):
        return value / 2, constant / 2, extra / 2

    @on_vector
    def kernel():
        assert [halve(7, 7), halve(7.0, constant=9)] == [(3, 3.5, 1), (3.5, 4.5, 1)]
        with fails("not a ConstExpr.int.", TypeError):
            halve(1, "1")

    with warns("an annotation that is a string"):
        kernel()
    with fails(r"halve\[core_num\]", RuntimeError):
        halve(1, 1)


@on_vector
def test_arrays_of_scalars():
    values = asc.array(asc.int16, 3, fill_value=4)
    values[asc.get_block_num()] = 2.9
    assert list(values) == [4, 2, 4]
    with fails("overruns"):
        values[3]
    with pytest.raises(AssertionError, match="why"):
        asc.static_assert(False, "why")


def test_a_debugger_sees_the_kernels_own_lines_and_names():
    @asc.jit
    def kernel(count):
        doubled = count * 2
        positive = doubled and count
        del positive

    lines = []

    def trace(frame, event, _):
        if frame.f_code.co_name == "kernel" and event == "line":
            offset = frame.f_lineno - kernel.__wrapped__.__code__.co_firstlineno
            lines.append((frame.f_code.co_filename, offset, frame.f_locals.get("doubled")))
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        kernel[1](21)
    finally:
        sys.settrace(previous)
    assert lines == [(__file__, 2, None), (__file__, 3, 42), (__file__, 4, 42)]


def test_arguments():
    values = [3, 0.1, True, np.uint64(2**63), np.float16(1), np.zeros((2, 2), np.int16)]
    names = [str(received(value).dtype) for value in values]
    assert names == ["int32", "float32", "int8", "uint64", "float16", "int16"]
    for value, error, message in [
        (None, TypeError, "NoneType"),
        ([1], TypeError, "list"),
        (2**31, ValueError, "int32"),
        (np.zeros(4)[::2], ValueError, "not contiguous"),
        (np.zeros(4, bool), ValueError, "no dtype 'bool'"),
        (np.zeros(4, ">i4"), ValueError, "no dtype '>i4'"),
    ]:
        with fails(message, error):
            received(value)
    with fails("read-only"):
        asc.jit(lambda x: bind(x).set_value(0, 1))[1](np.frombuffer(b"ab", np.int8))


def test_torch_tensors_are_written_in_place():
    torch = pytest.importorskip("torch")
    data = torch.zeros(2, 4, dtype=torch.float16)
    asc.jit(lambda x: bind(x).set_value(2, 1.5))[1](data[1])
    assert data.tolist() == [[0, 0, 0, 0], [0, 0, 1.5, 0]]
    for tensor in (data.T, data.bfloat16(), data.to("meta")):
        with pytest.raises(ValueError, match="argument value"):
            received(tensor)


def test_launch_errors():
    def nothing(): ...

    asc.jit(debug=True, opt_level=1)(nothing)[1, rt.current_stream()](always_compile=True)
    for call, error, message in [
        (lambda: asc.jit(nothing)[0], ValueError, "core_num"),
        (lambda: asc.jit(fast=True), RuntimeError, "unknown option fast"),
        (lambda: asc.jit(nothing)[1](fast=True), RuntimeError, "unknown option fast"),
        (lambda: asc.jit(lambda stream: None), RuntimeError, "named like an option"),
        (lambda: asc.jit(lambda: 1)[1](), RuntimeError, "returned a value"),
        (lambda: asc.jit(lambda: asc.jit(nothing)[1]())[1](), RuntimeError, "cannot launch"),
        (asc.get_block_idx, RuntimeError, "only inside a kernel"),
        (asc.TPipe, RuntimeError, "only inside a kernel"),
    ]:
        with fails(message, error):
            call()


@pytest.mark.parametrize(
    ("kernel_type", "expected"),
    [
        (None, "v0201 v1201"),
        (KernelType.AIC_ONLY, "c0201 c1201"),
        (KernelType.MIX_AIV_1_0, "v0201 v1201"),
        (KernelType.MIX_AIC_HARD_SYNC, "c0201 c1201"),
        (KernelType.MIX_AIC_1_1, "c0201 c1201 v0201 v1201"),
        (KernelType.MIX_AIC_1_2, "c0201 c1201 v0202 v1212 v2202 v3212"),
    ],
)
def test_instances(kernel_type, expected):
    seen = []

    @asc.jit
    def kernel():
        unit = "c" * asc.ascend_is_aic() + "v" * asc.ascend_is_aiv()
        block = f"{asc.get_block_idx()}{asc.get_block_num()}"
        seen.append(f"{unit}{block}{asc.get_sub_block_idx()}{asc.get_task_ratio()}")

    kernel[2](kernel_type=kernel_type)
    assert " ".join(seen) == expected


@pytest.mark.parametrize(
    ("kernel_type", "message", "result"),
    [(None, "pass kernel_type", 1), (KernelType.AIV_ONLY, "skips this cube instruction", 0)],
)
def test_cube_instructions_on_a_vector_core(kernel_type, message, result):
    @asc.jit(kernel_type=kernel_type)
    def kernel():
        tile = local(np.zeros(8, np.int32), P.A1)
        asc.data_copy(tile, in_gm(np.ones(8, np.int32)), 8)
        same(tile, [result] * 8)

    with warns(message):
        kernel[1]()


def test_each_core_has_its_own_memory():
    @asc.jit
    def kernel():
        tile = asc.LocalTensor(asc.int8, tile_size=1)
        if asc.get_block_idx():
            tile.get_value(0)
        tile.set_value(0, 1)

    with reports() as messages:
        kernel[100]()
    assert ["uninitialized" in text for text in messages] == [True]


class Tile(Struct):
    length = Field(asc.int16, default=4)


class Tiling(Struct):
    flag = Field(KnownTypes.bool_, default=1)
    scale = Field(asc.float32)
    tile = StructField(Tile)
    total = Field(asc.int64, default=9)


def test_structs_on_the_host():
    class Packed(Struct, pack=1):
        small = Field(asc.int8, default=1)
        large = Field(asc.int32, default=2)

    tile = Tile(length=6)
    tiling = Tiling(scale=0.5)
    tiling.tile = tile
    tile.length = 7
    assert tiling.pack() == struct.pack("bfhq", 1, 0.5, 6, 9)
    assert Packed().pack() == struct.pack("<bi", 1, 2)
    for call, error in [
        (Tiling, RuntimeError),
        (lambda: Tiling(scale=1, other=2), RuntimeError),
        (lambda: Tiling(1), TypeError),
        (lambda: Tiling(scale=1, tile=3), TypeError),
        (lambda: Field(asc.float16), ValueError),
    ]:
        with pytest.raises(error):
            call()


def test_each_core_gets_its_own_copy_of_a_struct():
    @asc.jit
    def kernel(tiling, out):
        tiling.tile.length = tiling.tile.length + 3
        bind(out).set_value(asc.get_block_idx(), tiling.tile.length / 2)

    tiling, out = Tiling(scale=1), np.zeros(2, np.float32)
    kernel[2](tiling, out)
    assert (out.tolist(), tiling.tile.length) == ([3, 3], 4)


@on_vector
def test_dtypes_and_properties():
    assert asc.DataType("int32") == asc.int_ == KnownTypes.int32
    assert (str(asc.half), asc.double.sizeof(), KnownTypes.bit.bitwidth) == ("float16", 8, 1)
    kinds = ("is_int", "is_float", "is_signed", "is_unsigned", "is_numeric")
    for dtype, expected in {asc.int8: "10101", asc.uint8: "10011", asc.void: "00000"}.items():
        assert "".join(str(int(getattr(dtype, kind)())) for kind in kinds) == expected
    with fails("no dtype 'bfloat16'", ValueError):
        asc.DataType("bfloat16")
    assert (asc.property(asc.ONE_BLK_SIZE), asc.property(asc.TOTAL_L0C_SIZE)) == (32, 131072)


def test_platform():
    config.set_platform("Model", "Ascend910B4-1", device_id=0)
    assert (rt.get_soc_version(), rt.is_model()) == (config.Platform.Ascend910B4_1, True)
    for arguments in [("GPU",), ("Model", "Ascend310P"), ("Model", None, 1)]:
        with pytest.raises(ValueError):
            config.set_platform(*arguments)
    assert rt.current_platform() == "Ascend910B4-1"
    config.set_platform(config.Backend.Model)
    assert rt.current_platform() == "Ascend910B1"


@on_vector
def test_a_call_that_matches_no_form_lists_them():
    tile = local(np.zeros(64, np.float32))
    with pytest.raises(RuntimeError) as caught:
        asc.adds(tile, tile, 1, count=64 / 2)
    assert str(caught.value).split(": ", 1)[1].splitlines() == [
        "no form takes (LocalTensor, LocalTensor, int, count=float). The forms are:",
        "  adds(dst: LocalTensor, src: LocalTensor, scalar: float, count: int, "
        "is_set_mask: bool = ...)",
        "  adds(dst: LocalTensor, src: LocalTensor, scalar: float, mask: int | list, "
        "repeat_times: int, repeat_params: UnaryRepeatParams, is_set_mask: bool = ...)",
    ]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: asc.LoadData2DParams(repeat_times=256), "repeat_times is 256; .* 0..255"),
        (lambda: asc.DataCopyParams(4096), "block_count is 4096"),
        (lambda: asc.LoadData3DParamsV1(left_top_w=-256), "-255..32767"),
        (lambda: asc.LoadData3DParamsV2(pad_list=(0, 0, 256, 0)), "pad_list is 256"),
        (lambda: asc.LoadData3DParamsV2(pad_list=(0, 0)), "left, right, top, bottom"),
        (lambda: asc.Nd2NzParams(1, 1, 1, 0, 0, 1, 1, 0), "src_d_value is 0"),
        (lambda: asc.FixpipeParamsV220(1, 1, 1, 0), "dst_stride is 0"),
        (lambda: asc.FixpipeParamsV220(1, 1, 1, 1, 9), "quant_pre is 9"),
        (lambda: asc.MmadParams(4096), "m is 4096"),
        (lambda: asc.MmadParams(unit_flag=1), r"\(0, 2, 3\)"),
        (lambda: asc.MmadParams(is_bias=True, unit_flag=0), "and then either"),
        (lambda: asc.InitConstValueParams(1.5), "must be an integer"),
        (lambda: setattr(asc.LoadDataRepeatParam(), "repeat_mode", 2), "repeat_mode is 2"),
    ],
)
def test_parameter_structs_are_range_checked(make, message):
    with fails(f"^{__file__}:\\d+: .*{message}"):
        make()


@pytest.mark.parametrize(
    ("module", "names"),
    [
        (asc, missing.LANGUAGE),
        (asc.language, missing.LANGUAGE),
        (asc.adv, missing.ADVANCED),
        (asc.language.core, missing.LANGUAGE),
        (rt, missing.RUNTIME),
    ],
)
def test_other_pyasc_names_say_that_they_are_missing(module, names):
    for name in names.split():
        with fails(rf"\.{name} is not implemented", NotImplementedError):
            getattr(module, name)
    assert not hasattr(module, "never_in_pyasc")


@on_vector
def test_missing_methods_say_so_too():
    with fails("LocalTensor.to_file is not implemented", NotImplementedError):
        asc.LocalTensor(asc.int8).to_file("dump")
    with fails("TPipe.init_buf_pool is not implemented", NotImplementedError):
        asc.TPipe().init_buf_pool()
    with fails("asc.inline", NotImplementedError):
        asc.inline("return;")


def scratch():
    buffer = asc.TBuf(P.VECCALC)
    asc.TPipe().init_buffer(buffer, 64)
    return buffer


@pytest.mark.parametrize(
    "use",
    [
        lambda dtype: asc.LocalTensor(dtype),
        lambda dtype: asc.LocalTensorAuto(dtype, 8),
        lambda dtype: asc.LocalMemAllocator().alloc(P.VECIN, dtype, 8),
        lambda dtype: asc.LocalTensor(asc.int8).reinterpret_cast(dtype),
        lambda dtype: scratch().get(dtype),
        lambda dtype: scratch().get_with_offset(8, 0, dtype),
        lambda dtype: asc.number(1, dtype),
        lambda dtype: asc.number(1, asc.int32).cast(dtype),
        lambda dtype: asc.array(dtype, 2),
        lambda dtype: Field(dtype),
    ],
)
@on_vector
def test_a_dtype_of_another_library_is_named(use):
    with fails(r"test_language.py:\d+: the dtype is .*numpy.float32.*asc.float16", TypeError):
        use(np.float32)


def test_an_address_moves_by_a_quotient_of_constants():
    @asc.jit
    def kernel(x, total: asc.ConstExpr[int]):
        bind(x + total / 2).set_value(0, 1)
        bind(x + asc.number(0.5, asc.float32)).set_value(0, 2)

    data = np.zeros(5, np.int32)
    kernel[1](data, 5)
    same(data, [2, 0, 1, 0, 0])


def test_a_wrong_call_shows_the_parameters():
    @asc.jit
    def kernel(x, count): ...

    with fails(r"kernel\(x, count\): missing .*count", TypeError):
        kernel[1](1)
    with fails(r"cuont, which is no parameter of kernel\(x, count\)", RuntimeError):
        kernel[1](1, cuont=2)


def test_importing_a_missing_name_gives_the_line_of_the_import():
    with fails(r"test_language.py:\d+: asc.scatter is not implemented", NotImplementedError):
        from aclnn.asc import scatter  # noqa: F401
