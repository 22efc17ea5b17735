"""`torch_npu.testing.testcase`."""

from __future__ import annotations

import unittest
from collections.abc import Mapping
from numbers import Number
from typing import Any

import numpy as np
import torch

_ARRAYS = (torch.Tensor, np.ndarray, np.generic)


def run_tests() -> None:
    unittest.main()


def _on_cpu(value: Any) -> torch.Tensor:
    if isinstance(value, torch.Tensor):
        return value.detach().cpu()
    return torch.from_numpy(np.array(value))


def _distance(x: torch.Tensor, y: torch.Tensor) -> torch.Tensor:
    """0 where they are equal, infinities and NaNs included; Inf where only one is NaN."""
    if not any(each.is_floating_point() or each.is_complex() for each in (x, y)):
        # Neighbouring int64 values may be one float64.
        return torch.maximum((x.double() - y.double()).abs(), (x.long() != y.long()).double())
    x, y = (each if each.is_complex() else each.double() for each in (x, y))
    same = (x == y) | (x.isnan() & y.isnan())
    return (x - y).abs().nan_to_num(torch.inf, torch.inf).masked_fill(same, 0)


class TestCase(unittest.TestCase):
    precision = 1e-5

    def assertEqual(  # type: ignore[override]
        self, first: Any, second: Any, prec: Any = None, message: Any = None, msg: Any = None
    ) -> None:
        """Tensors, arrays and numbers, also inside containers, may differ by `prec`."""
        if isinstance(prec, str):
            prec, message = None, prec
        prec, message = self.precision if prec is None else prec, message or msg
        pair = first, second
        if any(isinstance(each, _ARRAYS) for each in pair):
            x, y = map(_on_cpu, pair)
            if not any(isinstance(each, Number) for each in pair) or x.numel() != y.numel():
                super().assertEqual(x.shape, y.shape, message)
            self._assert_few_beyond(_distance(x, y) > prec, 0, prec, message)
        elif all(isinstance(each, int | float) for each in pair):
            self.assertAlmostEqual(first, second, delta=prec, msg=message)
        elif all(isinstance(each, Mapping) for each in pair):
            super().assertEqual(set(first), set(second), message)
            for key in first:
                self.assertEqual(first[key], second[key], prec, message)
        elif all(isinstance(each, list | tuple) for each in pair):
            super().assertEqual(len(first), len(second), message)
            for x, y in zip(first, second, strict=True):
                self.assertEqual(x, y, prec, message)
        else:
            super().assertEqual(first, second, message)

    def assertRtolEqual(
        self,
        x: Any,
        y: Any,
        prec: float = 1e-4,
        prec16: float = 1e-3,
        auto_trans_dtype: bool = False,
        message: str | None = None,
    ) -> None:
        """Fails if over a share `prec` of the elements are off by `prec`, by both measures."""
        if isinstance(x, list | tuple) and isinstance(y, list | tuple):
            super().assertEqual(len(x), len(y), message)
            for first, second in zip(x, y, strict=True):
                self.assertRtolEqual(first, second, prec, prec16, auto_trans_dtype, message)
            return
        x, y = _on_cpu(x), _on_cpu(y)
        if auto_trans_dtype:
            x = x.to(y.dtype)
        super().assertEqual((x.dtype, x.shape), (y.dtype, y.shape), message)
        distance, (size_x, size_y) = (
            _distance(x, y),
            (_distance(t, t.new_zeros(())) for t in (x, y)),
        )
        self.assertTrue(torch.equal(x != x, y != y), message or "the NaNs are in different places")
        if x.dtype == torch.bfloat16:
            beyond = (distance > prec16 * (1 + size_y)) | distance.isinf()
            self._assert_few_beyond(beyond, 0, prec16, message)
            return
        prec = prec16 if x.dtype == torch.float16 else prec
        relatively = (distance > prec * torch.maximum(size_x, size_y)) | distance.isinf()
        if relatively.sum() > x.numel() * prec:
            self._assert_few_beyond(distance > prec, x.numel() * prec, prec, message)

    def _assert_few_beyond(
        self, beyond: torch.Tensor, allowed: float, prec: float, message: str | None
    ) -> None:
        if (count := int(beyond.sum())) > allowed:
            found = f"{count} of {beyond.numel()} elements differ by more than {prec}"
            first = f"the first at {beyond.nonzero()[0].tolist()}"
            self.fail(f"{found}, {first}" + (f": {message}" if message else ""))
