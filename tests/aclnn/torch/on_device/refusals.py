"""The stand-in reports what the chip or the real torch_npu would refuse."""

from copy import deepcopy

import pytest
import torch
import torch_npu
from torch_npu import get_npu_format, npu_format_cast

import aclnn


@pytest.fixture(autouse=True)
def _strict_910b():
    aclnn.set_soc("Ascend910B")
    aclnn.set_strict(True)
    yield
    vars(torch.npu.config).clear()


def ones(*shape, dtype=torch.int8):
    return torch.ones(shape, dtype=dtype).npu()


def layer(weight, scale):
    tokens = ones(4, dtype=torch.float32)
    return torch_npu.npu_quant_matmul(
        ones(4, 64), weight, scale.float(), pertoken_scale=tokens, output_dtype=torch.bfloat16
    )


FP8 = torch.float8_e4m3fn
REFUSED = {
    "to": lambda: ones(2, dtype=torch.float32).to(FP8),
    "type_as": lambda: ones(2, dtype=torch.float32).type_as(ones(2, dtype=FP8)),
    "copy_": lambda: ones(2, dtype=FP8).copy_(ones(2, dtype=torch.float32)),
    "dtype=": lambda: ones(2, dtype=FP8).sum(dtype=torch.float32),
    "out=": lambda: torch.cat([ones(2, dtype=torch.float32)], out=ones(2, dtype=FP8)),
    "double": lambda: ones(2).double(),
    "to channels_last": lambda: ones(2, 2, 2, 2).to(memory_format=torch.channels_last),
    "contiguous": lambda: ones(2, 2, 2, 2).contiguous(memory_format=torch.channels_last),
    "reshaped": lambda: layer(npu_format_cast(ones(32, 64), 29).view(64, 32), ones(32)),
    "FRACTAL_Z weight": lambda: layer(npu_format_cast(ones(64, 32), 4), ones(32)),
    "NZ activations": lambda: torch_npu.npu_quant_matmul(
        npu_format_cast(ones(4, 64), 29), ones(64, 32), ones(32).float(), output_dtype=torch.int32
    ),
    "column slice": lambda: layer(npu_format_cast(ones(64, 128), 29)[:, :64], ones(64)),
    "row slice": lambda: layer(npu_format_cast(ones(128, 64), 29)[:64], ones(64)),
    "customize_dtype": lambda: npu_format_cast(ones(64, 32), 29, customize_dtype=9999),
    "input_dtype": lambda: npu_format_cast(ones(64, 32), 29, input_dtype=torch.float32),
    "NZ input": lambda: torch_npu.npu_dynamic_quant(npu_format_cast(ones(4, 32).half(), 29)),
}


@pytest.mark.parametrize("name", REFUSED)
def test_strict_mode_refuses_what_otherwise_works(name):
    with pytest.raises(RuntimeError, match="161002"):
        REFUSED[name]()
    aclnn.set_strict(False)
    assert REFUSED[name]() is not None


def test_the_host_converts_what_the_chip_cannot():
    assert torch.ones(2).to("npu", FP8).to("cpu", torch.float32).tolist() == [1, 1]


def test_the_950_refuses_to_block_an_int64_weight():
    aclnn.set_soc("Ascend950")
    with pytest.raises(RuntimeError, match="INT64"):
        npu_format_cast(ones(4, 4, dtype=torch.int64), 29)


def test_each_call_with_an_nz_weight_is_checked():
    weight = npu_format_cast(ones(64, 32), 29, torch.int8)
    assert layer(weight, ones(1, 32)).unique().tolist() == [64]
    with pytest.raises(RuntimeError, match="WeightNz"):
        layer(weight, ones(2, 32))


def test_a_whole_nz_weight_may_be_copied_and_transposed():
    weight = deepcopy(npu_format_cast(ones(32, 64), 29))
    assert layer(weight.T, ones(32)).unique().tolist() == [64]


def test_a_blocked_format_returns_to_its_base():
    blocked = npu_format_cast(ones(2, 2, 4, 4, dtype=torch.float16), torch_npu.Format.NC1HWC0)
    assert get_npu_format(npu_format_cast(blocked, 2)) == torch_npu.Format.NCHW


def test_a_program_may_forbid_blocked_formats():
    torch.npu.config.allow_internal_format = False
    with pytest.warns(UserWarning, match="allow_internal_format is False"):
        assert get_npu_format(npu_format_cast(ones(64, 32), 29)) == 2


@pytest.mark.parametrize(
    "compute",
    [
        lambda x: x & 15,
        lambda x: x.__ixor__(8),
        lambda x: 7 % (x + 1),
        lambda x: x % 1.5,
        lambda x: torch.fmod(x.to(x.device, torch.float64), 0.1),
        lambda x: torch.xlogy(2, x.half()),
        lambda x: torch.bitwise_left_shift(x.to(torch.uint8), 4),
    ],
)
def test_numbers_as_operands(compute):
    x = torch.arange(40, dtype=torch.int32)
    torch.testing.assert_close(compute(x.npu()).cpu(), compute(x.clone()), rtol=0, atol=0)
