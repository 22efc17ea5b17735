"""Queues launches of the loop engine, on which all elementwise work and all copies run."""

from collections.abc import Mapping, Sequence
from functools import cache

from executor import (
    DType,
    OpExecutor,
    Scalar,
    Tensor,
    builtin_kernel,
    late_failure,
    not_implemented,
)
from executor.tensor import broadcast_shapes
from kernels_c import lib
from l0op.elementwise.program import Constant, Formula, Operation

Operand = Tensor | Scalar | complex

_SCALAR_NAMES = "scalar", "scalar2", "scalar3", "scalar4", "scalar5"
_COMPUTE_TYPES = {
    DType[name]: compute_type
    for compute_type, names in {
        DType.INT32: "BOOL INT4 INT8 UINT8 INT16 UINT16 INT32",
        DType.INT64: "UINT32 INT64",
        DType.UINT64: "UINT64",
        DType.DOUBLE: "DOUBLE",
        DType.COMPLEX128: "COMPLEX32 COMPLEX64 COMPLEX128",
    }.items()
    for name in names.split()
}


def compute(
    op_type: str,
    operation: str,
    inputs: Sequence[Operand],
    executor: OpExecutor,
    *,
    dtype: DType | None = None,
    result: DType | None = None,
    attributes: Mapping[str, object] | None = None,
) -> Tensor:
    """The L0 op `op_type`: a dense tensor of `operation`, which kernels declare, on the inputs.

    Tensors may have any dtype and strides, and broadcast. Each input is converted straight to the
    compute type of `dtype`, by default the first tensor's. The result is rounded once to `result`,
    by default `dtype`.
    """
    executor.l0_calls.append((op_type, tuple(inputs)))
    tensors = [each for each in inputs if isinstance(each, Tensor)]
    shape = broadcast_shapes((), *(tensor.shape for tensor in tensors))
    if shape is None:
        raise late_failure(f"{op_type} cannot broadcast {', '.join(map(str, tensors))}")
    dtype = tensors[0].dtype if dtype is None else dtype
    y = executor.alloc_tensor(shape, dtype if result is None else result)
    compute_into(op_type, operation, inputs, y, executor, dtype=dtype, attributes=attributes)
    return y


def compute_into(
    op_type: str,
    operation: str,
    inputs: Sequence[Operand],
    y: Tensor,
    executor: OpExecutor,
    *,
    dtype: DType,
    attributes: Mapping[str, object] | None = None,
) -> None:
    """The launch behind `compute`, into any view y that the inputs broadcast to."""
    found = _find_operation(operation, _COMPUTE_TYPES.get(dtype, DType.FLOAT))
    if y.dtype is dtype and dtype.bits <= 16 and all(_is_tensor_of(dtype, each) for each in inputs):
        found = _find_operation(operation, dtype) or found
    if found is None:
        raise late_failure(f"{op_type} has no kernel for {dtype}")
    operands = [
        each if isinstance(each, Tensor) else _constant(each, found.compute_type) for each in inputs
    ]
    if attributes is None:
        numbers = [getattr(each, "value", each) for each in inputs if not isinstance(each, Tensor)]
        attributes = dict(zip(_SCALAR_NAMES, numbers, strict=False))
    _queue(op_type, Formula(found, operands, y), executor, attributes)


def copy_into(
    op_type: str,
    x: Tensor | Scalar,
    y: Tensor,
    executor: OpExecutor,
    attributes: Mapping[str, object] | None = None,
) -> None:
    """Broadcasts x into any view y. With one dtype it keeps the bits; with two it is a Cast."""
    if y.dtype.bits % 4:
        raise not_implemented(f"copying {y.dtype} elements")
    source = x if isinstance(x, Tensor) else Constant(x.dtype, x.bytes)
    _queue(op_type, Formula(None, [source], y), executor, attributes)


def _is_tensor_of(dtype: DType, operand: Operand) -> bool:
    return isinstance(operand, Tensor) and operand.dtype is dtype


@cache
def _find_operation(name: str, compute_type: DType) -> Operation | None:
    number = lib.aclnn_rt_operation_number(name.encode(), compute_type)
    if number < 0:
        return None
    return Operation(number, compute_type, DType(lib.aclnn_rt_operation_result(number)))


def _constant(number: Scalar | complex, compute_type: DType) -> Constant:
    scalar = number if isinstance(number, Scalar) else Scalar.of(number)
    return Constant(compute_type, scalar.to(compute_type).bytes)


def _queue(
    op_type: str, formula: Formula, executor: OpExecutor, attributes: Mapping[str, object] | None
) -> None:
    y = formula.output
    if y.is_empty:
        return
    if y.rank > lib.LOOP_MAX_RANK:
        raise late_failure(f"{y} has more than {lib.LOOP_MAX_RANK} axes")
    x = formula.operands[0]
    is_plain_copy = (
        formula.operation is None
        and isinstance(x, Tensor)
        and (x.dtype, x.count) == (y.dtype, y.count)
        and x.is_contiguous
        and y.is_contiguous
    )
    executor.add_to_launcher_list(
        op_type,
        builtin_kernel("loop"),
        [operand for operand in formula.operands if isinstance(operand, Tensor)],
        [y],
        attributes=attributes,
        is_plain_copy=is_plain_copy,
        in_place=True,
        formula=formula,
    )
