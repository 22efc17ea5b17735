"""The cube's multiply-accumulate, dense and 4:2 sparse."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from aclnn.asc.language.basic.fractals import c0_of, from_nz, from_zz, to_nz
from aclnn.asc.language.core.dtype import DataType, float16, float32, int8, int32, uint8
from aclnn.asc.language.core.enums import TPosition
from aclnn.asc.language.core.overloads import Instruction, instruction
from aclnn.asc.language.core.tensor import LocalTensor
from aclnn.asc.language.core.types import LoadData2DParams, MmadParams
from aclnn.asc.machine.checker import MTE1, M
from aclnn.asc.machine.core import Core
from aclnn.asc.machine.diagnostics import bad_value, warn
from aclnn.asc.machine.identity import Unit
from aclnn.asc.machine.memory import BIAS, FRACTAL, L0A, L0B, L0C, L1, Array, round_up
from aclnn.asc.machine.regions import Region, Strided

ACCUMULATORS = {int8: int32, float16: float32, float32: float32}
# No partial sum of this many int8 products passes 2^24, so float32 holds them all exactly.
_EXACT_IN_FLOAT32 = 1024


class _Matrix(NamedTuple):
    values: Array
    holes: Array | None


mmad = Instruction("mmad")


@mmad.form
def _without_bias(
    core: Core, dst: LocalTensor, fm: LocalTensor, filter: LocalTensor, params: MmadParams
) -> None:
    if _begin(core, dst, fm, filter, params):
        start = _start(dst, params, params.is_bias)
        _accumulate(core, dst, params, *_dense(core, fm, filter, params), start)


@mmad.form
def _with_bias(
    core: Core,
    dst: LocalTensor,
    fm: LocalTensor,
    filter: LocalTensor,
    bias: LocalTensor,
    params: MmadParams,
) -> None:
    bias.placed("bias", BIAS, L0C)
    bias.typed("bias", (dst.dtype,))
    if _begin(core, dst, fm, filter, params):
        if params.cmatrix_init_val:
            warn("bias", "the bias is dropped, because cmatrix_init_val is True (its default)")
        start = None if params.cmatrix_init_val else bias
        _accumulate(core, dst, params, *_dense(core, fm, filter, params), start)


@instruction
def load_data_with_sparse(
    core: Core,
    dst: LocalTensor,
    src: LocalTensor,
    idx: LocalTensor,
    load_data_params: LoadData2DParams,
) -> None:
    for role, tensor, place, dtype in (
        ("dst", dst, L0B, int8),
        ("src", src, L1, int8),
        ("idx", idx, L1, uint8),
    ):
        tensor.placed(role, place)
        tensor.typed(role, (dtype,))
    size, start = load_data_params.repeat_times * FRACTAL, load_data_params.start_index * FRACTAL
    if size and core.issue(MTE1, Unit.CUBE):
        core.move(dst.region(size), src.region(size, offset=start))
        core.move(_index_region(core, dst, size), idx.region(size // 4, offset=start // 4))


@instruction
def mmad_with_sparse(
    core: Core, dst: LocalTensor, fm: LocalTensor, filter: LocalTensor, mmad_params: MmadParams
) -> None:
    params = mmad_params
    fm.typed("fm", (int8,))
    if params.k % 4:
        raise bad_value(f"k is {params.k}; it must be a multiple of 4")
    if _begin(core, dst, fm, filter, params):
        if params.k % 64:
            warn("sparse k", f"k is {params.k}; only multiples of 64 are known to work on the chip")
        left = _left(core, fm, params.m, params.k)
        right = _expand(core, filter, params.n, params.k)
        _accumulate(core, dst, params, left, right, _start(dst, params, False))


@instruction
def set_hf32_mode(core: Core, hf32_mode: bool) -> None:
    if hf32_mode:
        warn("hf32", "HF32 rounds float32 inputs on the chip; here they keep their full precision")


@instruction
def set_mm_layout_transform(core: Core, mm_layout_mode: bool) -> None:
    """Changes the order of the chip's work, and no result."""


