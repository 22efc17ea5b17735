"""Lays a module's operators out as a CANN vendor package."""

import shutil
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from aclnn.host.authors import ModuleError, import_operators
from aclnn.host.headers import package_header
from aclnn.host.packages import origin_of
from aclnn.ops.catalog import builtin_specs
from aclnn.packaging.checks import PackageError, check_specs
from aclnn.packaging.library import build_library
from executor import Spec
from executor.spec import SPECS

_NOTICE = "/* Written by `aclnn package`; do not edit. */\n"


def package_module(module: str, folder: Path) -> list[Path]:
    """Packages the specs that importing `module` defines. Gives the files that it wrote."""
    ours, before = set(builtin_specs()), set(SPECS.values())
    try:
        loaded = import_operators(module)
    except ModuleError as error:
        raise PackageError(error) from None
    if not (file := getattr(loaded, "__file__", None)):
        raise PackageError(f"{module} is no file, and no folder with an __init__.py")
    theirs = [
        spec
        for spec in SPECS.values()
        if spec not in ours and (spec not in before or spec.__module__ == loaded.__name__)
    ]
    if not (specs := [spec for spec in theirs if spec.header is not None]):
        raise PackageError(
            f'{module} defines no spec that names a header; add one, as header = "my_op.h"'
        )
    check_specs(specs)
    try:
        return _write(specs, loaded.__name__, Path(file).absolute(), folder / "op_api")
    except OSError as error:
        raise PackageError(f"cannot write {folder}: {error}") from None


def _write(specs: Sequence[type[Spec]], module: str, file: Path, root: Path) -> list[Path]:
    declared = defaultdict(list)
    for spec in specs:
        declared[str(spec.header)].append(spec)
    with tempfile.TemporaryDirectory() as temporary:
        staged = Path(temporary)
        (staged / "include").mkdir()
        (staged / "lib").mkdir()
        for name, members in declared.items():
            (staged / "include" / name).write_text(_NOTICE + package_header(name, members), "utf-8")
        origins = {spec: origin_of(spec, module, file) for spec in specs}
        build_library(staged / "lib/libcust_opapi.so", origins, staged / "include")
        made = {root / each.relative_to(staged): each for each in sorted(staged.glob("*/*"))}
        for target in made:
            target.parent.mkdir(parents=True, exist_ok=True)
        for target, source in made.items():
            # A running host may have the old library mapped, so it is replaced, not overwritten.
            Path(shutil.copy(source, target.with_name(f".{target.name}"))).replace(target)
    for header in root.glob("include/*.h"):
        if header not in made and header.read_bytes().startswith(_NOTICE.encode()):
            header.unlink()
    return list(made)
