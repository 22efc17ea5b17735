"""OpExecutor: what L0 ops allocate from and append their launches to."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from math import prod
from typing import Any, ParamSpec, Protocol, TypeVar

from executor.chips import Chip
from executor.dtypes import DType, Format
from executor.kernel import Kernel
from executor.status import late_failure
from executor.tensor import Storage, Tensor, dense_strides
from kernels_c import lib

P = ParamSpec("P")
R = TypeVar("R")

FOUND_EXTENT: int = lib.FOUND_EXTENT


class Fusible(Protocol):
    """What an elementwise launch computes: each element of its one output, from the elements of its
    inputs that broadcast to that place. Its parameters are made only once its pass is known."""

    @property
    def size(self) -> int:
        """How much of another's room it takes by joining that one's pass."""

    @property
    def room(self) -> int:
        """For others in its pass; 0 if it must run alone."""

    def compile(self, formulas: Sequence[Any]) -> tuple[tuple[Tensor, ...], bytes]:
        """The inputs and parameters of a pass through `formulas`, of which it is the last."""


@dataclass(slots=True)
class Launch:
    op_type: str
    kernel: Kernel
    inputs: tuple[Tensor | None, ...]
    outputs: tuple[Tensor, ...]
    scratch: tuple[Tensor, ...]
    attributes: Mapping[str, object]
    params: bytes
    is_plain_copy: bool
    in_place: bool = False
    formula: Fusible | None = None
    #: The launches that a fused pass stands for.
    members: Sequence[Launch] = ()

    @property
    def operands(self) -> tuple[Tensor | None, ...]:
        return self.inputs + self.outputs + self.scratch


class OpExecutor:
    """Collects one call's launcher list. It never sees an address or an element."""

    def __init__(self, chip: Chip, pytorch_random: bool = False) -> None:
        self.chip = chip
        self.pytorch_random = pytorch_random
        self.launches: list[Launch] = []
        self.l0_calls: list[tuple[str, tuple[object, ...]]] = []
        self.warnings: list[tuple[str, str]] = []
        self.rewrites: list[Tensor] = []
        self.answer: Sequence[int] = ()
        self._tensors_allocated = 0

    def __repr__(self) -> str:
        return f"<OpExecutor for {self.chip}, {len(self.launches)} launches>"

    def alloc_tensor(
        self,
        shape: Sequence[int],
        dtype: DType,
        format: Format = Format.ND,
        storage_shape: Sequence[int] | None = None,
    ) -> Tensor:
        """A dense tensor in the workspace, where it takes room only if a launch uses it.

        A blocked `format` needs `storage_shape`, which then gives the size.
        """
        stored = tuple(shape if storage_shape is None else storage_shape)
        name = f"t{self._tensors_allocated}"
        self._tensors_allocated += 1
        storage = Storage(size=dtype.bytes_for(prod(stored)))
        strides = dense_strides(shape)
        return Tensor(name, dtype, tuple(shape), strides, 0, format, format, stored, storage)

    def create_view(
        self,
        tensor: Tensor,
        shape: Sequence[int],
        *,
        strides: Sequence[int] | None = None,
        offset: int = 0,
        dtype: DType | None = None,
    ) -> Tensor:
        """Another view of the same storage, dense unless `strides` says otherwise.

        It starts `offset` elements after `tensor`. Another dtype reinterprets the bytes, and a
        blocked format is dropped, so that the view shows the elements as they are stored.
        """
        dtype = tensor.dtype if dtype is None else dtype
        start, misaligned = divmod(tensor.offset * tensor.dtype.bits, dtype.bits)
        if misaligned:
            raise late_failure(f"{tensor.name} does not start on a whole {dtype} element")
        keeps_format = len(shape) == tensor.rank and not tensor.storage_format.is_private
        stored = prod(tensor.storage_shape) * tensor.dtype.bits // dtype.bits
        return Tensor(
            tensor.name,
            dtype=dtype,
            shape=tuple(shape),
            strides=dense_strides(shape) if strides is None else tuple(strides),
            offset=start + offset,
            format=tensor.format if keeps_format else Format.ND,
            storage_format=tensor.storage_format if keeps_format else Format.ND,
            storage_shape=(max(stored, start + prod(shape)) if strides is None else stored,),
            storage=tensor.storage,
        )

    def variable(self, name: str, place: int) -> Tensor:
        """One of the spec's `variables`, counted from the last, for a kernel to read.

        Calls that differ only in those share a plan.
        """
        storage = Storage(lib.SOURCE_VARIABLES, offset=8 * place)
        return Tensor(name, DType.INT64, (), (), 0, Format.ND, Format.ND, (), storage)

    def add_to_launcher_list(
        self,
        op_type: str,
        kernel: Kernel,
        inputs: Sequence[Tensor | None],
        outputs: Sequence[Tensor],
        *,
        attributes: Mapping[str, object] | None = None,
        params: bytes = b"",
        scratch: Sequence[Tensor] = (),
        is_plain_copy: bool = False,
        in_place: bool = False,
        formula: Fusible | None = None,
    ) -> None:
        """Appends a launch. The kernel's operands are the inputs, the outputs, then the scratch.

        `attributes` are for people, in the printed plan and the log; the kernel reads `params`.
        `in_place` says that an output may be exactly an input, where their layouts are the same.
        A `formula` stands in for `params`, and lets the launch fuse with its neighbours.
        """
        tensors = tuple(inputs), tuple(outputs), tuple(scratch)
        launch = Launch(
            op_type, kernel, *tensors, attributes or {}, params, is_plain_copy, in_place, formula
        )
        for tensor in filter(None, launch.operands):
            if tensor.storage.argument is not None:
                continue
            low, high = tensor.byte_range
            if low < 0 or high > tensor.storage.size:
                raise late_failure(f"{op_type}: {tensor} leaves its {tensor.storage.size} bytes")
        self.launches.append(launch)

    def uses_argument(self, argument: int | None) -> bool:
        for launch in self.launches:
            for tensor in launch.operands:
                if tensor and tensor.storage.argument == argument:
                    return True
        return False

    def warn(self, kind: str, message: str) -> None:
        """Misuse that the chip lets pass. It is told once for each kind, or fails when strict."""
        self.warnings.append((kind, message))

    def retag(
        self,
        argument: Tensor,
        *,
        dtype: DType | None = None,
        shape: Sequence[int] | None = None,
        storage_format: Format | None = None,
        storage_shape: Sequence[int] | None = None,
    ) -> Tensor:
        """Makes phase 1 change the caller's own descriptor; returns it as it will then be.

        If `shape` has a FOUND_EXTENT, which a kernel fills in, phase 2 does it, and so blocks.
        """
        changed = replace(
            argument,
            dtype=argument.dtype if dtype is None else dtype,
            storage_format=argument.storage_format if storage_format is None else storage_format,
            storage_shape=argument.storage_shape if storage_shape is None else tuple(storage_shape),
        )
        if shape is not None:
            changed = replace(changed, shape=tuple(shape), strides=dense_strides(shape))
        self.rewrites.append(changed)
        return changed


def l0_op(op_type: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Declares an L0 op, whose last argument is the executor, so that its calls can be logged."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        @wraps(function)
        def logged(*args: P.args, **kwargs: P.kwargs) -> R:
            given = (*args, *kwargs.values())
            for executor in reversed(given):
                if isinstance(executor, OpExecutor):
                    executor.l0_calls.append((op_type, given))
                    break
            return function(*args, **kwargs)

        return logged

    return decorate
