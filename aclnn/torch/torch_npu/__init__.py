"""What `import torch_npu` gives once `aclnn.torch.stand_in()` has been called."""

from __future__ import annotations

from typing import Any

import torch

from aclnn.torch.dtypes import npu_code
from aclnn.torch.registry import OPERATORS
from aclnn.torch.torch_npu import npu as npu, testing as testing
from executor import DType, Format as Format

__version__ = torch.__version__.partition("+")[0]

_DTYPE_NAMES = {
    DType.FLOAT: "float32",
    DType.DOUBLE: "float64",
    DType.BF16: "bfloat16",
    DType.FLOAT8_E8M0: "float8_e8m0fnu",
    DType.FLOAT4_E2M1: "float4_e2m1fn_x2",
    DType.FLOAT4_E1M2: "float4_e1m2fn_x2",
}
for _dtype in set(DType) - {DType.UNDEFINED}:
    globals()[_DTYPE_NAMES.get(_dtype, _dtype.name.lower())] = npu_code(_dtype)
for _operator in OPERATORS:
    _name = _operator.name.partition(".")[0]
    globals()[_name] = getattr(getattr(torch.ops, _operator.namespace), _name)


def get_npu_format(self: torch.Tensor) -> Format:
    return Format(torch.ops.npu.get_npu_format(self))


def npu_format_cast(self: torch.Tensor, *args: Any, **kwargs: Any) -> torch.Tensor:
    """Returns `self` if it has the format, which the operator's schema does not allow it to."""
    options = dict(zip(("customize_dtype", "input_dtype"), args[1:], strict=False))
    out = torch.ops.npu.npu_format_cast(self, *args[:1], *args[3:], **options, **kwargs)
    if torch.compiler.is_compiling() or get_npu_format(out) != get_npu_format(self):
        return out
    return self


def __getattr__(name: str) -> Any:
    """A missing operator fails when called: libraries import many that they may never use."""
    message = f"aclnn's stand-in for torch_npu does not implement torch_npu.{name}"
    if not name.startswith(("npu_", "_npu_")):
        raise AttributeError(message)

    def missing(*args: object, **kwargs: object) -> None:
        raise NotImplementedError(message)

    return missing
