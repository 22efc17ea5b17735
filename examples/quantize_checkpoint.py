"""Quantizes every weight matrix of a safetensors checkpoint to formats of 8 and 4 bits.

pip install ".[examples]"
python examples/quantize_checkpoint.py HuggingFaceTB/SmolLM2-135M-Instruct
"""

import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import ml_dtypes
import numpy as np
import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table
from safetensors import SafetensorError, safe_open

import aclnn
from aclnn.reference import formats
from aclnn.reference.quantization.dynamic_quant import dynamic_quant
from aclnn.reference.quantization.mx_quant import dynamic_mx_quant
from aclnn.reference.quantization.quantize import quantize
from aclnn.reference.values import Values
from executor import Chip, DType

GROUP = 32


class Quantized(NamedTuple):
    restored: np.ndarray
    seconds: float
    #: The outputs of the call, and what the NumPy reference makes of the same arguments.
    outputs: Sequence[np.ndarray]
    expected: Sequence[Values | None]


def room_for(dtype: DType, shape: Sequence[int]) -> tuple[np.ndarray, aclnn.Tensor]:
    buffer = np.full(dtype.bytes_for(int(np.prod(shape))), 0, np.uint8)
    return buffer, aclnn.Tensor.from_buffer(buffer, dtype, shape)


def timed(api: str, *arguments: object) -> float:
    start = time.perf_counter()
    aclnn.call(api, arguments)
    return time.perf_counter() - start


def by_rows(dtype: DType, top: float, weight: np.ndarray) -> Quantized:
    """Each row's largest weight is scaled to `top`."""
    x = Values(DType.FLOAT, weight.astype(np.float32))
    scales = np.abs(x.codes).max(axis=1) / np.float32(top)
    scales[scales == 0] = 1
    codes, y = room_for(dtype, weight.shape)
    seconds = timed("aclnnQuantize", weight, scales, None, dtype, 0, y)
    blank = Values.blank(dtype, weight.shape)
    expected = quantize(Chip.A950, x, Values(DType.FLOAT, scales), None, dtype, 0, blank)
    return Quantized(aclnn.cast(y, "float32").numpy() * scales[:, None], seconds, [codes], expected)


def as_16_bits(weight: np.ndarray) -> tuple[np.ndarray, Values]:
    """The quantizers that find their own scales start from 16-bit floats."""
    if weight.dtype == np.float16:
        return weight, Values(DType.FLOAT16, weight)
    weight = weight.astype(ml_dtypes.bfloat16)
    return weight, Values(DType.BF16, weight.view(np.uint16))


def by_mx_blocks(dtype: DType, weight: np.ndarray) -> Quantized:
    weight, x = as_16_bits(weight)
    codes, y = room_for(dtype, weight.shape)
    powers, scale = room_for(DType.FLOAT8_E8M0, (len(weight), -(-weight.shape[1] // 64), 2))
    settings = -1, "rint", dtype, GROUP, 0
    seconds = timed("aclnnDynamicMxQuant", weight, *settings, y, scale)
    restored = aclnn.apply("aclnnAntiMxQuant", y, scale, -1, DType.FLOAT).numpy()
    return Quantized(restored, seconds, [codes, powers], dynamic_mx_quant(Chip.A950, x, *settings))


def by_int4_groups(weight: np.ndarray) -> Quantized:
    groups, x = as_16_bits(weight.reshape(-1, GROUP))
    (codes, y), scales = room_for(DType.INT4, groups.shape), np.full(len(groups), 0, np.float32)
    seconds = timed("aclnnDynamicQuant", groups, None, y, scales)
    restored = formats.from_bytes(DType.INT4, codes).reshape(groups.shape) * scales[:, None]
    blanks = Values.blank(DType.INT4, groups.shape), Values.blank(DType.FLOAT, scales.shape)
    expected = dynamic_quant(Chip.A950, x, None, *blanks)
    return Quantized(restored.reshape(weight.shape), seconds, [codes, scales], expected)


@dataclass
class Target:
    """A format, and its running totals."""

    name: str
    quantize: Callable[[np.ndarray], Quantized]
    seconds: float = 0
    squared_error: float = 0
    mismatches: int = 0

    def add(self, weight: np.ndarray, exact: np.ndarray) -> None:
        result = self.quantize(weight)
        self.seconds += result.seconds
        self.squared_error += np.square(result.restored - exact).sum(dtype=np.float64)
        for found, expected in zip(result.outputs, filter(None, result.expected), strict=True):
            wanted = formats.to_bytes(expected.dtype, expected.codes)
            self.mismatches += np.count_nonzero(found.view(np.uint8) != wanted)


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
    targets = [
        Target("int8", partial(by_rows, DType.INT8, 127)),
        Target("fp8 e4m3", partial(by_rows, DType.FLOAT8_E4M3FN, 448)),
        Target("fp8 e5m2", partial(by_rows, DType.FLOAT8_E5M2, 57344)),
        # It keeps three mantissa bits only from 1/8 to 15, so rows are scaled into that range.
        Target("hifloat8", partial(by_rows, DType.HIFLOAT8, 15)),
        Target("MXFP8", partial(by_mx_blocks, DType.FLOAT8_E4M3FN)),
        Target("MXFP4", partial(by_mx_blocks, DType.FLOAT4_E2M1)),
        Target(f"int4, groups of {GROUP}", by_int4_groups),
    ]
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
            weights, size = weights + weight.size, size + weight.nbytes
            # Zeros fill a row's last group, and change no scale.
            weight = np.pad(weight, [(0, 0), (0, -weight.shape[1] % GROUP)])
            exact = weight.astype(np.float32)
            energy += np.square(exact).sum(dtype=np.float64)
            for target in targets:
                target.add(weight, exact)

    machine = f"{aclnn.get_isa()}, {aclnn.get_num_threads()} threads"
    print(f"{len(matrices)} matrices, {weights:,} weights; {machine}")
    table = Table("format", "RMS error", "time", "read", "the reference")
    for target in targets:
        table.add_row(
            target.name,
            f"{np.sqrt(target.squared_error / (energy or 1)):.2%}",
            f"{target.seconds * 1e3:.0f} ms",
            f"{size / target.seconds / 1e9:.1f} GB/s",
            f"{target.mismatches} bytes differ" if target.mismatches else "all bytes equal",
        )
    Console().print(table)
    sys.exit(any(target.mismatches for target in targets))


if __name__ == "__main__":
    typer.run(main)
