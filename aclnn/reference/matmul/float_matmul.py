"""The float matmuls.

A float32 sum may be taken in any order, so each is held as three: the exact one, and the least
and greatest that rounding errors allow. All later steps are monotonic, and are applied to each.
"""

from dataclasses import dataclass

import numpy as np

from aclnn.reference.bounds import Bounded
from aclnn.reference.formats import Array
from aclnn.reference.values import Values
from executor import Chip, DType

F32, F16 = DType.FLOAT, DType.FLOAT16


def rounded(dtype: DType, numbers: Array) -> Array:
    """To float32, and from there to `dtype`."""
    narrow = numbers.astype(np.float32)
    return narrow if dtype is F32 else Values.of(dtype, narrow).floats()


def to_hf32(numbers: Array, chip: Chip) -> Array:
    """Keeps 10 bits of the mantissa on 950 and 11 on A2. Ties go away from zero."""
    unit = np.uint32(2**13 if chip is Chip.A950 else 2**12)
    bits = (numbers.astype(np.float32).view(np.uint32) + unit // 2) // unit * unit
    return np.where(np.isfinite(numbers), bits.view(np.float32), numbers)


def sums(left: Array, right: Array, bias: Array | float = 0.0) -> Array:
    """The exact, least and greatest left @ right + bias, on a new first axis."""
    left, right = left.astype(float), right.astype(float)
    exact = left @ right + bias
    sizes = [np.nan_to_num(np.abs(each), posinf=0) for each in (left, right, bias)]
    magnitude, k = sizes[0] @ sizes[1] + sizes[2], left.shape[-1]
    error = (4 + 2 * k**0.5) * 2.0**-24 * magnitude + k * 2.0**-149
    # Whether a partial sum overflows depends on the order.
    error = np.where(magnitude > np.finfo(np.float32).max, np.nan, error)
    return np.stack([exact, exact - error, exact + error])


def within(dtype: DType, three: Array) -> Values:
    exact, *ends = rounded(dtype, three).astype(float)
    past_largest = 2.0**16 if dtype is F16 else 2.0**128
    middle, *ends = np.clip([exact, *ends], -past_largest, past_largest)
    allowed = np.abs(np.array(ends) - middle).max(axis=0)
    allowed = np.where(np.isnan(exact), 0, np.nan_to_num(allowed, nan=np.inf))
    # The least bit more, since a sum that cancels may be either zero.
    return Bounded(dtype, Values.of(dtype, exact).codes, allowed=allowed + 2.0**-200)


@dataclass(frozen=True)
class _Product:
    left: Values
    right: Values
    out: Values
    mode: int
    chip: Chip

    @property
    def of_equal_halves(self) -> bool:
        return self.left.dtype is self.right.dtype is not F32

    @property
    def compute_type(self) -> DType:
        if self.of_equal_halves:
            return self.left.dtype
        return F16 if self.mode == 2 or self.chip is Chip.A310P else F32

    @property
    def result_type(self) -> DType:
        keeps_float = self.out.dtype is F32 and (self.of_equal_halves or self.chip is Chip.A310P)
        return F32 if keeps_float or self.mode == -1 else self.compute_type

    def as_type(self, dtype: DType, bias: Values | None = None) -> Array:
        left, right = (rounded(self.compute_type, x.floats()) for x in (self.left, self.right))
        if left.shape[-1] == 1 and bias is None:
            product = rounded(self.compute_type, left.astype(float) @ right.astype(float))
            return np.stack([product] * 3)
        if self.compute_type is F32 and self.mode in (1, 3):
            left, right = to_hf32(left, self.chip), to_hf32(right, self.chip)
        return rounded(dtype, sums(left, right, bias.wide() if bias else 0.0))


@np.errstate(all="ignore")
def matmul(
    chip: Chip, x: Values, mat2: Values, out: Values, mode: int, for_nz: bool = False
) -> list[Values]:
    """Mm, Matmul, BatchMatMul and Mv; `for_nz` in their WeightNz forms."""
    product = _Product(x, mat2, out, mode, chip)
    if len(x.shape) == len(mat2.shape) == 1:
        three = rounded(x.dtype if x.dtype is mat2.dtype else F32, sums(x.wide(), mat2.wide()))
    elif mat2.format.is_nz and len(mat2.shape) == 2 and not for_nz:
        three = product.as_type(product.compute_type)
    else:
        three = product.as_type(product.result_type)
    return [within(out.dtype, three.reshape(3, *out.shape))]


@np.errstate(all="ignore")
def dot(chip: Chip, x: Values, tensor: Values, out: Values) -> list[Values]:
    if "INT" not in x.dtype.name:
        return [within(x.dtype, sums(x.wide(), tensor.wide()))]
    total = x.codes.astype(np.int64) @ tensor.codes.astype(np.int64)
    return [Values(x.dtype, np.asarray(total).astype(x.codes.dtype))]


def _factor(scalar: Values) -> float:
    value = float(np.float32(scalar.wide().real))
    return 0.0 if abs(value) <= 2**-23 else 1.0 if abs(value - 1) <= 2**-23 else value


@np.errstate(all="ignore")
def addmm(
    chip: Chip,
    x: Values,
    left: Values,
    right: Values,
    beta_scalar: Values,
    alpha_scalar: Values,
    out: Values,
    mode: int,
) -> list[Values]:
    """Addmm and Baddbmm."""
    product = _Product(left, right, out, mode, chip)
    beta, alpha = _factor(beta_scalar), _factor(alpha_scalar)
    (k, n), is_addmm = right.shape[-2:], len(left.shape) == 2
    term_type, product_type = x.dtype, product.result_type
    if is_addmm and (k == 0 or alpha == 0):
        three = np.broadcast_to(rounded(x.dtype, beta * x.wide()), (3, *out.shape))
    elif beta == 0:
        three = rounded(product_type, alpha * product.as_type(product_type).astype(float))
    elif is_addmm and alpha == beta == 1 and x.shape in ((n,), (1, n)):
        three = product.as_type(product_type, bias=x)
    else:
        if product.of_equal_halves and (mode == 4 or out.dtype is F32):
            term_type = product_type = F32
        elif product.of_equal_halves and chip is Chip.A2 and mode in (0, 3):
            product_type = F32
        term = rounded(term_type, beta * x.wide())
        total = term + alpha * product.as_type(product_type).astype(float)
        three = rounded(term_type if term_type is product_type else F32, total)
    return [within(out.dtype, three)]
