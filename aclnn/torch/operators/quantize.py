"""npu_quantize, npu_anti_quant, npu_dynamic_quant and npu_dynamic_quant_asymmetric."""

from __future__ import annotations

from typing import Any

import torch

from aclnn.torch import dtypes
from aclnn.torch.calls import call_aclnn
from aclnn.torch.dtypes import Labelled, describe_code, dtype_of_code, new_output, npu_code
from aclnn.torch.registry import Compute, operator
from executor import DType
from l0op.quantization.dynamic_quant import scale_shape

_DIVIDING_DTYPES = {
    **dict.fromkeys((dtypes.QINT8, dtypes.INT8), DType.INT8),
    **dict.fromkeys((dtypes.QUINT8, dtypes.UINT8), DType.UINT8),
    **dict.fromkeys((dtypes.QINT32, dtypes.INT32), DType.INT32),
    dtypes.FLOAT8_E5M2: DType.FLOAT8_E5M2,
    dtypes.FLOAT8_E4M3FN: DType.FLOAT8_E4M3FN,
    npu_code(DType.HIFLOAT8): DType.HIFLOAT8,
}
_MULTIPLYING_SYNONYMS = {dtypes.QINT8: dtypes.INT8, dtypes.QUINT4X2: dtypes.INT32}

# The values of src_dtype that agree with each dtype of x.
_SOURCE_CODES = {
    torch.int8: (dtypes.INT8, dtypes.QINT8, npu_code(DType.INT8)),
    torch.int32: (dtypes.QUINT4X2, npu_code(DType.INT4)),
    torch.uint8: (npu_code(DType.HIFLOAT8),),
    torch.float8_e5m2: (dtypes.FLOAT8_E5M2, npu_code(DType.FLOAT8_E5M2)),
    torch.float8_e4m3fn: (dtypes.FLOAT8_E4M3FN, npu_code(DType.FLOAT8_E4M3FN)),
}

_DYNAMIC_PARAMETERS = (
    "Tensor input, *, Tensor? smooth_scales=None, Tensor? group_index=None, int? dst_type=None, "
    'str quant_mode="pertoken", float dst_type_max=0.0'
)


@operator(
    "npu::npu_quantize(Tensor self, Tensor scales, Tensor? zero_points, int dtype, int axis=1, "
    "bool div_mode=True) -> Tensor"
)
def npu_quantize(
    compute: Compute,
    self: torch.Tensor,
    scales: torch.Tensor,
    zero_points: torch.Tensor | None,
    dtype: int,
    axis: int = 1,
    div_mode: bool = True,
) -> torch.Tensor:
    inputs, shape = (self, scales, zero_points), list(self.shape)
    if div_mode:
        if dtype not in _DIVIDING_DTYPES:
            raise RuntimeError(
                f"dtype is {describe_code(dtype)}; with div_mode=True, expected torch's qint8, "
                "int8, quint8, uint8, qint32, int32, float8_e5m2 or float8_e4m3fn, or "
                "torch_npu.hifloat8"
            )
        out, written = new_output(self, shape, _DIVIDING_DTYPES[dtype])
        compute(call_aclnn, "aclnnQuantize", *inputs, _DIVIDING_DTYPES[dtype], axis, written)
        return out
    target = dtype_of_code("dtype", _MULTIPLYING_SYNONYMS.get(dtype, dtype))
    if target in (DType.INT32, DType.INT4):
        target = DType.INT32
        out = written = dtypes.new_packed(self, shape, torch.int32)
    else:
        out, written = new_output(self, shape, target)
    attributes = False, "round", target, min(axis, -1)
    compute(call_aclnn, "aclnnAscendQuantV3", *inputs, *attributes, written)
    return out


@operator(
    "npu::npu_anti_quant(Tensor x, Tensor scale, *, Tensor? offset=None, int? dst_dtype=None, "
    "int? src_dtype=None) -> Tensor"
)
def npu_anti_quant(
    compute: Compute,
    x: torch.Tensor,
    scale: torch.Tensor,
    *,
    offset: torch.Tensor | None = None,
    dst_dtype: int | None = None,
    src_dtype: int | None = None,
) -> torch.Tensor:
    agreeing, shape = _SOURCE_CODES.get(x.dtype), list(x.shape)
    if agreeing and src_dtype is not None and src_dtype not in agreeing:
        raise RuntimeError(
            f"src_dtype is {describe_code(src_dtype)}; since x is {x.dtype}, expected "
            + " or ".join(map(describe_code, agreeing))
        )
    if x.dtype == torch.int32:
        if not shape:
            raise RuntimeError("x is int32, which packs int4 along its last axis, and has no axes")
        shape[-1] *= 8
    source = Labelled(x, DType.HIFLOAT8) if x.dtype == torch.uint8 else x
    target = DType.FLOAT16 if dst_dtype is None else dtype_of_code("dst_dtype", dst_dtype)
    out, written = new_output(x, shape, target)
    compute(call_aclnn, "aclnnAscendAntiQuant", source, scale, offset, target, False, written)
    return out


@operator(f"npu::npu_dynamic_quant({_DYNAMIC_PARAMETERS}) -> (Tensor, Tensor)")
def npu_dynamic_quant(compute: Compute, input: torch.Tensor, **options: Any) -> tuple[Any, ...]:
    return _dynamic_quant(compute, input, True, **options)[:2]


@operator(f"npu::npu_dynamic_quant_asymmetric({_DYNAMIC_PARAMETERS}) -> (Tensor, Tensor, Tensor)")
def npu_dynamic_quant_asymmetric(
    compute: Compute, input: torch.Tensor, **options: Any
) -> tuple[Any, ...]:
    return _dynamic_quant(compute, input, False, **options)


def _dynamic_quant(
    compute: Compute,
    x: torch.Tensor,
    symmetric: bool,
    smooth_scales: torch.Tensor | None = None,
    group_index: torch.Tensor | None = None,
    dst_type: int | None = None,
    quant_mode: str = "pertoken",
    dst_type_max: float = 0.0,
) -> tuple[Any, ...]:
    shape = list(x.shape)
    if len(shape) < 2:
        raise RuntimeError(f"input has shape {shape}; expected rank 2 or more")
    if dst_type == dtypes.QUINT4X2:
        target = DType.INT32
        y = written = dtypes.new_packed(x, shape, torch.int32)
    else:
        target = DType.INT8 if dst_type is None else dtype_of_code("dst_type", dst_type)
        if target is DType.INT4:
            raise RuntimeError("dst_type is torch_npu.int4; this operator calls it torch.quint4x2")
        y, written = new_output(x, shape, target)
    scale = dtypes.new_tensor(x, scale_shape(tuple(shape), quant_mode), torch.float32)
    offset = None if symmetric else torch.empty_like(scale)
    inputs, outputs = (x, smooth_scales, group_index, target), (written, scale, offset)
    if quant_mode == "pertoken" and not dst_type_max:
        compute(call_aclnn, "aclnnDynamicQuantV2", *inputs, *outputs)
    else:
        attributes = symmetric, quant_mode, dst_type_max
        compute(call_aclnn, "aclnnDynamicQuantV4", *inputs, *attributes, *outputs)
    return y, scale, offset
