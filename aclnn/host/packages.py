"""How a library from `aclnn package` finds its Python. Each API carries an origin, in JSON."""

import json
from pathlib import Path

from aclnn.host.authors import ModuleError, import_from
from executor import AclnnError, Spec
from executor.spec import SPECS
from executor.status import RUNTIME_ERROR

_MEND = "Run `aclnn package` again"


def origin_of(spec: type[Spec], module: str, file: Path) -> str:
    return json.dumps({"module": module, "file": str(file), "parameters": _parameters(spec)})


def load(api: str, origin: str) -> None:
    packaged = json.loads(origin)
    module, file = packaged["module"], Path(packaged["file"])
    if not file.exists():
        raise _broken(f"was made from {file}, which has been moved or removed. {_MEND}")
    depth = module.count(".") + (file.stem == "__init__")
    try:
        import_from(file.parents[depth], module)
    except ModuleError as error:
        raise _broken(f"cannot import {file}: {error}") from None
    if api not in SPECS:
        raise _broken(f"was made from {file}, which no longer defines this API. {_MEND}")
    if (now := _parameters(SPECS[api])) != packaged["parameters"]:
        raise _broken(
            f"passes ({', '.join(packaged['parameters'])}), but the spec in {file} now takes "
            f"({', '.join(now)}). {_MEND}, and rebuild the host"
        )


def _parameters(spec: type[Spec]) -> list[str]:
    return [f"{each.kind.packer} {each.name}" for each in spec.parameters()]


def _broken(why: str) -> AclnnError:
    return AclnnError(RUNTIME_ERROR, f"the operator package {why}")
