"""The windows of a sliding kernel, as a view."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from aclnn.reference.formats import Array


def windows(
    x: Array,
    kernel: Sequence[int],
    stride: Sequence[int],
    dilation: Sequence[int],
    before: Sequence[int],
    results: Sequence[int],
    padding: object = 0,
) -> Array:
    """[.., H, W] as [.., *results, *kernel], padded as far as those need."""
    reach = [(k - 1) * d + 1 for k, d in zip(kernel, dilation, strict=True)]
    needed = [(n - 1) * s + r for n, s, r in zip(results, stride, reach, strict=True)]
    padded = np.full((*x.shape[:-2], *needed), padding, x.dtype)
    inside = padded[..., before[0] :, before[1] :][..., : x.shape[-2], : x.shape[-1]]
    inside[...] = x[..., : inside.shape[-2], : inside.shape[-1]]
    view = sliding_window_view(padded, reach, axis=(-2, -1))
    return np.asarray(view[..., :: stride[0], :: stride[1], :: dilation[0], :: dilation[1]])


def pair(values: Sequence[int], default: Sequence[int] = ()) -> tuple[int, int]:
    values = values or default
    return values[0], values[-1]
