"""The cffi module `kernels_c._runtime`, declared straight from the C headers."""

import re
from pathlib import Path

from cffi import FFI

ROOT = Path(__file__).resolve().parent
HEADERS = [
    ROOT / "include/aclnn_kernel.h",
    *(ROOT / f"runtime/{name}.h" for name in ("base", "plan", "stream", "run")),
    ROOT / "python/dlpack.h",
    *sorted(ROOT.glob("kernels/params/*.h")),
]

ffibuilder = FFI()
for header in HEADERS:
    ffibuilder.cdef(re.sub(r"(?m)^#.*$", "", header.read_text()))
ffibuilder.set_source(
    "kernels_c._runtime",
    "".join(f'#include "{header.relative_to(ROOT)}"\n' for header in HEADERS),
    depends=[str(header.relative_to(ROOT.parent)) for header in HEADERS],
)
