"""Standard: the criterion that a case asks for, by the dtype of each output."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from aclnn.conformance.judging import criteria
from aclnn.conformance.judging.criteria import Criterion
from aclnn.reference.formats import PARTS
from executor import FLOAT8S, FLOATS, DType

NAMES = ("binary", "single_bm", "close", "mixed", "stat_rel_err", "cosine")

F16, BF16, F32 = DType.FLOAT16, DType.BF16, DType.FLOAT

# rtol, atol and the cap.
_MIXED = {
    F16: (2**-9, 2**-9, 0.1),
    BF16: (2**-6, 2**-6, 1.0),
    F32: (2**-10, 2**-16, 0.01),
}
_RELATIVE = {F16: 2**-10, BF16: 2**-7, F32: 2**-13}
_CLOSE = {F16: 1e-3, BF16: 1e-3, F32: 1e-4}
SINGLE_BM_ERRORS = {
    "high_performance": {F16: 2**-8, BF16: 2**-7, F32: 2**-11},
    "high_precision": {F16: 2**-11, BF16: 2**-8, F32: 2**-14},
    "vector_fused": {F16: 2**-9, BF16: 2**-7, F32: 2**-12},
}
_SINGLE_BM_BIAS = {F16: 2**-10, BF16: 2**-7, F32: 2**-14}
_OPTION_PREFIXES = {F16: "fp16", BF16: "bf16", F32: "fp32"}


@dataclass(frozen=True)
class Tolerance:
    """For `close`. `share` of the elements may miss; None takes the dtype's default."""

    rtol: float | None = None
    share: float | None = None
    atol: float = 1e-8


@dataclass(frozen=True)
class Standard:
    """`name` is `error_threshold` or one of NAMES, all but `binary` speaking only of floats."""

    name: str
    #: One for each output. Under `binary`, an output that has one is held to it instead.
    tolerances: Sequence[Tolerance | None] = ()
    #: For `single_bm`: its type, its limits such as fp16_error, and the terms in each sum.
    kind: str = "high_performance"
    limits: Mapping[str, float] = field(default_factory=dict)
    terms: int = 1

    def of_output(self, index: int) -> Standard:
        return replace(self, tolerances=self.tolerances[index : index + 1])

    def criterion(self, dtype: DType, is_rounded: bool) -> tuple[str, Criterion]:
        """With its name. `is_rounded` marks integers that were rounded from floats."""
        tolerance = self.tolerances[0] if self.tolerances else None
        if self.name == "binary":
            return ("close", _close(dtype, tolerance)) if tolerance else ("binary", criteria.binary)
        if self.name == "error_threshold":
            return self.name, criteria.error_threshold(**self.limits)
        if dtype in FLOAT8S:
            return "requant", criteria.requant
        if dtype is DType.DOUBLE or dtype in PARTS:
            # No standard has limits for these.
            dtype = F16 if dtype is DType.COMPLEX32 else F32
        if dtype not in FLOATS:
            return ("within 1", criteria.within_one) if is_rounded else ("binary", criteria.binary)
        return self.name, {
            "single_bm": self._single_benchmark(dtype),
            "close": _close(dtype, tolerance or Tolerance()),
            "mixed": criteria.mixed(*_MIXED[dtype]),
            "stat_rel_err": criteria.relative(_RELATIVE[dtype]),
            "cosine": criteria.cosine,
        }[self.name]

    def _single_benchmark(self, dtype: DType) -> Criterion:
        error, bias = SINGLE_BM_ERRORS[self.kind][dtype], _SINGLE_BM_BIAS[dtype]
        if self.kind == "high_performance" and self.terms >= 2048:
            error *= 4 if dtype is F32 and self.terms >= 16384 else 2
            bias *= 2 if dtype is BF16 else 1
        prefix = _OPTION_PREFIXES[dtype]
        return criteria.single_benchmark(
            self.limits.get(f"{prefix}_error", error), self.limits.get(f"{prefix}_eb", bias)
        )


def _close(dtype: DType, tolerance: Tolerance) -> Criterion:
    default = _CLOSE.get(dtype, 0)
    rtol = default if tolerance.rtol is None else tolerance.rtol
    share = default if tolerance.share is None else tolerance.share
    return criteria.close(rtol, tolerance.atol, share)
