"""Where libaclnn.so enters Python on a plan cache miss. kernels_c/host/interpreter.c imports it."""

import traceback
from typing import Any

from executor.message import Call
from executor.planner import plan_message
from executor.status import INNER, AclnnError
from kernels_c import address_of, ffi, lib

_INTERRUPTED = -1


def _plan(words: Any, length: int, plan: Any) -> int:
    message = bytes(ffi.buffer(words, 8 * length))
    try:
        plan[0] = plan_message(message)
    except AclnnError as refusal:
        return refusal.status
    except BaseException as error:
        _report_fault(message, error)
        return _INTERRUPTED if isinstance(error, KeyboardInterrupt) else INNER
    return 0


def _report_fault(message: bytes, error: BaseException) -> None:
    place = traceback.extract_tb(error.__traceback__)[-1]
    text = f"the planner raised {error!r} at {place.filename}:{place.lineno}"
    api = Call.api_of(message).encode()
    lib.aclnn_rt_fail(INNER, api, b"%s", ffi.new("char[]", text.encode(errors="replace")))


_callback = ffi.callback("aclnn_planner_fn", _plan, error=INNER)

ENTRY = address_of(_callback)
#: Lets the library check that it is the very one that this module calls back into.
RUNTIME = address_of(lib.aclnn_rt_settings())
