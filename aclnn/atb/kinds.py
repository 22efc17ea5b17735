"""The tensors that each kind of Elewise operation takes, and ATB's checks of them."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import ClassVar

from aclnn.atb import specs
from aclnn.atb.params import ElewiseParam, ElewiseType
from aclnn.atb.status import AtbError, Status, invalid_param
from aclnn.atb.tensors import TensorDesc, check_extent
from executor import FLOAT8S, DType, Format
from executor.checks import one_of
from l0op.quantization.atb_quant import covers_trailing_axes

Descs = Sequence[TensorDesc]

F16, BF16, I8 = DType.FLOAT16, DType.BF16, DType.INT8
_LONGEST_DYNAMIC_ROW = {F16: 26624, BF16: 7552}


def _lowest_code() -> int:
    return -127 if os.environ.get("ASDOPS_QUANT_MIN_NEG_127") == "1" else -128


class Kind:
    api: ClassVar[str]
    inputs: ClassVar[tuple[str, ...]] = ("x",)
    outputs: ClassVar[tuple[str, ...]] = ("y",)
    #: The dtypes that go together: those of the inputs, then those of the outputs.
    rows: ClassVar[tuple[tuple[DType, ...], ...]]

    def __init__(self, param: ElewiseParam) -> None:
        self.param = param

    def attributes(self) -> tuple[object, ...]:
        """The spec's arguments that follow its tensors."""
        return ()

    def infer(self, inputs: Descs, outputs: Descs = ()) -> list[TensorDesc]:
        """The outputs. Those that are given have their sizes and dtypes checked as well."""
        named = zip(self.inputs + self.outputs, [*inputs, *outputs], strict=False)
        given = {name: desc for name, desc in named if name != "offset" or not desc.is_empty}
        for name, desc in given.items():
            check_extent(name, desc)
        dtypes = self._matching_row(given)[len(inputs) :]
        self._check_x(inputs[0])
        shapes = inputs[0].shape, inputs[0].shape[:-1]
        return [TensorDesc(dtype, shape) for dtype, shape in zip(dtypes, shapes, strict=False)]

    def check_setup(self, inputs: Descs, outputs: Descs) -> None:
        inferred = self.infer(inputs, outputs)
        self._check_parameters(inputs)
        for name, found, expected in zip(self.outputs, outputs, inferred, strict=True):
            if found != expected:
                message = f"{name} is {found}; expected {expected}"
                raise AtbError(Status.ERROR_INVALID_TENSOR_DIM, message)

    def _matching_row(self, given: dict[str, TensorDesc]) -> tuple[DType, ...]:
        names = self.inputs + self.outputs
        found = [(desc.dtype, desc.format) for desc in given.values()]
        for row in self.rows:
            if found == [(row[names.index(name)], Format.ND) for name in given]:
                return row
        listed = ", ".join(f"{name} is {desc}" for name, desc in given.items())
        allowed = one_of(f"({', '.join(map(str, row))})" for row in self.rows)
        message = f"{listed}; expected ({', '.join(names)}) to be {allowed}, all ND"
        raise AtbError(Status.ERROR_INVALID_TENSOR_INI_MATCH, message)

    def _check_x(self, x: TensorDesc) -> None:
        """The rules for the shape of x."""

    def _check_parameters(self, inputs: Descs) -> None:
        """The rules for the other inputs, which only Setup applies."""


class Quant(Kind):
    api = specs.Quant.api
    rows = ((F16, I8),)

    def attributes(self) -> tuple[object, ...]:
        quant = self.param.quant_param
        return quant.input_scale, quant.input_offset, _lowest_code()

    def _check_x(self, x: TensorDesc) -> None:
        if x.shape[-1] % 32:
            message = f"x is {x}; its last axis must be a multiple of 32"
            raise AtbError(Status.ERROR_INVALID_TENSOR_DIM, message)


class _PerChannel(Kind):
    inputs = ("x", "scale", "offset")

    def _check_parameters(self, inputs: Descs) -> None:
        x, scale, offset = inputs
        if not covers_trailing_axes(scale.shape, x.shape):
            message = f"scale is {scale}; expected one element, or exactly the last axes of x, {x}"
            raise AtbError(Status.ERROR_RT_FAIL, message)
        if not offset.is_empty and offset.shape != scale.shape:
            message = f"offset is {offset}; expected an empty tensor or the shape of scale, {scale}"
            raise AtbError(Status.ERROR_RT_FAIL, message)


class QuantPerChannel(_PerChannel):
    api = specs.QuantPerChannel.api
    rows = ((F16, F16, I8, I8), (BF16, BF16, I8, I8))

    def attributes(self) -> tuple[object, ...]:
        return (_lowest_code(),)


class DequantPerChannel(_PerChannel):
    api = specs.DequantPerChannel.api
    rows = ((I8, F16, I8, F16),)


class DynamicQuant(Kind):
    api = specs.DynamicQuant.api
    outputs = ("y", "scale")
    rows = ((F16, I8, DType.FLOAT), (BF16, I8, DType.FLOAT))

    def _check_x(self, x: TensorDesc) -> None:
        if len(x.shape) < 2:
            message = f"x is {x}; expected rank 2 or more"
            raise AtbError(Status.ERROR_INVALID_TENSOR_DIM_NUM, message)
        if x.shape[-1] > _LONGEST_DYNAMIC_ROW[x.dtype]:
            message = f"x is {x}; its last axis may be at most {_LONGEST_DYNAMIC_ROW[x.dtype]}"
            raise AtbError(Status.ERROR_INVALID_TENSOR_DIM, message)


_KINDS: dict[ElewiseType, type[Kind]] = {
    ElewiseType.ELEWISE_QUANT: Quant,
    ElewiseType.ELEWISE_QUANT_PER_CHANNEL: QuantPerChannel,
    ElewiseType.ELEWISE_DEQUANT_PER_CHANNEL: DequantPerChannel,
    ElewiseType.ELEWISE_DYNAMIC_QUANT: DynamicQuant,
}


def kind_of(param: ElewiseParam) -> Kind:
    if not isinstance(param, ElewiseParam):
        raise invalid_param(f"param is {param!r:.80}; expected an ElewiseParam")
    implemented = one_of(each.name for each in _KINDS)
    if not ElewiseType.ELEWISE_UNDEFINED < param.elewise_type < ElewiseType.ELEWISE_TYPE_MAX:
        raise invalid_param(f"elewise_type is {int(param.elewise_type)}; expected {implemented}")
    chosen = ElewiseType(param.elewise_type)
    if chosen not in _KINDS:
        raise invalid_param(f"ATB has {chosen.name}, but aclnn implements only {implemented}")
    if _KINDS[chosen] is DynamicQuant and param.quant_param.asymmetric:
        raise invalid_param(f"quant_param.asymmetric is set, and {chosen.name} is only symmetric")
    if _KINDS[chosen] in (Quant, DynamicQuant) and param.out_tensor_type in FLOAT8S:
        raise invalid_param(
            f"ATB has out_tensor_type {param.out_tensor_type} on Ascend950, but aclnn implements "
            "only INT8; call aclnnAscendQuantV3 or aclnnDynamicQuant, as that chip does"
        )
    return _KINDS[chosen](param.model_copy(deep=True))
