"""A folder shaped like a CANN installation, for builds to point at.

It is made on demand, because a wheel can hold no links and knows no paths. Every library name is a
link to the one libaclnn.so: copies would each be a runtime of their own.
"""

import hashlib
import os
import shlex
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

import aclnn
from aclnn.host.headers import operator_headers
from aclnn.ops.catalog import builtin_specs
from kernels_c import INCLUDE_DIR, LIBRARY

LIBRARY_NAMES = (
    "aclnn",
    "ascendcl",
    "acl_rt",
    "nnopbase",
    "opapi",
    "opapi_math",
    "opapi_nn",
    "acl_op_compiler",
    # torch_npu links these five too.
    "acl_tdt_channel",
    "atb",
    "ge_runner",
    "graph",
    "hccl",
)
_PLANNER_PACKAGES = ("aclnn", "cffi", "ml_dtypes", "numpy", "pydantic", "pydantic_core")

_SET_ENV = """\
# Source this file to build and run programs that expect CANN.
export ASCEND_HOME_PATH={root}
export ASCEND_CUSTOM_PATH="$ASCEND_HOME_PATH"
export ASCEND_TOOLKIT_HOME="$ASCEND_HOME_PATH"
export ASCEND_OPP_PATH="$ASCEND_HOME_PATH/opp"
export LD_LIBRARY_PATH="$ASCEND_HOME_PATH/lib64${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}"
export CMAKE_PREFIX_PATH="$ASCEND_HOME_PATH${{CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}}"
export PKG_CONFIG_PATH="$ASCEND_HOME_PATH/lib64/pkgconfig${{PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}}"
export PATH="$ASCEND_HOME_PATH/bin${{PATH:+:$PATH}}"

# torch_npu: an operator that aclnn lacks fails at its call, spoils no later result, and is named.
export ACL_OP_INIT_MODE=2
export ASCEND_GLOBAL_LOG_LEVEL="${{ASCEND_GLOBAL_LOG_LEVEL:-2}}"
# torch_npu: mode 2 would deadlock, and mode 1 computes the same.
if [ "${{TASK_QUEUE_ENABLE:-}}" = 2 ]; then export TASK_QUEUE_ENABLE=1; fi
"""

_NPU_SMI = """\
#!/bin/sh
# From /, so that no module of the current folder is imported.
cd / && exec {python} -m aclnn.host.smi "$@"
"""

_PKG_CONFIG = """\
prefix=${{pcfiledir}}/../..

Name: aclnn
Description: The Ascend operator runtime, for ordinary CPUs
Version: {version}
Cflags: {cflags}
Libs: {libs}
"""

_CMAKE_CONFIG = """\
get_filename_component(aclnn_PREFIX "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
if(NOT TARGET aclnn::aclnn)
  add_library(aclnn::aclnn SHARED IMPORTED)
  set_target_properties(aclnn::aclnn PROPERTIES
    IMPORTED_LOCATION "${aclnn_PREFIX}/lib64/libaclnn.so"
    IMPORTED_SONAME libaclnn.so
    INTERFACE_INCLUDE_DIRECTORIES
      "${aclnn_PREFIX}/include;${aclnn_PREFIX}/include/aclnn;${aclnn_PREFIX}/include/aclnnop")
endif()
"""

_CMAKE_VERSION = """\
set(PACKAGE_VERSION "{version}")
if(NOT PACKAGE_FIND_VERSION VERSION_GREATER PACKAGE_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_FIND_VERSION VERSION_EQUAL PACKAGE_VERSION)
  set(PACKAGE_VERSION_EXACT TRUE)
endif()
"""


def ensure_prefix() -> Path:
    """Brings the tree up to date: in the environment, or if that is read-only, among user data."""
    try:
        return write_prefix(Path(sys.prefix, "share", "aclnn"))
    except OSError:
        data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
        installation = hashlib.sha256(os.fsencode(f"{sys.prefix}\n{LIBRARY}")).hexdigest()[:12]
        return write_prefix(data / "aclnn" / installation)


