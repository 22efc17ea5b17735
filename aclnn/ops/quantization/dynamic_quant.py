"""aclnnDynamicQuant, V2, V3 and V4."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

import l0op
from aclnn.api.apply import fill_outputs
from aclnn.api.calls import call
from aclnn.api.dtypes import DTypeLike, as_dtype
from aclnn.api.habits import as_factors
from aclnn.api.outputs import clear, dtype_of, prepare_output, shape_of, split_outputs
from aclnn.api.streams import Stream
from aclnn.api.tensor import TensorLike
from aclnn.ops.quantization.base import CONST, DstType
from aclnn.ops.quantization.packing import (
    QUANTIZED,
    packed_like,
    packed_output,
    require_room_for,
    unpacked_dtype,
)
from aclnn.ops.refusals import MAX_RANK
from executor import (
    AclnnError,
    Bool,
    Chip,
    DType,
    Float,
    OpExecutor,
    Output,
    Spec,
    Tensor,
    Text,
    checks,
    invalid,
    on_every_chip,
    reads,
    writes,
)
from executor.status import INNER, PARAM_INVALID, PARAM_NULLPTR
from l0op.quantization.dynamic_quant import MODES, SOURCES, scale_shape

__all__ = ["dynamic_quant"]


_X = Annotated[Tensor, reads(SOURCES)]
_Smooth = Annotated[Tensor | None, reads(SOURCES)]
_Groups = Annotated[Tensor | None, reads(on_every_chip(DType.INT32))]
_Y = Annotated[Tensor, writes(QUANTIZED, c_type=CONST)]
_Scale = Annotated[Tensor, writes(on_every_chip(DType.FLOAT), c_type=CONST)]
_Offset = Annotated[Tensor | None, writes(on_every_chip(DType.FLOAT), c_type=CONST)]


@dataclass(frozen=True)
class _Call:
    """The arguments of V4. The defaults are what the older versions fix."""

    x: Tensor
    smooth_scales_optional: Tensor | None
    y_out: Tensor
    scale_out: Tensor
    is_symmetrical: bool
    offset_out: Tensor | None = None
    group_index_optional: Tensor | None = None
    dst_type: DType | None = None
    quant_mode: str | None = "pertoken"
    dst_type_max: float = 0.0

    def check(self, chip: Chip) -> None:
        x, smooth, groups = self.x, self.smooth_scales_optional, self.group_index_optional
        mode = self._checked_mode()
        checks.require_dtype(x, SOURCES[chip])
        checks.require_same_dtype(smooth, x)
        # INT64 gets past this check, and fails later.
        if smooth and groups and groups.dtype is not DType.INT64:
            checks.require_dtype(groups, [DType.INT32])
        checks.require_dtype(self.y_out, QUANTIZED[chip])
        checks.require_dtype(self.scale_out, [DType.FLOAT])
        checks.require_dtype(self.offset_out, [DType.FLOAT])
        checks.require_rank(x, 2, MAX_RANK)
        if smooth and groups:
            checks.require_rank(groups, 1, 1)
        else:
            axis, each = (-2, "row") if mode == "perchannel" else (-1, "column")
            checks.require_shape(smooth, [x.shape[axis]], f"one for each {each} of x")
        require_room_for(self.y_out, x)
        for tensor in self.scale_out, self.offset_out:
            reason = f"for {mode} quantization of x {list(x.shape)}"
            checks.require_shape(tensor, scale_shape(x.shape, mode), reason)

    def _checked_mode(self) -> str:
        if self.is_symmetrical and self.offset_out:
            raise invalid("offsetOut is given; expected null, since isSymmetrical is true")
        if not self.is_symmetrical and not self.offset_out:
            raise invalid("offsetOut is null; expected a tensor, since isSymmetrical is false")
        if self.quant_mode is None:
            raise AclnnError(PARAM_NULLPTR, f"quantMode is null; expected {checks.one_of(MODES)}")
        checks.require_listed("quantMode", self.quant_mode, MODES)
        if self.quant_mode == "perchannel" and self.group_index_optional:
            raise invalid("groupIndexOptional is given; expected null, as quantMode is perchannel")
        return self.quant_mode

    def plan(self, executor: OpExecutor) -> None:
        if self.x.is_empty:
            return
        self._warn_of_ignored_arguments(executor)
        inputs = (
            l0op.contiguous(self.x, executor),
            l0op.contiguous(self.smooth_scales_optional, executor),
            l0op.contiguous(self.group_index_optional, executor),
        )
        dtype = unpacked_dtype(self.y_out.dtype)
        if self.is_symmetrical and executor.chip is not Chip.A950:
            y, scale = l0op.dynamic_quant(*inputs, dtype, executor)
        else:
            settings = self.is_symmetrical, self._checked_mode(), self.dst_type_max
            y, scale, offset = l0op.dynamic_quant_v2(*inputs, dtype, *settings, executor)
            if offset and self.offset_out:
                l0op.view_copy(offset, self.offset_out, executor)
        l0op.view_copy(packed_like(y, self.y_out, executor), self.y_out, executor)
        l0op.view_copy(scale, self.scale_out, executor)

    def _warn_of_ignored_arguments(self, executor: OpExecutor) -> None:
        if self.smooth_scales_optional and executor.chip is Chip.A310P:
            executor.warn("ignored-smoothing", f"{executor.chip} ignores smoothScalesOptional")
        if self.group_index_optional and not self.smooth_scales_optional:
            message = "groupIndexOptional is ignored without smoothScalesOptional"
            executor.warn("ignored-groups", message)
        made = self.y_out.dtype
        if self.dst_type is not None and unpacked_dtype(self.dst_type) != unpacked_dtype(made):
            message = f"dstType is {self.dst_type}, but it is ignored: yOut makes the result {made}"
            executor.warn("ignored-dst-type", message)


class _AnyVersion(Spec):
    x: _X

    def _as_call(self) -> _Call:
        fields = dict(self)
        return _Call(**{"is_symmetrical": fields.get("offset_out") is None, **fields})

    def check(self, chip: Chip) -> None:
        self._as_call().check(chip)

    def infer_outputs(self, chip: Chip) -> list[Output | None]:
        given, shape = dict(self), self.x.shape
        y = packed_output(given.get("dst_type", DType.INT8), shape)
        scale = Output(DType.FLOAT, scale_shape(shape, given.get("quant_mode") or "pertoken"))
        offset = None if given.get("is_symmetrical", True) else scale
        return [y, scale, offset] if "offset_out" in given else [y, scale]

    def plan(self, executor: OpExecutor) -> None:
        self._as_call().plan(executor)


class _Only950(_AnyVersion):
    chips = (Chip.A950,)

    @classmethod
    def before_null_checks(cls, chip: Chip) -> None:
        if chip not in cls.chips:
            raise AclnnError(INNER, f"{chip} does not have this API; it has aclnnDynamicQuantV2")


class DynamicQuant(_AnyVersion):
    """Quantizes each row of x symmetrically, with a scale found from its largest magnitude."""

    api = "aclnnDynamicQuant"
    header = "aclnn_dynamic_quant.h"

    smooth_scales_optional: _Smooth
    y_out: _Y
    scale_out: _Scale


class DynamicQuantV2(_AnyVersion):
    """aclnnDynamicQuant with smoothing by groups of rows; asymmetric if given an offsetOut."""

    api = "aclnnDynamicQuantV2"
    header = "aclnn_dynamic_quant_v2.h"

    smooth_scales_optional: _Smooth
    group_index_optional: _Groups
    dst_type: DstType
    y_out: _Y
    scale_out: _Scale
    offset_out: _Offset


class DynamicQuantV3(_Only950):
    """aclnnDynamicQuantV2 with a scale for each token, for each channel, or for the tensor."""

    api = "aclnnDynamicQuantV3"
    header = "aclnn_dynamic_quant_v3.h"

    smooth_scales_optional: _Smooth
    group_index_optional: _Groups
    dst_type: DstType
    is_symmetrical: Bool
    quant_mode: Text
    y_out: _Y
    scale_out: _Scale
    offset_out: _Offset


class DynamicQuantV4(_Only950):
    """aclnnDynamicQuantV3 with dstTypeMax, the value that hifloat8 results are scaled to reach."""

    api = "aclnnDynamicQuantV4"
    header = "aclnn_dynamic_quant_v4.h"

    smooth_scales_optional: _Smooth
    group_index_optional: _Groups
    dst_type: DstType
    is_symmetrical: Bool
    quant_mode: Text
    dst_type_max: Float
    y_out: _Y
    scale_out: _Scale
    offset_out: _Offset


_FLAGS, _NUMBERS = (int, np.bool_), (float, int, np.floating, np.integer)


def _wrong_setting(name: str, value: object, expected: str) -> AclnnError:
    message = f"{name} is {value!r:.80}; expected {expected}"
    return AclnnError(PARAM_INVALID, message, "aclnnDynamicQuantV4")


def dynamic_quant(
    x: TensorLike,
    smooth_scales: TensorLike | None = None,
    dtype: DTypeLike = "int8",
    *,
    group_index: TensorLike | None = None,
    symmetric: bool = True,
    mode: str = "pertoken",
    dst_type_max: float = 0.0,
    out: tuple[TensorLike | None, ...] | None = None,
    stream: Stream | None = None,
) -> tuple[Any, ...]:
    """aclnnDynamicQuant in one call: (y, scale), or (y, scale, offset) if not `symmetric`.

    x is about (y - offset) * scale. `mode` is "pertoken", "perchannel" or "pertensor". hifloat8
    comes back as uint8, and int4 packed in int32.
    """
    if not isinstance(symmetric, _FLAGS):
        raise _wrong_setting("symmetric", symmetric, "True or False")
    if not isinstance(mode, str):
        raise _wrong_setting("mode", mode, checks.one_of(MODES))
    if not isinstance(dst_type_max, _NUMBERS):
        raise _wrong_setting("dst_type_max", dst_type_max, "a number")
    needs_v4 = mode != "pertoken" or dst_type_max != 0
    api = "aclnnDynamicQuantV4" if needs_v4 else "aclnnDynamicQuantV2"
    dtype = unpacked_dtype(as_dtype(dtype, api))
    if smooth_scales is not None:
        like = dtype_of(x) or DType.FLOAT
        smooth_scales = as_factors(api, "smooth_scales", smooth_scales, stream, like)
        group_index = as_factors(api, "group_index", group_index, stream, None)
    settings = (bool(symmetric), mode, dst_type_max) if needs_v4 else ()
    values = [x, smooth_scales, group_index, dtype, *settings, None, None, None]
    given = () if out is None else [*split_outputs(api, out, 2 if symmetric else 3), None][:3]
    y, scale, offset = fill_outputs(api, values, x, given, dtype)
    if offset is None and not symmetric:  # V2 is asymmetric only by being given an offset.
        offset = values[-1] = prepare_output(api, None, x, DType.FLOAT, shape_of(scale))[0]
        if 0 in shape_of(x):
            clear(offset)
    call(api, tuple(values), stream)
    return (y, scale) if symmetric else (y, scale, offset)
