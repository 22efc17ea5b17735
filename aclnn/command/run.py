"""`aclnn run`: Python, with `import asc` and `import torch_npu` meaning ours."""

import builtins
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

USAGE = """\
usage: aclnn run SCRIPT [ARGUMENT ...]
       aclnn run -m MODULE [ARGUMENT ...]

Runs Python with `import asc` and `import torch_npu` meaning aclnn's own."""


class _StandIns(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Answers for the two packages, and loads each only when a program asks for it."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] == "asc":
            ours = f"aclnn.{name}"
            found = ours in sys.modules or importlib.util.find_spec(ours) is not None
        else:
            found = name == "torch_npu" and importlib.util.find_spec("torch") is not None
        return ModuleSpec(name, self) if found else None

    def exec_module(self, module: ModuleType) -> None:
        become(module.__name__)


def become(name: str) -> None:
    """Swaps the module that is being imported as `name` for ours. Importers get the latter."""
    if not any(isinstance(finder, _StandIns) for finder in sys.meta_path):
        sys.meta_path.insert(0, _StandIns())
    del sys.modules[name]
    if name == "torch_npu":
        if importlib.util.find_spec("torch") is None:
            raise ModuleNotFoundError("torch_npu needs torch: pip install torch", name=name)
        importlib.import_module("aclnn.torch").stand_in()
    else:
        sys.modules[name] = importlib.import_module(f"aclnn.{name}")


def run_program(arguments: Sequence[str]) -> int:
    """Runs the program in this process. Its own `sys.exit` passes through."""
    arguments = list(arguments)
    if arguments[:1] in (["-h"], ["--help"]):
        print(USAGE)
        return 0
    is_module = arguments[:1] == ["-m"]
    program = arguments[is_module:]
    if not program or program[0].startswith("-"):
        print(USAGE, file=sys.stderr)
        return 2
    if not is_module and not os.path.exists(program[0]):
        print(f"aclnn run: there is no file {program[0]}", file=sys.stderr)
        return 2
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
    sys.meta_path.insert(0, _StandIns())
    # Child processes, such as pytest's workers, find the same two names by way of this folder.
    shims = str(Path(__file__).parent / "shims")
    sys.path.insert(1, shims)
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [shims, os.environ.get("PYTHONPATH")]))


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
