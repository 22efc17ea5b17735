"""Tensors, specs, the launcher list and the workspace. This package knows no operator.

The names below, with `executor.checks`, are what an operator's author uses.
"""

from executor.chips import Chip, by_chip, on_every_chip
from executor.compiler import compile_kernels
from executor.dtypes import FLOAT4S, FLOAT8S, FLOATS, DType, Format
from executor.kernel import Kernel, builtin_kernel, kernel_params
from executor.kinds import TensorList
from executor.op_executor import OpExecutor, l0_op
from executor.parameters import (
    Bool,
    BoolArray,
    DataType,
    Double,
    Float,
    FloatArray,
    FloatList,
    Int,
    Int8,
    Int32,
    Int64,
    IntArray,
    Text,
    UInt64,
    attribute,
    reads,
    updates,
    writes,
)
from executor.scalar import Scalar
from executor.spec import Output, Query, Spec
from executor.status import AclnnError, invalid, late_failure, not_implemented
from executor.tensor import Tensor

__all__ = [
    "FLOAT4S",
    "FLOAT8S",
    "FLOATS",
    "AclnnError",
    "Bool",
    "BoolArray",
    "Chip",
    "DType",
    "DataType",
    "Double",
    "Float",
    "FloatArray",
    "FloatList",
    "Format",
    "Int",
    "Int8",
    "Int32",
    "Int64",
    "IntArray",
    "Kernel",
    "OpExecutor",
    "Output",
    "Query",
    "Scalar",
    "Spec",
    "Tensor",
    "TensorList",
    "Text",
    "UInt64",
    "attribute",
    "builtin_kernel",
    "by_chip",
    "compile_kernels",
    "invalid",
    "kernel_params",
    "l0_op",
    "late_failure",
    "not_implemented",
    "on_every_chip",
    "reads",
    "updates",
    "writes",
]
