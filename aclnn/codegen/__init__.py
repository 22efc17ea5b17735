"""Writes the files that follow from the specs. `make generate` runs it; a test finds stale ones."""

from collections.abc import Container
from pathlib import Path

from aclnn.codegen import api_table, c_api, python_api
from executor.spec import SPECS, Spec

ROOT = Path(__file__).resolve().parents[2]


def builtin_specs() -> list[type[Spec]]:
    """The APIs that ship with the package and that C can call, by name."""
    ours = (spec for spec in SPECS.values() if spec.__module__.startswith("aclnn.ops."))
    return sorted((spec for spec in ours if spec.header), key=lambda spec: spec.api)


def generated_files() -> dict[Path, str]:
    specs = builtin_specs()
    return {
        ROOT / "aclnn/api/two_phase.py": python_api.render(specs),
        ROOT / "docs/apis.md": api_table.render(specs),
        **c_api.render(specs, ROOT),
    }


def orphans(current: Container[Path], root: Path = ROOT) -> list[Path]:
    """The generated files whose spec is gone."""
    return sorted(
        path
        for folder in (c_api.HEADERS, c_api.SOURCES)
        for path in (root / folder).rglob("*.[ch]")
        if path not in current and path.read_text().startswith(c_api.NOTICE)
    )
