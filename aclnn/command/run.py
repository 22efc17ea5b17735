"""`aclnn run`: Python, with `import asc` and `import torch_npu` working with no NPU."""

import builtins
import ctypes
import importlib
import importlib.abc
import importlib.util
import os
import pkgutil
import runpy
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from aclnn.command import torch_npu
from aclnn.host import asc_alias
from aclnn.host.prefix import ensure_prefix

USAGE = """\
usage: aclnn run [--torch-npu real|stand-in] SCRIPT [ARGUMENT ...]
       aclnn run [--torch-npu real|stand-in] -m MODULE [ARGUMENT ...]

Runs Python with `import asc` meaning aclnn's own, and `import torch_npu` working with no NPU.

--torch-npu  real is Huawei's wheel, and stand-in is aclnn's imitation of a part of it. The default
             is the wheel, if it is installed and TORCH_DEVICE_BACKEND_AUTOLOAD is not 0."""

# Child processes, such as pytest's workers, find our packages by way of these folders.
_ASC_SHIM = Path(__file__).parent / "shims"
_TORCH_NPU_SHIM = _ASC_SHIM / "stand_in"

_PR_SET_TIMERSLACK = 29


class _StandIn(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Answers for torch_npu, and loads ours only when a program asks for it."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        found = name == "torch_npu" and importlib.util.find_spec("torch") is not None
        return ModuleSpec(name, self) if found else None

    def exec_module(self, module: ModuleType) -> None:
        become(module.__name__)


def become(name: str) -> None:
    """Swaps the torch_npu that is being imported for the stand-in. Importers get the latter."""
    del sys.modules[name]
    if importlib.util.find_spec("torch") is None:
        raise ModuleNotFoundError("torch_npu needs torch: pip install torch", name=name)
    importlib.import_module("aclnn.torch").stand_in()


def run_program(arguments: Sequence[str]) -> int:
    """The program's own `sys.exit` passes through."""
    asked, arguments = _split_option(list(arguments))
    if arguments[:1] in (["-h"], ["--help"]):
        print(USAGE)
        return 0
    is_module = arguments[:1] == ["-m"]
    program = arguments[is_module:]
    is_known = asked in (None, torch_npu.REAL, torch_npu.STAND_IN)
    if not is_known or not program or program[0].startswith("-"):
        print(USAGE, file=sys.stderr)
        return 2
    if not is_module and not os.path.exists(program[0]):
        print(f"aclnn run: there is no file {program[0]}", file=sys.stderr)
        return 2
    try:
        if torch_npu.choose(asked) == torch_npu.REAL:
            _become_python_for_the_wheel(arguments)
    except (torch_npu.WheelError, OSError) as error:
        print(f"aclnn run: {error}", file=sys.stderr)
        return 2
    return _run_here(program, is_module)


def _split_option(arguments: list[str]) -> tuple[str | None, list[str]]:
    name, equals, value = (arguments or [""])[0].partition("=")
    if name != "--torch-npu":
        return None, arguments
    return (value, arguments[1:]) if equals else ("".join(arguments[1:2]), arguments[2:])


def _become_python_for_the_wheel(arguments: Sequence[str]) -> NoReturn:
    """A new interpreter, since the loader reads LD_LIBRARY_PATH only when a process starts."""
    _share_with_children(_ASC_SHIM)
    os.environ[torch_npu.AUTOLOAD] = "1"
    # A thread of the wheel's polls between tiny sleeps, which takes a quarter of a core until the
    # kernel may stretch them. Threads inherit the setting.
    ctypes.CDLL(None).prctl(_PR_SET_TIMERSLACK, ctypes.c_ulong(1_000_000))
    script = '. "$0/set_env.sh" && exec "$@"'
    os.execl("/bin/sh", "sh", "-c", script, ensure_prefix(), sys.executable, *arguments)


def _share_with_children(*shims: Path) -> None:
    inherited = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    others = [each for each in inherited if each and Path(each) not in (_ASC_SHIM, _TORCH_NPU_SHIM)]
    os.environ["PYTHONPATH"] = os.pathsep.join([*map(str, shims), *others])


def _run_here(program: list[str], is_module: bool) -> int:
    _prepare(program, os.getcwd() if is_module else os.path.dirname(os.path.realpath(program[0])))
    try:
        if is_module:
            runpy.run_module(program[0], run_name="__main__", alter_sys=True)
        elif pkgutil.get_importer(program[0]) is not None:  # A folder or a zip file.
            runpy.run_path(program[0], run_name="__main__")
        else:
            _run_script(os.path.abspath(program[0]))
    except (Exception, KeyboardInterrupt) as error:
        _print_from_program(error)
        return 130 if isinstance(error, KeyboardInterrupt) else 1
    return 0


def _prepare(argv: list[str], directory: str) -> None:
    sys.argv[:] = argv
    if not getattr(sys.flags, "safe_path", False):
        sys.path[0] = directory
    asc_alias.install()
    sys.meta_path.insert(0, _StandIn())
    sys.path[1:1] = str(_ASC_SHIM), str(_TORCH_NPU_SHIM)
    _share_with_children(_ASC_SHIM, _TORCH_NPU_SHIM)
    os.environ[torch_npu.AUTOLOAD] = "0"


def _run_script(path: str) -> None:
    """Unlike runpy, keeps `sys.argv[0]` as typed, and `__main__` for threads and exit handlers."""
    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(module).update(__file__=path, __builtins__=builtins)
    exec(compile(Path(path).read_bytes(), path, "exec", dont_inherit=True), vars(module))


def _print_from_program(error: BaseException) -> None:
    """Prints the traceback as Python would, without the frames that started the program."""
    traceback = error.__traceback__
    while traceback and traceback.tb_frame.f_globals.get("__name__") in (__name__, "runpy"):
        traceback = traceback.tb_next
    sys.excepthook(type(error), error.with_traceback(traceback), traceback)
