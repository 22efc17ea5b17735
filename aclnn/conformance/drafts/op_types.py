"""The API through which an operator type's cases run. Most are `aclnn` and the type."""

from aclnn.conformance.drafts.kernels import KERNELS, Kernel
from executor.spec import SPECS

_RENAMED = {
    "Equal": "EqTensor",
    "NotEqual": "NeTensor",
    "Greater": "GtTensor",
    "GreaterEqual": "GeTensor",
    "Less": "LtTensor",
    "LessEqual": "LeTensor",
    "TensorEqual": "Equal",
    "RealDiv": "Div",
    "FloorDiv": "FloorDivide",
    "FloorMod": "RemainderTensorTensor",
    "Mod": "FmodTensor",
    "Pow": "PowTensorTensor",
    "Select": "SWhere",
    "SelectV2": "SWhere",
    "BitwiseAnd": "BitwiseAndTensor",
    "BitwiseOr": "BitwiseOrTensor",
    "BitwiseXor": "BitwiseXorTensor",
    "Invert": "BitwiseNot",
    "HardSigmoid": "Hardsigmoid",
    "HardSwish": "Hardswish",
}
# The API has these, and the operator does not.
_DEFAULTS = {"aclnnAdd": {"alpha": 1}, "aclnnSub": {"alpha": 1}}

#: Attributes that an API may lack, with the values at which they change nothing.
NEUTRAL_ATTRIBUTES = {"base": -1, "scale": 1, "shift": 0}


def kernel_of_type(op_type: str) -> Kernel | None:
    wanted = op_type.replace("_", "").lower()
    for name, kernel in KERNELS.items():
        if name.replace("_", "") == wanted:
            return kernel
    renamed = {name.lower(): api.lower() for name, api in _RENAMED.items()}
    names = f"aclnn{renamed.get(wanted, wanted)}", wanted
    api = next((api for api in SPECS if api.lower() in names), None)
    return Kernel(api, defaults=_DEFAULTS.get(api, {})) if api else None
