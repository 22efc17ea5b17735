"""The one launch behind every reduction."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from executor import DType, OpExecutor, Tensor, builtin_kernel, kernel_params
from executor.tensor import dense_strides
from kernels_c import lib
from l0op.reduction.walk import Walk, plan_walk, reduced_shape

#: Lines are cut into segments until threads have this many pieces to share, none of them small.
_PIECES, _SEGMENT_ELEMENTS = 32, 65536
_SPAN_BYTES = 128

_COMPUTE_TYPES = {
    **dict.fromkeys([DType.INT64, DType.UINT32, DType.UINT64], DType.INT64),
    **dict.fromkeys([DType.COMPLEX32, DType.COMPLEX64, DType.COMPLEX128], DType.COMPLEX128),
    **dict.fromkeys([DType.FLOAT, DType.FLOAT16, DType.BF16], DType.FLOAT),
    DType.DOUBLE: DType.DOUBLE,
}


def compute_type(dtype: DType) -> DType:
    return _COMPUTE_TYPES.get(dtype, DType.INT32)


class Pass(NamedTuple):
    """As reduce_pass in kernels/reduction/params/reduce.h. With no `result`, it has no output."""

    fold: int
    type: DType
    result: DType | None
    term: int = lib.TERM_ITSELF
    divisor: float = 1
    power: float = 1
    root: float = 1


def launch_reduction(
    op_type: str,
    x: Tensor,
    axes: Collection[int],
    keep: bool,
    passes: Sequence[Pass],
    executor: OpExecutor,
    *,
    cast_to: DType | None = None,
    rounds_center: bool = False,
    attributes: Mapping[str, object] | None = None,
) -> list[Tensor]:
    """The results of the passes that have one. x is not empty, and is read where it lies."""
    size = passes[0].type.bytes_for(1)
    y_strides = dense_strides(reduced_shape(x.shape, axes, True))
    walk = plan_walk(x, axes, [0 if a in axes else n for a, n in enumerate(y_strides)], size)
    shape = reduced_shape(x.shape, axes, keep)
    outputs: list[Tensor] = []
    structs = []
    for each in passes:
        fields = each._asdict()
        if (dtype := fields.pop("result")) is not None:
            outputs.append(executor.alloc_tensor(shape, dtype))
            fields.update(output=len(outputs), y_dtype=dtype)
        structs.append(fields)
    segment_steps = _segment_steps(walk)
    segments, partial_bytes = -(-walk.steps // segment_steps), max(walk.width * size, _SPAN_BYTES)
    partials = walk.groups, len(passes), segments, partial_bytes
    params = kernel_params(
        "reduce_params",
        walk=walk,
        x_dtype=x.dtype,
        cast_dtype=x.dtype if cast_to is None else cast_to,
        pass_count=len(passes),
        passes=structs,
        rounds_center=rounds_center,
        segments=segments,
        segment_steps=segment_steps,
        partial_bytes=partial_bytes,
        partials=1 + len(outputs),
    )
    executor.add_to_launcher_list(
        op_type,
        builtin_kernel("reduce"),
        [x],
        outputs,
        attributes={"axes": sorted(axes), **(attributes or {})},
        params=params,
        scratch=[executor.alloc_tensor(partials, DType.UINT8)] if segments > 1 else [],
    )
    return outputs


def _segment_steps(walk: Walk) -> int:
    """It depends on the shape alone, so a sum's order is the same on any number of threads."""
    segments = min(-(-_PIECES // walk.groups), walk.steps * walk.width // _SEGMENT_ELEMENTS)
    return walk.steps if segments < 2 else -(-walk.steps // (64 * segments)) * 64
