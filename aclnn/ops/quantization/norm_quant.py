"""aclnnAddRmsNormQuant and V2."""

from typing import Annotated

import l0op
from aclnn.ops.dtypes import BF16, F16, F32, I32
from aclnn.ops.family import Family
from aclnn.ops.quantization.packing import deliver_bytes
from aclnn.ops.refusals import MAX_RANK, refusing_with, require_last_axes
from executor import (
    FLOAT8S,
    FLOATS,
    AclnnError,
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
    reads,
    writes,
)
from executor.dtypes import HALVES
from executor.status import INNER_NULLPTR, PARAM_NULLPTR, TILING_ERROR
from executor.tensor import Shape
from l0op.elementwise import operations as ops
from l0op.quantization.norm_quant import Norm, add_rms_norm_quant

#: The dtypes of x, the scales and the zero points.
_COMBINATIONS = {
    Chip.A310P: [(F16, F32, I32)],
    Chip.A2: [(F16, F32, I32), (BF16, BF16, BF16)],
    Chip.A950: [(x, F32, z) for x in HALVES for z in (I32, F32)] + [(t, t, t) for t in FLOATS],
}
_X, _SCALES, _ZERO_POINTS = (
    {chip: tuple(dict.fromkeys(row[at] for row in rows)) for chip, rows in _COMBINATIONS.items()}
    for at in range(3)
)
_CODES = by_chip(a950=(DType.INT8, *FLOAT8S), a2=(DType.INT8,), a310p=(DType.INT8,))
_LONGEST_AXIS = 2**31 - 1


class _AnyVersion(Family):
    accepts = _X

    x1: Annotated[Tensor, reads()]
    x2: Annotated[Tensor, reads()]
    gamma: Annotated[Tensor, reads()]
    scales1: Annotated[Tensor, reads(_SCALES)]
    scales2_optional: Annotated[Tensor | None, reads(_SCALES)]
    zero_points1_optional: Annotated[Tensor | None, reads(_ZERO_POINTS)]
    zero_points2_optional: Annotated[Tensor | None, reads(_ZERO_POINTS)]
    y1_out: Annotated[Tensor, writes(_CODES)]
    y2_out: Annotated[Tensor, writes(_CODES)]

    @property
    def _is_empty(self) -> bool:
        return self.x1.is_empty or self.gamma.is_empty or self.y2_out.is_empty

    @property
    def _factors(self) -> list[Tensor]:
        optional = self.scales2_optional, self.zero_points1_optional, self.zero_points2_optional
        return [self.scales1, *filter(None, optional)]

    def _check_dtypes(self, chip: Chip, *like_x: Tensor | None, widens: bool = False) -> None:
        """With `widens`, the first scales may be FLOAT16 and the first zero points INT8."""
        checks.require_dtype(self.x1, _X[chip])
        for tensor in self.x2, self.gamma, *like_x:
            checks.require_same_dtype(tensor, self.x1)
        checks.require_dtype(self.y1_out, _CODES[chip])
        checks.require_same_dtype(self.y2_out, self.y1_out)
        rows = [row for row in _COMBINATIONS[chip] if row[0] is self.x1.dtype]
        for tensor, at, widened in (
            (self.scales1, 1, {F16: F32}),
            (self.scales2_optional, 1, {}),
            (self.zero_points1_optional, 2, {DType.INT8: I32}),
            (self.zero_points2_optional, 2, {}),
        ):
            if tensor:
                dtype = widened.get(tensor.dtype, tensor.dtype) if widens else tensor.dtype
                allowed = checks.one_of(dict.fromkeys(row[at] for row in rows))
                if not (rows := [row for row in rows if row[at] is dtype]):
                    raise invalid(
                        f"{tensor.name} is {tensor.dtype}; expected {allowed}, to go with the "
                        "dtypes of the tensors before it"
                    )
        for _, tensor in self:
            if isinstance(tensor, Tensor):
                checks.require_rank(tensor, 1, MAX_RANK)
                if max(tensor.shape) > _LONGEST_AXIS:
                    raise invalid(f"{tensor} has an axis of more than {_LONGEST_AXIS} elements")

    def _check_inputs(self, row: Shape) -> None:
        checks.require_same_shape(self.x2, self.x1)
        require_last_axes("the shape of gamma", row, self.x1)
        if (self.scales1.count, self.scales1.shape[-1]) != (self.gamma.count, row[-1]):
            checks.require_same_shape(self.scales1, self.gamma)
        for tensor in self._factors:
            checks.require_same_shape(tensor, self.scales1)

    def _norm(
        self, beta: Tensor | None, epsilon: float, rounds: bool, executor: OpExecutor
    ) -> Norm:
        x1, x2, gamma = (l0op.contiguous(each, executor) for each in (self.x1, self.x2, self.gamma))
        is_half = rounds and x1.dtype is F16
        rounds_sum = is_half or (rounds and beta is not None)
        return Norm(x1, x2, gamma, l0op.contiguous(beta, executor), epsilon, rounds_sum, is_half)

    def _pairs(self, count: int, executor: OpExecutor) -> list[tuple[Tensor | None, Tensor | None]]:
        pairs: list[tuple[Tensor | None, Tensor | None]] = [
            (self.scales1, self.zero_points1_optional),
            (self.scales2_optional, self.zero_points2_optional),
        ]
        return [
            (l0op.contiguous(s, executor), l0op.contiguous(z, executor)) for s, z in pairs[:count]
        ]

    def infer_outputs(self, chip: Chip) -> list[Output | None]:
        y = Output(DType.INT8, self.x1.shape)
        return [y, y, Output(self.x1.dtype, self.x1.shape)]


