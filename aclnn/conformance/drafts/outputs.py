"""The outputs of a call, for ATK files, which list only its inputs."""

from collections.abc import Callable, Sequence

import numpy as np

from aclnn.conformance.case import InvalidCase
from aclnn.conformance.drafts.draft import Draft, Outline
from aclnn.conformance.drafts.repairs import DYNAMIC_QUANTS, MATMULS, matrix_shape
from executor import DType
from executor.parameters import Role
from executor.tensor import Shape


def derive_outputs(draft: Draft, listed: Sequence[Outline]) -> None:
    """`listed` holds the tensors that the case has after its inputs."""
    names = [name for name, each in draft.parameters.items() if each.role is Role.OUTPUT]
    if draft.spec.api in MATMULS:
        outputs: Sequence[Outline | None] = [_matmul(draft, listed)]
    elif listed:
        outputs = [Outline(each.dtype, each.shape, format=each.format) for each in listed]
    elif draft.spec.api in _RULES:
        outputs = _RULES[draft.spec.api](draft)[: len(names)]
    else:
        outputs = [_like_first_input(draft, name) for name in names]
    if len(outputs) != len(names) or len(listed) > len(names):
        expected = f"{draft.spec.api} has {len(names)} outputs"
        raise InvalidCase(f"{len(listed)} tensors follow the inputs; {expected}")
    for name, output in zip(names, outputs, strict=True):
        draft.bind(name, output)


def _like_first_input(draft: Draft, name: str) -> Outline:
    """Of the dtype that an attribute names, else the input's, else the first that is allowed."""
    first = draft.tensor(next(iter(draft.parameters)))
    for parameter in draft.parameters.values():
        if parameter.python_type is DType:
            return Outline(draft.dtype(parameter.name), first.shape)
    allowed = [dtype for each in (draft.parameters[name].dtypes or {}).values() for dtype in each]
    return Outline(
        first.dtype if first.dtype in allowed or not allowed else allowed[0], first.shape
    )


def _quantized(dtype: DType, shape: Shape) -> Outline:
    if dtype is DType.INT32 and shape:
        shape = (*shape[:-1], shape[-1] // 8)
    return Outline(dtype, shape)


def _ascend_quant(draft: Draft) -> list[Outline | None]:
    return [_quantized(draft.dtype("dstType"), draft.tensor("x").shape)]


def _anti_quant(draft: Draft) -> list[Outline | None]:
    x = draft.tensor("x")
    *leading, last = x.shape or (1,)
    shape = (*leading, 8 * last) if x.dtype is DType.INT32 else x.shape
    return [Outline(draft.dtype("dstType"), shape)]


def _dynamic_quant(draft: Draft) -> list[Outline | None]:
    shape, given = draft.tensor("x", least_rank=2).shape, draft.arguments
    dtype = draft.dtype("dstType") if "dstType" in given else DType.INT8
    modes: dict[object, Shape] = {"pertensor": (1,), "perchannel": shape[:-2] + shape[-1:]}
    scale = Outline(DType.FLOAT, modes.get(given.get("quantMode"), shape[:-1]))
    return [_quantized(dtype, shape), scale, None if given.get("isSymmetrical", True) else scale]


def _scale_words(draft: Draft) -> list[Outline | None]:
    scale, offset = draft.tensor("scale"), draft.optional("offset")
    return [Outline(DType.INT64, (offset if offset and offset.size > scale.size else scale).shape)]


def _permute(draft: Draft) -> list[Outline | None]:
    x, dims = draft.tensor("self"), draft.arguments["dims"]
    if not isinstance(dims, tuple) or not all(-len(x.shape) <= dim < len(x.shape) for dim in dims):
        raise InvalidCase(f"dims is {dims}; expected axes of self {list(x.shape)}")
    return [Outline(x.dtype, tuple(x.shape[dim] for dim in dims))]


def _matmul(draft: Draft, listed: Sequence[Outline]) -> Outline:
    (*batch_1, m, _), (*batch_2, _, n) = matrix_shape(draft, "x1"), matrix_shape(draft, "x2")
    try:
        batch = np.broadcast_shapes(tuple(batch_1), tuple(batch_2))
    except ValueError:
        raise InvalidCase(f"the batches {batch_1} and {batch_2} do not broadcast") from None
    scale = draft.tensor(draft.name_of("x2Scale") or "scale")
    usual = DType.FLOAT16 if scale.dtype.bits == 64 else DType.BF16
    return Outline(listed[0].dtype if listed else usual, (*batch, m, n))


_RULES: dict[str, Callable[[Draft], list[Outline | None]]] = {
    "aclnnAscendQuant": _ascend_quant,
    "aclnnAscendQuantV3": _ascend_quant,
    "aclnnAscendAntiQuant": _anti_quant,
    "aclnnPermute": _permute,
    "aclnnTransQuantParamV2": _scale_words,
    "aclnnTransQuantParamV3": _scale_words,
    **dict.fromkeys(DYNAMIC_QUANTS, _dynamic_quant),
}
