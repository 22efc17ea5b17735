"""aclnnDequantSwigluQuant and V2."""

from math import inf, prod
from typing import Annotated

import l0op
from aclnn.ops.axes import axis_of
from aclnn.ops.quantization.base import (
    CONST,
    FLOAT,
    NOT_310P,
    DstType,
    Generated,
    Mode,
    narrowed,
    require_even_rows,
    require_for,
)
from aclnn.ops.quantization.dequant_bias import BIASES
from aclnn.ops.refusals import MAX_RANK, refusing_with, require_one_of_shapes
from executor import (
    FLOAT4S,
    FLOAT8S,
    Bool,
    Chip,
    Double,
    DType,
    Int64,
    OpExecutor,
    Output,
    Tensor,
    by_chip,
    checks,
    invalid,
    not_implemented,
    on_every_chip,
    reads,
    writes,
)
from executor.dtypes import HALVES
from executor.status import TILING_ERROR
from executor.tensor import Shape
from l0op.normalization.gates import halved
from l0op.quantization.dequant import Dequant, Swiglu, dequant_swiglu_quant
from l0op.quantization.stages import ROUNDINGS

_CODES = by_chip(a950=(DType.INT8, *FLOAT8S, *FLOAT4S), a2=(DType.INT8,))
_COUNTS = by_chip(a950=(DType.INT32, DType.INT64), a2=(DType.INT64,))
_ROUND_MODES = {DType.HIFLOAT8: ("round",), **dict.fromkeys(FLOAT4S, tuple(ROUNDINGS))}


class DequantSwigluQuant(Generated):
    """Dequantizes an INT32 x, takes SwiGLU of its rows, and quantizes that."""

    api = "aclnnDequantSwigluQuant"
    chips = NOT_310P

    x: Annotated[Tensor, reads(on_every_chip(*HALVES, DType.INT32))]
    weight_scale_optional: Annotated[Tensor | None, reads(FLOAT)]
    activation_scale_optional: Annotated[Tensor | None, reads(FLOAT)]
    bias_optional: Annotated[Tensor | None, reads(on_every_chip(*BIASES))]
    quant_scale_optional: Annotated[Tensor | None, reads(FLOAT)]
    quant_offset_optional: Annotated[Tensor | None, reads(FLOAT)]
    group_index_optional: Annotated[Tensor | None, reads(_COUNTS)]
    activate_left: Bool
    quant_mode_optional: Mode
    y_out: Annotated[Tensor, writes(on_every_chip(DType.INT8), c_type=CONST)]
    scale_out: Annotated[Tensor, writes(FLOAT, c_type=CONST)]

    def _settings(self, chip: Chip) -> Swiglu:
        """Refuses those that give x no result."""
        checks.require_rank(self.x, 2, MAX_RANK)
        mode = "static" if self.quant_mode_optional is None else self.quant_mode_optional
        if chip is Chip.A2 and not self.group_index_optional:
            mode = mode.lower()
        checks.require_listed("quantModeOptional", mode, ["static", "dynamic"])
        return Swiglu(self.activate_left, mode, "rint", self.x.rank - 1, 0, 7, 1.702, 1)

    @property
    def _dequant(self) -> Dequant:
        return Dequant(
            self.weight_scale_optional, self.activation_scale_optional, self.bias_optional
        )

    def _y_shape(self, axis: int) -> Shape:
        if self.x.shape[axis] % 2:
            raise invalid(f"x has shape {list(self.x.shape)}; expected an even size on axis {axis}")
        return halved(self.x.shape, axis)

    def check_tiling(self, chip: Chip) -> None:
        settings = self._settings(chip)
        shape = self._y_shape(settings.activate_dim)
        for out, expected in (self.y_out, shape), (self.scale_out, shape[:-1]):
            if chip is Chip.A950 or out.count != prod(expected):
                checks.require_shape(out, expected, f"for x {list(self.x.shape)}")
        require_even_rows(self.y_out)
        self._check_groups(chip)
        self._check_dequant(chip)
        self._check_quant(chip, settings.quant_mode, shape[-1])

    def _check_groups(self, chip: Chip) -> None:
        x, groups = self.x, self.group_index_optional
        if not groups:
            return
        checks.require_dtype(groups, _COUNTS[chip])
        if groups.shape[1:] == (2,):
            raise not_implemented("a groupIndexOptional of (group, count) pairs")
        if groups.rank != 1 or groups.is_empty:
            raise invalid(f"{groups.name} has shape {list(groups.shape)}; expected a count or more")
        if chip is Chip.A2 and (x.dtype is DType.FLOAT16 or x.shape[-1] % 64):
            raise invalid(f"with groups, x must be INT32 or BF16 in rows of 64 n, unlike {x}")

    def _row_shapes(self, chip: Chip, length: int) -> list[Shape]:
        """Those of an operand with a value for each column."""
        if not (groups := self.group_index_optional):
            return [(length,), (1, length)]
        return [(groups.count, length), *[(length,)] * (chip is Chip.A2 and groups.count == 1)]

    def _check_dequant(self, chip: Chip) -> None:
        x, (weight_scale, activation_scale, bias) = self.x, self._dequant
        if x.dtype is not DType.INT32:
            if chip is Chip.A950 and (given := next(filter(None, self._dequant), None)):
                raise invalid(f"{given.name} is given; expected null, since x is {x.dtype}")
            return
        if not weight_scale:
            raise invalid("weightScaleOptional is null; expected a tensor, since x is INT32")
        checks.require_dtype(weight_scale, FLOAT[chip])
        checks.require_dtype(activation_scale, FLOAT[chip])
        checks.require_dtype(bias, BIASES)
        for tensor in weight_scale, bias:
            require_one_of_shapes(
                tensor, self._row_shapes(chip, x.shape[-1]), "by the columns of x"
            )
        if activation_scale and activation_scale.count != prod(x.shape[:-1]):
            checks.require_shape(activation_scale, x.shape[:-1], "one for each row of x")

    def _check_quant(self, chip: Chip, mode: str, length: int) -> None:
        scale, offset = self.quant_scale_optional, self.quant_offset_optional
        groups, shapes = self.group_index_optional, self._row_shapes(chip, length)
        is_lenient = chip is Chip.A2 and not groups
        if mode == "dynamic":
            if offset and not is_lenient:
                raise invalid(f"{offset.name} is given; expected null in the dynamic mode")
            offset, shapes = None, shapes + [(1,)] * is_lenient
        elif not scale:
            if not is_lenient:
                raise invalid("quantScaleOptional is null; expected a tensor in the static mode")
            return
        elif not offset and chip is Chip.A2:
            raise invalid("quantOffsetOptional is null; expected a tensor in the static mode")
        elif groups:
            shapes += [(groups.count,), *[(groups.count, 1)] * (chip is Chip.A950)]
        else:
            shapes.append((1,))
        for tensor in scale, offset:
            checks.require_dtype(tensor, FLOAT[chip])
            require_one_of_shapes(tensor, shapes, "by the columns of yOut")
        if scale and offset and offset.count != scale.count:
            checks.require_same_shape(offset, scale)

    def infer_outputs(self, chip: Chip) -> list[Output]:
        with refusing_with(TILING_ERROR):
            shape = self._y_shape(self._settings(chip).activate_dim)
        dtype = getattr(self, "dst_type", DType.INT8) if chip is Chip.A950 else DType.INT8
        return [Output(dtype, shape), Output(DType.FLOAT, shape[:-1])]

    def plan(self, executor: OpExecutor) -> None:
        if self.x.is_empty or not self.has_results:
            return
        settings, groups = self._settings(executor.chip), self.group_index_optional
        is_dynamic, scale = settings.quant_mode == "dynamic", self.quant_scale_optional
        dequant = self._dequant if self.x.dtype is DType.INT32 else Dequant(None, None, None)
        offset = self.quant_offset_optional if scale and not is_dynamic else None
        for given, used in zip(
            (*self._dequant, self.quant_offset_optional), (*dequant, offset), strict=True
        ):
            if given and not used:
                executor.warn("ignored-operand", f"{executor.chip} ignores {given.name} here")

        def dense(tensor: Tensor | None) -> Tensor | None:
            return l0op.contiguous(tensor, executor)

        outs = [self.y_out, self.scale_out][: 1 + is_dynamic]
        # Rows that are in no group keep what they hold.
        results = [
            l0op.contiguous(out, executor)
            if groups
            else executor.alloc_tensor(out.shape, out.dtype)
            for out in outs
        ]
        inputs = Dequant(*map(dense, dequant)), dense(scale), dense(offset), dense(groups)
        x, scales = l0op.contiguous(self.x, executor), results[1] if is_dynamic else None
        dequant_swiglu_quant(x, *inputs, settings, results[0], scales, executor)
        for result, out in zip(results, outs, strict=True):
            if result is not out:
                l0op.view_copy(result, out, executor)


