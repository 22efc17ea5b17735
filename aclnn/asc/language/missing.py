"""Names that pyasc has and the simulator lacks, so that using one says so."""

from collections.abc import Callable
from typing import NoReturn

from aclnn.asc.machine.diagnostics import unimplemented

LANGUAGE = """
    AippChannelPaddingParams AippColorSpaceConvParams AippDataTypeConvParams AippSingleLineParams
    AtomicDtype AtomicOp BatchMode BrcbRepeatParams CMPMODE CacheLine CheckLocalMemoryIAParam
    CodegenOptions CompileOptions DataCopyExtParams DataCopyPadExtParams DataCopyPadParams
    DataFormat DcciDst GatherMaskMode GatherMaskParams GatherRepeatParams IterateMode IterateOrder
    LaunchOptions LayoutMode ListTensorDesc LoadImageToLocalParams MatmulConfigMode MemDsbT
    MrgSort4Info MrgSortSrcList Nz2NdParamsFull ScheduleType SelMode ShapeInfo SliceInfo
    SoftmaxMode TBufPool TensorDesc VdeqInfo add_deq_relu add_relu_cast bfloat16
    bilinear_interpolation brcb cast_deq check_local_memory_ia compare compare_scalar
    count_bits_cnt_same_as_sign_bit cross_core_set_flag cross_core_wait_flag
    data_cache_clean_and_invalid data_cache_preload data_copy_pad data_sync_barrier
    dump_acc_chk_point dump_tensor float8_e4m3fn float8_e5m2 float8_e8m0fnuz gather gather_mask
    gatherb get_arch_version get_cmp_mask get_data_block_size_in_bytes
    get_gather_mask_remain_count get_hccl_context get_icache_preload_status get_mrg_sort_result
    get_program_counter get_shape_size get_sort_len get_sort_offset get_store_atomic_config
    get_sub_block_num get_sys_workspace get_system_cycle ib_set ib_wait icache_preload
    init_soc_state load_image_to_local metrics_prof_start metrics_prof_stop mrg_sort mrg_sort4
    mul_cast notify_next_block pop_stack_buffer print_time_stamp printf proposal_concat
    proposal_extract repeat_reduce_sum rp_sort16 scalar_cast scalar_count_leading_zero
    scalar_get_count_of_value scalar_get_sff_value scatter select set_atomic_add set_atomic_max
    set_atomic_min set_atomic_none set_atomic_type set_cmp_mask set_hccl_context
    set_hf32_trans_mode set_pad_value set_store_atomic_config set_sys_workspace sort sort32
    sub_relu_cast sync_all trap wait_pre_block
"""

ADVANCED = """
    Matmul MatmulApiStaticTiling MatmulBatchParams MatmulConfig MatmulFuncParams MatmulQuantParams
    MatmulShapeParams MatmulType RmsNormTiling SoftMaxShapeInfo SoftmaxConfig SoftmaxTiling
    TCubeTiling acos acosh asin asinh atan atanh axpy ceil concat cos cosh digamma erf erfc exp
    extract floor frac get_basic_config get_ib_share_norm_config get_matmul_api_tiling
    get_mdl_config get_mm_config get_normal_config get_special_basic_config
    get_special_mdl_config lgamma log power register_matmul rmsnorm round sign sin sinh softmax
    softmax_flash_v2 swiglu tan tanh trunc xor
"""

HOST = """
    BatchMatmulTiling CubeFormat DataType DequantType MatmulApiTiling MatmulConfigParams
    MatrixTraverse MultiCoreMatmulTiling PlatformAscendC PlatformAscendCManager ScheduleType
    TPosition get_ascendc_platform
"""

RUNTIME = """
    acl_finalize acl_init c2c_ctrl_addr copy_data_from_device copy_data_to_device current_tick
    default_device device_info free free_mem is_initialized launch_kernel malloc memcpy
    register_device_binary_kernel register_function reset_device unregister_device_binary_kernel
"""

_METHODS = """
    free_all_event get_base_addr get_shape_info init_buf_handle init_buf_pool
    init_start_buf_handle print set_shape_info to_file
"""


def module_getattr(module: str, names: str) -> Callable[[str], NoReturn]:
    def missing(name: str) -> NoReturn:
        if name in names.split():
            raise unimplemented(f"{module}.{name}")
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    return missing


def missing_method(owner: object, name: str) -> Exception:
    if name in _METHODS.split():
        return unimplemented(f"{type(owner).__name__}.{name}")
    return AttributeError(f"{type(owner).__name__!r} object has no attribute {name!r}")
