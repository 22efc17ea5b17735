"""What a launcher list does to each argument: all that phase 2 needs to judge the addresses."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from executor.op_executor import Launch
from executor.parameters import Parameter
from executor.tensor import Tensor

_NEVER = 2**31 - 1


class Argument(NamedTuple):
    """A parameter's value, or a member of a list. Members are numbered right after their list."""

    name: str
    parameter: Parameter
    value: object
    member: int = -1


def flattened(parameters: Sequence[Parameter], values: Sequence[object]) -> list[Argument]:
    arguments = []
    for parameter, value in zip(parameters, values, strict=True):
        arguments.append(Argument(parameter.name, parameter, value))
        if isinstance(value, list):
            for index, member in enumerate(value):
                arguments.append(Argument(f"{parameter.name}[{index}]", parameter, member, index))
    return arguments


@dataclass(slots=True)
class Footprint:
    """The bytes [low, high) of one argument. Launch n runs from moment 3n to moment 3n + 2."""

    low: int = 0
    high: int = 0
    is_read: bool = False
    is_written: bool = False
    has_gaps: bool = False
    overlaps_itself: bool = False
    last_read: int = -1
    first_write: int = _NEVER


def footprints(launches: Sequence[Launch]) -> dict[int, Footprint]:
    """By argument number, for those that are touched."""
    found: dict[int, Footprint] = {}
    for index, launch in enumerate(launches):
        for tensor in launch.inputs:
            if tensor and (footprint := _touch(found, tensor, is_read=True)):
                moment = 3 * index if _is_read_first(tensor, launch) else 3 * index + 2
                footprint.last_read = max(footprint.last_read, moment)
        for tensor in launch.outputs + launch.scratch:
            if footprint := _touch(found, tensor, is_read=False):
                footprint.is_written = True
                footprint.overlaps_itself |= tensor.may_overlap_itself
                footprint.first_write = min(footprint.first_write, 3 * index + 1)
    return found


def layout_of(tensor: Tensor) -> object:
    """Equal for two tensors whose elements, in order, lie equally far from their first."""
    if tensor.is_contiguous:
        return tensor.dtype.bits, tensor.count
    axes = zip(tensor.shape, tensor.strides, strict=True)
    return tensor.dtype.bits, *(axis for axis in axes if axis[0] != 1)


def _is_read_first(tensor: Tensor, launch: Launch) -> bool:
    return launch.in_place and layout_of(tensor) in map(layout_of, launch.outputs)


def _touch(found: dict[int, Footprint], tensor: Tensor, is_read: bool) -> Footprint | None:
    storage = tensor.storage
    if storage.argument is None:
        return None
    low, high = tensor.byte_range
    if low >= high:
        return None
    low, high = storage.offset + low, storage.offset + high
    if footprint := found.get(storage.argument):
        footprint.low, footprint.high = min(footprint.low, low), max(footprint.high, high)
    else:
        footprint = found[storage.argument] = Footprint(low, high, is_read)
    footprint.has_gaps |= _has_gaps(tensor)
    return footprint


def _has_gaps(tensor: Tensor) -> bool:
    if tensor.is_contiguous:
        return False
    low, high = tensor.element_range
    axes = zip(tensor.shape, tensor.strides, strict=True)
    return high - low > prod(size for size, step in axes if step)