class DequantSwigluQuantV2(DequantSwigluQuant):
    """aclnnDequantSwigluQuant with clamped gates, any axis, and 8-bit and 4-bit floats."""

    api = "aclnnDequantSwigluQuantV2"

    dst_type: DstType
    round_mode_optional: Mode
    activate_dim: Int64
    swiglu_mode: Int64
    clamp_limit: Double
    glu_alpha: Double
    glu_bias: Double
    y_out: Annotated[Tensor, writes(_CODES, c_type=CONST)]

    def _settings(self, chip: Chip) -> Swiglu:
        settings = (
            super()
            ._settings(chip)
            ._replace(
                swiglu_mode=self.swiglu_mode
                if chip is Chip.A950 or self.group_index_optional
                else 0,
                clamp_limit=narrowed(self.clamp_limit),
                glu_alpha=self.glu_alpha,
                glu_bias=self.glu_bias,
            )
        )
        checks.require_listed(
            "swigluMode", settings.swiglu_mode, range(2 if chip is Chip.A950 else 4)
        )
        if chip is not Chip.A950:
            return settings
        checks.require_listed("dstType", self.dst_type, _CODES[chip])
        return settings._replace(
            round_mode="rint" if self.round_mode_optional is None else self.round_mode_optional,
            activate_dim=axis_of(self.activate_dim, self.x, "activateDim"),
        )

    def check_tiling(self, chip: Chip) -> None:
        settings, dtype = self._settings(chip), self.y_out.dtype
        if chip is Chip.A950:
            require_for("roundMode", settings.round_mode, _ROUND_MODES.get(dtype, ["rint"]), dtype)
            if not 0 < settings.clamp_limit < inf:
                raise invalid(f"clampLimit is {self.clamp_limit:g}; expected a positive number")
        if settings.activate_dim != self.x.rank - 1 and (
            self.group_index_optional or settings.swiglu_mode or settings.quant_mode == "static"
        ):
            raise invalid(
                f"activateDim is {self.activate_dim}; any axis but the last needs the dynamic "
                "mode, swigluMode 0, and no groups"
            )
        super().check_tiling(chip)

    def plan(self, executor: OpExecutor) -> None:
        if self.swiglu_mode and executor.chip is Chip.A2 and not self.group_index_optional:
            message = f"without groups, {executor.chip} ignores swigluMode and computes mode 0"
            executor.warn("ignored-swiglu-mode", message)
        super().plan(executor)
