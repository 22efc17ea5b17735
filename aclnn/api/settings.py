"""The process-wide settings. Each starts from its ACLNN_* variable, read on first use."""

from typing import Any

from aclnn.api.failures import check
from executor import Chip
from kernels_c import lib, text_of


def _settings() -> Any:
    check(lib.aclnn_rt_check_settings(b"aclnn"))
    return lib.aclnn_rt_settings()


def _set(function: str, variable: str, value: object) -> None:
    text = str(value).replace("\0", r"\0").encode(errors="replace")
    check(lib.aclnn_rt_set(f"aclnn.{function}".encode(), variable.encode(), text))


def get_soc() -> str:
    """The selected chip's full name, such as Ascend910B3."""
    return text_of(_settings().soc.name)


def set_soc(name: str) -> None:
    """Selects the chip whose refusals and arithmetic later calls follow, by family or full name."""
    _set("set_soc", "ACLNN_SOC", name)


def current_chip() -> Chip:
    return Chip.of_family(text_of(_settings().soc.family))


def available_isas() -> list[str]:
    """The instruction sets that this CPU runs, the best last."""
    supported = filter(lib.aclnn_rt_isa_supported, range(lib.ISA_COUNT))
    return [text_of(lib.aclnn_rt_isa_name(isa)) for isa in supported]


def get_isa() -> str:
    """The instruction set that kernels run with."""
    return text_of(lib.aclnn_rt_isa_name(_settings().isa))


def set_isa(name: str) -> None:
    """Caps the instruction set: portable, avx2, avx512 or neon. Results do not depend on it."""
    _set("set_isa", "ACLNN_ISA", name)


def get_num_threads() -> int:
    """The most threads that one call uses."""
    return int(_settings().threads)


def set_num_threads(count: int) -> None:
    """Lets a call use up to `count` threads, 1 to 1024. Results do not depend on it."""
    _set("set_num_threads", "ACLNN_NUM_THREADS", count)


def fuses() -> bool:
    return bool(_settings().fuses)


def is_strict() -> bool:
    """Whether warnings about misuse are errors."""
    return bool(_settings().strict)


def set_strict(strict: bool) -> None:
    """Makes warnings about misuse errors, and has every plan with launches need a workspace."""
    _set("set_strict", "ACLNN_STRICT", int(strict) if isinstance(strict, bool) else strict)


def get_pytorch_random() -> int:
    """The mode of the random operators, as aclnnGetPytorchRandom gives it."""
    return int(_settings().pytorch_random)


def set_pytorch_random(mode: int) -> None:
    """With 1, Ascend950 draws random numbers as PyTorch's CUDA kernels do. The default is 0."""
    _set(
        "set_pytorch_random", "ACLNN_PYTORCH_RANDOM", int(mode) if isinstance(mode, bool) else mode
    )
