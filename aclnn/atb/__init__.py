"""The quantizing kinds of the Elewise operation of ATB, the Ascend Transformer Boost library."""

from aclnn.atb.cache import OpParamCache
from aclnn.atb.operation import Context, Operation, VariantPack
from aclnn.atb.params import ElewiseParam, ElewiseType, MulsParam, QuantParam
from aclnn.atb.status import AtbError, Status
from aclnn.atb.tensors import TensorDesc

__all__ = [
    "AtbError",
    "Context",
    "ElewiseParam",
    "ElewiseType",
    "MulsParam",
    "OpParamCache",
    "Operation",
    "QuantParam",
    "Status",
    "TensorDesc",
    "VariantPack",
]
