"""Compiles kernels that live outside the package."""

import json
import re
import tempfile
from collections.abc import Sequence
from hashlib import sha256
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from kernels_c import INCLUDE_DIR

# Strings, comments and directives.
_NOT_CODE = re.compile(r'"(?:\\.|[^"\\\n])*"|/\*.*?\*/|//[^\n]*|#(?:\\\n|[^\n/])*', re.DOTALL)
_KERNEL = re.compile(
    r"\b(?:const\s+char|char\s+const)\s*\*\s*(\w+)\s*"
    r"\(\s*(?:const\s+)?(?:struct\s+)?aclnn_launch\b[^,)]*\)"
)


def compile_kernels(source: Path, declarations: str = "", flags: Sequence[str] = ()) -> ModuleType:
    """Builds a C file with cffi, for `Kernel.from_cffi` and `kernel_params`. Needs setuptools.

    The module has every `const char *name(const aclnn_launch *...)` that the file defines.
    `declarations` repeats its parameter structs; the compiler checks them against the real ones.
    """
    from cffi import FFI

    if not find_spec("setuptools"):
        raise ModuleNotFoundError("compile_kernels needs setuptools: pip install setuptools")
    text = source.read_text(encoding="utf-8-sig")
    names = dict.fromkeys(_KERNEL.findall(_NOT_CODE.sub(" ", text)))
    kernels = [f"const char *{name}(const aclnn_launch *);" for name in names]
    # Python never reloads an extension module, so a changed source needs another name.
    name = "aclnn_kernels_" + sha256(repr((text, declarations, flags)).encode()).hexdigest()[:16]
    builder = FFI()
    builder.cdef("\n".join(["typedef ... aclnn_launch;", declarations, *kernels]))
    builder.set_source(
        name,
        # cffi pastes the text into a file of its own, which errors would otherwise name.
        f'#line 1 {json.dumps(str(source), ensure_ascii=False)}\n{text}\n#line 1 "declarations"\n',
        include_dirs=[str(INCLUDE_DIR), str(source.resolve().parent)],
        extra_compile_args=["-O2", "-ffp-contract=off", *flags],
    )
    with tempfile.TemporaryDirectory() as folder:
        spec = spec_from_file_location(name, builder.compile(folder))
        assert spec is not None
        return module_from_spec(spec)
