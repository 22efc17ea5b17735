"""Quantizes every weight matrix of a safetensors checkpoint, per output channel, to 8-bit formats.

pip install ".[examples]"
python examples/quantize_checkpoint.py HuggingFaceTB/SmolLM2-135M-Instruct
"""

import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import ml_dtypes  # noqa: F401  (teaches NumPy, and so safetensors, bfloat16)
import numpy as np
import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table
from safetensors import SafetensorError, safe_open

import aclnn
from aclnn.api.dtypes import as_dtype
from aclnn.reference import formats
from aclnn.reference.quantization.quantize import quantize as reference
from aclnn.reference.values import Values
from executor import Chip, DType


@dataclass
class Target:
    """A format, the value to which each row's largest weight is scaled, and the running totals."""

    dtype: DType
    top: float
    seconds: float = 0
    squared_error: float = 0
    mismatches: int = 0

    def add(self, weight: np.ndarray, exact: np.ndarray) -> None:
        scales = np.abs(exact).max(axis=1) / np.float32(self.top)
        scales[scales == 0] = 1
        codes = np.full(weight.shape, 0, formats.code_type(self.dtype))
        out = aclnn.Tensor.from_buffer(codes, self.dtype, weight.shape)

        start = time.perf_counter()
        size, executor = aclnn.aclnnQuantizeGetWorkspaceSize(
            weight, scales, None, self.dtype, 0, out
        )
        aclnn.aclnnQuantize(np.empty(size, np.uint8), size, executor, None)
        self.seconds += time.perf_counter() - start

        error = aclnn.cast(out, "float32").numpy() * scales[:, None] - exact
        self.squared_error += np.square(error).sum(dtype=np.float64)
        x, blank = Values(DType.FLOAT, exact), Values.blank(self.dtype, weight.shape)
        (expected,) = reference(
            Chip.A950, x, Values(DType.FLOAT, scales), None, self.dtype, 0, blank
        )
        self.mismatches += np.count_nonzero(codes != expected.codes)


def find_files(checkpoint: str) -> list[Path]:
    path = Path(checkpoint).expanduser()
    if not path.exists():
        if path.suffix == ".safetensors":
            sys.exit(f"{checkpoint}: no such file")
        from huggingface_hub import snapshot_download

        try:
            path = Path(snapshot_download(checkpoint, allow_patterns="*.safetensors"))
        except Exception as error:
            sys.exit(f"{checkpoint} is no file, and no model that could be downloaded: {error}")
    return sorted(path.glob("*.safetensors")) if path.is_dir() else [path]


def is_weight_matrix(tensor: Any) -> bool:
    shape = tensor.get_shape()
    return len(shape) == 2 and 0 not in shape and tensor.get_dtype() in ("F32", "F16", "BF16")


def main(
    checkpoint: Annotated[str, typer.Argument(help="A file, a folder or a Hugging Face name.")],
) -> None:
    aclnn.set_soc("Ascend950")
    # hifloat8 keeps three mantissa bits only from 1/8 to 15, so rows are scaled into that range.
    tops = {"int8": 127, "float8_e4m3fn": 448, "float8_e5m2": 57344, "hifloat8": 15}
    targets = [Target(as_dtype(name), top) for name, top in tops.items()]
    weights = size = energy = 0
    with ExitStack() as stack:
        matrices = []
        for path in find_files(checkpoint):
            try:
                file = stack.enter_context(safe_open(path, "numpy"))
            except (SafetensorError, OSError) as error:
                sys.exit(f"{path} is not a readable safetensors file: {error}")
            names = file.keys()
            matrices += [(file, name) for name in names if is_weight_matrix(file.get_slice(name))]
        if not matrices:
            sys.exit(f"{checkpoint} has no float32, float16 or bfloat16 matrix in safetensors")
        for file, name in track(matrices, "Quantizing", console=Console(stderr=True)):
            weight = file.get_tensor(name)
            exact = weight.astype(np.float32)
            weights, size = weights + weight.size, size + weight.nbytes
            energy += np.square(exact).sum(dtype=np.float64)
            for target in targets:
                target.add(weight, exact)

    machine = f"{aclnn.get_isa()}, {aclnn.get_num_threads()} threads"
    print(f"{len(matrices)} matrices, {weights:,} weights; {machine}")
    table = Table("format", "RMS error", "time", "read", "the reference")
    for target in targets:
        table.add_row(
            str(target.dtype),
            f"{np.sqrt(target.squared_error / (energy or 1)):.2%}",
            f"{target.seconds * 1e3:.0f} ms",
            f"{size / target.seconds / 1e9:.1f} GB/s",
            f"{target.mismatches} bytes differ" if target.mismatches else "all bytes equal",
        )
    Console().print(table)
    sys.exit(any(target.mismatches for target in targets))


if __name__ == "__main__":
    typer.run(main)
