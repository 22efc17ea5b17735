"""The C side: kernels and the runtime that runs plans, in libaclnn.so."""

from pathlib import Path

from kernels_c import _fastcall as fastcall
from kernels_c._runtime import ffi, lib

__all__ = ["INCLUDE_DIR", "LIBRARY", "address_of", "fastcall", "ffi", "lib", "text_of"]

INCLUDE_DIR = Path(__file__).parent / "include"
LIBRARY = Path(__file__).parent / "libaclnn.so"


def address_of(pointer: object) -> int:
    return int(ffi.cast("uintptr_t", pointer))


def text_of(characters: object) -> str:
    return str(ffi.string(characters).decode(errors="replace"))
