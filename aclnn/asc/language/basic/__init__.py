"""Instructions, one module for each family."""

from aclnn.asc.language import missing
from aclnn.asc.language.basic.aipp import (
    AippPaddingParams as AippPaddingParams,
    AippParams as AippParams,
    AippSwapParams as AippSwapParams,
    set_aipp_functions as set_aipp_functions,
)
from aclnn.asc.language.basic.cast import cast as cast, set_deq_scale as set_deq_scale
from aclnn.asc.language.basic.compare import (
    compare as compare,
    compare_scalar as compare_scalar,
    select as select,
)
from aclnn.asc.language.basic.cross_core import (
    cross_core_set_flag as cross_core_set_flag,
    cross_core_wait_flag as cross_core_wait_flag,
    ib_set as ib_set,
    ib_wait as ib_wait,
    sync_all as sync_all,
)
from aclnn.asc.language.basic.data_copy import data_copy as data_copy
from aclnn.asc.language.basic.data_copy_pad import data_copy_pad as data_copy_pad
from aclnn.asc.language.basic.fixpipe import (
    fixpipe as fixpipe,
    set_fix_pipe_pre_quant_flag as set_fix_pipe_pre_quant_flag,
)
from aclnn.asc.language.basic.gather import (
    bilinear_interpolation as bilinear_interpolation,
    brcb as brcb,
    gather as gather,
)
from aclnn.asc.language.basic.load_2d import (
    init_const_value as init_const_value,
    load_data_with_transpose as load_data_with_transpose,
)
from aclnn.asc.language.basic.load_3d import (
    set_load_data_boundary as set_load_data_boundary,
    set_load_data_padding_value as set_load_data_padding_value,
    set_load_data_repeat as set_load_data_repeat,
)
from aclnn.asc.language.basic.load_data import load_data as load_data
from aclnn.asc.language.basic.mmad import (
    load_data_with_sparse as load_data_with_sparse,
    mmad as mmad,
    mmad_with_sparse as mmad_with_sparse,
    set_hf32_mode as set_hf32_mode,
    set_mm_layout_transform as set_mm_layout_transform,
)
from aclnn.asc.language.basic.reduce import (
    block_reduce_max as block_reduce_max,
    block_reduce_min as block_reduce_min,
    block_reduce_sum as block_reduce_sum,
    pair_reduce_sum as pair_reduce_sum,
    reduce_max as reduce_max,
    reduce_min as reduce_min,
    reduce_sum as reduce_sum,
    whole_reduce_max as whole_reduce_max,
    whole_reduce_min as whole_reduce_min,
    whole_reduce_sum as whole_reduce_sum,
)
from aclnn.asc.language.basic.system import (
    DEFAULT_C0_SIZE as DEFAULT_C0_SIZE,
    ONE_BLK_SIZE as ONE_BLK_SIZE,
    TOTAL_L0C_SIZE as TOTAL_L0C_SIZE,
    TOTAL_L1_SIZE as TOTAL_L1_SIZE,
    ascend_is_aic as ascend_is_aic,
    ascend_is_aiv as ascend_is_aiv,
    get_block_idx as get_block_idx,
    get_block_num as get_block_num,
    get_sub_block_idx as get_sub_block_idx,
    get_sub_block_num as get_sub_block_num,
    get_task_ratio as get_task_ratio,
    inline as inline,
    pipe_barrier as pipe_barrier,
    property as property,
    set_flag as set_flag,
    wait_flag as wait_flag,
)
from aclnn.asc.language.basic.transpose import (
    trans_data_to_5hd as trans_data_to_5hd,
    transpose as transpose,
)
from aclnn.asc.language.basic.vector import (
    abs as abs,
    add as add,
    add_relu as add_relu,
    adds as adds,
    axpy as axpy,
    bitwise_and as bitwise_and,
    bitwise_not as bitwise_not,
    bitwise_or as bitwise_or,
    copy as copy,
    div as div,
    duplicate as duplicate,
    exp as exp,
    fused_mul_add as fused_mul_add,
    fused_mul_add_relu as fused_mul_add_relu,
    leaky_relu as leaky_relu,
    ln as ln,
    max as max,
    maxs as maxs,
    min as min,
    mins as mins,
    mul as mul,
    mul_add_dst as mul_add_dst,
    muls as muls,
    reciprocal as reciprocal,
    relu as relu,
    reset_mask as reset_mask,
    rsqrt as rsqrt,
    set_mask_count as set_mask_count,
    set_mask_norm as set_mask_norm,
    set_vector_mask as set_vector_mask,
    shift_left as shift_left,
    shift_right as shift_right,
    sqrt as sqrt,
    sub as sub,
    sub_relu as sub_relu,
)

missing.complete(globals(), "asc.language.basic", missing.LANGUAGE)
