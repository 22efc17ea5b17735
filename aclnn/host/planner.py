"""Where libaclnn.so enters Python in phase 1. kernels_c/host/interpreter.c imports it."""

from collections.abc import Callable
from typing import Any

from executor.blame import with_place
from executor.message import Call
from executor.planner import plan_message
from executor.status import INNER, AclnnError
from kernels_c import address_of, ffi, lib

_INTERRUPTED = -1


def _plan(message: bytes, plan: Any) -> int:
    try:
        plan[0] = plan_message(message)
    except AclnnError as refusal:
        return refusal.status
    return 0


def _load(message: bytes, _: Any) -> int:
    from aclnn.host.packages import load

    call = Call.read(message)
    try:
        load(call.api, str(call.arguments[0]))
    except AclnnError as refusal:
        return _fail(refusal.status, message, refusal.message)
    return 0


def _fail(status: int, message: bytes, text: str) -> int:
    api = Call.api_of(message).encode()
    lib.aclnn_rt_fail(status, api, b"%s", ffi.new("char[]", text.encode(errors="replace")))
    return status


def _for_c(entry: Callable[[bytes, Any], int]) -> Any:
    def call(words: Any, length: int, plan: Any) -> int:
        message = bytes(ffi.buffer(words, 8 * length))
        try:
            return entry(message, plan)
        except BaseException as error:
            _fail(INNER, message, f"the planner raised {with_place(error)}")
            return _INTERRUPTED if isinstance(error, KeyboardInterrupt) else INNER

    return ffi.callback("aclnn_planner_fn", call, error=INNER)


_callbacks = _for_c(_plan), _for_c(_load)

#: For a plan cache miss, and for the first call of an API from `aclnn package`.
ENTRY, LOADER = map(address_of, _callbacks)
#: Lets the library check that it is the very one that this module calls back into.
RUNTIME = address_of(lib.aclnn_rt_settings())
