"""Turns a record's sample into another call: often a valid one, often a hostile one."""

from math import prod

import numpy as np

from aclnn.conformance.placement import Layout, Placed
from aclnn.reference import fractal_nz
from aclnn.reference.promotion import ALL
from aclnn.reference.values import Values
from executor import DType, Format, kinds
from executor.tensor import dense_strides, reach
from tests.fuzz.descriptors import Descriptor, descriptors

HOSTILE = [0, 0, 1, -1, 2, 3, -7, 1000, 2**31, 2**32 + 1, 2**61, 2**63 - 1, -(2**63)]
REALS = [0.0, -1.0, 1e-9, 15.0, np.inf, np.nan]
SIZES = [0, 1, 1, 2, 3, 8, 16, 17, 32, 33, 64, 70]
TEXTS = [None, "", "round", "floor", "hybrid", "pertoken", "pertensor", "perchannel", "%n" * 5000]


def described(value, parameter):
    if parameter.kind is kinds.TENSOR_LIST and value is not None and not isinstance(value, Values):
        return [described(each, parameter) for each in value]
    if not isinstance(value, Values) or parameter.kind is kinds.SCALAR:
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
    tensor.is_noise |= not keep
    if tensor.dtype is DType.BOOL:
        tensor.memory &= 1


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
            tensor.dtype, tensor.is_noise = new, True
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
    if (a.dtype is DType.BOOL) == (b.dtype is DType.BOOL):
        a.memory, a.is_noise = b.memory, True


def other_value(value, parameter, rng):
    if parameter.kind is kinds.INT:
        bits = {"int8_t": 8, "int64_t": 64}.get(parameter.c_type.removeprefix("const "), 32)
        lowest = 0 if "uint" in parameter.c_type else -(2 ** (bits - 1))
        return rng.choice([number for number in HOSTILE if lowest <= number < 2 ** (bits - 1)])
    if parameter.kind is kinds.SCALAR:
        return Values.of(rng.choice(ALL), rng.choice([*HOSTILE, *REALS]))
    choices = {
        kinds.BOOL: [not value],
        kinds.FLOAT: REALS,
        kinds.TEXT: TEXTS,
        kinds.DTYPE: list(DType),
        kinds.INTS: [tuple(rng.choices([*HOSTILE, 1, 1, 2, 2], k=rng.randrange(5))), None],
        kinds.BOOLS: [tuple(rng.choices([False, True], k=rng.randrange(5))), None],
        kinds.TENSOR_LIST: [None, [], value and value[1:], value and value[:1] * 3]
        if isinstance(value, list)
        else [None],
    }
    return rng.choice(choices.get(parameter.kind, [None]))


MUTATIONS = [resize_everywhere, restride] * 4 + [corrupt_number, alias, change_format] * 2
MUTATIONS += [change_rank, change_dtype, shorten]


def mutated(sample, parameters, rng):
    arguments = list(map(described, sample.arguments, parameters))
    tensors = descriptors(arguments)
    for _ in range(rng.choice([1, 1, 2, 3]) if tensors else 0):
        rng.choice(MUTATIONS)(tensors, rng)
    if rng.random() < 0.15:
        index = rng.randrange(len(arguments))
        arguments[index] = other_value(arguments[index], parameters[index], rng)
    return arguments
