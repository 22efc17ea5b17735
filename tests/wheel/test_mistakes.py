"""What a program is told when it errs, or asks for what aclnn lacks."""

import time

import pytest
import torch
import torch_npu

from tests.wheel.support import IS_950


def test_a_missing_operator_is_named_and_spoils_nothing(capfd):
    x = torch.eye(3).npu()
    with pytest.raises(RuntimeError) as caught:
        torch.linalg.qr(x)
    assert "aclnnLinalgQr" in (str(caught.value) if IS_950 else capfd.readouterr().err)
    assert (x + 1).sum().item() == 12


def test_a_refusal_reaches_python_whole():
    x = torch.ones(2, 8).npu()
    with pytest.raises(RuntimeError) as caught:
        torch_npu.npu_dynamic_quant(x)
    assert "error code is 161002" in str(caught.value)
    assert "161002: x is FLOAT; expected FLOAT16 or BF16" in str(caught.value)
    assert x.sum().item() == 16


@pytest.mark.parametrize("wait", ["device", "stream", "event"])
def test_a_non_blocking_copy_is_withheld_until_the_host_waits(wait):
    x = torch.randn(1000)
    on_host = x.npu().to("cpu", non_blocking=True)
    event = torch.npu.current_stream().record_event()
    time.sleep(0.1)
    assert not (on_host == x).any()
    {"device": torch.npu, "stream": torch.npu.current_stream(), "event": event}[wait].synchronize()
    assert torch.equal(on_host, x)


def test_a_round_trip_through_pinned_memory_needs_no_wait():
    x, staging = torch.randn(1000), torch.empty(1000, pin_memory=True)
    on_npu = x.npu()
    for _ in range(3):
        on_npu = staging.copy_(on_npu * 2, non_blocking=True).to("npu", non_blocking=True)
    assert torch.equal(on_npu.cpu(), x * 8)
