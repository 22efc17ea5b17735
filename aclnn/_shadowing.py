"""Our other top-level packages have common names, so another module may take the place of one."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

for _package, _our_name in ("kernels_c", "LIBRARY"), ("executor", "OpExecutor"), ("l0op", "cast"):
    _spec = find_spec(_package)
    if _spec is None:
        raise ImportError(f"aclnn's package `{_package}` is missing; reinstall aclnn")
    _found = Path(_spec.origin or next(iter(_spec.submodule_search_locations or ""), ""))
    _ours = Path(__file__).parent.parent / _package / "__init__.py"
    if _found.resolve() != _ours.resolve() or not hasattr(import_module(_package), _our_name):
        raise ImportError(
            f"{_found} hides aclnn's own package `{_package}`. Rename it; or, if it belongs to "
            "another distribution, uninstall that and reinstall aclnn"
        )
