"""Convolution, as a product with every patch. A transposed one first spreads its input out."""

from collections.abc import Sequence

import numpy as np

from aclnn.reference.convolution.windows import windows
from aclnn.reference.formats import Array
from aclnn.reference.matmul.float_matmul import rounded, sums, to_hf32, within
from aclnn.reference.values import Values
from executor import Chip, DType

F32, F16, BF16 = DType.FLOAT, DType.FLOAT16, DType.BF16


@np.errstate(all="ignore")
def convolution(
    chip: Chip,
    x: Values,
    weight: Values,
    bias: Values | None,
    stride: Sequence[int],
    padding: Sequence[int],
    dilation: Sequence[int],
    transposed: bool,
    output_padding: object,
    groups: int,
    out: Values,
    mode: int,
) -> list[Values]:
    if 0 in out.shape:
        return [out]
    compute = x.dtype if x.dtype is weight.dtype else F32
    if mode == 2 or chip is Chip.A310P:
        compute = F16
    images, taps = (rounded(compute, each.floats()) for each in (x, weight))
    if compute is F32 and mode in (1, 3):
        images, taps = to_hf32(images, chip), to_hf32(taps, chip)
    keeps_bias = compute is BF16 if chip is Chip.A2 else transposed and chip is Chip.A950
    terms = (
        rounded(F32 if keeps_bias else compute, bias.floats()) if bias else np.zeros(out.shape[1])
    )

    before, results = padding[:: len(padding) // len(stride)], out.shape[2:]
    if len(stride) == 1:
        images, taps = images[:, :, None], taps[:, :, None]
        stride, dilation, before, results = (
            (1, *stride),
            (1, *dilation),
            (0, *before),
            (1, *results),
        )
    taps = taps.reshape(groups, -1, *taps.shape[1:])
    kernel = taps.shape[-2:]
    if transposed:
        images = _spread(images, kernel, stride, dilation)[..., before[0] :, before[1] :]
        taps, stride, before = taps.swapaxes(1, 2)[..., ::-1, ::-1], (1, 1), (0, 0)
    patches = windows(images, kernel, stride, dilation, before, results)
    columns = patches.transpose(0, 1, 4, 5, 2, 3).reshape(len(images), groups, taps[0, 0].size, -1)
    three = sums(taps.reshape(*taps.shape[:2], -1), columns, terms.reshape(groups, -1, 1))

    stays_wide = transposed and out.dtype is F32 and mode != 2 and chip is not Chip.A310P
    three = rounded(F32 if stays_wide else compute, three)
    return [within(out.dtype, three.reshape(3, *out.shape))]


def _spread(
    x: Array, kernel: Sequence[int], stride: Sequence[int], dilation: Sequence[int]
) -> Array:
    """With stride - 1 zeros between neighbours, after as many as the kernel reaches back."""
    top, left = ((k - 1) * d for k, d in zip(kernel, dilation, strict=True))
    spread = np.zeros((*x.shape[:2], top + x.shape[2] * stride[0], left + x.shape[3] * stride[1]))
    spread[..., top :: stride[0], left :: stride[1]] = x
    return spread
