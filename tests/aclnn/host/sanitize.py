"""`make sanitize`: the C test programs and the fuzzer, on builds of the library with sanitizers."""

import os
import platform
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import aclnn
from aclnn.host.prefix import write_prefix
from kernels_c.library import build_library, default_compiler
from tests.aclnn.host.toolchain import Toolchain, execute
from tests.support import ROOT

HERE = Path(__file__).parent
VARIABLE = "ACLNN_TEST_SANITIZER"
MEMORY, THREAD = "address,undefined", "thread"
# ThreadSanitizer only pays where threads meet.
THREADED = (
    "thread or runtime or executors or layer or queued or early or event or pinned or shared"
    " or graph or found"
)
# All builds have the portable set. The others differ little, and least in how they use threads.
ISAS = {MEMORY: ["portable", aclnn.available_isas()[-1]], THREAD: ["portable"]}
# Each is a module, with the calls that it makes for an API, and a seed.
FUZZERS = ["tests.fuzz python 50 1", "tests.fuzz c 50 2", "tests.fuzz.indices 30"]

# LeakSanitizer in gcc 12 misreads the thread-local storage of libraries that Python loads, and
# crashes at exit.
ASAN_OPTIONS = "allocator_may_return_null=1:intercept_tls_get_addr=0"
OPTIONS = {
    "ASAN_OPTIONS": ASAN_OPTIONS,
    "LSAN_OPTIONS": f"suppressions='{HERE / 'leaks.txt'}':print_suppressions=0",
    "TSAN_OPTIONS": "halt_on_error=1:atexit_sleep_ms=0:allocator_may_return_null=1",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}


def flags_for(sanitizer):
    return f"-fsanitize={sanitizer}", "-fno-sanitize-recover=all", "-g1", "-O0"


def folder_for(sanitizer):
    return ROOT / "build/sanitize" / sanitizer.partition(",")[0]


def launcher():
    """Older sanitizers cannot start under the wider address randomisation of newer kernels."""
    command = (shutil.which("setarch") or "setarch", platform.machine(), "--addr-no-randomize")
    is_allowed = shutil.which("setarch") and not execute(*command, "true", check=False).returncode
    return command if is_allowed else ()


def sanitized_toolchain(sanitizer, folder):
    prefix = folder_for(sanitizer) / "prefix"
    variables = {**OPTIONS, "ACLNN_ISA": ISAS[sanitizer][-1]}
    return Toolchain(prefix, folder, flags_for(sanitizer), launcher(), variables)


def build(sanitizer):
    folder = folder_for(sanitizer)
    library = folder / "libaclnn.so"
    build_library(library, folder / "objects", flags_for(sanitizer), ISAS[sanitizer])
    write_prefix(folder / "prefix", library)
    return library


def run_programs(sanitizer, selection=""):
    tests = [HERE / "test_programs.py", HERE / "test_mistakes.py"]
    command = [sys.executable, "-m", "pytest", "-q", "-n", "auto", "-k", selection, *tests]
    if subprocess.call(command, env={**os.environ, VARIABLE: sanitizer}):
        sys.exit(f"the programs failed under -fsanitize={sanitizer}")


def fuzz(fuzzer, library):
    """Preloaded, `library` answers to the name that the Python modules link."""
    runtime = execute(*default_compiler(), "-print-file-name=libasan.so").stdout.strip()
    variables = {
        **os.environ,
        **OPTIONS,
        "ASAN_OPTIONS": f"{ASAN_OPTIONS}:detect_leaks=0:malloc_context_size=2",
        "PYTHONMALLOC": "malloc",
    }
    preload = "env", f"LD_PRELOAD={runtime}:{library.relative_to(ROOT)}"
    command = *launcher(), *preload, sys.executable, "-m", *fuzzer.split()
    done = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)
    print(done.stdout, end="", flush=True)
    if done.returncode:
        sys.exit(f"{done.stderr}{fuzzer} failed under -fsanitize={MEMORY}")
    if not done.stdout.endswith(f"\nran on {library.resolve()}\n"):
        sys.exit(f"{fuzzer} loaded another library than {library}")


def main():
    if not launcher():
        print(
            "setarch cannot turn address randomisation off here. If the sanitizers crash as they "
            "start, allow the personality system call, or set vm.mmap_rnd_bits to 28.",
            file=sys.stderr,
        )
    library = build(MEMORY)
    run_programs(MEMORY)
    with ThreadPoolExecutor() as workers:
        list(workers.map(lambda fuzzer: fuzz(fuzzer, library), FUZZERS))
    build(THREAD)
    run_programs(THREAD, THREADED)


if __name__ == "__main__":
    main()
