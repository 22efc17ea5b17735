"""The cffi module `kernels_c._runtime`, declared straight from the C headers."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

from cffi import FFI

ROOT = Path(__file__).resolve().parent


def _parameter_headers() -> list[Path]:
    """Each after those that it includes, since cffi follows no #include."""
    headers = sorted(ROOT.glob("kernels/*/params/*.h"))
    includes = {
        header: [
            beside if (beside := header.parent / name).exists() else ROOT / name
            for name in re.findall(r'#include "(.*)"', header.read_text())
        ]
        for header in headers
    }
    return [header for header in TopologicalSorter(includes).static_order() if header in headers]


HEADERS = [
    ROOT / "include/aclnn_kernel.h",
    *(ROOT / f"runtime/{name}.h" for name in ("base", "plan", "stream", "run", "python_kernel")),
    ROOT / "python/dlpack.h",
    *_parameter_headers(),
]

ffibuilder = FFI()
for header in HEADERS:
    ffibuilder.cdef(re.sub(r"(?m)^#.*$", "", header.read_text()))
ffibuilder.set_source(
    "kernels_c._runtime",
    "".join(f'#include "{header.relative_to(ROOT)}"\n' for header in HEADERS),
    depends=[str(header.relative_to(ROOT.parent)) for header in HEADERS],
    # It is only glue, and optimising it would take longer than compiling any kernel.
    extra_compile_args=["-O1", "-g0"],
)
