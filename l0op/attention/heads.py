"""Heads: a tensor in any of attention's layouts, seen as [batch, head, position, channel]."""

from __future__ import annotations

from dataclasses import dataclass

from executor import Tensor
from executor.tensor import Shape, dense_strides


@dataclass(frozen=True)
class Heads:
    tensor: Tensor
    batches: int
    heads: int
    length: int
    size: int
    strides: Shape

    @classmethod
    def of(cls, tensor: Tensor, layout: str, heads: int = 1) -> Heads:
        """`layout` names each axis: B, N, S or T, D; or H, which holds `heads` times D.

        An axis that is missing or has one element is broadcast.
        """
        # Nobody has checked the strides of an empty tensor, or of a blocked one.
        steps = dense_strides(tensor.shape) if tensor.is_contiguous else tensor.strides
        axes = dict(zip(layout, zip(tensor.shape, steps, strict=True), strict=True))
        if "H" in axes:
            width, stride = axes["H"]
            axes |= {"N": (heads, width // heads * stride), "D": (width // heads, stride)}
        if "T" in axes:
            axes["S"] = axes["T"]
        found = [axes.get(name, (1, 0)) for name in "BNSD"]
        batches, heads, length, size = (size for size, _ in found)
        strides = tuple(stride if size > 1 and not tensor.is_empty else 0 for size, stride in found)
        return cls(tensor, batches, heads, length, size, strides)

    def shape_with(self, layout: str, size: int) -> Shape:
        """Of as many heads of another size, in any layout."""
        sizes = self.batches, self.heads, self.length, self.length, size, self.heads * size
        return tuple(sizes["BNSTDH".index(name)] for name in layout)
