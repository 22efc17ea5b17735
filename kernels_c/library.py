"""Compiles libaclnn.so. It needs only the standard library, so it also runs as a script:

python kernels_c/library.py OUTPUT_FOLDER [compiler flags, such as -fsanitize=thread]
"""

import os
import shlex
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
INCLUDE_DIRS = [ROOT, ROOT / "include"]

# Never -march=native or -ffast-math, and no contraction: every build must give the same bytes.
FLAGS = ["-std=c11", "-O2", "-Wall", "-Wextra", "-fPIC", "-pthread", "-D_GNU_SOURCE"]
FLAGS += ["-ffp-contract=off", "-fno-semantic-interposition"]
FLAGS += [f"-I{folder}" for folder in INCLUDE_DIRS]

# Python.h gives only types: the library finds Python's functions when it needs them.
HOST_INCLUDES = ["-idirafter", sysconfig.get_path("include")]

# nodelete: our threads and fork handlers must outlive a host's dlclose.
LINK_FLAGS = ["-shared", "-Wl,-soname,libaclnn.so", "-Wl,-z,nodelete", "-Wl,-Bsymbolic-functions"]
LINK_FLAGS += [f"-Wl,--version-script={ROOT / 'exports.map'}", "-pthread", "-ldl", "-lm"]

AVX2 = ["-mavx2", "-mfma", "-mf16c"]
INSTRUCTION_SETS: dict[str, dict[str, list[str]]] = {
    "x86_64": {
        "portable": [],
        "avx2": AVX2,
        "avx512": [*AVX2, "-mavx512f", "-mavx512bw", "-mavx512dq", "-mavx512vl"],
    },
    "aarch64": {"portable": [], "neon": []},
}

# These take longer to parse than most kernels take to compile, so they are precompiled.
INTRINSICS = {"avx2": "immintrin.h", "avx512": "immintrin.h", "neon": "arm_neon.h"}
# What ccache, if it is in use, needs to be told before it works with precompiled headers.
CCACHE = {"CCACHE_SLOPPINESS": "pch_defines,time_macros,include_file_mtime,include_file_ctime"}


def default_compiler() -> list[str]:
    return shlex.split(os.environ.get("CC", "cc"))


def instruction_sets(compiler: Sequence[str]) -> dict[str, list[str]]:
    target = subprocess.check_output([*compiler, "-dumpmachine"], text=True).strip()
    machine = target.split("-")[0]
    if machine not in INSTRUCTION_SETS or "linux" not in target:
        raise SystemExit(f"aclnn builds for Linux on x86-64 and AArch64, not for {target}")
    return INSTRUCTION_SETS[machine]


def is_current(target: Path, command: list[str]) -> bool:
    """Whether `command` made `target`, and none of the files that it read has changed since."""
    try:
        made = target.stat().st_mtime
        rule = target.with_suffix(".d").read_text().replace("\\\n", " ").partition(": ")[2]
        return target.with_suffix(".command").read_text() == shlex.join(command) and all(
            Path(source).stat().st_mtime <= made for source in shlex.split(rule)
        )
    except (OSError, ValueError):
        return False


def compile_object(target: Path, command: list[str]) -> Path:
    if not is_current(target, command):
        arguments = [*command, "-MMD", "-c", "-o", str(target)]
        if subprocess.run(arguments, env={**CCACHE, **os.environ}).returncode:
            # A traceback would push the compiler's own message off the screen.
            raise SystemExit(f"this command failed: {shlex.join(command)}")
        target.with_suffix(".command").write_text(shlex.join(command))
    return target


def compile_all(units: dict[Path, list[str]]) -> list[Path]:
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as workers:
        return list(workers.map(compile_object, units, units.values()))


def compile_objects(
    folder: Path, command: Sequence[str], parts: Sequence[str], only_isas: Sequence[str] = ()
) -> list[Path]:
    """Compiles the kernels once for each instruction set, and the folders `parts` once."""
    folder.mkdir(parents=True, exist_ok=True)
    headers, units = {}, {}
    for isa, flags in instruction_sets(command).items():
        if only_isas and isa not in only_isas:
            continue
        for_isa = [*command, f"-DACLNN_ISA_{isa}", *flags]
        if isa in INTRINSICS:
            header = folder / f"{isa}-intrinsics.h"
            if not header.exists():
                header.write_text(f"#include <{INTRINSICS[isa]}>\n")
            headers[header.with_suffix(".h.gch")] = [*for_isa, "-x", "c-header", str(header)]
            for_isa += ["-include", str(header)]
        for source in sorted(ROOT.glob("kernels/*/*.c")):
            units[folder / f"{isa}-{source.parent.name}-{source.stem}.o"] = [*for_isa, str(source)]
    for part in parts:
        for source in sorted(ROOT.glob(f"{part}/*.c")):
            units[folder / f"{part}-{source.stem}.o"] = [*command, *HOST_INCLUDES, str(source)]
    compile_all(headers)
    return compile_all(units)


def build_library(
    library: Path,
    objects_folder: Path,
    extra_flags: Sequence[str] = (),
    only_isas: Sequence[str] = (),
) -> None:
    compiler = default_compiler()
    objects = compile_objects(
        objects_folder, [*compiler, *FLAGS, *extra_flags], ["runtime", "host", "opapi"], only_isas
    )
    library.parent.mkdir(parents=True, exist_ok=True)
    link = [*compiler, *extra_flags, *map(str, objects), *LINK_FLAGS, "-o", str(library)]
    subprocess.run(link, check=True)


if __name__ == "__main__":
    output = Path(sys.argv[1]).resolve()
    build_library(output / "libaclnn.so", output / "objects", sys.argv[2:])
