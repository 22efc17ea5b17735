"""The process that holds the library under test: `python child.py LIBRARY SOCKET`.

It imports nothing of aclnn, whose own runtime would answer in the library's place. Each message is
a line of JSON. After a call's, and after its reply, come the bytes of each tensor's memory.
"""

import ctypes as c
import json
import os
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack
from io import BufferedRWPair
from pathlib import Path
from typing import Any

_HUGE_FIRST, _TO_DEVICE, _TO_HOST, _ALREADY_INITIALIZED = 0, 1, 2, 100002
# CANN keeps the runtime and the descriptors in these, and libopapi.so need not link them all.
_COMPANIONS = "libnnopbase.so", "libascendcl.so", "libacl_rt.so"
_PACKAGE = "libcust_opapi.so"
_ESSENTIAL = "aclrtMalloc", "aclrtFree", "aclrtMemcpy", "aclrtSynchronizeStream", "aclCreateTensor"
_NUMBERS: dict[str, Any] = {
    "bool": c.c_bool,
    "int": c.c_int,
    "int8_t": c.c_int8,
    "int32_t": c.c_int32,
    "int64_t": c.c_int64,
    "uint64_t": c.c_uint64,
    "float": c.c_float,
    "double": c.c_double,
    "aclDataType": c.c_int,
}
_ARRAYS: dict[str, Any] = {
    "INTS": ("IntArray", c.c_int64),
    "FLOATS": ("FloatArray", c.c_float),
    "BOOLS": ("BoolArray", c.c_bool),
}

Message = dict[str, Any]


class CallFailed(Exception):
    pass


def _int64s(values: list[int]) -> Any:
    return (c.c_int64 * len(values))(*values)


