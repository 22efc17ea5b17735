"""The random APIs. Each takes a stream in the place of its seed and its offsets."""

from dataclasses import replace

import numpy as np

from aclnn.reference.bounds import near, partly
from aclnn.reference.cast import converted
from aclnn.reference.formats import INTEGER_RANGES, Array
from aclnn.reference.random.philox import Stream
from aclnn.reference.values import Values
from executor import DType

F16, BF16, F32, F64, I64 = DType.FLOAT16, DType.BF16, DType.FLOAT, DType.DOUBLE, DType.INT64
_FRACTION_BITS = {F16: 10, BF16: 7, F32: 23, F64: 52}


def _filling(x: Values, dtype: DType, numbers: Array) -> Values:
    return converted(Values.of(dtype, numbers.reshape(x.shape)), x.dtype)


def uniform(x: Values, low: float, high: float, stream: Stream) -> Values:
    drawn = x.dtype if x.dtype in (F16, BF16) else F32
    u = stream.fractions(stream.words(x.codes.size), _FRACTION_BITS[drawn])
    rounding = drawn if stream.like_pytorch or drawn is F16 else F32
    start, end = Values.of(rounding, [low, high]).floats()
    span = Values.of(rounding, end - start).floats()
    scaled = Values.of(F32 if stream.like_pytorch else rounding, u * span).floats()
    result = Values.of(rounding, scaled + start).floats()
    return _filling(x, F32, np.where(stream.like_pytorch & (result == end), start, result))


def normal(x: Values, mean: float, std: float, stream: Stream) -> Values:
    mean, std = float(np.float32(mean)), float(np.float32(std))
    scaled = stream.normals(x.codes.size).reshape(x.shape) * std
    exact, error = scaled + mean, 2**-20 * (np.abs(scaled) + abs(mean))
    if x.dtype in _FRACTION_BITS:
        return near(x.dtype, exact, error=error)
    below, above = (_filling(x, F32, np.asarray(exact + side * error)) for side in (-1, 1))
    return partly(below, below.codes == above.codes)


def _inward(low: int, high: int, dtype: DType) -> tuple[int, int]:
    """PyTorch's update_from and update_to."""
    if dtype not in _FRACTION_BITS:
        return low, high

    def nearest(number: int) -> tuple[int, int]:
        spacing = 2 ** max(abs(number).bit_length() - 1 - _FRACTION_BITS[dtype], 0)
        steps, rest = divmod(number, spacing)
        return (steps + (2 * rest + steps % 2 > spacing)) * spacing, spacing

    (first, step_up), (last, step_down) = nearest(low + 1), nearest(high - 1)
    return first + step_up if first < low else low, last - step_down if last >= high else high


def _integers(x: Values, low: int, high: int, stream: Stream, is_wide: bool) -> Values:
    words = stream.wide_words(x.codes.size) if is_wide else stream.words(x.codes.size)
    return _filling(x, I64, words % np.uint64(high - low) + np.uint64(low % 2**64))


def between(x: Values, low: int, high: int, stream: Stream) -> Values:
    low, high = _inward(low, high, x.dtype)
    if stream.like_pytorch:
        return _integers(x, low, high, stream, high - low >= 2**28)
    u, start = stream.fractions(stream.words(x.codes.size)), np.float32(low)
    real = u * np.float32(high) - (u * start - start)
    return _filling(x, I64, np.rint(real) if x.dtype is DType.BOOL else np.trunc(real))


def unbounded(x: Values, stream: Stream) -> Values:
    _, last = INTEGER_RANGES.get(x.dtype, (0, 2 ** (_FRACTION_BITS.get(x.dtype, -1) + 1)))
    return _integers(x, 0, last + 1, replace(stream, like_pytorch=True), x.dtype in (I64, F64))


def multinomial(x: Values, samples: int, replacement: bool, stream: Stream) -> Values:
    weights, shape = np.atleast_2d(x.wide()), (*x.shape[:-1], samples)
    pick = _by_running_sums if replacement or samples == 1 else _by_race
    positions, is_clear = pick(weights, samples, replace(stream, like_pytorch=False))
    totals = weights.sum(axis=1)
    is_clear &= (weights >= 0).all(axis=1) & (totals > 0) & (totals < np.inf)
    return partly(Values.of(I64, positions.reshape(shape)), is_clear.repeat(samples).reshape(shape))


def _by_running_sums(weights: Array, samples: int, stream: Stream) -> tuple[Array, Array]:
    shares = stream.wide_words(len(weights) * samples) % np.uint64(2**53) / 2**53
    rows = zip(np.cumsum(weights, axis=1), shares.reshape(-1, samples), strict=True)
    found = [np.searchsorted(sums[:-1], share * sums[-1], "right") for sums, share in rows]
    return np.array(found), np.ones(len(weights), bool)


def _by_race(weights: Array, samples: int, stream: Stream) -> tuple[Array, Array]:
    """With the rows whose order is clear: scores within float32's error may come either way."""
    u = stream.fractions(stream.words(weights.size)).astype(float) + 2**-24
    scores = weights / -np.log(u.reshape(weights.shape))
    order = np.argsort(-scores, axis=1, kind="stable")
    best = np.take_along_axis(scores, order[:, : samples + 1], axis=1)
    return order[:, :samples], np.asarray((best[:, 1:] <= best[:, :-1] * (1 - 2**-20)).all(axis=1))
