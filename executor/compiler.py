"""Compiles kernels that live outside the package."""

import re
import tempfile
from collections.abc import Sequence
from hashlib import sha256
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from kernels_c import INCLUDE_DIR

_KERNEL_DEFINITION = re.compile(r"^const char \*\s*(\w+)\(const aclnn_launch\b", re.MULTILINE)


def compile_kernels(source: Path, declarations: str = "", flags: Sequence[str] = ()) -> ModuleType:
    """Builds a C file with cffi, for `Kernel.from_cffi` and `kernel_params`. Needs setuptools.

    The module has every `const char *name(const aclnn_launch *...)` that the file defines.
    `declarations` repeats its parameter structs; the compiler checks them against the real ones.
    """
    from cffi import FFI

    if not find_spec("setuptools"):
        raise ModuleNotFoundError("compile_kernels needs setuptools: pip install setuptools")
    text = source.read_text(encoding="utf-8-sig")
    kernels = [
        f"const char *{name}(const aclnn_launch *);" for name in _KERNEL_DEFINITION.findall(text)
    ]
    # Python never reloads an extension module, so a changed source needs another name.
    name = "aclnn_kernels_" + sha256(repr((text, declarations, flags)).encode()).hexdigest()[:16]
    builder = FFI()
    builder.cdef("\n".join(["typedef ... aclnn_launch;", declarations, *kernels]))
    builder.set_source(
        name,
        text,
        include_dirs=[str(INCLUDE_DIR), str(source.resolve().parent)],
        extra_compile_args=["-O2", "-ffp-contract=off", *flags],
    )
    with tempfile.TemporaryDirectory() as folder:
        spec = spec_from_file_location(name, builder.compile(folder))
        assert spec is not None
        return module_from_spec(spec)
