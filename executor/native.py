"""Writes a Plan out as the C runtime's `aclnn_plan`."""

from collections.abc import Sequence
from typing import Any

from executor.op_executor import Launch
from executor.plan import Plan
from executor.spec import Role
from executor.tensor import Tensor
from kernels_c import ffi, lib


def to_native(plan: Plan, log: str) -> Any:
    """A new `aclnn_plan *`, whose one reference is the caller's."""
    native = lib.aclnn_rt_plan_new()
    if not native:
        raise MemoryError
    try:
        _Writer(native, plan).write(log)
    except BaseException:
        lib.aclnn_rt_plan_release(native)
        raise
    return native


class _Writer:
    def __init__(self, native: Any, plan: Plan) -> None:
        self.native = native
        self.plan = plan

    def write(self, log: str) -> None:
        native, plan = self.native, self.plan
        native.api = self.text(plan.api)
        native.log = self.text(log)
        native.description = self.text(str(plan))
        native.workspace_size = plan.workspace_size
        arguments = [self.argument(index) for index in range(len(plan.parameters))]
        native.arguments, native.argument_count = self.array("aclnn_argument", arguments)
        steps = [self.step(launch) for launch in plan.launches]
        native.steps, native.step_count = self.array("aclnn_step", steps)
        warnings = [(self.text(kind), self.text(text)) for kind, text in plan.warnings]
        native.warnings, native.warning_count = self.array("aclnn_warning", warnings)
        rewrites = [self.rewrite(tensor) for tensor in plan.rewrites]
        native.rewrites, native.rewrite_count = self.array("aclnn_rewrite", rewrites)
        native.answer, native.answer_length = self.array("int64_t", plan.answer)

    def argument(self, index: int) -> dict[str, object]:
        parameter = self.plan.parameters[index]
        return {
            "name": self.text(parameter.name),
            "is_tensor": parameter.role is not Role.ATTRIBUTE,
            "is_input": parameter.role in (Role.INPUT, Role.IN_PLACE),
            "is_output": parameter.role.is_written,
            **vars(self.plan.footprint(index)),
        }

    def rewrite(self, tensor: Tensor) -> dict[str, object]:
        copied = "dtype", "storage_format", "storage_shape", "rank", "shape", "strides"
        return {
            "argument": tensor.storage.argument,
            "storage_rank": len(tensor.storage_shape),
            **{field: getattr(tensor, field) for field in copied},
        }

    def step(self, launch: Launch) -> dict[str, object]:
        return {
            "op_type": self.text(launch.op_type),
            "text": self.text(self.plan.describe_launch(launch)),
            "kernels": [
                ffi.cast("aclnn_kernel_fn", address) for address in launch.kernel.addresses
            ],
            "params": self.keep(launch.params),
            "is_plain_copy": launch.is_plain_copy,
            "operand_count": len(launch.operands),
            "operands": [self.operand(tensor) for tensor in launch.operands],
        }

    def operand(self, tensor: Tensor | None) -> tuple[int, int]:
        if tensor is None:
            return lib.SOURCE_ABSENT, 0
        argument = tensor.storage.argument
        return lib.SOURCE_WORKSPACE if argument is None else argument, self.plan.offset_of(tensor)

    def keep(self, data: bytes) -> Any:
        kept = lib.aclnn_rt_plan_keep(self.native, data, len(data))
        if not kept:
            raise MemoryError
        return kept

    def text(self, text: str) -> Any:
        return self.keep(text.encode() + b"\0")

    def array(self, item_type: str, items: Sequence[object]) -> tuple[Any, int]:
        if not items:
            return ffi.NULL, 0
        return self.keep(bytes(ffi.buffer(ffi.new(f"{item_type}[]", list(items))))), len(items)
