"""Which files are generated, and how they are laid out."""

import subprocess
import sys
import sysconfig
from collections.abc import Container
from pathlib import Path

from aclnn.codegen import api_table, c_api, python_api
from aclnn.ops.catalog import builtin_specs, family_of

ROOT = Path(__file__).resolve().parents[2]
ENTRY_POINTS, PAGES = "kernels_c/opapi", "docs/apis"
NOTICE = "Generated from the specs by `make generate`; do not edit."


def generated_files() -> dict[Path, str]:
    specs = builtin_specs()
    families = {
        family: [spec for spec in specs if family_of(spec) == family]
        for family in sorted(set(map(family_of, specs)))
    }
    files = {
        "aclnn/ops/index.py": python_api.index(specs),
        "aclnn/_operators.pyi": python_api.stubs(specs),
        "docs/apis.md": api_table.overview(families),
    }
    for family, members in families.items():
        files[f"{ENTRY_POINTS}/{family}.c"] = c_api.entry_points(members)
        files[f"{PAGES}/{family}.md"] = api_table.family_page(family, members)
    return {ROOT / name: _finished(name, text) for name, text in files.items()}


def orphans(current: Container[Path], root: Path = ROOT) -> list[Path]:
    """The generated files whose family is gone."""
    paths = (path for folder in (ENTRY_POINTS, PAGES) for path in (root / folder).iterdir())
    return sorted(path for path in paths if path not in current and NOTICE in path.read_text())


def _finished(name: str, text: str) -> str:
    if name.endswith(".md"):
        return f"<!-- {NOTICE} -->\n\n{text}"
    if name.endswith(".c"):
        text = f"/* {NOTICE} */\n{text}"
        formatter = [str(Path(sysconfig.get_path("scripts"), "clang-format")), "--assume-filename"]
    else:
        text = f"# {NOTICE}\n{text}"
        formatter = [sys.executable, "-m", "ruff", "format", "--stdin-filename"]
    return subprocess.check_output([*formatter, name], input=text, text=True, cwd=ROOT)
