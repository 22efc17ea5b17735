"""Asks a spec for its outputs, given only its other arguments."""

from collections.abc import Sequence

from executor.chips import Chip
from executor.dtypes import DType, Format
from executor.parameters import Role
from executor.spec import Output, Spec
from executor.tensor import Storage, Tensor

_UNKNOWN = Tensor("", DType.UNDEFINED, (), (), 0, Format.ND, Format.ND, (), Storage())


def can_infer(spec: type[Spec]) -> bool:
    return spec.infer_outputs is not Spec.infer_outputs


def infer_outputs(
    spec: type[Spec], arguments: Sequence[object], chip: Chip
) -> Sequence[Output | None]:
    """`arguments` are in C order, with descriptors for tensors and anything for the outputs."""
    parameters = spec.parameters()
    outputs = [parameter.field for parameter in parameters if parameter.role is Role.OUTPUT]
    if not outputs:
        return []
    pairs = zip(parameters, arguments, strict=True)
    bound = spec.bind([_UNKNOWN if each.role is Role.OUTPUT else value for each, value in pairs])
    return bound.model_copy(update=dict.fromkeys(outputs)).infer_outputs(chip)
