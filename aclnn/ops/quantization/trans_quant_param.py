"""aclnnTransQuantParam, V2 and V3: scales and offsets as the matrix unit's 64-bit words.

Bits 13 to 31 of a word are the top of the float32 scale, bits 37 to 45 the offset in two's
complement, and bit 46 says that an 8-bit output is signed.
"""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import l0op
from aclnn.api.apply import call_with_output
from aclnn.api.calls import query
from aclnn.api.dtypes import DTypeLike, as_dtype
from aclnn.api.habits import as_factors
from aclnn.api.streams import Stream
from aclnn.api.tensor import TensorLike
from executor import (
    AclnnError,
    Chip,
    DType,
    FloatArray,
    Format,
    Int64,
    OpExecutor,
    Output,
    Query,
    Spec,
    Tensor,
    checks,
    invalid,
    on_every_chip,
    reads,
    writes,
)
from executor.status import PARAM_INVALID

__all__ = ["aclnnTransQuantParam", "trans_quant_param"]

REAL = on_every_chip(DType.FLOAT)
WORDS = on_every_chip(DType.UINT64, DType.INT64)
_Words = Annotated[Tensor, writes(WORDS, c_type="const aclTensor*")]


class TransQuantParamV2(Spec):
    """out = the scale, truncated to 19 bits, and the rounded offset, in one word each."""

    api = "aclnnTransQuantParamV2"
    header = "aclnn_trans_quant_param_v2.h"

    scale: Annotated[Tensor, reads(REAL)]
    offset: Annotated[Tensor | None, reads(REAL)]
    out: _Words

    def check(self, chip: Chip) -> None:
        _check(self.scale, self.offset, self.out, chip)

    def infer_outputs(self, chip: Chip) -> list[Output | None]:
        return [_words_for(self.scale, self.offset)]

    def plan(self, executor: OpExecutor) -> None:
        _plan(self.scale, self.offset, 0, self.out, executor)


class TransQuantParamV3(Spec):
    """As V2, but roundMode 1 rounds the scale to the nearest 19-bit value."""

    api = "aclnnTransQuantParamV3"
    header = "aclnn_trans_quant_param_v3.h"

    scale: Annotated[Tensor, reads(REAL)]
    offset: Annotated[Tensor | None, reads(REAL)]
    round_mode: Int64
    out: _Words

    def check(self, chip: Chip) -> None:
        _check(self.scale, self.offset, self.out, chip)
        checks.require_listed("roundMode", self.round_mode, (0, 1))

    def infer_outputs(self, chip: Chip) -> list[Output | None]:
        return [_words_for(self.scale, self.offset)]

    def plan(self, executor: OpExecutor) -> None:
        _plan(self.scale, self.offset, self.round_mode, self.out, executor)


def _check(scale: Tensor, offset: Tensor | None, out: Tensor, chip: Chip) -> None:
    checks.require_dtype(scale, REAL[chip])
    checks.require_dtype(offset, REAL[chip])
    checks.require_dtype(out, WORDS[chip])
    for tensor in filter(None, (scale, offset, out)):
        checks.require_listed(f"the format of {tensor.name}", tensor.storage_format, [Format.ND])
        if tensor.is_empty:
            raise invalid(
                f"{tensor.name} {list(tensor.shape)} is empty; expected an element or more"
            )
    for tensor in filter(None, (scale, offset)):
        checks.require_rank(tensor, 1, 2)
        if tensor.count != tensor.shape[-1] and (tensor is offset or chip is not Chip.A950):
            raise invalid(f"{tensor.name} has shape {list(tensor.shape)}; expected [t] or [1, t]")
    count = max(scale.count, offset.count if offset else 1)
    if offset and min(scale.count, offset.count) not in (1, count):
        raise invalid(f"offset has {offset.count} elements; expected 1, or {scale.count} as scale")
    if out.count != count:
        raise invalid(f"out has {out.count} elements; expected {count}, a word for each channel")


def _words_for(scale: Tensor, offset: Tensor | None) -> Output:
    return Output(DType.INT64, (offset if offset and offset.count > scale.count else scale).shape)


def _plan(
    scale: Tensor, offset: Tensor | None, round_mode: int, out: Tensor, executor: OpExecutor
) -> None:
    scale, offset = l0op.contiguous(scale, executor), l0op.contiguous(offset, executor)
    words = l0op.trans_quant_param(scale, offset, round_mode, executor)
    l0op.view_copy(executor.create_view(words, out.shape, dtype=out.dtype), out, executor)


class TransQuantParam(Query):
    """The words, on the host: whole scales, ties away from zero, and nothing broadcast."""

    api = "aclnnTransQuantParam"
    header = "aclnn_trans_quant_param.h"

    scale_array: FloatArray
    offset_array: FloatArray

    def check(self, chip: Chip) -> None:
        if not self.scale_array:
            raise invalid("scaleArray is null or empty; expected at least one scale")
        if self.offset_array == b"":
            raise invalid("offsetArray is empty; without offsets it must be null")

    def answer(self, chip: Chip) -> Sequence[int]:
        scales = np.frombuffer(self.scale_array or b"", np.uint32)
        offsets = np.nan_to_num(np.frombuffer(self.offset_array or b"", np.float32))
        count = max(scales.size, offsets.size)
        words = np.zeros(1 if count == 1 else -(-count // 16) * 16, np.int64)
        words[: scales.size] = scales.astype(np.int64) | 1 << 46
        clamped = np.clip(offsets.astype(np.float64), -256, 255)
        rounded = np.trunc(clamped + np.copysign(0.5, clamped)).astype(np.int64)
        words[: offsets.size] |= (rounded & 0x1FF) << 37
        return list(map(int, words))


def aclnnTransQuantParam(
    scaleArray: ArrayLike, offsetArray: ArrayLike | None = None
) -> NDArray[np.uint64]:
    """The words, padded with zeros to a multiple of 16 unless there is just one."""
    arrays = _float_bytes("scaleArray", scaleArray), _float_bytes("offsetArray", offsetArray)
    return np.array(query("aclnnTransQuantParam", *arrays), np.uint64)


def _float_bytes(name: str, numbers: ArrayLike | None) -> bytes | None:
    try:
        return None if numbers is None else np.asarray(numbers, np.float32).tobytes()
    except (OverflowError, RuntimeError, TypeError, ValueError):
        message = f"{name} is {numbers!r:.80}; expected numbers"
        raise AclnnError(PARAM_INVALID, message, "aclnnTransQuantParam") from None


def trans_quant_param(
    scale: TensorLike,
    offset: TensorLike | None = None,
    round_mode: int = 0,
    dtype: DTypeLike = "int64",
    *,
    out: TensorLike | None = None,
    stream: Stream | None = None,
) -> Any:
    """aclnnTransQuantParamV3 in one call: the words that a matmul takes for a scale.

    They are int64, as in torch_npu, or uint64. `round_mode` 0 truncates the scale and 1 rounds it.
    """
    api = "aclnnTransQuantParamV3"
    factors = as_factors(api, "scale", scale, stream), as_factors(api, "offset", offset, stream)
    return call_with_output(api, (*factors, round_mode), out, stream, as_dtype(dtype, api), scale)
