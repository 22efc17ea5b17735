"""The quantizers that start with RmsNorm, or with a sum and then RmsNorm."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from executor import Chip, DType, OpExecutor, Tensor, l0_op
from kernels_c import lib
from l0op.quantization.mx_quant import Mx
from l0op.quantization.stages import (
    Launch,
    Stage,
    by_columns,
    finding_scales,
    given_scales,
)


class Norm(NamedTuple):
    """n = t * rstd(t) * gamma + beta, with t = x + addend, over as many elements as gamma has."""

    x: Tensor
    addend: Tensor | None
    gamma: Tensor
    beta: Tensor | None
    epsilon: float
    #: Whether t, and the two products, are rounded to x's dtype before they are used.
    rounds_sum: bool = False
    rounds_products: bool = False


class Extras(NamedTuple):
    """The outputs that are not quantized: t, n without beta, and rstd."""

    sum: Tensor | None = None
    normalized: Tensor | None = None
    rstd: Tensor | None = None


def _like_x(norm: Norm, is_wanted: object, executor: OpExecutor) -> Tensor | None:
    return executor.alloc_tensor(norm.x.shape, norm.x.dtype) if is_wanted else None


def _queue(
    op_type: str,
    norm: Norm,
    inputs: Sequence[Tensor | None],
    quantizers: Sequence[Stage],
    outputs: Sequence[Tensor],
    extras: Extras,
    attributes: Mapping[str, object],
    executor: OpExecutor,
) -> None:
    stage: Stage = {
        **extras._asdict(),
        "addend": norm.addend,
        "gamma": norm.gamma,
        "beta": norm.beta,
        "epsilon": norm.epsilon,
        "rounds_sum": norm.rounds_sum,
        "rounds_products": norm.rounds_products,
        "rounds_result": quantizers[0]["kind"] == lib.BY_MX_BLOCK,
    }
    inputs = [*filter(None, (norm.x, norm.addend)), norm.gamma, *inputs, norm.beta]
    launch = Launch(op_type, inputs, [*outputs, *extras], {"epsilon": norm.epsilon, **attributes})
    launch.over_rows(
        norm.x, norm.gamma.count, quantizers, executor, source=lib.FROM_RMS_NORM, norm=stage
    )


def add_rms_norm_quant(
    op_type: str,
    norm: Norm,
    scales: Sequence[tuple[Tensor | None, Tensor | None]],
    div_mode: bool,
    dst_type: DType,
    executor: OpExecutor,
    *,
    wants_sum: bool,
    wants_normalized: bool,
) -> tuple[list[Tensor], Extras]:
    """AddRmsNormQuant or its V2: a y for each pair of scales and zero points."""
    inputs = [tensor for tensors in zip(*scales, strict=True) for tensor in tensors]
    executor.l0_calls.append((op_type, (norm, *inputs, div_mode, dst_type)))
    ys = [executor.alloc_tensor(norm.x.shape, dst_type) for _ in scales]
    quantizers = [
        given_scales(y, by_columns(scale), by_columns(zero_points), divides=div_mode)
        for y, (scale, zero_points) in zip(ys, scales, strict=True)
    ]
    extras = Extras(_like_x(norm, wants_sum, executor), _like_x(norm, wants_normalized, executor))
    attributes = {"div_mode": div_mode, "dst_type": dst_type}
    _queue(op_type, norm, inputs, quantizers, ys, extras, attributes, executor)
    return ys, extras


@l0_op("AddRmsNormDynamicQuant")
def add_rms_norm_dynamic_quant(
    norm: Norm, smooth_scales: Sequence[Tensor | None], dst_type: DType, executor: OpExecutor
) -> tuple[list[tuple[Tensor, Tensor]], Extras]:
    """A (y, scale) for each smooth scale, even an absent one."""
    shape = norm.x.shape
    arithmetic = lib.ARITHMETIC_NORM_950 if executor.chip is Chip.A950 else lib.ARITHMETIC_NORM_A2
    pairs = [
        (executor.alloc_tensor(shape, dst_type), executor.alloc_tensor(shape[:-1], DType.FLOAT))
        for _ in smooth_scales
    ]
    quantizers = [
        finding_scales(arithmetic, y, scale, smooth=by_columns(smooth))
        for (y, scale), smooth in zip(pairs, smooth_scales, strict=True)
    ]
    outputs = [tensor for pair in pairs for tensor in pair]
    extras, attributes = Extras(_like_x(norm, True, executor)), {"dst_type": dst_type}
    op_type = "AddRmsNormDynamicQuant"
    _queue(op_type, norm, smooth_scales, quantizers, outputs, extras, attributes, executor)
    return pairs, extras


def rms_norm_dynamic_mx_quant(
    norm: Norm, mx: Mx, output_rstd: bool, executor: OpExecutor
) -> tuple[Tensor, Tensor, Extras]:
    """RmsNormDynamicMxQuant; with an addend, AddRmsNormDynamicMxQuant."""
    op_type = ("Add" if norm.addend else "") + "RmsNormDynamicMxQuant"
    executor.l0_calls.append((op_type, (norm, mx, output_rstd)))
    x = norm.x
    y, scale = mx.alloc(x.shape, -1, executor)
    rstd = executor.alloc_tensor((*x.shape[:-1], 1), DType.FLOAT) if output_rstd else None
    extras = Extras(_like_x(norm, norm.addend, executor), None, rstd)
    attributes = {"scale_alg": mx.scale_alg, "round_mode": mx.round_mode, "dst_type": mx.dst_type}
    quantizer = mx.quantizer(x.dtype, y, scale)
    _queue(op_type, norm, [], [quantizer], [y, scale], extras, attributes, executor)
    return y, scale, extras
