"""Phase 1 on a cache miss: from a call's message to a native plan."""

from collections.abc import Iterable, Iterator, Sequence
from math import prod
from typing import Any

from executor.checks import one_of
from executor.chips import Chip
from executor.footprints import flattened
from executor.kinds import TENSOR_LIST
from executor.message import Call
from executor.native import to_native
from executor.op_executor import OpExecutor
from executor.plan import LARGEST_SIZE, Plan
from executor.spec import SPECS, Spec
from executor.status import NOT_IMPLEMENTED, PARAM_NULLPTR, AclnnError, invalid
from executor.tensor import Tensor
from kernels_c import ffi, lib


def plan_message(message: bytes) -> Any:
    """A new `aclnn_plan *`. A refusal is raised, and is also the runtime's latest failure."""
    settings = lib.aclnn_rt_settings()
    logging = settings.log_level <= lib.LOG_INFO
    call = None
    try:
        call = Call.read(message)
        plan, executor = plan_call(call)
    except AclnnError as refusal:
        if logging and call:
            _log_refused_call(call)
        hint = _other_chips(call, refusal) if call else ""
        error = AclnnError(refusal.status, refusal.message + hint, Call.api_of(message))
    else:
        is_shown = logging or settings.tracing
        native = to_native(plan, _log_text(call, executor.l0_calls) if is_shown else None)
        native.variable_count = SPECS[call.api].variables
        return native
    raise as_last_failure(error)


def as_last_failure(error: AclnnError) -> AclnnError:
    """Makes it the runtime's latest failure, which also logs it."""
    lib.aclnn_rt_fail(error.status, error.api.encode(), b"%s", _c_text(error.message))
    return error


def plan_call(call: Call) -> tuple[Plan, OpExecutor]:
    spec = SPECS.require(call.api)
    executor = check_and_plan(spec, call.arguments, call.chip, call.pytorch_random)
    arguments = flattened(spec.parameters(), call.arguments)
    plan = Plan.of(call.api, arguments, executor, call.strict, spec.allows_in_place, call.fuses)
    return plan, executor


def check_and_plan(
    spec: type[Spec], arguments: Sequence[object], chip: Chip, pytorch_random: bool = False
) -> OpExecutor:
    """Checks the arguments as `chip` does, and records the API's launches."""
    spec.before_null_checks(chip)
    bound = spec.bind(arguments)
    if chip not in spec.chips:
        raise AclnnError(spec.absent_status, f"{chip} does not have this API")
    executor = OpExecutor(chip, pytorch_random)
    for tensor in _tensors_of(bound):
        _check_descriptor(tensor, executor)
        if tensor.storage_format.is_private and not spec.takes_blocked_formats:
            executor.warn(
                "blocked-format",
                f"{tensor.name} is {tensor.storage_format}, and this API takes its bytes as if "
                "they were ND; convert it first",
            )
    bound.check(chip)
    bound.plan(executor)
    return executor


def _tensors_of(bound: Spec) -> Iterator[Tensor]:
    for parameter in bound.parameters():
        value = getattr(bound, parameter.field)
        if isinstance(value, Tensor):
            yield value
        elif value and parameter.kind is TENSOR_LIST:
            yield from value


def _check_descriptor(tensor: Tensor, executor: OpExecutor) -> None:
    """What no API can work with, though the chip would not notice."""
    shape, stored, is_blocked = tensor.shape, tensor.storage_shape, tensor.storage_format.is_private
    if min((0, *shape, *stored)) < 0:
        raise invalid(
            f"{tensor.name} has shape {list(shape)} and storage shape {list(stored)}; no size may "
            "be negative"
        )
    if not (count := prod(shape)) and not is_blocked:
        return
    (low, high), bits = tensor.element_range, tensor.dtype.bits
    if max(count, -low, abs(high)) * bits > 8 * LARGEST_SIZE:
        raise invalid(
            f"the size of {tensor.name} overflows: shape {list(shape)}, strides "
            f"{list(tensor.strides)}"
        )
    if tensor.offset * bits % 8:
        raise invalid(
            f"{tensor.name} is {tensor.dtype} at offset {tensor.offset}, which is inside a byte"
        )
    if is_blocked:
        if prod(stored) < count:
            raise invalid(
                f"{tensor.name} is {tensor.storage_format} with storage shape {list(stored)}, too "
                f"small for its shape {list(shape)}; give the blocked shape"
            )
    elif stored and high > prod(stored) and tensor.is_contiguous:
        executor.warn(
            "storage-shape",
            f"{tensor.name} {list(shape)} at offset {tensor.offset} does not fit its storage shape "
            f"{list(stored)}; give the whole storage's shape, and the offset in elements",
        )


def _other_chips(call: Call, refusal: AclnnError) -> str:
    chips = SPECS[call.api].chips if call.api in SPECS else ()
    if refusal.status in (PARAM_NULLPTR, NOT_IMPLEMENTED) and call.chip in chips:
        return ""
    accepting = [chip for chip in chips if chip is not call.chip and _accepts(call, chip)]
    if not accepting:
        return ""
    return f". The chip is {call.chip}; {one_of(accepting)} would accept this call (see ACLNN_SOC)"


def _accepts(call: Call, chip: Chip) -> bool:
    try:
        plan, _ = plan_call(call._replace(chip=chip))
    except AclnnError as refusal:
        return refusal.status == NOT_IMPLEMENTED
    # An empty call slips past most checks, so its success says nothing about the chip.
    return bool(plan.launches or plan.answer)


def _log_text(call: Call, l0_calls: Iterable[tuple[str, Sequence[object]]] = ()) -> str:
    names = [parameter.name for parameter in SPECS[call.api].parameters()]
    listed = ", ".join(
        f"{name}{value}" if isinstance(value, Tensor) else f"{name}={_shown(value)}"
        for name, value in zip(names, call.arguments, strict=False)
    )
    lines = [f"  l0op::{op_type}({_listed(given)})" for op_type, given in l0_calls]
    return "\n".join([f"{call.api}({listed})", *lines])


def _shown(value: object) -> str:
    if isinstance(value, list):
        return f"[{_listed(value)}]"
    return repr(value) if isinstance(value, str) else str(value)


def _listed(values: Iterable[object]) -> str:
    return ", ".join(str(each) for each in values if not isinstance(each, OpExecutor))


def _log_refused_call(call: Call) -> None:
    if call.api in SPECS:
        lib.aclnn_rt_log(lib.LOG_INFO, b"%s", _c_text(_log_text(call)))


def _c_text(text: str) -> Any:
    return ffi.new("char[]", text.encode())
