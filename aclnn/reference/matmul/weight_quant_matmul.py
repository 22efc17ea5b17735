"""aclnnWeightQuantBatchMatmulV2, V3 and Nz, and the two APIs that prepare their weights."""

from dataclasses import replace

import numpy as np

from aclnn.reference import formats
from aclnn.reference.bounds import Bounded
from aclnn.reference.formats import Array
from aclnn.reference.matmul.codes import elements, is_word, requantized, top_19_bits
from aclnn.reference.matmul.float_matmul import rounded, sums, within
from aclnn.reference.values import Values
from executor import Chip, DType


@np.errstate(all="ignore")
def weight_quant_matmul(
    chip: Chip,
    x: Values,
    weight: Values,
    scale: Values,
    offset: Values | None,
    quant_scale: Values | None,
    quant_offset: Values | None,
    bias: Values | None,
    group_size: int,
    *rest: object,
) -> list[Values]:
    """`quant_offset` plays no part: the offset that counts is the one in the scale word."""
    k, dtype = x.shape[-1], x.dtype
    # A view with strides of its own is (k, n) on every chip.
    is_n_by_k = chip is Chip.A310P and weight.format.is_nz and not hasattr(weight, "strides")
    w = elements(weight, k, transposed=is_n_by_k)

    def spread(factors: Values) -> Array:
        if factors.dtype is DType.UINT8:
            factors = replace(factors, dtype=DType.FLOAT8_E8M0)
        numbers = factors.floats().T if is_n_by_k else factors.floats()
        return numbers.repeat(group_size, axis=0)[:k] if group_size else numbers

    added = bias.wide() if bias else 0.0
    if offset:
        w = w + spread(offset)
    if is_word(scale):
        dots = sums(x.floats(), w) * rounded(DType.FLOAT16, top_19_bits(scale.codes))
        slack = np.array([0, -1, 1])[:, None, None] * 2.0**-23 * np.abs(added)
        return [within(dtype, dots + added + slack)]
    if chip is not Chip.A2 or dtype is not DType.BF16:
        w = rounded(dtype, w)
    three = sums(x.floats(), rounded(dtype, w * rounded(dtype, spread(scale))), added)
    if not quant_scale:
        return [within(dtype, three)]
    exact, *ends = requantized(three.astype(np.float32), quant_scale.codes)
    allowed = np.abs(np.array(ends, float) - exact).max(axis=0)
    return [Bounded(DType.INT8, exact, allowed=allowed)]


def convert_weight_to_int4_pack(chip: Chip, weight: Values, packed: Values) -> list[Values]:
    if weight.dtype is DType.INT32:
        codes = (weight.codes & 15).astype(np.uint8)
    else:
        table = formats.decode(DType.FLOAT4_E2M1, np.arange(16)).view(np.uint32)
        kept = weight.codes.view(np.uint32) & 0xFFC00000
        codes = (kept[..., None] == table).argmax(axis=-1).astype(np.uint8)
    data = formats.to_bytes(DType.INT4, codes)
    return [Values(packed.dtype, formats.from_bytes(packed.dtype, data).reshape(packed.shape))]


def weight_quant_preprocess(
    chip: Chip, weight: Values, scale: Values, offset: None, bias: Values | None, *rest: object
) -> list[Values | None]:
    """Only the weight's layout changes."""
    return [each and Values(each.dtype, each.codes) for each in (weight, scale, offset, bias)]
