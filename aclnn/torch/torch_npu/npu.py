"""`torch.npu`. There is one device, and all work has ended by the time that its call returns."""

from __future__ import annotations

import os
import threading
import time
from contextlib import nullcontext
from itertools import count
from typing import Any, NamedTuple

import torch

from aclnn.api.settings import get_soc
from aclnn.torch.device import require_index
from aclnn.torch.formats import config as config

_PRIVATE_USE_1 = torch.autograd.DeviceType.PrivateUse1.value


def _require_device(device: Any) -> None:
    if isinstance(device, str | torch.device):
        device = torch.device(device)
        if device.type != "npu":
            raise ValueError(f"Expected a npu device, but got: {device}")
        device = device.index
    if device is not None and device >= 0:
        require_index(device)


def is_available() -> bool:
    return True


def is_initialized() -> bool:
    return True


def init() -> None:
    """The device is always ready."""


def device_count() -> int:
    return 1


def current_device() -> int:
    return 0


def set_device(device: Any) -> None:
    _require_device(device)


def device(device: Any) -> nullcontext[None]:
    _require_device(device)
    return nullcontext()


def synchronize(device: Any = None) -> None:
    _require_device(device)


def get_device_name(device: Any = None) -> str:
    _require_device(device)
    return get_soc()


class DeviceProperties(NamedTuple):
    name: str
    total_memory: int


def get_device_properties(device: Any = None) -> DeviceProperties:
    return DeviceProperties(get_device_name(device), mem_get_info()[1])


def mem_get_info(device: Any = None) -> tuple[int, int]:
    """The host's free and total bytes."""
    _require_device(device)
    page = os.sysconf("SC_PAGE_SIZE")
    return os.sysconf("SC_AVPHYS_PAGES") * page, os.sysconf("SC_PHYS_PAGES") * page


def empty_cache() -> None:
    """No memory is cached."""


def set_compile_mode(jit_compile: bool = False) -> None:
    """No kernel is compiled at run time, in either mode."""


def is_current_stream_capturing() -> bool:
    return False


def is_bf16_supported() -> bool:
    return not get_soc().startswith("Ascend310P")


def get_amp_supported_dtype() -> list[torch.dtype]:
    return [torch.float16, torch.bfloat16]


def manual_seed(seed: int) -> None:
    """The device draws from the CPU's generator."""
    torch.default_generator.manual_seed(seed)


manual_seed_all = manual_seed


def get_rng_state(device: Any = None) -> torch.Tensor:
    return torch.get_rng_state()


def set_rng_state(new_state: torch.Tensor, device: Any = None) -> None:
    torch.set_rng_state(new_state)


def _is_in_bad_fork() -> bool:
    """torch.manual_seed asks."""
    return False


class Event:
    def __init__(
        self, enable_timing: bool = False, blocking: bool = False, interprocess: bool = False
    ) -> None:
        self.enable_timing = enable_timing
        self._seconds: float | None = None

    def __repr__(self) -> str:
        return f"<torch.npu.Event {'not recorded' if self._seconds is None else 'reached'}>"

    def record(self, stream: Stream | None = None) -> None:
        self._seconds = time.perf_counter()

    def wait(self, stream: Stream | None = None) -> None:
        """A recorded event has been reached."""

    def synchronize(self) -> None:
        """A recorded event has been reached."""

    def query(self) -> bool:
        return True

    def elapsed_time(self, end_event: Event) -> float:
        """In milliseconds."""
        if not (self.enable_timing and end_event.enable_timing):
            raise RuntimeError("Both events must be created with enable_timing=True")
        if self._seconds is None or end_event._seconds is None:
            raise RuntimeError("Both events must be recorded before calculating elapsed time")
        return (end_event._seconds - self._seconds) * 1e3


_stream_ids = count()


class Stream(torch.Stream):  # type: ignore[misc]
    def __new__(cls, device: Any = None, priority: int = 0) -> Stream:
        _require_device(device)
        stream: Stream = super().__new__(cls, next(_stream_ids), 0, _PRIVATE_USE_1)
        return stream

    def __enter__(self) -> Stream:
        _thread.outer.append(_thread.stream)
        _thread.stream = self
        return self

    def __exit__(self, *exception: object) -> None:
        _thread.stream = _thread.outer.pop()

    def record_event(self, event: Event | None = None) -> Event:
        event = event or Event()
        event.record(self)
        return event

    def wait_event(self, event: Event) -> None:
        event.wait(self)

    def wait_stream(self, stream: Stream) -> None:
        self.wait_event(stream.record_event())

    def synchronize(self) -> None:
        """A stream is always idle."""

    def query(self) -> bool:
        return True


_default_stream = Stream()


class _ThreadState(threading.local):
    def __init__(self) -> None:
        self.stream = _default_stream
        self.outer: list[Stream] = []


_thread = _ThreadState()


def default_stream(device: Any = None) -> Stream:
    _require_device(device)
    return _default_stream


def current_stream(device: Any = None) -> Stream:
    _require_device(device)
    return _thread.stream


def set_stream(stream: Stream | None) -> None:
    _thread.stream = stream or current_stream()


def stream(stream: Stream | None) -> Stream | nullcontext[None]:
    return nullcontext() if stream is None else stream


def __getattr__(name: str) -> Any:
    raise AttributeError(f"aclnn's stand-in for torch_npu does not implement torch.npu.{name}")