def _begin(
    core: Core, dst: LocalTensor, fm: LocalTensor, filter: LocalTensor, params: MmadParams
) -> bool:
    dst.placed("dst", L0C)
    fm.placed("fm", L0A)
    filter.placed("filter", L0B)
    fm.typed("fm", ACCUMULATORS)
    filter.typed("filter", (fm.dtype,))
    dst.typed("dst", (ACCUMULATORS[fm.dtype],))
    # A small mmad is still in the pipeline when the next one starts on its dst.
    in_order = (params.m // 16) * (params.n // 16) >= 10
    return bool(params.m and params.n and params.k) and core.issue(
        M, Unit.CUBE, unit_flag=params.unit_flag > 0, in_order=in_order
    )


def _start(dst: LocalTensor, params: MmadParams, accumulates: bool) -> LocalTensor | None:
    """What the products are added to, when the call gives no bias."""
    if params.cmatrix_init_val and not accumulates:
        return None
    return LocalTensor(dst.dtype, TPosition.C2) if params.cmatrix_source else dst


def _dense(
    core: Core, fm: LocalTensor, filter: LocalTensor, params: MmadParams
) -> tuple[_Matrix, _Matrix]:
    m, n, k = params.m, params.n, params.k
    if m > 1:
        return _left(core, fm, m, k), _right(core, filter, n, k)
    vector = _cut(core, fm.region(k), lambda x: x[None])
    return vector, _right(core, filter, n, k)


def _cut(core: Core, region: Region, arrange: Callable[[Array], Array]) -> _Matrix:
    values, holes = core.fetch(region)
    return _Matrix(arrange(values), None if holes is None else arrange(holes))


def _left(core: Core, fm: LocalTensor, m: int, k: int) -> _Matrix:
    rows, c0 = round_up(m, 16), c0_of(fm.dtype)
    return _cut(core, fm.region(rows * round_up(k, c0)), lambda x: from_zz(x, rows, c0)[:m, :k])


def _right(core: Core, filter: LocalTensor, n: int, k: int) -> _Matrix:
    """The right operand transposed, as [n, k]."""
    rows, c0 = round_up(n, 16), c0_of(filter.dtype)
    region = filter.region(rows * round_up(k, c0))
    return _cut(core, region, lambda x: from_nz(x, rows, c0)[:n, :k])


def _index_region(core: Core, filter: LocalTensor, size: int) -> Region:
    """The 2-bit codes that belong to `size` compressed weights."""
    return Strided(core.sparse_index, uint8.numpy, filter.address // 4, size // 4)


def _expand(core: Core, filter: LocalTensor, n: int, k: int) -> _Matrix:
    """The dense [n, k] weights that a compressed filter and its codes stand for."""
    kept, holes = _right(core, filter, n, k // 2)
    rows = round_up(n, 16)
    region = _index_region(core, filter, rows * round_up(k // 2, 32))
    packed, unknown = _cut(core, region, lambda x: from_nz(x.repeat(4), rows, 32)[:n, : k // 2])
    codes = packed >> (np.arange(k // 2) % 4 * 2).astype(np.uint8) & 3
    if unknown is not None:
        codes[unknown] = 0
        holes = unknown if holes is None else holes | unknown
    if (codes == 3).any():
        raise bad_value("the sparse index holds the code 3; codes must be 0, 1 or 2")
    # Of four weights, the first survivor is at its code, and the second at its code plus 1.
    dense = np.zeros((n, k // 4, 4), np.int16)
    for survivor in (0, 1):
        for code in range(3):
            chosen = codes[:, survivor::2] == code
            dense[:, :, survivor + code] += kept[:, survivor::2] * chosen
    return _Matrix(dense.reshape(n, k), holes)


def _accumulate(
    core: Core,
    dst: LocalTensor,
    params: MmadParams,
    left: _Matrix,
    right: _Matrix,
    start: LocalTensor | None,
) -> None:
    m, n, columns = params.m, params.n, round_up(params.n, 16)
    strips = [(columns // 16, round_up(m, 16) * 16)]
    output = dst.region(m * 16, strips)
    undefined: dict[str, Any] = {}
    if left.holes is not None:
        undefined["fm"] = left.holes.any(axis=1, keepdims=True)
    if right.holes is not None:
        undefined["filter"] = right.holes.any(axis=1)
    addend = None
    if start is not None:
        if start.allocation.memory.kind is BIAS:
            initial = _cut(core, start.region(n), lambda x: x)
        else:
            initial = _cut(core, start.region(m * 16, strips), lambda x: from_nz(x, m, 16)[:, :n])
        addend = initial.values
        if initial.holes is not None:
            undefined["dst" if start is dst else "bias"] = initial.holes
    total = multiply(left.values, right.values.T, addend, dst.dtype)
    if n < columns:
        padded = from_nz(output.contents(), m, 16).copy()
        padded[:, :n] = total
        total = padded
    holes = _undefined_results(undefined, m, n)
    core.write(output, to_nz(total, 16), holes)


def multiply(left: Array, right: Array, addend: Array | None, dtype: DataType) -> Array:
    """The cube's left @ right + addend. Integers are exact and saturate; floats round once."""
    integers = dtype is int32
    work: Any = np.float32 if integers and left.shape[1] <= _EXACT_IN_FLOAT32 else np.float64
    total: Array = left.astype(work) @ right.astype(work)
    if addend is not None:
        total = np.add(total, addend, dtype=np.float64)
    if integers and total.dtype == np.float64:
        total.clip(-(2**31), 2**31 - 1, out=total)
    return total.astype(dtype.numpy)


def _undefined_results(undefined: dict[str, Array], m: int, n: int) -> Array | None:
    """Kernels often multiply padding rows and drop them later, so only a total loss is reported."""
    if not undefined:
        return None
    holes = np.zeros((m, round_up(n, 16)), bool)
    for cells in undefined.values():
        holes[:, :n] |= cells
    if holes[:, :n].all():
        roles = " and ".join(role for role, cells in undefined.items() if cells.any())
        warn("undefined", f"reads uninitialized memory: nothing wrote some or all of {roles}")
        return None
    return to_nz(holes, 16)
