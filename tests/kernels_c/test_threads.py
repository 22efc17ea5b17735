"""The thread pool, alone and beside torch."""

import pytest

from tests.support import run_script

START = """
        import os
        def threads():
            return len(os.listdir("/proc/self/task"))
        def large():
            return aclnn.quantize(np.full(1 << 21, 3, np.float32), np.ones(1, np.float32))
        aclnn.set_num_threads(3)
"""
FORK = """
        if not (pid := os.fork()):
            os._exit(0 if (large() == 3).all() and threads() == 3 else 1)
        assert os.waitpid(pid, 0)[1] == 0
"""


def test_the_pool_stays_out_of_small_calls_and_survives_fork():
    script = """
        before = threads()
        aclnn.quantize(np.ones(4096, np.float32), np.ones(1, np.float32))
        assert threads() == before
        large()
        assert threads() == before + 2
    """
    run_script(START + script + FORK)


def test_beside_torch_we_borrow_its_threads_and_ignore_its_fp_mode():
    pytest.importorskip("torch")
    script = """
        tiny, scale = np.full(1 << 21, 3e-40, np.float32), np.float32([1e-40])
        import torch
        torch.set_num_threads(3)
        torch.set_flush_denormal(True)
        torch.ones(1 << 21).mul(2)
        before = threads()
        assert (aclnn.quantize(tiny, scale) == 3).all()
        assert threads() == before or "libgomp" not in open("/proc/self/maps").read()
        with aclnn.Stream() as stream:
            queued = aclnn.quantize(tiny, scale, stream=stream)
        assert (queued == 3).all()
        assert torch.from_numpy(tiny[:1]).mul(2).view(torch.int32) == 0, "the mode is restored"
    """
    run_script(START + script + FORK)
