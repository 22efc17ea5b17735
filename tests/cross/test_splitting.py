"""Every kernel that shares its work among threads is tested at a size at which it really does."""

from collections import Counter

import aclnn
from kernels_c import ffi
from tests.cross.calls import large_calls
from tests.cross.spying import OUTPUT, UPDATED, registered_kernels, spying

PARALLEL_FOR = dict(ffi.typeof("aclnn_launch").fields)["parallel_for"].type
ENOUGH = 3
ON_ONE_THREAD = {"arange", "broadcast_masks", "categories", "host_indices", "integer_dot"}
ON_ONE_THREAD |= {"repeated_positions", "trans_quant_param"}


def outputs_of(seen, threads):
    """With the size and the grain of each loop. On one thread, no loop is split."""
    operands, loops = seen.operands(), []

    @ffi.callback(PARALLEL_FOR)
    def parallel_for(count, grain, task, job):
        loops.append((count, grain))
        seen.native.parallel_for(count, grain if threads > 1 else max(count, 1), task, job)

    seen.run_on(operands, threads, parallel_for)
    return [each.bytes.tobytes() for each in operands if each.role in (OUTPUT, UPDATED)], loops


def test_every_kernel_is_split_and_keeps_its_bytes():
    splits = Counter()

    def observe(seen):
        if splits[seen.name] < ENOUGH:
            shared, loops = outputs_of(seen, threads=3)
            if any(count > grain for count, grain in loops):
                splits[seen.name] += 1
                assert outputs_of(seen, threads=1)[0] == shared, seen.name

    aclnn.set_num_threads(3)
    with spying(observe):
        for _, call in large_calls():
            call()
    unsplit = ", ".join(sorted(registered_kernels() - ON_ONE_THREAD - set(splits)))
    assert not unsplit, f"add a larger sample, or a call to calls.py, for {unsplit}"
