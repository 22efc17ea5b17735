"""Records the launches that calls make, with this machine's results, for replay.c."""

import struct
import subprocess
from hashlib import sha256
from pathlib import Path

import numpy as np

from aclnn.conformance.inputs import edge_values
from executor import FLOAT8S, FLOATS
from kernels_c import lib
from kernels_c.library import FLAGS
from tests.cross.spying import INPUT, OUTPUT, SCRATCH, UPDATED, spying

MAX_OPERANDS = 64  # As in replay.c.


def build_replay(program, compiler, libaclnn):
    source = Path(__file__).with_name("replay.c")
    link = [libaclnn, f"-Wl,-rpath,{libaclnn.parent}", "-lm", "-o", program]
    subprocess.run([*compiler, *FLAGS, "-Werror", source, *link], check=True)


class Recording:
    """Each launch is kept twice: as it was made, and with special values among its floats."""

    def __init__(self):
        self.label = ""
        self.kernels = set()
        self._launches = {}

    def __len__(self):
        return len(self._launches)

    def __bytes__(self):
        return b"".join(self._launches.values())

    def sampled(self, step):
        sample = Recording()
        sample._launches = dict(list(self._launches.items())[::step])
        return sample

    def listening(self):
        return spying(self._record)

    def _record(self, seen):
        if len(seen.launch.operands) > MAX_OPERANDS:
            return
        name, params = seen.name, seen.launch.params
        self.kernels.add(name)
        for special in False, True:
            operands = seen.operands()
            if special:
                # By the parameters alone, so that launches which were equal stay equal.
                rng = np.random.default_rng(list(sha256(params).digest()))
                for operand in operands:
                    _mix_in_special_values(operand, rng)
            before = [each.bytes.tobytes() * (each.role == UPDATED) for each in operands]
            status = lib.STATUS_KERNEL_FAULT if seen.run_on(operands) else 0
            body = _text(name) + _padded(params) + _numbers(status, len(operands))
            for operand, old in zip(operands, before, strict=True):
                body += _encode(operand, faulted=bool(status)) + _padded(old)
            label = f"{name} in {self.label}{', with special values' * special}"
            self._launches.setdefault(sha256(body).digest(), _text(label) + body)


def _mix_in_special_values(operand, rng):
    """Edge values and arbitrary bits; few enough that some rows and sums stay finite."""
    is_read = operand.role in (INPUT, UPDATED) and operand.bytes.size
    if not is_read or operand.dtype not in FLOATS + FLOAT8S:
        return
    codes = operand.bytes.view(f"u{operand.dtype.bits // 8}")
    edges = edge_values(operand.dtype).codes.view(codes.dtype)
    choices = np.concatenate([edges, np.frombuffer(rng.bytes(edges.nbytes), codes.dtype)])
    count = rng.binomial(codes.size, rng.choice([0.01, 0.1, 0.5]))
    codes[rng.integers(codes.size, size=count)] = rng.choice(choices, count)


def _encode(operand, faulted):
    """A kernel that faults may leave anything in its outputs."""
    role = SCRATCH if faulted and operand.role == OUTPUT else operand.role
    content = b"" if role == SCRATCH else operand.bytes.tobytes()
    return _numbers(role, operand.bytes.size, operand.first_element) + _padded(content)


def _numbers(*numbers):
    return struct.pack(f"<{len(numbers)}q", *numbers)


def _padded(content):
    content += bytes(-len(content) % 8)
    return _numbers(len(content)) + content


def _text(text):
    return _padded(text.encode() + b"\0")
