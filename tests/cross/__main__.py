"""`make test-arm`: other CPUs, emulated by qemu, must give this one's bytes on every kernel."""

import os
import platform
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import aclnn
from kernels_c import LIBRARY, library
from tests.cross.calls import NEED_LIBM, all_calls
from tests.cross.recording import Recording, build_replay
from tests.cross.spying import registered_kernels
from tests.support import ROOT

FOLDER = ROOT / "build" / "cross"
# The tests run these x86 sets natively; qemu, which is slow at them, shows that they need no more.
STEPS = {"aarch64": 1, "x86_64": 5}
ARM_COMPILER = "aarch64-linux-gnu-gcc"
EMULATORS = {
    "aarch64": ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"],
    "x86_64": ["qemu-x86_64"],
}


class Machine(NamedTuple):
    architecture: str
    cpu: str
    must_pick: str
    cap: str = ""

    def __str__(self):
        return f"{self.architecture} {self.cpu}" + f" ACLNN_ISA={self.cap}" * bool(self.cap)


MACHINES = [
    Machine("x86_64", "Haswell", "avx2"),
    Machine("x86_64", "qemu64", "portable"),
    Machine("aarch64", "max", "neon"),  # has the dot product instructions
    Machine("aarch64", "cortex-a53", "neon"),  # lacks them
    Machine("aarch64", "cortex-a53", "portable", cap="portable"),
]


def require_tools():
    tools = [ARM_COMPILER, *(command[0] for command in EMULATORS.values())]
    if platform.machine() != "x86_64":
        sys.exit("This check records on x86-64. On Arm itself, `make test` runs the NEON kernels.")
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        sys.exit(
            f"Not found: {', '.join(missing)}. On Debian or Ubuntu, install "
            "gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user."
        )


def build():
    arm = FOLDER / "aarch64"
    environment = {**os.environ, "CC": ARM_COMPILER}
    subprocess.run([sys.executable, library.__file__, arm, "-Werror"], env=environment, check=True)
    build_replay(FOLDER / "replay-aarch64", [ARM_COMPILER], arm / LIBRARY.name)
    build_replay(FOLDER / "replay-x86_64", library.default_compiler(), LIBRARY)


def record():
    recording = Recording()
    aclnn.set_num_threads(1)
    with recording.listening():
        for recording.label, call in all_calls():
            call()
    if missed := sorted(recording.kernels ^ (registered_kernels() - NEED_LIBM)):
        sys.exit(f"No call reaches {', '.join(missed)}; add a sample, or a call to calls.py.")
    print(f"Recorded {len(recording)} launches of {len(recording.kernels)} kernels.", flush=True)
    samples = {architecture: recording.sampled(step) for architecture, step in STEPS.items()}
    for architecture, sample in samples.items():
        (FOLDER / f"{architecture}.bin").write_bytes(bytes(sample))
    return {architecture: len(sample) for architecture, sample in samples.items()}


def replay(machine, launches):
    """Whether the machine picks the right instruction set, and gives every recorded byte."""
    program = FOLDER / f"replay-{machine.architecture}"
    recording = FOLDER / f"{machine.architecture}.bin"
    command = [*EMULATORS[machine.architecture], "-cpu", machine.cpu, program, recording]
    environment = {"PATH": os.environ["PATH"], "ACLNN_ISA": machine.cap, "ACLNN_NUM_THREADS": "3"}
    # A recording takes a kernel's warning for a fault, as strict mode does.
    environment["ACLNN_STRICT"] = "1"
    start = time.monotonic()
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    wanted = f"{machine.must_pick}: {launches[machine.architecture]} launches, 0 differ"
    passed = not done.returncode and done.stdout.strip() == wanted
    report = wanted if passed else f"FAILED, expected {wanted}\n{done.stdout}{done.stderr}"
    print(f"{machine} ({time.monotonic() - start:.0f} s): {report}", flush=True)
    return passed


def main():
    require_tools()
    FOLDER.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as workers:
        building = workers.submit(build)
        launches = record()
        building.result()
        passed = list(workers.map(lambda machine: replay(machine, launches), MACHINES))
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
