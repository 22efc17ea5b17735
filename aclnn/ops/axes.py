"""From an API's `dim` arguments to axes. A 0-d tensor counts as having one axis."""

from collections.abc import Sequence

from executor import Tensor, invalid


def axis_of(dim: int, x: Tensor, name: str = "dim") -> int:
    rank = max(x.rank, 1)
    if not -rank <= dim < rank:
        expected = f"{-rank} to {rank - 1} for {x.name} {list(x.shape)}"
        raise invalid(f"{name} is {dim}; expected {expected}")
    return dim % rank


def axes_of(dims: Sequence[int] | None, x: Tensor) -> Sequence[int]:
    """No dims means every axis."""
    if not dims:
        return range(x.rank)
    axes = [axis_of(dim, x) for dim in dims]
    if len(set(axes)) < len(axes):
        raise invalid(f"the dims {list(dims)} name an axis of {x.name} twice; list each only once")
    return axes


def extent_of(x: Tensor, axis: int) -> int:
    return x.shape[axis] if x.shape else 1
