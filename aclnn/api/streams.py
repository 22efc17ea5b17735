"""Streams, which run queued work in the background, and events, which order them."""

from __future__ import annotations

import os
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from aclnn.api.failures import check
from executor import AclnnError
from executor.status import PARAM_INVALID
from kernels_c import address_of, ffi, lib

# Waits return to Python this often, so that Ctrl-C is heard.
_WAIT_SLICE_MS = 50
# Below the runtime's own limit, whose wait would not hear it.
_QUEUE_LIMIT = 4096
_RELEASE_INTERVAL_S = 0.005


class Stream:
    """Runs work in the order queued. As a context manager, it synchronizes on leaving."""

    def __init__(self) -> None:
        handle = lib.aclnn_rt_stream_new()
        if not handle:
            raise MemoryError
        self._handle = ffi.gc(handle, lib.aclnn_rt_stream_release)
        self._held: deque[tuple[int, object]] = deque()

    def __repr__(self) -> str:
        return f"<aclnn.Stream {address_of(self._handle):#x}>"

    def __enter__(self) -> Stream:
        return self

    def __exit__(self, *exception: object) -> None:
        self.synchronize()

    def synchronize(self) -> None:
        """Waits for all queued work, and raises the first fault that a kernel met."""
        self._wait_until_left(0)
        _keeper.release_finished(self)
        check(lib.aclnn_rt_stream_take_failure(self._handle))

    def query(self) -> bool:
        """Whether all queued work has ended."""
        ticket = lib.aclnn_rt_stream_submitted(self._handle)
        return bool(lib.aclnn_rt_stream_completed(self._handle) >= ticket)

    def record_event(self) -> Event:
        event = Event()
        event.record(self)
        return event

    def wait_event(self, event: Event) -> None:
        """Holds back later work on this stream, not the caller, until the event is reached."""
        if not isinstance(event, Event):
            raise _wrong_type("Stream.wait_event", "event", event, "an aclnn.Event")
        if event._mark is not None:
            self._wait_until_left(_QUEUE_LIMIT)
            check(lib.aclnn_rt_stream_await(b"Stream.wait_event", self._handle, event._mark))

    def _wait_until_left(self, tasks: int) -> None:
        ticket = lib.aclnn_rt_stream_submitted(self._handle) - tasks
        while ticket > 0 and not lib.aclnn_rt_stream_wait(self._handle, ticket, _WAIT_SLICE_MS):
            pass


class Event:
    """Stands for all that a stream had queued when it was last recorded; at first, for nothing."""

    def __init__(self) -> None:
        self._mark: Any = None

    def __repr__(self) -> str:
        state = "not recorded" if self._mark is None else "reached" if self.query() else "pending"
        return f"<aclnn.Event {state}>"

    def record(self, stream: Stream) -> None:
        mark = ffi.new("aclnn_mark **")
        handle = ffi.cast("aclnn_stream *", stream_address("Event.record", stream))
        stream._wait_until_left(_QUEUE_LIMIT)
        check(lib.aclnn_rt_mark_new(b"Event.record", handle, mark))
        self._mark = ffi.gc(mark[0], lib.aclnn_rt_mark_release)

    def query(self) -> bool:
        return self._mark is None or bool(lib.aclnn_rt_mark_wait(self._mark, 0))

    def synchronize(self) -> None:
        mark = self._mark
        while mark is not None and not lib.aclnn_rt_mark_wait(mark, _WAIT_SLICE_MS):
            pass

    def elapsed_time(self, end: Event) -> float:
        """Milliseconds from this event to `end`. Both must have been reached."""
        if not isinstance(end, Event):
            raise _wrong_type("Event.elapsed_time", "end", end, "an aclnn.Event")
        times = [event._mark and lib.aclnn_rt_mark_time(event._mark) for event in (self, end)]
        if not all(times):
            message = "an event has not been reached; record and synchronize both first"
            raise AclnnError(PARAM_INVALID, message, "Event.elapsed_time")
        return float(times[1] - times[0]) / 1e6


def stream_address(api: str, stream: object) -> int:
    if not isinstance(stream, Stream):
        raise _wrong_type(api, "stream", stream, "an aclnn.Stream")
    return address_of(stream._handle)


def queue(
    api: str,
    stream: Stream,
    submit: Callable[..., object],
    arguments: tuple[object, ...],
    workspace: object = None,
) -> None:
    """Calls `submit(*arguments, stream address)`, and holds what it uses until the work ends."""
    address, held = stream_address(api, stream), [arguments, workspace]
    stream._wait_until_left(_QUEUE_LIMIT)
    try:
        held.append(submit(*arguments, address))
        _keeper.hold(stream, held)
    except BaseException:
        # Ctrl-C can arrive after the work is queued, and before it is held.
        _keeper.hold(stream, held)
        raise


def _wrong_type(api: str, name: str, value: object, expected: str) -> AclnnError:
    return AclnnError(PARAM_INVALID, f"{name} is {value!r:.80}; expected {expected}", api)


class _Keeper:
    """Lets go of queued work's arrays. Its thread exists only while it holds some, and is no
    daemon, so the interpreter does not free them under the work when it exits."""

    def __init__(self) -> None:
        self.streams: set[Stream] = set()
        self.forget_thread()
        os.register_at_fork(after_in_child=self.forget_thread)

    def forget_thread(self) -> None:
        self.lock = threading.RLock()
        self.running = False

    def hold(self, stream: Stream, objects: object) -> None:
        with self.lock:
            ticket = lib.aclnn_rt_stream_submitted(stream._handle)
            stream._held.append((ticket, objects))
            self.streams.add(stream)
            if self.running:
                return
            try:
                threading.Thread(target=self.watch, name="aclnn-keeper", daemon=False).start()
                self.running = True
            except RuntimeError:
                lib.aclnn_rt_stream_wait(stream._handle, ticket, -1)
                self.release_finished(stream)

    def release_finished(self, stream: Stream) -> None:
        with self.lock:
            completed = lib.aclnn_rt_stream_completed(stream._handle)
            while stream._held and stream._held[0][0] <= completed:
                stream._held.popleft()
            if not stream._held:
                self.streams.discard(stream)

    def watch(self) -> None:
        while True:
            time.sleep(_RELEASE_INTERVAL_S)
            with self.lock:
                for stream in list(self.streams):
                    self.release_finished(stream)
                if not self.streams:
                    self.running = False
                    return


_keeper = _Keeper()
