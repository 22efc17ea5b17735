"""Buffer management: the pipe and its queues."""

from aclnn.asc.language import missing
from aclnn.asc.language.fwk.tpipe import (
    TBuf as TBuf,
    TPipe as TPipe,
    TQue as TQue,
    TQueBind as TQueBind,
    get_tpipe_ptr as get_tpipe_ptr,
)

missing.complete(globals(), "asc.language.fwk", missing.LANGUAGE)
