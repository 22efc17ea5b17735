"""TransQuantParamV2."""

from executor import DType, OpExecutor, Tensor, builtin_kernel, kernel_params, l0_op, late_failure


@l0_op("TransQuantParamV2")
def trans_quant_param(
    scale: Tensor, offset: Tensor | None, round_mode: int, executor: OpExecutor
) -> Tensor:
    """UINT64 words, in the shape of the larger operand. One with a single element is broadcast."""
    larger = offset if offset and offset.count > scale.count else scale
    for tensor in filter(None, (scale, offset)):
        fits = tensor.count in (1, larger.count)
        if tensor.dtype is not DType.FLOAT or not tensor.is_contiguous or not fits:
            raise late_failure(
                f"TransQuantParamV2 got {tensor}; expected 1 or {larger.count} contiguous FLOATs"
            )
    y = executor.alloc_tensor(larger.shape, DType.UINT64)
    params = kernel_params(
        "trans_quant_param_params",
        count=y.count,
        scale_step=scale.count > 1,
        offset_step=offset is not None and offset.count > 1,
        rounds=round_mode == 1,
    )
    executor.add_to_launcher_list(
        "TransQuantParamV2",
        builtin_kernel("trans_quant_param"),
        [scale, offset],
        [y],
        attributes={"round_mode": round_mode},
        params=params,
    )
    return y
