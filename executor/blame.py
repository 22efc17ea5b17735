"""Says where in an operator author's own code an exception came from."""

import sys
import traceback

_NOT_THE_AUTHORS = {
    *["aclnn", "executor", "kernels_c", "l0op"],
    *["cffi", "ml_dtypes", "numpy", "pydantic", "setuptools"],
    *sys.stdlib_module_names,
}


def with_place(error: BaseException) -> str:
    """The error and the innermost line of the author's; failing that, the innermost of all."""
    text = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__} at {error.filename}:{error.lineno}: {error.msg}"
    frames = list(traceback.walk_tb(error.__traceback__))
    theirs = [
        (frame, line)
        for frame, line in frames
        if frame.f_globals.get("__name__", "").partition(".")[0] not in _NOT_THE_AUTHORS
    ]
    for frame, line in (theirs or frames)[-1:]:
        place = f"{frame.f_code.co_filename}:{line}"
        return text if place in text else f"{type(error).__name__} at {place}: {error}"
    return text