def write_prefix(root: Path, library: Path = LIBRARY) -> Path:
    """Touches only what is out of date, and atomically, so builds may run it side by side."""
    _write_headers(root / "include")
    real, *others = (root / f"lib64/lib{name}.so" for name in LIBRARY_NAMES)
    _link(real, _as_seen_from(real.parent, library))
    for other in others:
        _link(other, Path(real.name))
    _link(root / "opp/lib64", Path("../lib64"))
    for required_by_torch_npu in "compiler", "runtime":
        _link(root / required_by_torch_npu / "lib64", Path("../lib64"))
    _write(root / "lib64/aclnn-python.txt", _describe_python())
    _write(root / "set_env.sh", _SET_ENV.format(root=shlex.quote(str(root))))
    _write(root / "bin/npu-smi", _NPU_SMI.format(python=shlex.quote(sys.executable)), program=True)
    _write(root / "lib64/pkgconfig/aclnn.pc", _describe_package())
    _write(root / "cmake/aclnnConfig.cmake", _CMAKE_CONFIG)
    _write(
        root / "cmake/aclnnConfigVersion.cmake", _CMAKE_VERSION.format(version=aclnn.__version__)
    )
    return root


def _write_headers(include: Path) -> None:
    if include.is_symlink():  # As an earlier release made it.
        include.unlink(missing_ok=True)
    for header in INCLUDE_DIR.rglob("*.h"):
        _write(include / header.relative_to(INCLUDE_DIR), header.read_text())
    for name, text in operator_headers(builtin_specs()).items():
        _write(include / "aclnnop" / name, text)


def compile_flags(root: Path) -> list[str]:
    return [f"-I{root / folder}" for folder in ("include", "include/aclnn", "include/aclnnop")]


def link_flags(root: Path) -> list[str]:
    return [f"-L{root / 'lib64'}", f"-Wl,-rpath,{root / 'lib64'}", "-laclnn"]


def find_libpython() -> Path | None:
    """This Python's shared library. A statically linked `python` often has one beside it."""
    folders = sysconfig.get_config_var("LIBDIR"), Path(sys.base_prefix, "lib")
    stem = f"libpython{sysconfig.get_config_var('LDVERSION')}.so"
    candidates = (Path(f, name) for f in folders if f for name in (f"{stem}.1.0", stem))
    return next((path for path in candidates if path.is_file()), None)


def _describe_package() -> str:
    root = Path("${prefix}")
    cflags, libs = " ".join(compile_flags(root)), " ".join(link_flags(root))
    return _PKG_CONFIG.format(version=aclnn.__version__, cflags=cflags, libs=libs)


def _describe_python() -> str:
    specs = (find_spec(name) for name in _PLANNER_PACKAGES)
    folders = {str(Path(spec.origin).parents[1]): None for spec in specs if spec and spec.origin}
    return (
        f"python={sys.executable}\nlibpython={find_libpython() or ''}\npath={':'.join(folders)}\n"
    )


def _as_seen_from(folder: Path, target: Path) -> Path:
    """Relative inside the environment, so that a moved one still loads and says what is wrong."""
    folder, target, environment = folder.resolve(), target.resolve(), Path(sys.prefix).resolve()
    inside = folder.is_relative_to(environment) and target.is_relative_to(environment)
    return Path(os.path.relpath(target, folder)) if inside else target


def _link(path: Path, target: Path) -> None:
    if not path.is_symlink() or path.readlink() != target:
        draft = _draft_of(path)
        draft.symlink_to(target)
        draft.replace(path)


def _write(path: Path, text: str, program: bool = False) -> None:
    content = os.fsencode(text)
    if not path.is_file() or path.read_bytes() != content:
        draft = _draft_of(path)
        draft.touch(0o777 if program else 0o666)
        draft.write_bytes(content)
        draft.replace(path)


def _draft_of(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".{path.name}.{os.urandom(6).hex()}")
