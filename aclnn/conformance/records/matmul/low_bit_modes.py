"""Samples and refusals for the quantized matmul's 4-bit operands, and for its scales in groups."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle, product
from typing import Any

import numpy as np

from aclnn.conformance.inputs import random_values
from aclnn.conformance.placement import Strided
from aclnn.conformance.record import Refusal, Sample, arguments_of
from aclnn.conformance.records.matmul.codes import (  # fmt: skip
    FP4,
    NZ,
    WORD,
    codes,
    factors,
    in_blocks,
    viewed_transposed,
)
from aclnn.conformance.records.terms import (
    BF16,
    E4M3,
    E5M2,
    E8M0,
    F16,
    F32,
    HIF8,
    I4,
    I8,
    I32,
    blank,
)
from aclnn.ops.matmul.quant_matmul.specs import QuantMatmulV3, QuantMatmulV5, QuantMatmulWeightNz
from aclnn.reference.values import Values
from executor import Chip, DType, Format, Spec
from executor.status import PARAM_INVALID, PARAM_NULLPTR, RUNTIME_ERROR
from executor.tensor import Shape

_Call = dict[str, Any]
_KN, _NK = (False, False), (False, True)
_FLAGS = list(product([False, True], repeat=2))


def _groups(m: int, n: int, k: int) -> int:
    return m << 32 | n << 16 | k


@dataclass(frozen=True)
class _Calls:
    """Each method gives the fields of a call that its mode accepts."""

    spec: type[Spec]
    rng: np.random.Generator

    def product(
        self,
        sizes: Shape,
        dtypes: tuple[DType, DType],
        flags: tuple[bool, ...],
        y: DType,
        batch: Shape = (),
    ) -> _Call:
        m, k, n = sizes
        x2 = codes(self.rng, dtypes[1], (*batch, *((n, k) if flags[1] else (k, n))))
        if self.spec is QuantMatmulWeightNz:
            x2 = in_blocks(x2, 32 if E4M3 in dtypes or x2.dtype.bits == 8 else 64)
        return {
            **dict.fromkeys(["x1_scale", "y_scale", "x1_offset", "x2_offset", "y_offset", "bias"]),
            "x1": codes(self.rng, dtypes[0], (*batch, *((k, m) if flags[0] else (m, k)))),
            "x2": x2,
            "transpose_x1": flags[0],
            "transpose_x2": flags[1],
            "group_size": 0,
            "out": blank(y, (*batch, m, n)),
        }

    def int4(self, m: int = 3, dtype: DType = I4, flags: tuple[bool, ...] = _NK) -> _Call:
        call = self.product((m, 296, 72), (dtype, dtype), flags, F16)
        call["bias"] = Values.of(I32, self.rng.integers(-500, 500, 72))
        if m % 2 or self.spec is QuantMatmulV3:
            return call | {"x2_scale": factors(self.rng, WORD, (72,))}
        return call | {
            "x2_scale": factors(self.rng, F32, (72,)),
            "x1_scale": factors(self.rng, F32, (m,)),
        }

    def scaled(self, call: _Call, dtype: DType, m: int, k: int, n: int, *pair: int) -> _Call:
        """With scales of these sizes, in the orientations of the operands."""
        for x, sizes in ("x1", (m, k)), ("x2", (k, n)):
            shape = (
                *call[x].shape[:-2],
                *(sizes[::-1] if call[f"transpose_{x}"] else sizes),
                *pair,
            )
            call[f"{x}_scale"] = factors(self.rng, dtype, shape)
        return call

    def blocks(
        self,
        dtype: DType = E4M3,
        flags: tuple[bool, ...] = _NK,
        height: int = 1,
        sizes: Shape = (5, 300, 130),
        batch: Shape = (),
    ) -> _Call:
        (m, k, n), call = sizes, self.product(sizes, (dtype, dtype), flags, BF16, batch)
        call["group_size"] = _groups(height, 128, 128)
        call["bias"] = factors(self.rng, F32, (n,), 1e4) if dtype is I8 else None
        return self.scaled(call, F32, -(-m // height), -(-k // 128), -(-n // 128))

    def mx(
        self,
        m: int = 3,
        dtypes: tuple[DType, DType] = (E4M3, E4M3),
        flags: tuple[bool, ...] = _NK,
        batch: Shape = (),
    ) -> _Call:
        is_mixed = dtypes[0].bits != dtypes[1].bits
        call = self.product((m, 280, 72), dtypes, flags, BF16 if is_mixed else F32, batch)
        call["bias"] = factors(self.rng, *((BF16, (1, 72)) if is_mixed else (F32, (72,))))
        call["group_size"] = 32 if is_mixed else _groups(1, 1, 32)
        return self.scaled(call, E8M0, m, 5, 72, 2)

    def nibbles(self, m: int = 3, group: int = 0, flags: tuple[bool, ...] = _KN) -> _Call:
        return self.product((m, 512, 72), (I8, I32), flags, BF16 if group else F16) | {
            "x1_scale": factors(self.rng, F32, (m, 1) if group else (m,)),
            "x2_scale": factors(self.rng, WORD, (2, 72) if group else (72,), 0.1),
            "y_offset": factors(self.rng, F32, (72,), 100),
            "group_size": group,
        }

    def asymmetric(self, dtype: DType = I4, n: int = 256) -> _Call:
        return self.product((13, 1024, n), (dtype, dtype), _NK, BF16) | {
            "x1_scale": factors(self.rng, F32, (13, 1)),
            "x2_scale": factors(self.rng, F32, (4, n)),
            "x2_offset": random_values(self.rng, F16, (4, n), spread=3),
            "group_size": 256,
        }

    def fp4_groups(self, m: int = 3, dtype: DType = FP4, y: DType = F16) -> _Call:
        is_nz = self.spec is QuantMatmulWeightNz
        return self.product((m, 288, 72), (E4M3, dtype), _KN if is_nz else _NK, y) | {
            "x2_scale": factors(self.rng, y, (9, 72) if is_nz else (72, 9), 90),
            "y_scale": factors(self.rng, WORD, (1, 72), 0.1),
            "group_size": 32,
        }


def samples(spec: type[Spec], chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    for name, call in _accepted(_Calls(spec, rng), chip):
        # Strides decide which axis of a carrier is packed, and whether an operand is transposed.
        is_free = spec is QuantMatmulV5 and chip is Chip.A950 and call["x2"].dtype.bits == 8
        yield Sample(name, arguments_of(spec, **call), strided=is_free)


def _accepted(calls: _Calls, chip: Chip) -> Iterator[tuple[str, _Call]]:
    is_v5, is_nz = calls.spec is QuantMatmulV5, calls.spec is QuantMatmulWeightNz
    if chip is Chip.A2 or (chip is Chip.A950 and not is_nz):
        for m, (dtype, flags) in zip([1, 14, 2, 13], product([I4, I32], [_KN, _NK]), strict=True):
            yield f"int4-in-{dtype}-{flags}", calls.int4(m, dtype, flags)
    if chip is Chip.A310P or not (is_v5 or is_nz):
        return
    if is_v5:
        yield "asymmetric", calls.asymmetric(I4 if chip is Chip.A2 else I32)
        yield "integer-blocks", calls.blocks(I8, sizes=(13, 512, 256))
        call = calls.int4(2, I32)
        yield "int4-view", call | {"x2": viewed_transposed(call["x2"]), "transpose_x2": False}
    if chip is Chip.A2:
        for m, group, flags in (1, 0, _KN), (2, 0, _NK), (7, 0, _NK), (1, 256, _KN), (7, 256, _KN):
            yield f"int8-by-int4-{m}-{group}-{flags}", calls.nibbles(m, group, flags)
    else:
        yield from _floats(calls, is_nz)


def _floats(calls: _Calls, is_nz: bool) -> Iterator[tuple[str, _Call]]:
    every_flags = [_KN, _NK] if is_nz else _FLAGS
    for flags, dtype, height in zip(
        every_flags, cycle([E4M3, HIF8]), [1, 128, 128, 1], strict=False
    ):
        yield (
            f"blocks-{flags}",
            calls.blocks(dtype, flags, height, (130 if height > 1 else 5, 300, 130)),
        )
    yield "blocks-in-batches", calls.blocks(batch=(2,))
    yield "blocks-inferred", calls.blocks(sizes=(5, 256, 128)) | {"group_size": 0}
    pairs = [(E4M3, E4M3 if is_nz else E5M2), (FP4, FP4)]
    for dtypes, flags, m in product(pairs, every_flags, [2, 38]):
        yield f"mx-{m}-rows-{dtypes[1]}-{flags}", calls.mx(m, dtypes, flags)
    yield "mx-in-batches", calls.mx(batch=(2,))
    for m, dtype, y in (1, FP4, F16), (13, F32 if is_nz else FP4, BF16):
        yield f"fp8-by-fp4-mx-{m}", calls.mx(m, (E4M3, dtype))
        yield f"fp8-by-fp4-groups-{m}", calls.fp4_groups(m, dtype, y)
    # As frameworks pass a weight: no flag, and views of the weight and of its scales.
    call = calls.mx(3, (E4M3, FP4))
    weight = replace(call["x2"], format=Format.FRACTAL_NZ_C0_32) if is_nz else call["x2"]
    scale = Strided(E8M0, call["x2_scale"].codes.swapaxes(0, 1), strides=(2, 10, 1))
    yield (
        "mx-views",
        call | {"x2": viewed_transposed(weight), "x2_scale": scale, "transpose_x2": False},
    )


def refusals(spec: type[Spec], chip: Chip) -> Iterator[Refusal]:
    for name, mentions, call, *status in _refused(_Calls(spec, np.random.default_rng(0)), chip):
        yield Refusal(name, arguments_of(spec, **call), mentions, *status)


def _refused(calls: _Calls, chip: Chip) -> Iterator[tuple[Any, ...]]:
    is_v5, is_nz = calls.spec is QuantMatmulV5, calls.spec is QuantMatmulWeightNz
    if chip is Chip.A310P:
        yield "int4", "x1 is INT4; expected INT8", calls.int4()
        return
    yield "int4-transposed", "stored as (m, k)", calls.int4(4, flags=(True, True))
    odd = {
        "x1": blank(I4, (3, 5)),
        "x2": replace(calls.int4()["x2"], codes=np.zeros((72, 5), np.int8)),
    }
    if not is_nz:
        yield "int4-odd", "expected an even number", calls.int4() | odd
    if is_v5:
        other = calls.fp4_groups() if chip is Chip.A2 else calls.nibbles()
        yield "other-chip", "cannot mix", other, RUNTIME_ERROR
        yield "asymmetric-n", "n of 256", calls.asymmetric(n=128)
        yield "asymmetric-offset", "x2Offset is null", calls.asymmetric() | {"x2_offset": None}
        tall = calls.blocks(I8, height=128, sizes=(5, 512, 256))
        yield "integer-blocks-height", "groups of [128, 128, 128]", tall
    if (is_v5 or is_nz) and chip is Chip.A2:
        call = calls.nibbles()
        yield "no-y-offset", "yOffset is null", call | {"y_offset": None}
        status = PARAM_NULLPTR if is_v5 else PARAM_INVALID
        yield "x2-offset", "x2Offset is given", call | {"x2_offset": blank(F32, [72])}, status
        yield "nibble-groups", "expected 256", call | {"group_size": 128}
        yield "nibble-groups-transposed", "stored as (k, n)", calls.nibbles(3, 256, _NK)
    if is_v5 and chip is Chip.A2:
        yield "integer-blocks-k", "multiple of 512", calls.blocks(I8)
    if (is_v5 or is_nz) and chip is Chip.A950:
        yield from _refused_floats(calls, is_nz)


def _refused_floats(calls: _Calls, is_nz: bool) -> Iterator[tuple[Any, ...]]:
    blocks, mx, mixed = calls.blocks(), calls.mx(), calls.mx(3, (E4M3, FP4))
    yield "blocks-bias", "bias is FLOAT; expected null", blocks | {"bias": blank(F32, [130])}
    yield "blocks-inexact", "groupSize is 0", blocks | {"group_size": 0}
    yield "blocks-scale", "expected [2, 3]", blocks | {"x2_scale": blank(F32, (3, 2))}
    yield "mx-group", "groups of [1, 1, 64]", mx | {"group_size": _groups(1, 1, 64)}
    yield "mx-scale", "expected [3, 5, 2]", mx | {"x1_scale": blank(E8M0, (3, 4, 2))}
    yield "mx-bias", "bias is BF16; expected null or FLOAT", mx | {"bias": blank(BF16, [72])}
    yield "mixed-bias", "expected [1, 72]", mixed | {"bias": blank(BF16, [72])}
    batches = {"x1": blank(E4M3, (2, 3, 280)), "out": blank(BF16, (2, 3, 72))}
    yield "mixed-batches", "of rank 2", mixed | batches
    yield "mixed-untransposed", "stored as (n, k)", calls.mx(3, (E4M3, FP4), _KN)
    yield "no-y-scale", "yScale is null", calls.fp4_groups() | {"y_scale": None}
    if is_nz:
        yield "nz-int4", "may be INT4", calls.int4()
        yield "nz-fp4-transposed", "x1 is transposed", calls.mx(4, (FP4, FP4), (True, True))
    else:
        yield "nd-carrier", "carried in FLOAT", calls.fp4_groups(dtype=F32)
        yield "nz-mx", "aclnnQuantMatmulWeightNz", mx | {"x2": replace(mx["x2"], format=NZ)}
