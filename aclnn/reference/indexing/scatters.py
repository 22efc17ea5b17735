"""The APIs that write by indices. One out of range writes nothing, and the last duplicate wins."""

from collections.abc import Sequence

import numpy as np

from aclnn.reference.formats import Array
from aclnn.reference.indexing.gathers import along, resolved, subscript_of, with_margin
from aclnn.reference.promotion import scalar_as
from aclnn.reference.values import Values
from executor import Chip, DType

_ASSIGN, _ADD, _MULTIPLY = 0, 1, 2
_COMBINERS: dict[int, np.ufunc] = {
    _ADD: np.add,
    _MULTIPLY: np.multiply,
    3: np.maximum,
    4: np.minimum,
}


def _updated(x: Values, axes: Sequence[int], at: object, updates: Values, reduce: int) -> Values:
    """`at` subscripts x with a margin along `axes`. 16-bit floats are combined as float32."""
    combine = _COMBINERS.get(reduce)
    table, new = (x.numbers(), updates.numbers()) if combine else (x.codes, updates.codes)
    table = with_margin(table, axes)
    targets = np.arange(table.size).reshape(table.shape)[at]  # type: ignore[call-overload]
    new = np.broadcast_to(new, np.broadcast_shapes(new.shape, np.shape(targets))).ravel()
    flat, targets = table.reshape(-1), np.ravel(targets)
    with np.errstate(all="ignore"):
        if reduce == _MULTIPLY and x.dtype.is_complex:
            _multiply_unfused(flat, targets, new)
        elif combine:
            combine.at(flat, targets, new)
        else:
            distinct, last = np.unique(targets[::-1], return_index=True)
            flat[distinct] = new[::-1][last]
    result = table[tuple(map(slice, x.shape or (1,)))].reshape(x.shape)
    return Values.of(x.dtype, result) if combine else Values(x.dtype, result)


def _multiply_unfused(flat: Array, targets: Array, factors: Array) -> None:
    """NumPy fuses a complex product's multiplications and additions on some CPUs."""
    for target, b in zip(targets, factors, strict=True):
        a = flat[target]
        flat[target] = complex(a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real)


def _slices(x: Values, dim: int, index: Array, source: Values, reduce: int, wraps: bool) -> Values:
    extents = x.shape or (1,)
    axis = dim % len(extents)
    at = (*[slice(None)] * axis, resolved(np.ravel(index), extents[axis], wraps))
    return _updated(x, [axis], at, source, reduce)


def index_copy(
    chip: Chip, x: Values, dim: int, index: Values, source: Values, out: Values
) -> list[Values | None]:
    return [_slices(x, dim, index.codes, source, _ASSIGN, False) if source.codes.size else None]


def index_add(
    chip: Chip, x: Values, dim: int, index: Values, source: Values, alpha: Values, out: Values
) -> list[Values | None]:
    if not source.codes.size or not x.codes.size:
        return [None]
    is_first_axis = dim % max(len(x.shape), 1) == 0
    stays_wide = x.dtype is DType.BF16 or (x.dtype is DType.FLOAT16 and is_first_axis)
    factor = scalar_as(alpha, DType.FLOAT if chip is Chip.A2 and stays_wide else x.dtype)
    with np.errstate(all="ignore"):
        terms = np.asarray(source.numbers() * factor.numbers())
    wide = DType.FLOAT if x.dtype in (DType.FLOAT16, DType.BF16) else x.dtype
    return [_slices(x, dim, index.codes, Values(wide, terms), _ADD, False)]


def index_fill_tensor(
    chip: Chip, x: Values, dim: int, index: Sequence[int], value: Values, out: Values
) -> list[Values | None]:
    if not x.codes.size:
        return [None]
    value = scalar_as(value if chip is Chip.A950 else scalar_as(value, DType.FLOAT), x.dtype)
    return [_slices(x, dim, np.array(index, np.int64), value, _ASSIGN, True)]


def index_put_impl(
    chip: Chip, x: Values, indices: Sequence[Values], values: Values, accumulate: bool, unsafe: bool
) -> list[Values]:
    if not x.codes.size or not values.codes.size or not any(item.codes.size for item in indices):
        return [x]
    return [_updated(x, *subscript_of(indices, x), values, _ADD if accumulate else _ASSIGN)]


def scatter(
    chip: Chip, x: Values, dim: int, index: Values, src: Values, reduce: int, out: Values
) -> list[Values | None]:
    if not x.codes.size or not index.codes.size:
        return [x if x.codes.size else None]
    axis, at = along(dim, index, x)
    used = np.atleast_1d(src.codes)[tuple(map(slice, index.shape or (1,)))]
    result = _updated(x, [axis], at, Values(src.dtype, used), reduce)
    return [Values(x.dtype, result.codes.reshape(out.shape))]


def scatter_add(
    chip: Chip, x: Values, dim: int, index: Values, src: Values, out: Values
) -> list[Values | None]:
    return scatter(chip, x, dim, index, src, _ADD, out)


def scatter_value(
    chip: Chip, x: Values, dim: int, index: Values, value: Values, reduce: int, out: Values
) -> list[Values | None]:
    src = Values(x.dtype, np.broadcast_to(scalar_as(value, x.dtype).codes, index.shape))
    return scatter(chip, x, dim, index, src, reduce, out)


def one_hot(
    chip: Chip, x: Values, classes: int, on: Values, off: Values, axis: int, out: Values
) -> list[Values | None]:
    if not out.codes.size:
        return [None]
    is_hot = np.moveaxis(x.codes[..., None] == np.arange(classes), -1, axis)
    return [Values(on.dtype, np.where(is_hot, on.codes.flat[0], off.codes.flat[0]))]


def masked_scatter(chip: Chip, x: Values, mask: Values, source: Values) -> list[Values]:
    codes, is_true = np.array(x.codes), np.broadcast_to(mask.codes != 0, x.shape)
    # Past the end of source, zeros are read.
    supply = np.append(source.codes, np.zeros(is_true.sum(), codes.dtype))
    codes[is_true] = supply[: is_true.sum()]
    return [Values(x.dtype, codes)]
