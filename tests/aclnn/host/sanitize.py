"""`make sanitize`: runs the C test programs against builds of the library with sanitizers."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from aclnn.host.prefix import write_prefix
from kernels_c.library import build_library
from tests.aclnn.host.toolchain import Toolchain
from tests.support import ROOT

HERE = Path(__file__).parent
VARIABLE = "ACLNN_TEST_SANITIZER"
# ThreadSanitizer only pays where threads meet.
SELECTIONS = {
    "address,undefined": "",
    "thread": "threads or runtime or layer or early or event or pinned or shared or context",
}


def flags_for(sanitizer):
    return f"-fsanitize={sanitizer}", "-fno-sanitize-recover=all", "-g1", "-O1"


def folder_for(sanitizer):
    return ROOT / "build/sanitize" / sanitizer.partition(",")[0]


def sanitized_toolchain(sanitizer, folder):
    variables = {
        "ACLNN_ISA": "portable",
        "ASAN_OPTIONS": "allocator_may_return_null=1",
        "LSAN_OPTIONS": f"suppressions={HERE / 'leaks.txt'}:print_suppressions=0",
        "TSAN_OPTIONS": "halt_on_error=1:atexit_sleep_ms=0:allocator_may_return_null=1",
    }
    # Older sanitizers cannot start under the wider address randomisation of newer kernels.
    launcher = (shutil.which("setarch") or "setarch", platform.machine(), "--addr-no-randomize")
    if not shutil.which("setarch") or subprocess.call([*launcher, "true"]):
        launcher = ()
    prefix = folder_for(sanitizer) / "prefix"
    return Toolchain(prefix, folder, flags_for(sanitizer), launcher, variables)


def main():
    for sanitizer, selection in SELECTIONS.items():
        folder = folder_for(sanitizer)
        library = folder / "libaclnn.so"
        build_library(library, folder / "objects", flags_for(sanitizer), only_isa="portable")
        write_prefix(folder / "prefix", library)
        tests = [HERE / "test_programs.py", HERE / "test_mistakes.py"]
        command = [sys.executable, "-m", "pytest", "-q", "-n", "auto", "-k", selection, *tests]
        if subprocess.call(command, env={**os.environ, VARIABLE: sanitizer}):
            sys.exit(f"the tests failed under -fsanitize={sanitizer}")


if __name__ == "__main__":
    main()
