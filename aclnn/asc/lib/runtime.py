"""Devices and streams. There is one device, and every launch ends before it returns."""

from dataclasses import dataclass
from enum import Enum

import aclnn
from aclnn.asc.language.missing import RUNTIME, module_getattr

__getattr__ = module_getattr("asc.lib.runtime", RUNTIME)


class Platform(Enum):
    Ascend910B1 = "Ascend910B1"
    Ascend910B2 = "Ascend910B2"
    Ascend910B2C = "Ascend910B2C"
    Ascend910B3 = "Ascend910B3"
    Ascend910B4 = "Ascend910B4"
    Ascend910B4_1 = "Ascend910B4-1"
    Ascend910_9362 = "Ascend910_9362"
    Ascend910_9372 = "Ascend910_9372"
    Ascend910_9381 = "Ascend910_9381"
    Ascend910_9382 = "Ascend910_9382"
    Ascend910_9391 = "Ascend910_9391"
    Ascend910_9392 = "Ascend910_9392"


class Stream:
    def __repr__(self) -> str:
        return f"<asc stream{', the default' * (self is _default_stream)}>"


@dataclass
class _Settings:
    platform: Platform | None = None
    model: bool = True


_settings = _Settings()
_default_stream = Stream()


def set_soc_version(soc_version: Platform | str | None) -> None:
    _settings.platform = None if soc_version is None else Platform(soc_version)


def get_soc_version() -> Platform:
    """The chosen chip; else aclnn's, if pyasc compiles for that one; else the 910B1."""
    known = {platform.value: platform for platform in Platform}
    return _settings.platform or known.get(aclnn.get_soc(), Platform.Ascend910B1)


def current_platform() -> str:
    return get_soc_version().value


def use_model(custom_lib_prefix: object = None) -> None:
    _settings.model = True


def use_npu(custom_lib_prefix: object = None) -> None:
    _settings.model = False


def is_model() -> bool:
    return _settings.model


def is_available() -> bool:
    return True


def device_count() -> int:
    return 1


def current_device() -> int:
    return 0


def set_device(device_id: int) -> None:
    if device_id != 0:
        raise ValueError(f"there is no device {device_id}: the simulator has only device 0")


def current_stream(device_id: int | None = None) -> Stream:
    return _default_stream


def create_stream(priority: int = 0) -> Stream:
    return Stream()


def destroy_stream(stream_handle: object) -> None:
    """A stream holds nothing."""


def synchronize(stream_handle: object = None, timeout: int = 0) -> None:
    """Nothing is ever pending."""


def synchronize_device() -> None:
    """Nothing is ever pending."""
