"""Both phases of aclnnQuantize on a small tensor, then its speed on a large one."""

import statistics
import timeit

import numpy as np

import aclnn

# A transposed x needs Contiguous, and float16 scales need Cast, so both go through the workspace.
x = np.array([[0.34, 0.76, 3.10, 0.42], [-0.09, 0.02, 1.08, 1.46]], np.float32).T
scales = np.array([0.025, 0.0125], np.float16)
zero_points = np.array([2, 10], np.int32)
out = np.empty((4, 2), np.int8)

size, executor = aclnn.aclnnQuantizeGetWorkspaceSize(x, scales, zero_points, aclnn.ACL_INT8, 1, out)
print(executor)
aclnn.aclnnQuantize(np.empty(size, np.uint8), size, executor, None)
print(f"\nx =\n{x}\nout =\n{out}\n")

large = np.random.default_rng(0).standard_normal((4096, 4096), np.float32)
scales = np.abs(large).max(axis=0) / 127
print(f"4096 x 4096 float32, per channel; {aclnn.get_isa()}, {aclnn.get_num_threads()} threads")
for dtype in "int8", "float8_e4m3fn", "hifloat8":
    times = timeit.repeat(
        lambda d=dtype: aclnn.quantize(large, scales, dtype=d), number=1, repeat=9
    )
    seconds = statistics.median(times)
    print(f"  to {dtype:14}{seconds * 1e3:6.1f} ms{large.nbytes / seconds / 1e9:7.1f} GB/s read")
