"""Samples of categories, by their weights along the last axis. Each op gives INT64 positions."""

from executor import DType, OpExecutor, Tensor, builtin_kernel, kernel_params, l0_op
from kernels_c import lib
from l0op.elementwise import operations as ops
from l0op.elementwise.contiguous import contiguous
from l0op.ordering.sort import topk
from l0op.random.philox import Generator, integers, uniform


@l0_op("MultinomialWithReplacement")
def with_replacement(
    weights: Tensor, samples: int, generator: Generator, executor: OpExecutor
) -> Tensor:
    shape = (*weights.shape[:-1], samples)
    draws = integers(shape, 0, 2**lib.CATEGORY_DRAW_BITS, generator, executor, is_wide=True)
    y = executor.alloc_tensor(shape, DType.INT64)
    _pick("MultinomialWithReplacement", contiguous(weights, executor), draws, y, executor)
    return y


@l0_op("Multinomial")
def without_replacement(
    weights: Tensor, samples: int, generator: Generator, executor: OpExecutor
) -> Tensor:
    """The categories of highest weight / -log(u), in that order."""
    weights = contiguous(weights, executor)
    none = executor.alloc_tensor((0,), DType.INT64)
    _pick("CheckWeights", weights, none, none, executor)
    # Half a step keeps u from 0, which would tie a category with those of no weight.
    u = ops.add(uniform(weights.shape, generator, executor), 2.0**-24, executor)
    dtype = DType.DOUBLE if weights.dtype is DType.DOUBLE else DType.FLOAT
    negated = ops.real_div(weights, ops.log(u, executor), executor, dtype=dtype)
    return topk(negated, samples, weights.rank - 1, False, executor)[1]


def _pick(op_type: str, weights: Tensor, draws: Tensor, y: Tensor, executor: OpExecutor) -> None:
    categories = weights.shape[-1]
    params = kernel_params(
        "categories_params",
        rows=weights.count // categories,
        categories=categories,
        samples=y.shape[-1],
        dtype=weights.dtype,
    )
    sums = executor.alloc_tensor((categories,), DType.DOUBLE)
    executor.add_to_launcher_list(
        op_type, builtin_kernel("categories"), [weights, draws], [y], params=params, scratch=[sums]
    )
