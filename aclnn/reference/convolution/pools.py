"""The pools. The number of windows is taken from `out`."""

from collections.abc import Sequence

import numpy as np

from aclnn.reference import formats
from aclnn.reference.bounds import partly
from aclnn.reference.convolution.windows import pair, windows
from aclnn.reference.formats import Array
from aclnn.reference.matmul.float_matmul import rounded, within
from aclnn.reference.values import Values
from executor import Chip, DType

Ints = Sequence[int]


@np.errstate(all="ignore")
def _mean(x: Array, rows: Array, columns: Array, divisor: Array | int) -> Array:
    """The exact, least and greatest means. `rows[i]` says which rows the windows i hold."""

    def total(terms: Array) -> Array:
        lines = np.stack([terms[..., held, :].sum(-2) for held in rows], -2)
        return np.stack([lines[..., held].sum(-1) for held in columns], -1)

    exact, areas = total(x) / divisor, np.outer(rows.sum(1), columns.sum(1))
    error = (3 + areas**0.5) * 2.0**-24 * np.nan_to_num(abs(total(abs(x)) / divisor), posinf=0)
    return np.stack([exact, exact - error, exact + error])


def _held(starts: Array, ends: Array, size: int) -> Array:
    return np.asarray((starts[:, None] <= np.arange(size)) & (np.arange(size) < ends[:, None]))


def avg_pool(
    chip: Chip,
    x: Values,
    kernel: Ints,
    strides: Ints,
    paddings: Ints,
    ceil_mode: bool,
    counts_padding: bool,
    divisor: int,
    mode: int,
    out: Values,
) -> list[Values]:
    kernel, sizes = pair(kernel), x.shape[-2:]
    held, lengths = [], []
    for axis in range(2):
        padding = pair(paddings)[axis]
        starts = np.arange(out.shape[axis - 2]) * pair(strides, kernel)[axis] - padding
        ends = np.minimum(starts + kernel[axis], sizes[axis] + padding)
        held.append(_held(starts, ends, sizes[axis]))
        lengths.append(ends - starts if counts_padding else held[-1].sum(1))
    is_global = kernel == sizes and not any(paddings)
    is_small = kernel[0] * kernel[1] < 256 or max(kernel) < 21
    heeds_mode = is_global or (is_small and not ceil_mode and max(sizes) / min(sizes) < 2)
    narrows = chip is Chip.A310P or (chip is Chip.A2 and mode == 2 and heeds_mode)
    dtype = DType.FLOAT16 if narrows and x.dtype is DType.FLOAT else x.dtype
    numbers = rounded(dtype, x.floats()).astype(float)
    three = _mean(numbers, held[0], held[1], divisor or np.outer(lengths[0], lengths[1]))
    with np.errstate(all="ignore"):
        return [within(out.dtype, rounded(dtype, three))]


def adaptive_avg_pool(chip: Chip, x: Values, results: Ints, out: Values) -> list[Values]:
    if 0 in out.shape:
        return [out]
    rows, columns = (
        _held(np.arange(n) * size // n, -(-np.arange(1, n + 1) * size // n), size)
        for n, size in zip(results, x.shape[-2:], strict=True)
    )
    three = _mean(x.wide(), rows, columns, np.outer(rows.sum(1), columns.sum(1)))
    with np.errstate(all="ignore"):
        return [within(out.dtype, three)]


def _maxima(
    x: Values, kernel: Ints, stride: Ints, dilation: Ints, before: Ints, out: Values
) -> tuple[Values, Array]:
    """With their positions: that of the first maximum or the last NaN, or -1 amid padding."""
    *leading, height, width = x.shape
    positions = np.arange(height * width).reshape(height, width)
    taps = windows(positions, kernel, stride, dilation, before, out.shape[-2:], padding=-1)
    numbers = x.numbers().reshape(*leading, height * width)
    lowest = formats.INTEGER_RANGES.get(x.dtype, (-np.inf,))[0]
    best, found = np.full(out.shape, lowest, numbers.dtype), np.full(out.shape, -1)
    for tap in np.ndindex(*kernel):
        at = taps[:, :, tap[0], tap[1]]
        value = numbers[..., at]
        wins = (at >= 0) & ((found < 0) | (value > best) | (value != value))
        best, found = np.where(wins, value, best), np.where(wins, at, found)
    return Values.of(x.dtype, best), found


def max_pool(
    chip: Chip,
    x: Values,
    kernel: Ints,
    strides: Ints,
    auto_pad: int,
    pads: Ints,
    dilations: Ints,
    ceil_mode: int,
    out: Values,
) -> list[Values]:
    return [_maxima(x, pair(kernel), pair(strides, [1]), (1, 1), pair(pads[:2], [0]), out)[0]]


def max_pool_with_positions(
    chip: Chip,
    x: Values,
    kernel: Ints,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    ceil_mode: bool,
    out: Values,
    indices: Values,
) -> list[Values | None]:
    """MaxPool2dWithIndices, or with INT8 indices, MaxPool2dWithMask."""
    y, found = _maxima(x, pair(kernel), pair(stride, kernel), pair(dilation), pair(padding), out)
    if indices.dtype is not DType.INT8:
        return [y, Values.of(indices.dtype, found)]
    if chip is not Chip.A2 or pair(kernel) == (1, 1):
        return [y, None]
    mask = np.zeros(indices.shape, np.int8)
    mask.reshape(-1)[: 4 * found.size] = found.astype(np.int32).ravel().view(np.int8)
    is_known = np.arange(mask.size).reshape(mask.shape) < 4 * found.size
    return [y, partly(Values(DType.INT8, mask), is_known)]
