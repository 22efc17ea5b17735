"""The outputs of a call, for ATK files, which list only its inputs."""

from collections.abc import Sequence

from aclnn.api.settings import current_chip
from aclnn.conformance.case import InvalidCase, Reason, Skip
from aclnn.conformance.drafts.draft import Draft, Outline
from aclnn.reference import fractal_nz
from aclnn.reference.values import Values
from executor import AclnnError, Chip, Output, Scalar, Tensor, kinds
from executor.inference import can_infer, infer_outputs
from executor.parameters import Role
from executor.status import NOT_IMPLEMENTED
from executor.tensor import Storage, dense_strides


def derive_outputs(draft: Draft) -> None:
    """Those that are not bound yet."""
    names = [name for name, each in draft.parameters.items() if each.role is Role.OUTPUT]
    if all(map(draft.optional, names)):
        return
    if can_infer(draft.spec):
        outputs = [each and _outline(each) for each in _inferred(draft)]
    else:
        outputs = [_like_first_input(draft, name) for name in names]
    for name, output in zip(names, outputs, strict=True):
        draft.bind(name, draft.optional(name) or output)


def _inferred(draft: Draft) -> Sequence[Output | None]:
    """By the selected chip, or else by the first that has an answer."""
    arguments, refusals = list(map(_described, draft.arguments.values())), []
    for chip in sorted(Chip, key=lambda chip: chip is not current_chip()):
        try:
            return infer_outputs(draft.spec, arguments, chip)
        except AclnnError as refusal:
            refusals.append(refusal)
    if refusals[0].status == NOT_IMPLEMENTED:
        raise Skip(Reason.UNSUPPORTED_MODE, refusals[0].message)
    raise InvalidCase(refusals[0].message)


def _described(value: object) -> object:
    """As a planner sees it."""
    if isinstance(value, tuple):
        return tuple(map(_described, value))
    if isinstance(value, Values):
        return Scalar(value.dtype, value.item())
    if not isinstance(value, Outline):
        return value
    dtype, shape, layout = value.dtype, value.shape, value.format
    stored = shape
    if layout.is_nz and len(shape) > 1:
        stored = fractal_nz.blocked_shape(shape, fractal_nz.block_width(dtype, layout))
    return Tensor("", dtype, shape, dense_strides(shape), 0, layout, layout, stored, Storage())


def _outline(output: Output) -> Outline:
    dtype, shape, layout, stored = output
    return Outline(dtype, tuple(shape), format=layout, storage_shape=stored)


def _like_first_input(draft: Draft, name: str) -> Outline:
    """Of the dtype that an attribute names, else the input's, else the first that is allowed."""
    first = draft.tensor(next(iter(draft.parameters)))
    for parameter in draft.parameters.values():
        if parameter.kind is kinds.DTYPE:
            return Outline(draft.dtype(parameter.name), first.shape)
    allowed = [dtype for each in (draft.parameters[name].dtypes or {}).values() for dtype in each]
    return Outline(
        first.dtype if first.dtype in allowed or not allowed else allowed[0], first.shape
    )
