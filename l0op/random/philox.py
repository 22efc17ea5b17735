"""The stateless generators. A result depends only on the seed, the offset and its own shape."""

from typing import NamedTuple

from executor import DType, OpExecutor, Tensor, builtin_kernel, kernel_params
from executor.tensor import Shape
from kernels_c import lib

# PyTorch's CUDA grid, as the chip imitates it: at most so many groups of so many threads.
_MOST_GROUPS, _GROUP = 624, 256


class Generator(NamedTuple):
    """Each tensor is one INT64, which the kernel reads. The two offsets add."""

    seed: Tensor
    offset: Tensor
    more_offset: Tensor | None
    #: Whether words become numbers, and are laid out, as in PyTorch's CUDA kernels.
    like_pytorch: bool


def uniform(shape: Shape, generator: Generator, executor: OpExecutor, bits: int = 23) -> Tensor:
    """FLOAT: multiples of 2 ** -bits in [0, 1); or like PyTorch, any in (0, 1]."""
    op_type = "StatelessUniform" if generator.like_pytorch else "StatelessRandomUniformV3"
    y = executor.alloc_tensor(shape, DType.FLOAT)
    return _draw(op_type, y, generator, executor, draw=lib.DRAW_UNIFORM, fraction_bits=bits)


def normal(shape: Shape, generator: Generator, executor: OpExecutor) -> Tensor:
    """FLOAT, with mean 0 and deviation 1."""
    op_type = "StatelessNormal" if generator.like_pytorch else "StatelessRandomNormalV3"
    y = executor.alloc_tensor(shape, DType.FLOAT)
    return _draw(op_type, y, generator, executor, draw=lib.DRAW_NORMAL, fraction_bits=23)


def integers(
    shape: Shape, low: int, high: int, generator: Generator, executor: OpExecutor, *, is_wide: bool
) -> Tensor:
    """INT64 in [low, high). A wide one takes two words, which a range from 2 ** 32 on needs."""
    y = executor.alloc_tensor(shape, DType.INT64)
    draw = lib.DRAW_WIDE_INTEGER if is_wide else lib.DRAW_INTEGER
    return _draw(
        "StatelessRandom", y, generator, executor, draw=draw, lowest=low % 2**64, range=high - low
    )


def _draw(
    op_type: str, y: Tensor, generator: Generator, executor: OpExecutor, **fields: int
) -> Tensor:
    threads = _GROUP * min(-(-y.count // _GROUP), _MOST_GROUPS) if generator.like_pytorch else 0
    inputs = generator.seed, generator.offset, generator.more_offset
    params = kernel_params("philox_params", count=y.count, threads=threads, **fields)
    executor.l0_calls.append((op_type, (list(y.shape), *inputs)))
    executor.add_to_launcher_list(op_type, builtin_kernel("philox"), inputs, [y], params=params)
    return y
