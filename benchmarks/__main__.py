"""Runs each benchmark in a process of its own, so that none inherits another's threads or heap."""

import os
import subprocess
import sys
from pathlib import Path

from benchmarks.harness import describe_machine

paths = sorted(Path(__file__).parent.glob("[a-z]*.py"))
available = [path.stem for path in paths if "\ndef main(" in path.read_text()]
chosen = sys.argv[1:] or available
if unknown := set(chosen) - set(available):
    sys.exit(f"no benchmark {', '.join(sorted(unknown))}; there are {', '.join(available)}")
if os.environ.get("ACLNN_ISA", "").lower() == "avx2":
    # Hold the peers to the same instructions.
    os.environ.update(
        ATEN_CPU_CAPABILITY="avx2", ONEDNN_MAX_CPU_ISA="AVX2", FBGEMM_ENABLE_INSTRUCTIONS="AVX2"
    )
    os.environ["MKL_ENABLE_INSTRUCTIONS"] = "AVX2"
    # torch.compile would reuse code that it wrote for wider vectors, and give wrong results.
    os.environ["TORCHINDUCTOR_CACHE_DIR"] = str(paths[0].parent.parent / "build/inductor-avx2")
print(describe_machine(), flush=True)
runs = [[sys.executable, "-c", f"from benchmarks.{name} import main; main()"] for name in chosen]
sys.exit(max([abs(subprocess.run(command).returncode) for command in runs]))
