"""The APIs that join, cut, repeat and pad. They move codes, so every bit is kept."""

from collections.abc import Sequence

import numpy as np

from aclnn.reference.cast import converted
from aclnn.reference.formats import Array
from aclnn.reference.promotion import promoted, scalar_as
from aclnn.reference.values import Values
from executor import Chip, DType

#: None for an output that is left as it was.
Results = list[Values | None]


def _into(out: Values, codes: Array) -> Results:
    """An empty result is not written, and one element fits any shape of one."""
    if not out.codes.size:
        return [out]
    return [Values(out.dtype, np.reshape(codes, out.shape)) if np.size(codes) else None]


def _alike(tensors: Sequence[Values], out: Values) -> list[Array]:
    common = promoted(*(tensor.dtype for tensor in tensors))
    return [converted(converted(tensor, common), out.dtype).codes for tensor in tensors]


def cat(chip: Chip, tensors: Sequence[Values], dim: int, out: Values) -> Results:
    members = [tensor for tensor in tensors if tensor.shape != (0,)]
    return _into(out, np.concatenate(_alike(members, out), dim) if members else np.zeros(0))


def stack(chip: Chip, tensors: Sequence[Values], dim: int, out: Values) -> Results:
    return _into(out, np.stack(_alike(tensors, out), dim))


def slice_one(
    chip: Chip, x: Values, dim: int, start: int, end: int, step: int, out: Values
) -> Results:
    return slice_many(chip, x, [start], [end], [dim], [step], out)


def slice_many(
    chip: Chip,
    x: Values,
    starts: Sequence[int],
    ends: Sequence[int],
    axes: Sequence[int],
    steps: Sequence[int],
    out: Values,
) -> Results:
    cuts = [slice(None)] * len(x.shape)
    for axis, *bounds in zip(axes, starts, ends, steps, strict=True):
        cuts[axis] = slice(*bounds)
    return _into(out, x.codes[tuple(cuts)])


def flip(chip: Chip, x: Values, dims: Sequence[int], out: Values) -> Results:
    return _into(out, np.flip(np.atleast_1d(x.codes), tuple(dims)))


def roll(chip: Chip, x: Values, shifts: Sequence[int], dims: Sequence[int], out: Values) -> Results:
    if not x.codes.size:
        return [out]
    return _into(out, np.roll(np.atleast_1d(x.codes), shifts, tuple(dims) or None))


def repeat(chip: Chip, x: Values, repeats: Sequence[int], out: Values) -> Results:
    return _into(out, np.tile(x.codes, repeats))


def interleave_along(
    chip: Chip, x: Values, repeats: Values | int, dim: int, size: int, out: Values
) -> Results:
    if isinstance(repeats, int):
        return _into(out, np.repeat(x.codes, repeats, dim)) if size else [None]
    if not x.codes.size:
        return [None]
    rows = np.moveaxis(x.codes, dim, 0)
    result = np.zeros((size, *rows.shape[1:]), rows.dtype)
    found = np.repeat(rows, np.clip(repeats.codes, 0, size), 0)[:size]
    result[: len(found)] = found
    return _into(out, np.moveaxis(result, 0, dim))


def interleave(chip: Chip, x: Values, repeats: Values | int, size: int, out: Values) -> Results:
    return interleave_along(chip, Values(x.dtype, np.ravel(x.codes)), repeats, 0, size, out)


def interleave_positions(chip: Chip, repeats: Values, size: int, out: Values) -> Results:
    positions = Values.of(repeats.dtype, np.arange(repeats.codes.size))
    return interleave(chip, positions, repeats, size, out)


def _diagonals(x: Values) -> Array:
    rows, columns = np.atleast_2d(x.codes).shape[-2:]
    return np.arange(columns) - np.arange(rows)[:, None]


def tril(chip: Chip, x: Values, diagonal: int, out: Values) -> Results:
    return _into(out, np.where(_diagonals(x) <= diagonal, x.codes, np.zeros_like(x.codes)))


def triu(chip: Chip, x: Values, diagonal: int, out: Values) -> Results:
    return _into(out, np.where(_diagonals(x) >= diagonal, x.codes, np.zeros_like(x.codes)))


def eye(chip: Chip, n: int, m: int, out: Values) -> Results:
    return [Values.of(out.dtype, np.eye(n, m))]


def constant_pad(chip: Chip, x: Values, pad: Sequence[int], value: Values, out: Values) -> Results:
    pairs = [(0, 0)] * (len(x.shape) - len(pad) // 2) + np.reshape(pad, (-1, 2))[::-1].tolist()
    pairs = [(int(before), int(after)) for before, after in pairs]
    kept = [slice(max(-a, 0), n + min(b, 0)) for n, (a, b) in zip(x.shape, pairs, strict=True)]
    inside = x.codes[tuple(kept)]
    place = [slice(max(a, 0), max(a, 0) + n) for n, (a, _) in zip(inside.shape, pairs, strict=True)]
    result = np.full(out.shape, _pad_code(value, x.dtype))
    result[tuple(place)] = inside
    return _into(out, result)


def _pad_code(value: Values, dtype: DType) -> Array:
    if dtype is DType.FLOAT8_E8M0:
        return np.asarray(scalar_as(value, DType.FLOAT).codes.view(np.uint32) >> 23).astype("u1")
    is_narrow = dtype.is_float and dtype.bits <= 8
    return scalar_as(scalar_as(value, DType.FLOAT) if is_narrow else value, dtype).codes


def reflection_pad(chip: Chip, x: Values, padding: Sequence[int], out: Values) -> Results:
    last = x.shape[-1] - 1
    positions = np.arange(-padding[0], last + 1 + padding[1])
    return _into(out, x.codes[..., last - np.abs(last - np.abs(positions))])
