"""The parent's end of child.py."""

from __future__ import annotations

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from aclnn.conformance.target import Fault
from aclnn.reference.formats import Array

# Bringing up a real device takes longer than any one call.
_LEAST_START_SECONDS = 120
_LOG_BYTES = 400


class Process:
    """After a Fault it has ended. `soc` is the name that the library gives its chip."""

    def __init__(self, library: Path, soc: str, timeout: float) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115  (closed by end)
        self._socket, theirs = socket.socketpair()
        script = Path(__file__).with_name("child.py")
        with theirs:
            self._child = subprocess.Popen(
                [sys.executable, script, library, str(theirs.fileno())],
                stdin=subprocess.PIPE,
                stdout=self._log,
                stderr=self._log,
                pass_fds=[theirs.fileno()],
                env={**os.environ, "ACLNN_SOC": soc},
                start_new_session=True,
            )
        self._reader = self._socket.makefile("rb")
        self._socket.settimeout(max(timeout, _LEAST_START_SECONDS))
        self.soc: str = self.ask(None)["soc"]
        self._socket.settimeout(timeout)

    @property
    def has_ended(self) -> bool:
        return self._log.closed

    def ask(self, request: dict[str, Any] | None, memories: Sequence[Array] = ()) -> dict[str, Any]:
        """The reply. `memories` are sent, and overwritten by what comes back."""
        logged = self._log.seek(0, os.SEEK_END)
        try:
            reply = self._exchange(request, memories)
            if "fault" not in reply:
                return reply
            cause = reply["fault"]
        except TimeoutError:
            cause = f"the library hung: no answer in {self._socket.gettimeout():g} s (--timeout)"
        except (OSError, EOFError, ValueError):
            cause = self._cause_of_death() + self._last_words(logged)
        self.end()
        raise Fault(cause)

    def end(self) -> None:
        if self.has_ended:
            return
        if self._child.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self._child.pid, signal.SIGKILL)
        with self._child, self._log, self._reader, self._socket:
            pass

    def _exchange(
        self, request: dict[str, Any] | None, memories: Sequence[Array]
    ) -> dict[str, Any]:
        if request:
            self._socket.sendall(json.dumps(request).encode() + b"\n")
        for memory in memories:
            self._socket.sendall(memory.data)
        reply: dict[str, Any] = json.loads(self._reader.readline())
        for memory in () if "fault" in reply else memories:
            if self._reader.readinto(memory.data) < memory.nbytes:
                raise EOFError
        return reply

    def _cause_of_death(self) -> str:
        try:
            status = self._child.wait(10)
        except subprocess.TimeoutExpired:
            return "the library broke the connection to its process"
        if status < 0:
            return f"the library crashed: {signal.strsignal(-status)} (signal {-status})"
        return f"the library ended its process, with exit status {status}"

    def _last_words(self, start: int) -> str:
        self._log.seek(max(start, self._log.seek(0, os.SEEK_END) - _LOG_BYTES))
        words = " ".join(self._log.read().decode(errors="replace").split())
        return f"; it printed: {words}" if words else ""