class Host:
    """What a C program would do."""

    def __init__(self, path: Path) -> None:
        self._libraries = [c.CDLL(str(path), c.RTLD_GLOBAL)]
        # As CANN's hosts do, look in the vendor packages before the built-in library.
        vendors = filter(None, os.environ.get("ASCEND_CUSTOM_OPP_PATH", "").split(":"))
        packages = (Path(vendor, "op_api/lib", _PACKAGE) for vendor in vendors)
        if path.name != _PACKAGE:
            self._libraries[:0] = [c.CDLL(str(each)) for each in packages if each.exists()]
        if not all(map(self.find, _ESSENTIAL)):
            beside = [path.with_name(name) for name in _COMPANIONS]
            self._libraries += [c.CDLL(str(each)) for each in beside if each.exists()]
        if missing := [name for name in _ESSENTIAL if not self.find(name)]:
            raise CallFailed(f"neither it nor the libraries beside it export {', '.join(missing)}")
        if self.call("aclInit", None) not in (None, 0, _ALREADY_INITIALIZED):
            raise CallFailed(f"aclInit failed: {self._recent_error()}")
        self._stream = c.c_void_p()
        self._tensors: list[c.c_void_p] = []
        self._check("aclrtSetDevice", 0)
        self._check("aclrtCreateStream", c.byref(self._stream))

    def find(self, name: str) -> Any:
        return next((getattr(each, name) for each in self._libraries if hasattr(each, name)), None)

    def call(self, name: str, *arguments: object, returns: Any = c.c_int32) -> Any:
        """None if there is no such function."""
        if not (function := self.find(name)):
            return None
        function.restype = returns
        return function(*arguments)

    def text(self, name: str) -> str:
        return (self.call(name, returns=c.c_char_p) or b"").decode(errors="replace").strip()

    def run(self, request: Message, memories: list[bytearray]) -> Message:
        """Makes the call, and leaves in `memories` what the device then holds."""
        guard, api = request["guard"], request["api"]
        size, executor = c.c_uint64(), c.c_void_p()
        with ExitStack() as held:
            devices = [self._upload(memory, held) for memory in memories]
            unused, self._tensors = (device + guard for device in devices), []
            arguments = [self.argument(each, unused, held) for each in request["arguments"]]
            self._recent_error()
            phase_1 = f"{api}GetWorkspaceSize"
            status = self.call(phase_1, *arguments, c.byref(size), c.byref(executor))
            reply = {"status": status, "message": self._recent_error() if status else ""}
            if not status and not request["phase_1_only"]:
                before = list(map(self.shape_of, self._tensors))
                self._phase_2(api, size.value, executor, bytes([request["junk"]]) * guard, held)
                after = zip(before, map(self.shape_of, self._tensors), strict=True)
                reply["new_shapes"] = [None if old == new else new for old, new in after]
            elif not status:
                self.call("aclDestroyAclOpExecutor", executor)
            for device, memory in zip(devices, memories, strict=True):
                self._download(device, memory)
        return reply

    def _phase_2(self, api: str, size: int, executor: Any, guard: bytes, held: ExitStack) -> None:
        device = self._allocate(size + 2 * len(guard), held)
        ends = device, device + len(guard) + size
        for end in ends:
            self._copy(c.c_void_p(end), guard, len(guard), _TO_DEVICE)
        workspace = c.c_void_p(device + len(guard) if size else None)
        self._check(api, workspace, c.c_uint64(size), executor, self._stream)
        self._check("aclrtSynchronizeStream", self._stream)
        for end in ends:
            self._download(end, found := bytearray(len(guard)))
            if found != guard:
                raise CallFailed("bytes beside the workspace were written")

    def shape_of(self, tensor: c.c_void_p) -> list[int] | None:
        """The sizes are not freed, since that takes the library's own C++ delete."""
        sizes, rank = c.POINTER(c.c_int64)(), c.c_uint64()
        status = self.call("aclGetViewShape", tensor, c.byref(sizes), c.byref(rank))
        return sizes[: rank.value] if status == 0 else None

    def argument(self, argument: Message, addresses: Iterator[int], held: ExitStack) -> object:
        packer, value = argument["packer"], argument["value"]
        if value is None:
            return None
        if packer == "TENSOR":
            return self._held("Tensor", self._tensor(value, next(addresses)), held)
        if packer == "LIST":
            # A list owns its members.
            members = [each and self._tensor(each, next(addresses)) for each in value]
            return self.array("TensorList", c.c_void_p, members, held)
        if packer == "SCALAR":
            data = c.create_string_buffer(bytes.fromhex(value["hex"]))
            return self._held("Scalar", self._create("Scalar", data, value["dtype"]), held)
        if packer in _ARRAYS:
            kind, item = _ARRAYS[packer]
            return self.array(kind, item, value, held)
        if packer == "TEXT":
            return value.encode()
        return _NUMBERS[argument["type"].removeprefix("const ")](value)

    def array(self, kind: str, item: Any, items: list[Any], held: ExitStack) -> c.c_void_p:
        given = (item * len(items))(*items), c.c_uint64(len(items))
        return self._held(kind, self._create(kind, *given), held)

    def _tensor(self, described: Message, address: int) -> c.c_void_p:
        shape, stored = described["shape"], described["storage_shape"]
        view = _int64s(shape), c.c_uint64(len(shape)), described["dtype"]
        layout = _int64s(described["strides"]), c.c_int64(described["offset"]), described["format"]
        storage = _int64s(stored), c.c_uint64(len(stored)), c.c_void_p(address)
        self._tensors.append(self._create("Tensor", *view, *layout, *storage))
        return self._tensors[-1]

    def _create(self, kind: str, *arguments: object) -> c.c_void_p:
        handle = c.c_void_p(self.call(f"aclCreate{kind}", *arguments, returns=c.c_void_p))
        if not handle:
            raise CallFailed(f"aclCreate{kind} is missing, or returned null")
        return handle

    def _held(self, kind: str, handle: c.c_void_p, held: ExitStack) -> c.c_void_p:
        held.callback(self.call, f"aclDestroy{kind}", handle)
        return handle

    def _allocate(self, size: int, held: ExitStack) -> int:
        device = c.c_void_p()
        self._check("aclrtMalloc", c.byref(device), c.c_size_t(size), _HUGE_FIRST)
        held.callback(self.call, "aclrtFree", device)
        return device.value or 0

    def _upload(self, memory: bytearray, held: ExitStack) -> int:
        device = self._allocate(len(memory), held)
        self._copy(c.c_void_p(device), _start_of(memory), len(memory), _TO_DEVICE)
        return device

    def _download(self, device: int, memory: bytearray) -> None:
        self._copy(_start_of(memory), c.c_void_p(device), len(memory), _TO_HOST)

    def _copy(self, target: object, source: object, size: int, kind: int) -> None:
        self._check("aclrtMemcpy", target, c.c_size_t(size), source, c.c_size_t(size), kind)

    def _check(self, name: str, *arguments: object) -> None:
        if status := self.call(name, *arguments):
            raise CallFailed(f"{name} returned {status}: {self._recent_error()}".removesuffix(": "))

    def _recent_error(self) -> str:
        return self.text("aclGetRecentErrMsg")


def _start_of(memory: bytearray) -> object:
    return c.byref(c.c_char.from_buffer(memory))


def _send(channel: BufferedRWPair, message: Message, *memories: bytearray) -> None:
    channel.write(json.dumps(message).encode() + b"\n")
    channel.writelines(memories)
    channel.flush()


def _serve(host: Host, channel: BufferedRWPair) -> None:
    _send(channel, {"soc": host.text("aclrtGetSocName")})
    while line := channel.readline():
        request = json.loads(line)
        if "symbols" in request:
            _send(channel, {"found": all(map(host.find, request["symbols"]))})
            continue
        memories = [bytearray(size) for size in request["sizes"]]
        for memory in memories:
            channel.readinto(memory)
        _send(channel, host.run(request, memories), *memories)


def _end_with_parent() -> None:
    """Standard input closes when the parent ends, however it ends and wherever we are stuck."""
    os.read(0, 1)
    os._exit(1)


def main(library: str, descriptor: str) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    connection = socket.socket(fileno=int(descriptor))
    connection.set_inheritable(False)
    channel = connection.makefile("rwb")
    try:
        _serve(Host(Path(library)), channel)
    except (CallFailed, OSError) as error:
        _send(channel, {"fault": str(error)})


if __name__ == "__main__":
    main(*sys.argv[1:])
