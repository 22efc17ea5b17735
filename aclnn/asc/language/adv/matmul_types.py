"""What a Matmul is declared with."""

from dataclasses import dataclass
from typing import Any

from aclnn.asc.language.core.dtype import DataType, float16, float32, int8, int32
from aclnn.asc.language.core.enums import CubeFormat, IterateOrder, LayoutMode, TPosition
from aclnn.asc.language.core.scalar import require_dtype
from aclnn.asc.machine.diagnostics import bad_type, bad_value, unimplemented

_RESULTS = {
    float32: (float32, float16),
    float16: (float32, float16, int8),
    int8: (int32, float16, int8),
}
# In the order of MatmulConfig's parameters.
_SETTINGS = """
    do_norm do_basic_block do_multi_data_load basic_m basic_n basic_k intrinsics_check is_n_batch
    en_vec_nd2nz do_special_basic_block do_mte2_preload single_core_m single_core_n single_core_k
    step_m step_n base_mn single_core_mn en_unit_flag is_per_tensor has_anti_quant_offset
    do_ib_share_norm do_special_mdl enable_init batch_mode enable_end enable_get_tensor_c
    enable_set_org_shape enable_set_bias enable_set_tail enable_quant_vector enable_set_define_data
    iterate_mode enable_reuse enable_ub_reuse enable_l1_cache_ub intra_block_part_sum iterate_order
    schedule_type enable_double_cache is_bias_batch enable_static_pad_zeros is_partial_output
    enable_mix_dual_master is_a2b2_shared is_enable_channel_split enable_kdim_reorder_load
    is_co1_shared shared_co1_buffer_size batch_out_mode
"""
_NOT_ONLY_SCHEDULING = "is_n_batch intra_block_part_sum is_partial_output is_enable_channel_split"


@dataclass(frozen=True)
class MatmulType:
    position: TPosition
    format: CubeFormat
    dtype: DataType
    is_trans: bool = False
    layout: LayoutMode = LayoutMode.NONE

    def __repr__(self) -> str:
        words = [TPosition(self.position).name, CubeFormat(self.format).name, str(self.dtype)]
        words += ["is_trans=True"] * bool(self.is_trans)
        words += [f"layout={LayoutMode(self.layout).name}"] * bool(self.layout)
        return f"MatmulType({', '.join(words)})"


class MatmulConfig:
    """Most settings schedule the chip's work, and change no result."""

    iterate_order = IterateOrder.UNDEF
    is_bias_batch = True

    def __init__(self, *values: Any, **named: Any) -> None:
        names = _SETTINGS.split()
        if unknown := [name for name in named if name not in names[len(values) :]]:
            raise bad_type(f"MatmulConfig has no setting {', '.join(unknown)}")
        vars(self).update(zip(names, values, strict=False), **named)
        for name in _NOT_ONLY_SCHEDULING.split():
            if vars(self).get(name):
                raise unimplemented(f"MatmulConfig.{name}")

    def __repr__(self) -> str:
        return f"MatmulConfig({', '.join(f'{k}={v!r}' for k, v in vars(self).items())})"


def check_declaration(a: MatmulType, b: MatmulType, c: MatmulType, bias: MatmulType) -> None:
    for role, declared in {"a": a, "b": b, "c": c, "bias": bias}.items():
        if not isinstance(declared, MatmulType):
            raise bad_value(f"{role} must be a MatmulType, not {type(declared).__name__}")
        require_dtype(declared.dtype)
        is_local_input = role in ("a", "b") and declared.position != TPosition.GM
        is_plain = declared.layout in (LayoutMode.NONE, LayoutMode.NORMAL)
        if is_local_input or declared.format != CubeFormat.ND or not is_plain:
            raise unimplemented(f"Matmul with {role}={declared}")
    if a.dtype not in _RESULTS or b.dtype is not a.dtype:
        raise bad_value(f"A is {a.dtype} and B is {b.dtype}; both must be {_one_of(_RESULTS)}")
    if c.dtype not in _RESULTS[a.dtype]:
        raise bad_value(f"C is {c.dtype}; for {a.dtype} it must be {_one_of(_RESULTS[a.dtype])}")
    if (a.dtype, c.dtype) == (float16, int8) and bias.dtype is not float32:
        raise bad_value("an int8 C from float16 needs a bias type of float32, even with no bias")


def _one_of(dtypes: Any) -> str:
    return " or ".join(map(str, dtypes))
