"""Says what is wrong with an installation, and how to mend it, before an import trips over it."""

import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

_ROOT = Path(__file__).parent.parent
_IS_CLONE = (_ROOT / "setup.py").exists()
_REBUILD = f"run `make build` in {_ROOT}" if _IS_CLONE else "reinstall aclnn with this Python"


def require_packages(**modules: str) -> None:
    """Each keyword is a module, and its value the package that pip knows it by."""
    if missing := [package for module, package in modules.items() if not find_spec(module)]:
        raise ModuleNotFoundError(
            f"aclnn needs {' and '.join(missing)}: {sys.executable} -m pip install "
            + " ".join(missing),
            name=missing[0],
        )


def _require_ours(package: str, our_name: str) -> None:
    """Our other top-level packages have common names, so another module may take one's place."""
    spec = find_spec(package)
    if spec is None:
        raise ImportError(f"aclnn's package `{package}` is missing; reinstall aclnn")
    found = Path(spec.origin or next(iter(spec.submodule_search_locations or ""), ""))
    is_ours = found.resolve() == (_ROOT / package / "__init__.py").resolve()
    if not is_ours or not hasattr(_imported(package), our_name):
        raise ImportError(
            f"{found} hides aclnn's own package `{package}`. Rename it; or, if it belongs to "
            "another distribution, uninstall that and reinstall aclnn"
        )


def _imported(package: str) -> object:
    try:
        return import_module(package)
    except (AttributeError, ImportError) as error:
        if package != "kernels_c" and "kernels_c._runtime" not in str(error):
            raise
        version = f"{sys.version_info.major}.{sys.version_info.minor}"
        raise ImportError(
            f"aclnn's compiled parts in {_ROOT / 'kernels_c'} are missing, out of date, or not "
            f"for Python {version} ({error}); {_REBUILD}"
        ) from None


require_packages(numpy="numpy", pydantic="pydantic", _cffi_backend="cffi", ml_dtypes="ml_dtypes")
_require_ours("kernels_c", "LIBRARY")
_require_ours("executor", "OpExecutor")
_require_ours("l0op", "cast")
