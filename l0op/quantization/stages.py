"""Composes a launch of the kernels quantize_rows and quantize_columns from their stages.

A stage is the fields of its C struct, in which tensors stand for themselves.
"""

from collections.abc import Mapping, Sequence
from math import prod
from typing import NamedTuple

from executor import DType, OpExecutor, Tensor, builtin_kernel, kernel_params
from kernels_c import lib

Stage = dict[str, object]

LARGEST = {
    DType.INT8: 127,
    DType.INT4: 7,
    DType.FLOAT8_E4M3FN: 448,
    DType.FLOAT8_E5M2: 57344,
    DType.HIFLOAT8: 32768,
    DType.FLOAT4_E2M1: 6,
    DType.FLOAT4_E1M2: 1.75,
}
#: Only fp4 has a choice.
ROUNDINGS = {
    "rint": lib.ROUND_NEAREST,
    "round": lib.ROUND_AWAY,
    "floor": lib.ROUND_FLOOR,
    "ceil": lib.ROUND_CEIL,
    "trunc": lib.ROUND_TRUNC,
}
_STEPS = {
    lib.ARITHMETIC_950: lib.BY_DIVIDING,
    lib.ARITHMETIC_NORM_950: lib.BY_DIVIDING,
    lib.ARITHMETIC_QUOTIENT: lib.BY_DIVIDING,
    lib.ARITHMETIC_A2: lib.BY_MULTIPLYING,
    lib.ARITHMETIC_NORM_A2: lib.BY_MULTIPLYING,
    lib.ARITHMETIC_BLOCK_A2: lib.BY_MULTIPLYING,
    lib.ARITHMETIC_CLIPPED: lib.BY_MULTIPLYING_TO_FLOAT16,
    lib.ARITHMETIC_310P: lib.BY_MULTIPLYING_IN_FLOAT16,
    lib.ARITHMETIC_ATB_FLOAT16: lib.BY_MULTIPLYING_IN_FLOAT16,
    lib.ARITHMETIC_ATB_BFLOAT16: lib.BY_MULTIPLYING_IN_FLOAT16,
    lib.ARITHMETIC_TILE: lib.BY_MULTIPLYING_AND_WRAPPING,
}


class Operand(NamedTuple):
    """The C struct stage_operand."""

    tensor: Tensor
    group_stride: int = 0
    is_one_value: bool = False
    has_every_row: bool = False


def by_columns(tensor: Tensor | None, groups: Tensor | None = None) -> Operand | None:
    """One value, or one for each column; with `groups`, that for each group."""
    if not tensor:
        return None
    each = tensor.count // groups.count if groups else tensor.count
    return Operand(tensor, each if groups else 0, each == 1)


def _codes(y: Tensor, step: int, round_mode: str) -> Stage:
    if step == lib.BY_DIVIDING and y.dtype.bits == 4 and y.dtype.is_float:
        step = lib.BY_DIVIDING_TO_BFLOAT16
    return {"dtype": y.dtype, "step": step, "rounding": ROUNDINGS[round_mode]}


def to_floats(y: Tensor) -> Stage:
    return {"kind": lib.TO_FLOATS, "y": y}


def given_scales(
    y: Tensor,
    scale: Operand | None,
    offset: Operand | None,
    *,
    divides: bool,
    round_mode: str = "rint",
) -> Stage:
    codes = _codes(y, lib.BY_DIVIDING if divides else lib.BY_MULTIPLYING, round_mode)
    return {"kind": lib.BY_GIVEN_SCALES, "codes": codes, "y": y, "scale": scale, "offset": offset}


def finding_scales(
    arithmetic: int,
    y: Tensor,
    scale: Tensor,
    offset: Tensor | None = None,
    *,
    kind: int = lib.BY_LINE,
    block: int = 0,
    smooth: Operand | None = None,
    symmetric: bool = True,
    top: float | None = None,
    round_mode: str = "rint",
    **limits: float,
) -> Stage:
    """A quantizer with float scales. `limits` are further fields of its scale_rule."""
    top = LARGEST[y.dtype] if top is None else top
    width = 2 * top + y.dtype.is_integer
    rule = {"arithmetic": arithmetic, "symmetric": symmetric, "top": top, "width": width, **limits}
    return {
        "kind": kind,
        "block": block,
        "codes": _codes(y, _STEPS[arithmetic], round_mode),
        "scales": rule,
        "smooth": smooth,
        "y": y,
        "scale": scale,
        "offset": offset,
    }


def finding_mx_scales(rule: Stage, y: Tensor, scale: Tensor, block: int, round_mode: str) -> Stage:
    return {
        "kind": lib.BY_MX_BLOCK,
        "block": block,
        "codes": _codes(y, lib.BY_MULTIPLYING, round_mode),
        "scales": {"symmetric": True},
        "mx": rule,
        "y": y,
        "scale": scale,
    }


class Launch(NamedTuple):
    """An L0 op as its plan shows it. All its tensors are contiguous, and x is not empty."""

    op_type: str
    inputs: Sequence[Tensor | None]
    outputs: Sequence[Tensor | None]
    attributes: Mapping[str, object]

    def over_rows(
        self,
        x: Tensor,
        length: int,
        quantizers: Sequence[Stage],
        executor: OpExecutor,
        *,
        source: int = lib.FROM_X,
        groups: tuple[int, Tensor | None] = (0, None),
        **stages: Stage,
    ) -> None:
        """`length` is that of the rows that the `source` makes."""
        kind, index = groups
        fields = {
            "rows": x.count // length // (2 if source == lib.FROM_SWIGLU else 1),
            "length": length,
            "groups": index and {"kind": kind, "count": index.count, "index": index},
            "source": source,
            "x": x,
            "quantizers": list(quantizers),
        }
        self._queue("quantize_rows", {**fields, **stages}, executor)

    def over_columns(
        self, x: Tensor, axis: int, band_rows: int, quantizer: Stage, executor: OpExecutor
    ) -> None:
        """The rows are the indices of `axis`."""
        fields = {
            "matrices": prod(x.shape[:axis]),
            "rows": x.shape[axis],
            "length": prod(x.shape[axis + 1 :]),
            "band_rows": min(band_rows, x.shape[axis]),
            "x": x,
            "quantizer": quantizer,
        }
        self._queue("quantize_columns", fields, executor)

    def _queue(self, kernel: str, fields: Stage, executor: OpExecutor) -> None:
        outputs = [tensor for tensor in self.outputs if tensor]
        slots = {tensor: slot for slot, tensor in enumerate([*self.inputs, *outputs], 1)}
        executor.add_to_launcher_list(
            self.op_type,
            builtin_kernel(kernel),
            self.inputs,
            outputs,
            attributes=self.attributes,
            params=kernel_params(f"{kernel}_params", **_with_slots(fields, slots)),
        )


def _with_slots(fields: Stage, slots: Mapping[Tensor | None, int]) -> Stage:
    def resolved(value: object) -> object:
        if isinstance(value, Tensor):
            return slots[value], value.dtype
        if isinstance(value, Operand):
            return slots[value.tensor], value.tensor.dtype, *value[1:]
        if isinstance(value, list):
            return list(map(resolved, value))
        return _with_slots(value, slots) if isinstance(value, dict) else value

    return {name: resolved(value) for name, value in fields.items() if value is not None}
