"""The structs in which a host tells the library functions how to divide their work."""

import math
from typing import TYPE_CHECKING, Any

from aclnn.asc.language.core.dtype import int32
from aclnn.asc.language.core.struct import Field, Struct
from aclnn.asc.machine.memory import L0A, L0B, L0C, SIZES

_SOFTMAX = """
    src_m src_k src_size out_max_m out_max_k out_max_size split_m split_k split_size reduce_m
    reduce_k reduce_size range_m tail_m tail_split_size tail_reduce_size
"""
_POSITIVE = """
    m n k_a k_b single_core_m single_core_n single_core_k base_m base_n base_k depth_a1 depth_b1
    step_m step_n
"""
_CUBE = f"""
    used_core_num {_POSITIVE} is_bias trans_length iterate_order
    share_mode share_l1_size share_l0c_size share_ub_size
    batch_m batch_n single_batch_m single_batch_n step_k_a step_k_b
    depth_a_l1_cache_ub depth_b_l1_cache_ub db_l0a db_l0b db_l0c
    a_layout_info_b a_layout_info_s a_layout_info_n a_layout_info_g a_layout_info_d
    b_layout_info_b b_layout_info_s b_layout_info_n b_layout_info_g b_layout_info_d
    c_layout_info_b c_layout_info_s1 c_layout_info_n c_layout_info_g c_layout_info_s2 batch_num
"""
_SUM_SIZE = 4


class _Integers(Struct):
    """A struct of int32 fields that default to 0."""

    def __init_subclass__(cls, pack: int = 8, fields: str = "") -> None:
        for name in fields.split():
            setattr(cls, name, field := Field(int32, 0))
            field.__set_name__(cls, name)
        super().__init_subclass__(pack)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value}" for name, value in vars(self).items() if value)
        return f"{type(self).__name__}({fields})"

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


class SoftmaxTiling(_Integers, fields=_SOFTMAX):
    """softmax takes its shape from src, so an empty one will do."""


class TCubeTiling(_Integers, fields=_CUBE):
    """The whole product (m, n, k_a, k_b), a core's share (single_core_*) and a tile (base_*)."""


def broken_rule(tiling: TCubeTiling, element_size: int, l0c_size: int = SIZES[L0C]) -> str | None:
    """What a kernel cannot work with, for inputs of `element_size` bytes."""
    fields = vars(tiling)
    for name in _POSITIVE.split():
        if fields[name] <= 0:
            return f"{name} is {fields[name]}; it must be positive"
    for kind, rows, columns, size, room in (
        (L0A, "base_m", "base_k", element_size, SIZES[L0A]),
        (L0B, "base_n", "base_k", element_size, SIZES[L0B]),
        (L0C, "base_m", "base_n", _SUM_SIZE, l0c_size),
    ):
        copies = f"db_{kind.name.lower()}"
        factors = fields[rows], fields[columns], size, fields[copies] or 1
        if (needed := math.prod(factors)) > room:
            return (
                f"{rows} x {columns} x bytes x {copies} is {' x '.join(map(str, factors))} = "
                f"{needed}; it must fit the {room} bytes of {kind.name}"
            )
    return None
