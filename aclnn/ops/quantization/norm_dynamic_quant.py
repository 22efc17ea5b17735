"""aclnnAddRmsNormDynamicQuant and V2."""

from collections.abc import Sequence
from math import prod
from typing import Annotated, NamedTuple

import l0op
from aclnn.ops.family import Family
from aclnn.ops.quantization.base import FLOAT, NOT_310P, narrowed
from aclnn.ops.quantization.packing import (
    QUANTIZED,
    deliver_bytes,
    require_room_for,
    unpacked_dtype,
)
from aclnn.ops.refusals import MAX_RANK, refusing_with, require_one_of_shapes
from executor import (
    FLOAT8S,
    AclnnError,
    BoolArray,
    Chip,
    Double,
    DType,
    OpExecutor,
    Output,
    Tensor,
    by_chip,
    checks,
    invalid,
    on_every_chip,
    reads,
    writes,
)
from executor.dtypes import HALVES
from executor.status import INNER_NULLPTR, PARAM_NULLPTR, TILING_ERROR
from l0op.quantization.norm_quant import Norm, add_rms_norm_dynamic_quant

_CODES = by_chip(a950=(DType.INT8, *FLOAT8S), a2=(DType.INT8,))


class _Branch(NamedTuple):
    """One of the two quantizations, if it is used."""

    smooth: Tensor | None
    y: Tensor
    scale: Tensor


class _AnyVersion(Family):
    chips = NOT_310P
    accepts = on_every_chip(*HALVES)

    x1: Annotated[Tensor, reads()]
    x2: Annotated[Tensor, reads()]
    gamma: Annotated[Tensor, reads()]
    smooth_scale1_optional: Annotated[Tensor | None, reads()]
    smooth_scale2_optional: Annotated[Tensor | None, reads()]

    @property
    def _smooth_scales(self) -> tuple[Tensor | None, Tensor | None]:
        return self.smooth_scale1_optional, self.smooth_scale2_optional

    def _is_empty(self, y2: Tensor | None) -> bool:
        return self.x1.is_empty or self.gamma.is_empty or bool(y2 and y2.is_empty)

    def _check_dtypes(
        self, x_out: Tensor, branches: Sequence[_Branch], codes: Sequence[DType]
    ) -> None:
        checks.require_dtype(self.x1, HALVES)
        for tensor in self.x2, self.gamma, *self._smooth_scales, x_out:
            checks.require_same_dtype(tensor, self.x1)
        for branch in branches:
            checks.require_dtype(branch.y, codes)
            checks.require_same_dtype(branch.y, branches[0].y)
            checks.require_dtype(branch.scale, [DType.FLOAT])

    def _check_inputs(self) -> None:
        checks.require_rank(self.x1, 1, MAX_RANK)
        checks.require_same_shape(self.x2, self.x1)
        for tensor in self.gamma, *self._smooth_scales:
            checks.require_shape(tensor, self.x1.shape[-1:], "one for each column of x1")

    def _check_tiling(
        self, chip: Chip, epsilon: float, x_out: Tensor, branches: Sequence[_Branch]
    ) -> None:
        if chip is Chip.A950:
            checks.require_rank(self.x1, 2, MAX_RANK)
        elif narrowed(epsilon) <= 0:
            raise invalid(f"epsilon is {epsilon:g}; expected more than 0")
        checks.require_same_shape(x_out, self.x1)
        rows = self.x1.shape[:-1]
        for branch in branches:
            shapes = [rows, (*rows, 1), (prod(rows),)]
            require_one_of_shapes(branch.scale, shapes, "one for each row of x1")

    def _plan(
        self,
        beta: Tensor | None,
        epsilon: float,
        x_out: Tensor,
        branches: Sequence[_Branch],
        executor: OpExecutor,
    ) -> None:
        x1, x2, gamma = (l0op.contiguous(each, executor) for each in (self.x1, self.x2, self.gamma))
        norm = Norm(x1, x2, gamma, l0op.contiguous(beta, executor), epsilon)
        smooth = [l0op.contiguous(branch.smooth, executor) for branch in branches]
        dtype = unpacked_dtype(branches[0].y.dtype)
        results, extras = add_rms_norm_dynamic_quant(norm, smooth, dtype, executor)
        deliver_bytes(extras.sum, x_out, executor)
        for (y, scale), branch in zip(results, branches, strict=True):
            deliver_bytes(y, branch.y, executor)
            deliver_bytes(scale, branch.scale, executor)

    def _outputs(
        self, used: Sequence[bool], unused: Sequence[Output | None]
    ) -> list[Output | None]:
        shape = self.x1.shape
        pair = Output(DType.INT8, shape), Output(DType.FLOAT, shape[:-1])
        (y1, scale1), (y2, scale2) = (pair if is_used else unused for is_used in used)
        return [y1, y2, Output(self.x1.dtype, shape), scale1, scale2]


