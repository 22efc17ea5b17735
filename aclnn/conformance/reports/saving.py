"""Replaces a report whole, or not at all."""

import os
import shutil
from pathlib import Path


def save(file: Path, text: str) -> None:
    if file.exists() and not file.is_file():
        # Such as /dev/stdout, which must stay what it is.
        file.write_text(text, encoding="utf-8")
        return
    target = file.resolve()
    draft = target.with_name(f".aclnn-report-{os.getpid()}")
    try:
        draft.write_text(text, encoding="utf-8")
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
