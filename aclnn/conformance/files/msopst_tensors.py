"""A tensor of an msOpST case: every combination of its formats, shapes, types and draws."""

from __future__ import annotations

from itertools import cycle
from math import prod
from pathlib import Path
from typing import Any

import numpy as np

from aclnn.conformance.case import InvalidCase
from aclnn.conformance.drafts.fills import DISTRIBUTIONS, Bytes, Distributed, Fill, Listed
from aclnn.conformance.drafts.outline import Outline
from aclnn.conformance.files import fields
from aclnn.conformance.files.text import MAX_FILE_BYTES
from executor.checks import one_of

_ABSENT = ("UNDEFINED", "RESERVED")


class Choices:
    def __init__(self, what: str, entry: dict[str, Any], file: Path) -> None:
        self.what, self._entry, self._file = what, entry, file
        # In the order of their product, the last changing fastest.
        self._lists = {
            "format": _texts(entry.get("format") or "ND"),
            "shape": _shapes(entry),
            "type": _texts(entry.get("type")),
            "data_distribute": _texts(entry.get("data_distribute") or "uniform"),
            "value_range": _arrays(entry.get("value_range") or [0.1, 1]),
        }
        self._sizes = [len(each) for each in self._lists.values()]
        self.count, self.layouts = prod(self._sizes), prod(self._sizes[:3])
        self.is_absent = all(map(_is_absent, self._lists["format"])) or all(
            map(_is_absent, self._lists["type"])
        )

    def input(self, at: int) -> Outline | None:
        chosen = self._chosen(at)
        blank = self._blank(chosen)
        return blank and Outline(blank.dtype, blank.shape, self._fill(chosen, blank), blank.format)

    def output(self, at: int) -> Outline | None:
        return self._blank(self._chosen(at))

    def _chosen(self, at: int) -> dict[str, Any]:
        places = np.unravel_index(at % self.count, self._sizes)
        return {
            key: self._lists[key][place] for key, place in zip(self._lists, places, strict=True)
        }

    def _blank(self, chosen: dict[str, Any]) -> Outline | None:
        if _is_absent(chosen["format"]) or _is_absent(chosen["type"]):
            return None
        key, shape, original = chosen["shape"]
        layout = fields.tensor_format(f"{self.what}.format", chosen["format"])
        if layout.is_private and original is not None:
            key, shape = "ori_shape", original
        dtype = fields.dtype(f"{self.what}.type", chosen["type"])
        return Outline(dtype, fields.shape(f"{self.what}.{key}", shape), format=layout)

    def _fill(self, chosen: dict[str, Any], blank: Outline) -> Fill:
        value = self._entry.get("value")
        if isinstance(value, str):
            return Bytes(self._read(value, blank.dtype.bytes_for(prod(blank.shape))))
        if value is not None:
            return Listed(
                [fields.number(f"{self.what}.value", each) for each in fields.flat(value)]
            )
        name, bounds = str(chosen["data_distribute"]).strip().lower(), chosen["value_range"]
        if name not in DISTRIBUTIONS:
            raise fields.wrong(f"{self.what}.data_distribute", name, one_of(DISTRIBUTIONS))
        if not isinstance(bounds, list) or len(bounds) != 2:
            raise fields.wrong(f"{self.what}.value_range", bounds, "two numbers")
        low, high = (fields.number(f"{self.what}.value_range", each) for each in bounds)
        return Distributed(name, low, high)

    def _read(self, name: str, size: int) -> bytes:
        path = self._file.parent / name.strip().replace("\\", "/")
        what = f"{self.what}.value names {name!r:.80}"
        try:
            if path.suffix.lower() != ".bin" or not path.is_file():
                raise InvalidCase(f"{what}; expected a .bin file that exists")
            if (found := path.stat().st_size) != size:
                raise InvalidCase(f"{what}, which has {found:,} bytes; the tensor has {size:,}")
            if size > MAX_FILE_BYTES:
                raise InvalidCase(f"{what}, which is over the limit of {MAX_FILE_BYTES >> 20} MiB")
            return path.read_bytes()
        except OSError as error:
            raise InvalidCase(f"{what}, which cannot be read: {error.strerror}") from None


def _shapes(entry: dict[str, Any]) -> list[tuple[str, Any, Any]]:
    """Each choice's key, its sizes, and its `ori_shape`. The lists go with each other by place."""
    listed = _arrays(entry.get("shape"))
    typical, original = (_arrays(entry.get(key)) for key in ("typical_shape", "ori_shape"))
    if len(listed) == 1 and _is_dynamic(listed[0]):
        listed = listed * len(typical)
    stand_ins = cycle(typical)
    return [
        ("typical_shape", next(stand_ins), ori) if _is_dynamic(shape) else ("shape", shape, ori)
        for shape, ori in zip(listed, cycle(original))
    ]


def _is_dynamic(shape: object) -> bool:
    return isinstance(shape, list) and any(str(size).strip().startswith("-") for size in shape)


def _texts(value: object) -> list[Any]:
    return value if isinstance(value, list) and value else [value]


def _arrays(value: object) -> list[Any]:
    is_nested = isinstance(value, list) and value and isinstance(value[0], list)
    return _texts(value) if is_nested else [value]


def _is_absent(value: object) -> bool:
    return str(value).strip().upper() in _ABSENT
