"""Writes a Plan out as the C runtime's `aclnn_plan`. Structs are filled by position, for speed."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from executor.footprints import Argument, Footprint, footprints, layout_of
from executor.kinds import TENSOR_LIST
from executor.op_executor import Launch
from executor.parameters import Role
from executor.plan import Plan
from executor.tensor import Tensor
from kernels_c import ffi, lib

_UNTOUCHED = Footprint()
_ABSENT, _WORKSPACE = (lib.SOURCE_ABSENT, 0), lib.SOURCE_WORKSPACE
_allocate_for_good = ffi.new_allocator(lib.aclnn_rt_allocate_for_good)


def to_native(plan: Plan, log: str | None) -> Any:
    """A new `aclnn_plan *`, whose one reference is the caller's. Without `log` it has no texts."""
    native = lib.aclnn_rt_plan_new()
    if not native:
        raise MemoryError
    try:
        _Writer(native, plan, log).write()
    except BaseException:
        lib.aclnn_rt_plan_release(native)
        raise
    return native


@cache
def _name(text: str) -> Any:
    """Queued work, and messages about it, use names after their plan and even Python are gone."""
    return _allocate_for_good("char[]", text.encode())


@cache
def _functions(addresses: tuple[int, ...]) -> list[Any]:
    return [ffi.cast("aclnn_kernel_fn", address) for address in addresses]


class _Writer:
    def __init__(self, native: Any, plan: Plan, log: str | None) -> None:
        self.native, self.plan, self.log = native, plan, log
        self.layouts: dict[object, int] = {}

    def write(self) -> None:
        native, plan = self.native, self.plan
        native.api = _name(plan.api)
        native.workspace_size = plan.workspace_size
        touched = footprints(plan.passes)
        arguments = [
            self.argument(argument, touched.get(number))
            for number, argument in enumerate(plan.arguments)
        ]
        native.arguments, native.argument_count = self.array("aclnn_argument[]", arguments)
        steps = [self.step(launch) for launch in plan.passes]
        native.steps, native.step_count = self.array("aclnn_step[]", steps)
        if self.log is not None:
            native.log, native.description = self.text(self.log), self.text(str(plan))
        if plan.warnings:
            warnings = [(_name(kind), self.text(text)) for kind, text in plan.warnings]
            native.warnings, native.warning_count = self.array("aclnn_warning[]", warnings)
        if plan.rewrites:
            rewrites = [self.rewrite(tensor) for tensor in plan.rewrites]
            native.rewrites, native.rewrite_count = self.array("aclnn_rewrite[]", rewrites)
        if plan.answer:
            native.answer, native.answer_length = self.array("int64_t[]", list(plan.answer))

    def argument(self, argument: Argument, used: Footprint | None) -> tuple[object, ...]:
        name, parameter, value, member = argument
        is_list, role = member < 0 and parameter.kind is TENSOR_LIST, parameter.role
        if role is Role.ATTRIBUTE:
            return _name(name), member
        used, layout = used or _UNTOUCHED, 0
        if used.is_written and isinstance(value, Tensor):
            # An output may be written in pieces, none of which shows how the whole lies.
            used.has_gaps &= not value.is_contiguous
            used.overlaps_itself |= value.may_overlap_itself
        if self.plan.allows_in_place and isinstance(value, Tensor):
            layout = self.layouts.setdefault(layout_of(value), len(self.layouts) + 1)
        return (
            *(_name(name), member, is_list, role is not Role.OUTPUT, role is not Role.INPUT),
            *(used.low, used.high, used.is_read, used.is_written, used.has_gaps),
            *(used.overlaps_itself, layout, used.last_read, used.first_write),
        )

    def rewrite(self, tensor: Tensor) -> dict[str, object]:
        copied = "dtype", "storage_format", "storage_shape", "rank", "shape", "strides"
        return {
            "argument": tensor.storage.argument,
            "storage_rank": len(tensor.storage_shape),
            **{field: getattr(tensor, field) for field in copied},
        }

    def step(self, launch: Launch) -> tuple[object, ...]:
        text = ffi.NULL if self.log is None else self.text(self.plan.describe_launch(launch))
        operands, count = self.array("aclnn_operand[]", list(map(self.operand, launch.operands)))
        code = _functions(launch.kernel.addresses), self.keep(launch.params, len(launch.params))
        return _name(launch.op_type), text, *code, launch.is_plain_copy, count, operands

    def operand(self, tensor: Tensor | None) -> tuple[int, int]:
        if tensor is None:
            return _ABSENT
        argument = tensor.storage.argument
        return _WORKSPACE if argument is None else argument, self.plan.offset_of(tensor)

    def keep(self, data: Any, size: int) -> Any:
        kept = lib.aclnn_rt_plan_keep(self.native, data, size)
        if not kept:
            raise MemoryError
        return kept

    def text(self, text: str) -> Any:
        encoded = text.encode()
        return self.keep(encoded, len(encoded) + 1)

    def array(self, c_type: str, items: Sequence[object]) -> tuple[Any, int]:
        array = ffi.new(c_type, items)
        return self.keep(array, ffi.sizeof(array)), len(items)