class AddRmsNormDynamicQuant(_AnyVersion):
    """xOut = x1 + x2, and each row of its RmsNorm is quantized, after one or two smoothings."""

    api = "aclnnAddRmsNormDynamicQuant"

    epsilon: Double
    y1_out: Annotated[Tensor, writes(_CODES)]
    y2_out: Annotated[Tensor, writes(_CODES)]
    x_out: Annotated[Tensor, writes()]
    scale1_out: Annotated[Tensor, writes(FLOAT)]
    scale2_out: Annotated[Tensor, writes(FLOAT)]

    def _branches(self, count: int) -> list[_Branch]:
        ys, scales = (self.y1_out, self.y2_out), (self.scale1_out, self.scale2_out)
        return list(map(_Branch, self._smooth_scales[:count], ys, scales))

    @property
    def _used(self) -> list[_Branch]:
        return self._branches(2 if self.smooth_scale2_optional else 1)

    def check(self, chip: Chip) -> None:
        self._check_dtypes(self.x_out, self._branches(2), _CODES[chip])
        with refusing_with(TILING_ERROR):
            self._check_inputs()
            if self._is_empty(self.y2_out):
                return
            _require_first_smooth_scale(*self._smooth_scales)
            self._check_tiling(chip, self.epsilon, self.x_out, self._used)
        with refusing_with(INNER_NULLPTR):
            for branch in self._used:
                checks.require_same_shape(branch.y, self.x1)
            for unused, model in (self.y2_out, self.y1_out), (self.scale2_out, self.scale1_out):
                if not self.smooth_scale2_optional and unused.count != 1:
                    require_one_of_shapes(unused, [(1,), model.shape], "though it is unused")

    def infer_outputs(self, chip: Chip) -> list[Output | None]:
        placeholders = Output(DType.INT8, (1,)), Output(DType.FLOAT, (1,))
        return self._outputs([True, bool(self.smooth_scale2_optional)], placeholders)

    def plan(self, executor: OpExecutor) -> None:
        if not self._is_empty(self.y2_out):
            self._plan(None, self.epsilon, self.x_out, self._used, executor)


class AddRmsNormDynamicQuantV2(_AnyVersion):
    """aclnnAddRmsNormDynamicQuant with beta, int4, and a mask that chooses the outputs."""

    api = "aclnnAddRmsNormDynamicQuantV2"

    beta_optional: Annotated[Tensor | None, reads()]
    epsilon: Double
    output_mask: BoolArray | None
    y1_out: Annotated[Tensor | None, writes(QUANTIZED)]
    y2_out: Annotated[Tensor | None, writes(QUANTIZED)]
    x_out: Annotated[Tensor, writes()]
    scale1_out: Annotated[Tensor | None, writes(FLOAT)]
    scale2_out: Annotated[Tensor | None, writes(FLOAT)]

    def _checked_mask(self) -> Sequence[bool]:
        if (mask := self.output_mask) is None:
            _require_first_smooth_scale(*self._smooth_scales)
            return True, bool(self.smooth_scale2_optional)
        if len(mask) != 2 or not any(mask):
            raise invalid(f"outputMask is {list(mask)}; expected two values, not both false")
        for smooth, is_used in zip(self._smooth_scales, mask, strict=True):
            if smooth and not is_used:
                raise invalid(f"{smooth.name} is given, but outputMask leaves its output out")
        return mask

    def _checked_branches(self) -> list[_Branch]:
        outs = (self.y1_out, self.scale1_out), (self.y2_out, self.scale2_out)
        branches = []
        for at, (is_used, (y, scale)) in enumerate(zip(self._checked_mask(), outs, strict=True)):
            if is_used and y and scale:
                branches.append(_Branch(self._smooth_scales[at], y, scale))
            elif is_used:
                name = f"{'scale' if y else 'y'}{at + 1}Out"
                raise AclnnError(PARAM_NULLPTR, f"{name} is null; expected a tensor, as it is used")
        return branches

    def check(self, chip: Chip) -> None:
        branches = self._checked_branches()
        self._check_dtypes(self.x_out, branches, QUANTIZED[chip])
        if self._is_empty(self.y2_out):
            return
        for branch in branches:
            if branch.y.dtype is DType.INT32:
                require_room_for(branch.y, self.x1)
        with refusing_with(TILING_ERROR):
            self._check_inputs()
            checks.require_same_dtype(self.beta_optional, self.gamma)
            checks.require_same_shape(self.beta_optional, self.gamma)
            self._check_tiling(chip, self.epsilon, self.x_out, branches)
            for branch in branches:
                require_room_for(branch.y, self.x1)

    def infer_outputs(self, chip: Chip) -> list[Output | None]:
        return self._outputs(self._checked_mask(), (None, None))

    def plan(self, executor: OpExecutor) -> None:
        if not self._is_empty(self.y2_out):
            branches = self._checked_branches()
            self._plan(self.beta_optional, self.epsilon, self.x_out, branches, executor)


def _require_first_smooth_scale(first: Tensor | None, second: Tensor | None) -> None:
    if second and not first:
        raise invalid(f"{second.name} is given without smoothScale1Optional; give that one first")
