from collections.abc import Callable
from typing import Any

def set_hooks(
    ndarray: type,
    torch_types: set[type],
    dtype_numbers: dict[Any, int],
    describe: Callable[[str, int, int, Any], object],
    places: dict[str, tuple[int, int]],
    plan: Callable[[bytes], int],
    error: Callable[[int], Exception],
    /,
) -> None: ...
def plan(api: str, arguments: tuple[object, ...], /) -> int: ...
def message(api: str, arguments: tuple[object, ...], /) -> bytes: ...
def run(
    plan: int,
    api: str,
    arguments: tuple[object, ...],
    workspace: tuple[int, int, bool],
    size: int,
    stream: int,
    /,
) -> object: ...
def call(api: str, arguments: tuple[object, ...], stream: int = 0, /) -> object: ...
def check_repeatable(plan: int, api: str, arguments: tuple[object, ...], /) -> None: ...
def capsule_address(capsule: object, /) -> tuple[str, int]: ...
def dense_memory(array: object, /) -> tuple[int, int, bool, object] | None: ...
