"""The parameter block of the kernels that apply a scale and an offset along one axis."""

from math import prod

from executor import DType, Tensor


def channelwise_fields(
    x: Tensor, scale: Tensor, offset: Tensor | None, axis: int, y_dtype: DType
) -> dict[str, int]:
    """The fields of a `channelwise_params`. With one scale the axis plays no part."""
    per_tensor = scale.count == 1
    return {
        "count": x.count,
        "channels": scale.count,
        "inner": x.count if per_tensor else prod(x.shape[axis:][1:]),
        "x_dtype": x.dtype,
        "scale_dtype": scale.dtype,
        "offset_dtype": offset.dtype if offset else DType.FLOAT,
        "y_dtype": y_dtype,
    }


def lies_along(scale: Tensor, x: Tensor, axis: int) -> bool:
    """Whether scale has one value, or one for each index of `axis`, in rank 1 or in x's rank."""
    shape = x.shape or (1,)
    if not -len(shape) <= axis < len(shape) or scale.count not in (1, shape[axis]):
        return False
    along_axis = [1] * len(shape)
    along_axis[axis] = scale.count
    return scale.rank == 1 or scale.shape == tuple(along_axis[: x.rank])
