"""Each test starts Python afresh, since the wheel reads its settings once."""

import os
import subprocess
import sys

import torch_npu

from tests.support import COMMAND

PREFIX = os.environ["ASCEND_HOME_PATH"]
# Each of these waits for the task queue while it holds the GIL, with a new shape in that queue.
WAITS = """\
import torch
waits = (lambda: torch.npu.current_stream().npu_stream), torch.npu.empty_cache
for size, wait in enumerate([*waits, lambda: torch.npu.current_stream().query()], 1):
    x = torch.ones(size, device="npu") + 1
    wait()
print(x.sum().item())
x = torch.ones(9, device="npu") * 2
"""
CUDA_SCRIPT = """\
import torch
from torch_npu.contrib import transfer_to_npu
assert torch.cuda.is_available()
layer, x = torch.nn.Linear(4, 2), torch.randn(3, 4)
expected = layer(x).relu() + 1
y = layer.cuda()(x.to("cuda")).relu() + torch.ones(2, device="cuda:0")
torch.cuda.synchronize()
torch.testing.assert_close(y.cpu(), expected)
print(y.device)
"""


def start(*command, **variables):
    """With none of what `aclnn run` has set for this process."""
    kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH")}
    environment = kept | variables
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


def after_set_env(source, assignments="", **variables):
    script = f'. "$0/set_env.sh"; {assignments} "$1" -c "$2"'
    return start("sh", "-c", script, PREFIX, sys.executable, source, **variables)


def test_set_env_is_enough_for_a_cuda_script_with_no_task_queue():
    done = after_set_env(WAITS + CUDA_SCRIPT, TASK_QUEUE_ENABLE="0")
    assert (done.returncode, done.stdout) == (0, "6.0\nnpu:0\n"), done.stderr


def test_aclnn_run_turns_queue_mode_2_into_1(tmp_path):
    (program := tmp_path / "program.py").write_text(
        f"import torch; torch.npu.mem_get_info()\n{WAITS}"
    )
    # That first call needs this file's default device. The wheel seeks it only beside torch.
    config = {"TORCH_ACL_INIT_CONFIG_PATH": f"{torch_npu.__path__[0]}/acl_default.json"}
    done = start(sys.executable, *COMMAND, "run", program, TASK_QUEUE_ENABLE="2", **config)
    assert (done.returncode, done.stdout) == (0, "6.0\n"), done.stderr


def test_queue_mode_2_is_refused_at_the_start():
    done = after_set_env(WAITS, "TASK_QUEUE_ENABLE=2")
    assert (done.returncode, done.stdout) == (1, "")
    assert "TASK_QUEUE_ENABLE=2, torch_npu would deadlock" in done.stderr


def test_queue_mode_2_is_refused_when_it_is_set_late():
    late = "import os, torch; torch.npu.init(); os.environ['TASK_QUEUE_ENABLE'] = '2'\n"
    done = after_set_env(late + WAITS)
    assert "TASK_QUEUE_ENABLE=2, torch_npu would deadlock" in done.stderr
