"""Im2col and UpsampleNearest2d."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from aclnn.reference.cast import converted
from aclnn.reference.convolution.windows import windows
from aclnn.reference.values import Values
from executor import FLOATS, Chip, Format

Ints = Sequence[int]


def im2col(
    chip: Chip, x: Values, kernel: Ints, dilation: Ints, padding: Ints, stride: Ints, out: Values
) -> list[Values]:
    axes = zip(x.shape[-2:], kernel, dilation, padding, stride, strict=True)
    results = [len(range(0, size + 2 * p - (k - 1) * d, s)) for size, k, d, p, s in axes]
    patches = windows(x.codes, kernel, stride, dilation, padding, results)
    columns = np.moveaxis(patches, (-2, -1), (-4, -3)).reshape(out.shape)
    return [converted(Values(x.dtype, columns), out.dtype)]


def upsample_nearest(chip: Chip, x: Values, results: Ints, *rest: Any) -> list[Values]:
    """`rest` is V2's two scales, if any, and out."""
    codes, scales = x.codes, [float(np.float32(scale)) for scale in rest[:-1]]
    is_scaled = scales and scales[0] > 0 and scales[1] > 0 and x.dtype in FLOATS
    for which, count in enumerate(results):
        axis = which + (1 if x.format is Format.NHWC else 2)
        size = x.shape[axis]
        ratio = np.float32(size) / np.float32(count)
        if is_scaled and count != size and (count != 2 * size or sum(results) > 128):
            ratio = np.float32(min(1 / (float(f"{scales[which]:.6f}") or scales[which]), size))
        sources = np.arange(count, dtype=np.float32) * ratio
        codes = codes.take(np.minimum(sources.astype(int), size - 1), axis)
    return [Values(x.dtype, codes)]
