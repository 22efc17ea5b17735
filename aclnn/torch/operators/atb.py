"""torch.ops.atb._npu_quantize_per_tensor."""

from __future__ import annotations

import torch

from aclnn import atb
from aclnn.atb.tensors import MAX_RANK
from aclnn.torch.registry import Compute, operator

# Despite the operator's name.
_PARAM = atb.ElewiseParam(elewise_type=atb.ElewiseType.ELEWISE_QUANT_PER_CHANNEL)


def _check_ranks(*tensors: torch.Tensor) -> None:
    for tensor in tensors:
        if tensor.dim() > MAX_RANK:
            raise RuntimeError(
                f"ATB tensor supports at most {MAX_RANK} dimensions, but got {tensor.dim()}"
            )


@operator(
    "atb::_npu_quantize_per_tensor(Tensor x, Tensor scale, Tensor zero_point, Tensor(a!) y) -> ()",
    before_device_check=_check_ranks,
)
def npu_quantize_per_tensor(
    compute: Compute,
    x: torch.Tensor,
    scale: torch.Tensor,
    zero_point: torch.Tensor,
    y: torch.Tensor,
) -> None:
    _check_ranks(x, scale, zero_point, y)
    if not y.is_contiguous():
        raise RuntimeError(f"at_tensor is not contiguous: y has strides {list(y.stride())}")
    compute(_quantize, [x, scale, zero_point], y)


def _quantize(inputs: list[torch.Tensor], y: torch.Tensor) -> None:
    operation = atb.OpParamCache.get_instance().get_operation(_PARAM)
    try:
        operation.run(atb.VariantPack([tensor.contiguous() for tensor in inputs], [y]))
    except atb.AtbError as error:
        raise RuntimeError(f"{operation.name} setup failed! {error}") from error
