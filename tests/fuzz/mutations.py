"""Turns a record's sample into another call: often a valid one, often a hostile one."""

from math import prod

import numpy as np

from aclnn.conformance.placement import Layout, Placed
from aclnn.reference import fractal_nz
from aclnn.reference.values import Values
from executor import DType, Format
from executor.tensor import dense_strides, reach
from tests.fuzz.descriptors import Descriptor

HOSTILE = [0, 0, 1, -1, 2, 3, -7, 1000, 2**31, 2**32 + 1, 2**61, 2**63 - 1, -(2**63)]
SIZES = [0, 1, 1, 2, 3, 8, 16, 17, 32, 33, 64, 70]
TEXTS = [None, "", "round", "floor", "hybrid", "pertoken", "pertensor", "perchannel", "%n" * 5000]


def described(value):
    if not isinstance(value, Values):
        return value
    placed = Placed(value, Layout.DENSE, is_output=False)
    t = placed.tensor
    layout = list(t.shape), list(t.strides), t.offset, t.format, list(t.storage_shape)
    return Descriptor(placed.storage.copy(), t.dtype, *layout)


def refill(tensor, rng):
    """New memory that just holds the tensor, with its old bytes repeated or with any bits."""
    low, high = reach(tensor.shape, tensor.strides)
    if tensor.format.is_private:
        low, high = 0, prod(tensor.storage_shape)
    if min([high, *tensor.shape]) < 0 or high - low > 1 << 18:
        return
    tensor.offset = rng.choice([0, 0, 2, 32]) - low
    if not tensor.format.is_private:
        tensor.storage_shape = [tensor.offset + high]
    size = tensor.dtype.bytes_for(tensor.offset + high)
    noise = np.frombuffer(rng.randbytes(size), np.uint8)
    keep = tensor.memory.size and rng.random() < 0.6
    tensor.memory = np.array(np.resize(tensor.memory, size) if keep else noise)


def resize_everywhere(tensors, rng):
    """Sizes that were equal stay equal, so the call tends to stay valid."""
    old, new = rng.choice(rng.choice(tensors).shape or [1]), rng.choice(SIZES)
    for tensor in tensors:
        if old in tensor.shape and all(0 <= size < 1 << 18 for size in tensor.shape):
            tensor.shape = [new if size == old else size for size in tensor.shape]
            tensor.strides = [min(step, 2**62) for step in dense_strides(tensor.shape)]
            if tensor.format.is_nz and len(tensor.shape) > 1:
                width = fractal_nz.block_width(tensor.dtype, tensor.format)
                tensor.storage_shape = list(fractal_nz.blocked_shape(tensor.shape, width))
            refill(tensor, rng)


def restride(tensors, rng):
    tensor, step = rng.choice(tensors), 1
    for axis in rng.sample(range(len(tensor.shape)), len(tensor.shape)):
        factor = rng.choice([1, 1, 1, 1, -1, 2, 3, 0])
        tensor.strides[axis] = step * factor
        step = min(step * max(abs(factor), 1) * max(tensor.shape[axis], 1), 2**40)
    if not tensor.format.is_private:
        refill(tensor, rng)


def change_rank(tensors, rng):
    rank = rng.choice([0, 1, 2, 3, 4, 6, 7, 8, 9, 25, 26])
    for tensor in tensors if rng.random() < 0.3 else [rng.choice(tensors)]:
        tensor.shape = ([1] * rank + tensor.shape)[len(tensor.shape) :]
        tensor.strides = ([1] * rank + tensor.strides)[len(tensor.strides) :]


def corrupt_number(tensors, rng):
    tensor = rng.choice(tensors)
    numbers = rng.choice([tensor.shape, tensor.strides, tensor.storage_shape, []])
    if numbers:
        numbers[rng.randrange(len(numbers))] = rng.choice(HOSTILE)
    else:
        tensor.offset = rng.choice(HOSTILE)


def change_dtype(tensors, rng):
    old, new = rng.choice(tensors).dtype, rng.choice(list(DType))
    for tensor in tensors:
        if tensor.dtype is old and rng.random() < 0.7:
            tensor.dtype = new
            refill(tensor, rng)


def change_format(tensors, rng):
    tensor = rng.choice(tensors)
    tensor.format = rng.choice([*Format, *[Format.FRACTAL_NZ] * 10])
    if rng.random() < 0.5:
        tensor.storage_shape = [rng.choice(SIZES) for _ in range(rng.randrange(6))]
        refill(tensor, rng)


def shorten(tensors, rng):
    tensor = rng.choice(tensors)
    tensor.memory = tensor.memory[: -rng.choice([1, 4, 4096])].copy()


def alias(tensors, rng):
    a, b = sorted([rng.choice(tensors), tensors[-1]], key=lambda tensor: tensor.memory.size)
    a.memory = b.memory


def other_value(value, parameter, rng):
    kind = parameter.python_type
    if kind is int:
        return rng.choice([n for n in HOSTILE if abs(n) < 2**31 or parameter.c_type == "int64_t"])
    choices = {
        bool: [not value],
        float: [0.0, -1.0, 1e-9, 15.0, np.inf, np.nan],
        str: TEXTS,
        DType: list(DType),
        tuple[int, ...]: [tuple(rng.choices([*HOSTILE[:6], 1, 2], k=rng.randrange(5))), None],
    }
    return rng.choice(choices.get(kind, [None]))


MUTATIONS = [resize_everywhere, restride] * 4 + [corrupt_number, alias, change_format] * 2
MUTATIONS += [change_rank, change_dtype, shorten]


def mutated(sample, parameters, rng):
    arguments = list(map(described, sample.arguments))
    tensors = [each for each in arguments if isinstance(each, Descriptor)]
    for _ in range(rng.choice([1, 1, 2, 3])):
        rng.choice(MUTATIONS)(tensors, rng)
    if rng.random() < 0.15:
        index = rng.randrange(len(arguments))
        arguments[index] = other_value(arguments[index], parameters[index], rng)
    return arguments
