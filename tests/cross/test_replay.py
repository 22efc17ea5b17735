"""The replay behind `make test-arm`, run on this CPU: it must notice a single wrong byte."""

import subprocess

import numpy as np

import aclnn
from kernels_c import LIBRARY
from kernels_c.library import default_compiler
from tests.cross.recording import Recording, build_replay


def test_a_recording_replays_until_one_byte_is_changed(tmp_path):
    x = np.arange(100, dtype=np.float32)
    recording = Recording()
    recording.label = "the test"
    with recording.listening():
        y = aclnn.quantize(x, np.ones(1, np.float32), None, dtype="int8", axis=0)
    assert np.array_equal(y, x)
    build_replay(tmp_path / "replay", default_compiler(), LIBRARY)

    def replay(content):
        (tmp_path / "launches").write_bytes(content)
        command = [tmp_path / "replay", tmp_path / "launches"]
        return subprocess.run(command, capture_output=True, text=True)

    faithful = replay(bytes(recording))
    assert faithful.returncode == 0
    assert faithful.stdout.endswith(": 2 launches, 0 differ\n")

    changed = replay(bytes(recording).replace(y.tobytes(), y[:-1].tobytes() + b"\x07", 1))
    assert changed.returncode == 1
    assert "quantize_int8 in the test: byte 99 of operand 3 is 63" in changed.stdout