class AddRmsNormQuant(_AnyVersion):
    """xOut = x1 + x2, and its RmsNorm is quantized with one or two sets of given scales."""

    api = "aclnnAddRmsNormQuant"

    axis: Int64
    epsilon: Double
    div_mode: Bool
    x_out: Annotated[Tensor, writes()]

    def check(self, chip: Chip) -> None:
        self._check_dtypes(chip, self.x_out)
        if self._is_empty:
            return
        with refusing_with(TILING_ERROR):
            self._check_inputs(self.gamma.shape)
        with refusing_with(INNER_NULLPTR):
            for out in self.y1_out, self.x_out, self.scales2_optional and self.y2_out:
                checks.require_same_shape(out, self.x1)

    def plan(self, executor: OpExecutor) -> None:
        if self._is_empty:
            return
        ys, extras = add_rms_norm_quant(
            "AddRmsNormQuant",
            self._norm(None, self.epsilon, executor.chip is not Chip.A950, executor),
            self._pairs(2 if self.scales2_optional else 1, executor),
            self.div_mode,
            self.y1_out.dtype,
            executor,
            wants_sum=True,
            wants_normalized=False,
        )
        for result, out in zip(
            [extras.sum, *ys], (self.x_out, self.y1_out, self.y2_out), strict=False
        ):
            deliver_bytes(result, out, executor)


class AddRmsNormQuantV2(_AnyVersion):
    """aclnnAddRmsNormQuant with beta, and with the norm itself as an output."""

    api = "aclnnAddRmsNormQuantV2"

    beta_optional: Annotated[Tensor | None, reads()]
    axis: Int64
    epsilon: Double
    div_mode: Bool
    x_out: Annotated[Tensor | None, writes()]
    rms_norm_out: Annotated[Tensor | None, writes()]

    def _is_per_tensor(self, chip: Chip) -> bool:
        """The one form in which the older chips take a single scale."""
        optional = self.beta_optional, self.x_out, self.rms_norm_out
        return (
            chip is not Chip.A950
            and self.zero_points1_optional is not None
            and [tensor.shape for tensor in self._factors] == [(1,), (1,)]
            and self.div_mode
            and len(_as_row(self.gamma)) == 1
            and list(map(bool, optional)) in ([True, True, False], [False, False, True])
        )

    def check(self, chip: Chip) -> None:
        if self._is_empty:
            return
        beta = self.beta_optional
        self._check_dtypes(chip, self.x_out, self.rms_norm_out, widens=chip is not Chip.A950)
        for out in self.y1_out, self.y2_out, self.x_out, self.rms_norm_out:
            checks.require_same_shape(out, self.x1)
        if chip is not Chip.A950 and not self._is_per_tensor(chip):
            self._check_as_first_version(chip)
            return
        for tensor in filter(None, (self.gamma, beta)):
            if tensor.rank == 2:
                checks.require_shape(tensor, (1, tensor.shape[1]), "since it has two axes")
        with refusing_with(TILING_ERROR):
            checks.require_same_dtype(beta, self.x1)
            if beta and _as_row(beta) != _as_row(self.gamma):
                checks.require_same_shape(beta, self.gamma)
            if chip is Chip.A950:
                self._check_inputs(_as_row(self.gamma))
            else:
                checks.require_same_shape(self.x2, self.x1)
                require_last_axes("the shape of gamma", _as_row(self.gamma), self.x1)

    def _check_as_first_version(self, chip: Chip) -> None:
        if not self.x_out or self.rms_norm_out:
            found = "rmsNormOut is given" if self.x_out else "xOut is null"
            raise AclnnError(PARAM_NULLPTR, f"{found}, which {chip} takes only with a single scale")
        checks.require_same_dtype(self.beta_optional, self.x1)
        checks.require_same_shape(self.x2, self.x1)
        require_last_axes("the shape of gamma", self.gamma.shape, self.x1)
        for tensor in *self._factors, self.beta_optional:
            checks.require_same_shape(tensor, self.gamma)
        if chip is Chip.A310P and self.gamma.count < 32:
            raise invalid(f"gamma has {self.gamma.count} elements; expected 32 or more")

    def infer_outputs(self, chip: Chip) -> list[Output | None]:
        return [*super().infer_outputs(chip), None]

    def plan(self, executor: OpExecutor) -> None:
        if self._is_empty:
            return
        is_950, is_per_tensor = executor.chip is Chip.A950, self._is_per_tensor(executor.chip)
        has_second = self.scales2_optional or (is_950 and self.zero_points2_optional)
        pairs = self._pairs(2 if has_second else 1, executor)
        if is_per_tensor:
            pairs = [(ops.reciprocal(self.scales1, executor, dtype=F32), pairs[0][1])]
        is_newer = is_950 or is_per_tensor
        ys, extras = add_rms_norm_quant(
            "AddRmsNormQuantV2" if is_newer else "AddRmsNormQuant",
            self._norm(self.beta_optional, self.epsilon, not is_newer, executor),
            pairs,
            self.div_mode and not is_per_tensor,
            self.y1_out.dtype,
            executor,
            wants_sum=bool(self.x_out),
            wants_normalized=bool(self.rms_norm_out),
        )
        outs = self.x_out, self.rms_norm_out, self.y1_out, self.y2_out
        for result, out in zip([extras.sum, extras.normalized, *ys], outs, strict=False):
            deliver_bytes(result, out, executor)


def _as_row(weights: Tensor) -> Shape:
    """[1, N] counts as [N]."""
    return weights.shape[1:] if weights.shape[:-1] == (1,) else weights.shape
