"""The modes of the quantized matmul: how each is recognised, its own rules, and its L0 op."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import l0op
from aclnn.ops.dtypes import E4M3, E8M0, F32, FP4, I8
from aclnn.ops.matmul.quant_matmul import dtypes
from aclnn.ops.matmul.quant_matmul.dtypes import Combination
from aclnn.ops.matmul.quant_matmul.operands import Operands
from aclnn.ops.refusals import require_one_of_shapes
from executor import AclnnError, Chip, DType, OpExecutor, Tensor, checks, invalid
from executor.status import RUNTIME_ERROR
from executor.tensor import Shape
from l0op.matmul import quant_batch_matmul as ops
from l0op.matmul.coded_gemm import Groups

_BLOCK, _MX, _LONG_GROUP, _DEEPEST_NIBBLES = 128, 32, 256, 29576


class Mode(NamedTuple):
    combinations: Sequence[Combination]
    #: For all but x1, x2 and out, whose shapes have been checked.
    check: Callable[[Chip, Operands], None]
    compute: Callable[[Operands, OpExecutor], Tensor]


def mode_of(chip: Chip, given: Operands, *, is_v5: bool, is_weight_nz: bool) -> Mode:
    """What is no other mode is PLAIN, whose rules then say what is wrong."""
    if not is_v5 and not is_weight_nz:
        return PLAIN
    pair, scales = (given.x1.dtype, given.x2.dtype), (given.x1_scale, given.x2_scale)
    if pair == (I8, DType.INT4) and chip is Chip.A2:
        return NIBBLES
    if pair == (E4M3, FP4) and chip is Chip.A950:
        return FP4_MX if given.x2_scale.dtype is E8M0 else FP4_GROUPS
    if is_v5 and (pair == (E4M3, FP4) or (pair == (I8, DType.INT4) and chip is Chip.A950)):
        x1, x2 = given.x1.tensor.dtype, given.x2.tensor.dtype
        raise AclnnError(RUNTIME_ERROR, f"x1 is {x1} and x2 is {x2}, which {chip} cannot mix")
    if chip is Chip.A950 and given.x2_scale.dtype is E8M0:
        return MX
    if chip is Chip.A310P or not all(s and s.dtype is F32 and s.rank > 1 for s in scales):
        return PLAIN
    if given.x1.dtype is DType.INT4:
        return ASYMMETRIC if is_v5 else PLAIN
    return BLOCKS if is_v5 or given.x1.dtype is not I8 else PLAIN


def _require(what: str, rules: Mapping[str, object]) -> None:
    for rule, holds in rules.items():
        if not holds:
            raise invalid(f"{what} needs {rule}")


def _check_bias(given: Operands) -> None:
    batch, n = given.out.shape[:-2], given.n
    has_one_axis = len(batch) == 1 and (given.x1.batch or given.x2.batch)
    require_one_of_shapes(
        given.bias, [(n,), *[(*batch, 1, n)] * bool(has_one_axis)], "one for each column"
    )


def _check_plain(chip: Chip, given: Operands) -> None:
    m, per_column = given.m, [(1,), (given.n,)]
    require_one_of_shapes(given.x2_scale, per_column, "for the tensor or for each column")
    if given.x1.dtype.is_integer:
        checks.require_shape(given.x1_scale, [m], "one for each row of x1, shared by all batches")
    else:
        require_one_of_shapes(given.x1_scale, [(1,), (m,)], "for the tensor or for each row")
    require_one_of_shapes(given.x2_offset, per_column, "for the tensor or for each column")
    _check_bias(given)
    if given.x1.dtype is DType.INT4:
        rules = {
            "an x1 that is stored as (m, k)": not given.x1.transposed,
            "an x2 of rank 2": not given.x2.batch,
            "a bias of rank 1": not given.bias or given.bias.rank == 1,
        }
        _require("INT4 times INT4", rules)


def _plain(given: Operands, executor: OpExecutor) -> Tensor:
    x1, x2 = given.x1, given.x2
    factors = given.x2_scale, given.x2_offset, given.bias, given.x1_scale
    return l0op.quant_batch_matmul_v3(
        x1.tensor, x2.tensor, *factors, given.out.dtype, x1.transposed, x2.transposed, executor
    )


def _group_scales(
    given: Operands, lines: Sequence[int] = (1, 1), *, paired: bool = False
) -> tuple[Groups, Groups]:
    """Each scale has its operand's orientation."""
    assert given.x1_scale
    return (
        Groups(given.x1_scale, not given.transpose_x1, paired, lines[0]),
        Groups(given.x2_scale, given.transpose_x2, paired, lines[1]),
    )


