"""The columns of a TTK row that have one item for each tensor."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle
from math import prod

import numpy as np

from aclnn.conformance.case import InvalidCase, Reason, Skip
from aclnn.conformance.drafts.draft import Outline
from aclnn.conformance.drafts.fills import Choice, Fill, Planted
from aclnn.conformance.files import fields
from aclnn.conformance.files.table import Row
from aclnn.conformance.judging.standards import Tolerance
from executor.tensor import Shape, dense_strides, reach

Operand = Outline | tuple["Operand", ...] | None

_DEFAULT_RANGE = (-2.0, 2.0)
_RANGES = "input_data_ranges"
_OLD_NAMES = {
    "input_shapes": "stc_inputs",
    "input_dtypes": "stc_input_dtypes",
    "output_shapes": "stc_outputs",
}


def api_tensors(row: Row) -> list[Operand]:
    """Every tensor parameter of an aclnn row, the outputs too."""
    tensors = _tensors(row, "tensor", _shapes(row, "tensor_view_shapes"), _RANGES)
    columns = zip(
        tensors,
        _spread(row, "tensor_view_strides", len(tensors)),
        _spread(row, "tensor_view_offsets", len(tensors), _as_sequence),
        _spread(row, "tensor_storage_shapes", len(tensors)),
        strict=True,
    )
    return [
        _viewed(index, tensor, strides, offset, stored) if isinstance(tensor, Outline) else tensor
        for index, (tensor, strides, offset, stored) in enumerate(columns)
    ]


def api_scalars(row: Row, count: int) -> list[Outline]:
    if not count or not row.text("scalar_dtypes"):
        return []
    dtypes, ranges = (_spread(row, f"scalar_{each}", count) for each in ("dtypes", "data_ranges"))
    return [
        Outline(fields.dtype("scalar_dtypes", dtype), (), _fill("scalar_data_ranges", ranged))
        for dtype, ranged in zip(dtypes, ranges, strict=True)
    ]


def kernel_tensors(row: Row) -> tuple[list[Operand], list[Operand]]:
    """The inputs and the outputs of a kernel row."""
    inputs = _logical(row, "input", _tensors(row, "input", _shapes(row, "input_shapes"), _RANGES))
    shapes = _shapes(row, "output_shapes")
    if isinstance(rule := shapes[0], str):
        if rule.upper() != "ELEWISE":
            raise Skip(Reason.UNSUPPORTED_MODE, f"output_shapes is {rule:.40}; list the shapes")
        shapes = [_broadcast(inputs)] * len(_as_sequence(row.value("output_dtypes")))
    return inputs, _logical(row, "output", _tensors(row, "output", shapes, None))


def tolerances(row: Row, count: int) -> list[Tolerance]:
    pairs = _spread(row, "precision_tolerances", count)
    absolutes = _spread(row, "absolute_precision", count, _as_sequence)
    found = []
    for pair, absolute in zip(pairs, absolutes, strict=True):
        rtol, share = (
            None if each is None else fields.limit("precision_tolerances", each)
            for each in (*_as_sequence(pair), None, None)[:2]
        )
        atol = 1e-8 if absolute is None else fields.limit("absolute_precision", absolute)
        found.append(Tolerance(rtol, share, atol))
    return found


def _as_sequence(value: object) -> Sequence[object]:
    return value if isinstance(value, tuple) else (value,)


def _as_items(value: object) -> Sequence[object]:
    """A flat tuple of numbers is one item, such as one shape or one range."""
    items = _as_sequence(value)
    numbers = [each for each in items if each is not None]
    is_flat = all(isinstance(each, int | float) for each in numbers) and (numbers or not items)
    return [items] if is_flat else items


def _column(row: Row, column: str) -> str:
    old = _OLD_NAMES.get(column, column)
    return old if row.text(old) and not row.text(column) else column


def _shapes(row: Row, column: str) -> Sequence[object]:
    if (value := row.value(_column(row, column))) is None:
        raise fields.wrong(column, value, "one shape for each tensor")
    return _as_items(value)


def _spread(
    row: Row, column: str, count: int, split: Callable[[object], Sequence[object]] = _as_items
) -> list[object]:
    """One item applies to every tensor, and fewer than `count` are padded with None."""
    items = list(split(row.value(_column(row, column))))
    if len(items) == 1:
        return items * count
    if len(items) > count:
        raise InvalidCase(f"{column} has {len(items)} items, for {count} tensors")
    return items + [None] * (count - len(items))


def _tensors(row: Row, kind: str, shapes: Sequence[object], ranges: str | None) -> list[Operand]:
    count = len(shapes)
    dtypes, formats = (_spread(row, f"{kind}_{each}", count) for each in ("dtypes", "formats"))
    fills = _spread(row, ranges, count) if ranges else [None] * count

    def tensor(index: int, shape: object, dtype: object, layout: object, ranged: object) -> Operand:
        if shape is None:
            return None
        if isinstance(shape, tuple) and any(isinstance(each, tuple) for each in shape):
            columns = (cycle(_as_items(each)) for each in (dtype, layout, ranged))
            return tuple(tensor(index, *member) for member in zip(shape, *columns, strict=False))
        return Outline(
            fields.dtype(f"{kind}_dtypes[{index}]", dtype),
            fields.shape(f"the shape of {kind} {index}", _as_sequence(shape)),
            _fill(f"{ranges}[{index}]", ranged) if ranges else None,
            fields.tensor_format(f"{kind}_formats[{index}]", layout),
        )

    return list(map(tensor, range(count), shapes, dtypes, formats, fills))


def _fill(what: str, item: object) -> Fill:
    listed = [] if item is None else _as_sequence(item)
    if len(listed) == 1 and listed[0] is not None:
        return Choice([fields.number(what, listed[0])])
    bounds = [
        default if given is None else fields.number(what, given)
        for given, default in zip([*listed, None, None], _DEFAULT_RANGE, strict=False)
    ]
    numbers = bounds + [fields.number(what, each) for each in listed[2:] if each is not None]
    return Choice(numbers[:1]) if len(set(map(repr, numbers))) == 1 else Planted(numbers)


def _viewed(
    index: int, tensor: Outline, strides: object, offset: object, stored: object
) -> Outline:
    shape = tensor.shape
    steps = fields.integers(f"tensor_view_strides[{index}]", strides or dense_strides(shape))
    [start] = fields.shape(f"tensor_view_offsets[{index}]", [offset or 0])
    storage = fields.shape(f"tensor_storage_shapes[{index}]", stored) if stored else None
    if len(steps) != len(shape):
        raise fields.wrong(f"tensor_view_strides[{index}]", steps, f"one for each of {list(shape)}")
    low, high = reach(shape, steps)
    if start + low < 0 or (storage and start + high > prod(storage)):
        covered = f"elements {start + low} to {start + high - 1}"
        raise InvalidCase(f"the view of tensor {index} covers {covered}, outside its storage")
    return replace(tensor, strides=steps, offset=start, storage_shape=storage)


def _logical(row: Row, kind: str, tensors: list[Operand]) -> list[Operand]:
    """A kernel row lists storage shapes. The logical ones are often stale for other formats."""
    for index, tensor in enumerate(tensors):
        if isinstance(tensor, Outline) and tensor.format.is_private:
            column = f"{kind}_ori_shapes"
            given = _spread(row, column, len(tensors))[index] or tensor.shape
            shape = fields.shape(f"{column}[{index}]", given)
            tensors[index] = replace(tensor, shape=shape, storage_shape=tensor.shape)
    return tensors


def _broadcast(inputs: Sequence[Operand]) -> Shape:
    shapes = [each.shape for each in inputs if isinstance(each, Outline)]
    try:
        return np.broadcast_shapes(*shapes)
    except ValueError:
        raise InvalidCase(f"output_shapes is ELEWISE, but {shapes} do not broadcast") from None