def _check_group_scales(given: Operands, scales: Sequence[Groups], group: int) -> None:
    count = -(-given.k // (group * (2 if scales[0].paired else 1)))
    for x, each, size in zip((given.x1, given.x2), scales, (given.m, given.n), strict=True):
        lines = -(-size // each.lines)
        sizes = (lines, count) if each.lines_first else (count, lines)
        reason = f"for groups of {each.lines} x {group}, in the orientation of {x.tensor.name}"
        checks.require_shape(each.tensor, (*x.batch, *sizes, *[2] * each.paired), reason)


def _group_sizes(given: Operands, allowed: Sequence[Shape], *, paired: bool = False) -> Shape:
    """A field of groupSize that is 0 stands for the exact ratio of the operand to its scale."""
    counts = []
    for x, each in zip((given.x1, given.x2), _group_scales(given, paired=paired), strict=True):
        checks.require_rank(each.tensor, x.tensor.rank + paired, x.tensor.rank + paired)
        first, second = each.tensor.shape[len(x.batch) :][:2]
        counts.append((first, second) if each.lines_first else (second, first))
    parts = counts[0][0], counts[1][0], counts[0][1] * (2 if paired else 1)
    sizes = tuple(
        stated or (size // count if count and size % count == 0 else 0)
        for stated, size, count in zip(
            given.groups, (given.m, given.n, given.k), parts, strict=True
        )
    )
    if sizes not in allowed:
        expected = checks.one_of(f"{m << 32 | n << 16 | k} for {[m, n, k]}" for m, n, k in allowed)
        raise invalid(
            f"groupSize is {given.group_size}, which with these scales means groups of "
            f"{list(sizes)} along m, n and k; expected {expected}"
        )
    return sizes


def _require_group(given: Operands, size: int) -> None:
    if given.groups not in ((0, 0, size), (1, 1, size)):
        raise invalid(f"groupSize is {given.group_size}; expected {size} with these operands")


def _block_scales(given: Operands) -> tuple[Groups, Groups]:
    heights = [1] if given.x1.dtype is I8 else [1, _BLOCK]
    return _group_scales(given, _group_sizes(given, [(m, _BLOCK, _BLOCK) for m in heights]))


def _check_blocks(chip: Chip, given: Operands) -> None:
    _check_group_scales(given, _block_scales(given), _BLOCK)
    checks.require_shape(given.bias, [given.n], "one for each column")
    if chip is Chip.A2:
        rules = {
            "x1 stored as (m, k) and x2 as (n, k)": not given.x1.transposed and given.x2.transposed,
            "k to be a multiple of 512, and n of 256": given.k % 512 == given.n % 256 == 0,
        }
        _require(f"on {chip}, INT8 with block scales", rules)


def _blocks(given: Operands, executor: OpExecutor) -> Tensor:
    operands = given.x1, given.x2, *_block_scales(given)
    return ops.in_blocks(*operands, _BLOCK, given.bias, given.out.dtype, executor)


def _check_mx(chip: Chip, given: Operands) -> None:
    _group_sizes(given, [(1, 1, _MX)], paired=True)
    _check_group_scales(given, _group_scales(given, paired=True), _MX)
    _check_bias(given)
    _require(f"{FP4} times {FP4}", {"k above 2": given.x1.dtype is not FP4 or given.k > 2})


def _mx(given: Operands, executor: OpExecutor) -> Tensor:
    operands = given.x1, given.x2, *_group_scales(given, paired=True)
    return ops.with_mx_scales(*operands, _MX, given.bias, given.out.dtype, executor)


def _matrix_rules(given: Operands) -> dict[str, object]:
    return {
        "x1 and x2 of rank 2": not given.x1.batch and not given.x2.batch,
        "an x1 that is stored as (m, k)": not given.x1.transposed,
    }


def _check_nibbles(chip: Chip, given: Operands) -> None:
    m, k, n = given.m, given.k, given.n
    rules = {**_matrix_rules(given), f"k of at most {_DEEPEST_NIBBLES}": k <= _DEEPEST_NIBBLES}
    if given.group_size:
        _require_group(given, _LONG_GROUP)
        rules["k to be a multiple of its groups"] = k % _LONG_GROUP == 0
        rules["an x2 that is stored as (k, n), if it has groups"] = not given.x2.transposed
    _require("INT8 times INT4", {**rules, "an even k": k % 2 == 0})
    reason = f"as groupSize is {given.group_size}"
    checks.require_shape(given.x1_scale, (m, 1) if given.group_size else (m,), reason)
    checks.require_shape(
        given.x2_scale, (k // _LONG_GROUP, n) if given.group_size else (n,), reason
    )
    checks.require_shape(given.y_offset, [n], "one for each column")


def _nibbles(given: Operands, executor: OpExecutor) -> Tensor:
    operands = given.x1, given.x2, given.x1_scale, given.x2_scale, given.y_offset
    return ops.by_nibbles(*operands, given.groups[2], given.out.dtype, executor)


def _check_asymmetric(chip: Chip, given: Operands) -> None:
    rules = {
        **_matrix_rules(given),
        "an x2 that is stored as (n, k)": given.x2.transposed,
        "k to be a multiple of 1024, and n of 256": given.k % 1024 == given.n % 256 == 0,
    }
    _require("INT4 times INT4 in groups", rules)
    _require_group(given, _LONG_GROUP)
    checks.require_shape(given.x1_scale, (given.m, 1), "one for each row of x1")
    for tensor in given.x2_scale, given.x2_offset:
        shape = given.k // _LONG_GROUP, given.n
        checks.require_shape(tensor, shape, "one for each group and column")


def _asymmetric(given: Operands, executor: OpExecutor) -> Tensor:
    assert given.x2_offset
    operands = given.x1, given.x2, given.x1_scale, given.x2_scale, given.x2_offset
    return ops.with_group_offsets(*operands, _LONG_GROUP, given.out.dtype, executor)


def _check_fp4(given: Operands, rules: Mapping[str, object]) -> None:
    x2 = given.x2
    shared = {
        **_matrix_rules(given),
        "FRACTAL_NZ for an x2 that is carried in FLOAT": x2.is_nz or not x2.is_carrier,
        "n to be a multiple of 8, with FRACTAL_NZ": not x2.is_nz or given.n % 8 == 0,
    }
    _require(f"{E4M3} times {FP4}", {**shared, **rules})
    _require_group(given, _MX)


def _check_fp4_mx(chip: Chip, given: Operands) -> None:
    rules = {
        "an x2 that is stored as (n, k), with MX scales": given.x2.transposed,
        "k to be a multiple of 8": given.k % 8 == 0,
    }
    _check_fp4(given, rules)
    _check_group_scales(given, _group_scales(given, paired=True), _MX)
    checks.require_shape(given.bias, (1, given.n), "a row with one for each column")


def _check_fp4_groups(chip: Chip, given: Operands) -> None:
    k, n = given.k, given.n
    rules = {
        "x2 stored as (n, k) in ND, or as (k, n) in FRACTAL_NZ": given.x2.transposed
        != given.x2.is_nz,
        "k to be a multiple of 32, and above 32": k % _MX == 0 and k > _MX,
    }
    _check_fp4(given, rules)
    shape = (n, k // _MX) if given.transpose_x2 else (k // _MX, n)
    checks.require_shape(given.x2_scale, shape, "for groups of 32, in the orientation of x2")
    checks.require_shape(given.y_scale, (1, n), "a row with one for each column")


def _fp4_groups(given: Operands, executor: OpExecutor) -> Tensor:
    scales = Groups(given.x2_scale, given.transpose_x2)
    return ops.through_e4m3(given.x1, given.x2, scales, _MX, given.y_scale, executor)


PLAIN = Mode(dtypes.PLAIN, _check_plain, _plain)
BLOCKS = Mode(dtypes.BLOCKS, _check_blocks, _blocks)
MX = Mode(dtypes.MX, _check_mx, _mx)
NIBBLES = Mode(dtypes.NIBBLES, _check_nibbles, _nibbles)
ASYMMETRIC = Mode(dtypes.ASYMMETRIC, _check_asymmetric, _asymmetric)
FP4_MX = Mode(dtypes.FP4_MX, _check_fp4_mx, _mx)
FP4_GROUPS = Mode(dtypes.FP4_GROUPS, _check_fp4_groups, _fp4_groups)
